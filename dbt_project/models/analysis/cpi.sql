-- The user's index if there is one, else the shipped one. Two bases are never spliced.
{% set shape = '[{"year": "int", "price_index": "double"}]' %}

with supplied as (
    select unnest(from_json(content, '{{ shape }}'), recursive := true)
    from {{ source('added', 'cpi') }}
),

chained as (
    select
        year,
        product(1 + change_pct / 100) over (order by year) as price_level
    from {{ ref('price_changes') }}
)

select
    year,
    price_index
from supplied
union all
select
    year,
    round(100 * price_level / first(price_level) over (order by year desc), 8) as price_index
from chained
where not exists (select 1 from supplied)
order by year
