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

{# For each year, the factor that turns its shekels into those of the index's last year. #}
{% macro price_factors() -%}
    select
        year,
        max(year) over () as price_year,
        first_value(price_index) over (order by year desc) / price_index as factor
    from {{ ref('cpi') }}
{%- endmacro %}
