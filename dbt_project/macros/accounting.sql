{#
    How far rounded figures may miss their rounded total. Half a step a figure is the worst case.
    Errors mostly cancel, so a long sum gets four standard deviations, and less can hide in it.
#}
{% macro rounding_allowance(figure_count, step) -%}
    least(({{ figure_count }} + 1) * 0.5, 1.2 * sqrt({{ figure_count }} + 1)) * {{ step }}
{%- endmacro %}

{% macro version_rank(version) -%}
    list_position(
        ['proposal', 'original', 'approved', 'updated', 'updated_2', 'updated_3'], {{ version }}
    )
{%- endmacro %}

{% macro unit_factor(unit) -%}
    case {{ unit }} when 'nis' then 1 when 'thousands_nis' then 1000 when 'millions_nis' then 1000000 end
{%- endmacro %}

{% macro chapter_side(chapter) -%}
    case
        when left({{ chapter }}, 1) between '1' and '5' then 'income'
        when left({{ chapter }}, 1) between '6' and '9' then 'expense'
    end
{%- endmacro %}

{% macro budget_id(muni_id, fiscal_year) -%}
    cast({{ muni_id }} as bigint) * 10000 + {{ fiscal_year }}
{%- endmacro %}

{# The nearest value above or below a row, within its statement. Both directions share one sort. #}
{% macro nearest(value, direction) -%}
    {{ 'last' if direction == 'above' else 'first' }}_value({{ value }} ignore nulls) over (
        partition by statement_id
        order by row_id
        {% if direction == 'above' -%}
            rows between unbounded preceding and 1 preceding
        {%- else -%}
            rows between 1 following and unbounded following
        {%- endif %}
    )
{%- endmacro %}

{# The share by which income and expense may differ and still be called equal. #}
{% macro balance_tolerance() -%} 0.0001 {%- endmacro %}
