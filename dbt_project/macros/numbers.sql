{# Full-width and Arabic digits as plain ones. `translate` is slow, and few texts have any. #}
{% macro ascii_digits(text) -%}
    if(
        regexp_matches({{ text }}, '[０-９٠-٩]'),
        translate({{ text }}, '０１２３４５６７８９٠١٢٣٤٥٦٧٨٩', '01234567890123456789'),
        {{ text }}
    )
{%- endmacro %}

{# A word as the seed of booking marks would spell it. A long text is none. #}
{% macro as_mark(word) -%}
    if(strlen({{ word }}) < 16, lower(trim({{ word }}, '().''׳')), null)
{%- endmacro %}
