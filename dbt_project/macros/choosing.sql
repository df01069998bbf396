{#
    A stated order is a list of (column, reason), the weightiest first. In each column more is better.
#}
{% macro best_first(order) -%}
    {% for column, _ in order %}{{ column }} desc{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}

{# Why one row outranks another. Null is a tie. #}
{% macro first_difference(order, winner, loser) -%}
    case
        {%- for column, reason in order %}
        when {{ winner }}.{{ column }} != {{ loser }}.{{ column }} then '{{ reason }}'
        {%- endfor %}
    end
{%- endmacro %}

{# The share of a budget up to which another body's table may be one of its chapters. #}
{% macro largest_annex() %}0.35{% endmacro %}
