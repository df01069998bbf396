-- A misspelt concept, place or claim would match nothing, and so would silence a doubt.
{% set closed = {
    'claim': 'authority year period kind version unit whole',
    'stance': 'for against',
    'yields_to': 'header nearer any witness balance volumes',
    'basis': 'printed witnessed user',
    'places': 'file_name link_text cover prose running_header running_footer sheet_name title'
        ~ ' header note declaration',
} %}

with named as (
    select concept from {{ ref('vocabulary') }}
    union distinct
    select unnest(string_split(concat_ws(' ', concept, unless), ' ')) as concept
    from {{ ref('claim_signs') }}
)

select concept as misspelt
from named
anti join {{ ref('concepts') }} using (concept)
union all
select concept as misspelt
from {{ ref('concepts') }} as concepts
anti join {{ ref('vocabulary') }} using (concept)
where concepts.found_in = 'words'
{% for column, words in closed.items() %}
    union all
    select {{ column }} as misspelt
    from {{ ref('claim_signs') }}
    where not list_has_all(string_split('{{ words }}', ' '), string_split({{ column }}, ' '))
{% endfor %}
