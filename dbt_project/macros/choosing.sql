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
