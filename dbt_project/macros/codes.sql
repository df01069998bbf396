{# The income that answers to an expense code: 31 to 81. Management and 99 have none. #}
{% macro matching_income(code) -%}
    case
        when left({{ code }}, 1) in ('7', '8', '9') and left({{ code }}, 2) != '99'
            then translate(left({{ code }}, 1), '789', '234') || substr({{ code }}, 2)
    end
{%- endmacro %}

{# Taxes, grants, financing, loans and extraordinary money, which belong to no one service. #}
{% macro holds_no_service(chapter) -%}
    (left({{ chapter }}, 1) in ('1', '5') or {{ chapter }} in ('63', '64', '99'))
{%- endmacro %}

{# Null where there is no list. #}
{% macro is_under(code, prefixes) -%}
    len(list_filter({{ prefixes }}, lambda prefix: starts_with({{ code }}, prefix))) > 0
{%- endmacro %}

{# What a list of codes share, if that is a chapter or more. #}
{% macro shared_code(codes) -%}
    if(
        left(list_min({{ codes }}), 2) = left(list_max({{ codes }}), 2),
        {{ common_prefix('list_min(' ~ codes ~ ')', 'list_max(' ~ codes ~ ')') }},
        null
    )
{%- endmacro %}

{# Few authorities have much to put in these, so those with a numbering of their own reuse them. #}
{% macro is_seldom_used(chapter) -%}
    (
        length({{ chapter }}) = 1
        or {{ chapter }} in ('29', '36', '37', '42', '45', '46', '79', '86', '87', '92', '95', '96')
    )
{%- endmacro %}

{# Ledgers cut labels short, and spell them afresh each year. #}
{% macro labels_agree(a, b) -%}
    case
        when {{ a }} = {{ b }} then true
        when {{ a }} != {{ b }}
            then
                starts_with({{ plain_words(a) }}, {{ plain_words(b) }})
                or starts_with({{ plain_words(b) }}, {{ plain_words(a) }})
                or jaro_winkler_similarity({{ plain_words(a) }}, {{ plain_words(b) }}) >= 0.85
    end
{%- endmacro %}
