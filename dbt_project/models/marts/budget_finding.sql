-- Of each kind only the largest are listed. int_findings_placed has them all.
{% set most_of_a_kind = 25 %}

select
    budget_id * 10000
    + row_number() over (partition by budget_id order by severity desc, kind asc, position asc)
        as id,
    * exclude (row_id, position) replace (
        message || if(
            position = {{ most_of_a_kind }} and alike_count > {{ most_of_a_kind }},
            ' ' || (alike_count - {{ most_of_a_kind }}) || ' more like this are not listed.',
            ''
        ) as message
    )
from {{ ref('int_findings_placed') }}
where position <= {{ most_of_a_kind }}
