-- A column that is about a thousand times the main one, or a thousandth of it, has another unit.
with sizes as (
    select
        amounts.muni_id,
        amounts.statement_id,
        amounts.slot,
        min(cols.unit) as printed_unit,
        cast(sum(abs(amounts.figure)) as double) as size
    from {{ ref('int_amounts_parsed') }} as amounts
    inner join {{ ref('int_columns_ranked') }} as cols using (panel_id, column_index)
    group by all
)

select
    *,
    size / nullif(sum(size) filter (where slot = 0) over (partition by statement_id), 0) as ratio,
    case
        when slot is null then 1
        when ratio between 200 and 5000 then 0.001
        when ratio * 1000 between 0.5 and 2 then 1000
        else 1
    end as scale
from sizes
