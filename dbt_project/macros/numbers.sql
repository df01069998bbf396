{# Full-width and Arabic digits as plain ones. #}
{% macro ascii_digits(text) -%}
    translate({{ text }}, '０１２３４５６７８９٠١٢٣٤٥٦٧٨٩', '01234567890123456789')
{%- endmacro %}

{# A word as the seed of booking marks would spell it. A long text is none. #}
{% macro as_mark(word) -%}
    if(strlen({{ word }}) < 16, lower(trim({{ word }}, '().''׳')), null)
{%- endmacro %}
