{# Letters only, as extract/vocabulary.py compares them: no quotes, marks, final forms or digits. #}
{% macro plain_words(text) -%}
    trim(regexp_replace(
        translate(strip_accents(lower({{ text }})), 'ךםןףץð"''`׳״‘’“”', 'כמנפצנ'), '\PL+', ' ', 'g'
    ))
{%- endmacro %}

{# A word as it stands, and without a leading "the", "and", "in", "to" or "from". #}
{% macro word_stems(word) -%}
    list_distinct([
        {{ word }},
        regexp_replace({{ word }}, '^([הובלמ]|ال)(..)', '\2'),
        regexp_replace({{ word }}, '^(וה|מה|ול|וב)(..)', '\2')
    ])
{%- endmacro %}

{% macro shekels(amount) -%}
    format('{:,}', cast(round({{ amount }}) as hugeint))
{%- endmacro %}

{# The digits that two codes begin with alike. #}
{% macro common_prefix(a, b) -%}
    case
        {%- for digits in range(6, 0, -1) %}
        when left({{ a }}, {{ digits }}) = left({{ b }}, {{ digits }}) then left({{ a }}, {{ digits }})
        {%- endfor %}
    end
{%- endmacro %}

{# The first names of a list, and how many more it has. #}
{% macro first_names(names, most) -%}
    array_to_string({{ names }}[:{{ most }}], ', ')
    || if(len({{ names }}) > {{ most }}, ' and ' || (len({{ names }}) - {{ most }}) || ' more', '')
{%- endmacro %}
