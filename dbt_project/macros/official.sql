{# The cells of the official columns that meet a condition. The first by `precedence` holds. #}
{% macro official_cells(condition) -%}
    select
        * exclude (figure),
        cast(figure[1] as integer) as muni_id,
        source_column || figure[2] as source_cell,
        figure[3] as printed
    from (
        select * exclude (figures), string_split(unnest(string_split(figures, ';')), ':') as figure
        from {{ ref('stg_official_columns') }}
        where {{ condition }}
    )
{%- endmacro %}
