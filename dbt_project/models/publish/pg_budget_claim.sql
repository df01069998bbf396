-- depends_on: {{ ref('pg_budget') }}
select * from {{ landed_copy(ref('budget_claim')) }}
