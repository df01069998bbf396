-- Find each side's sign for a column as a whole, so that an offset stays negative.
select
    typed.muni_id,
    typed.statement_id,
    typed.side,
    amounts.slot,
    if(
        coalesce(
            nullif(sum(amounts.figure) filter (where typed.kind = 'leaf'), 0),
            sum(amounts.figure) filter (where typed.kind = 'total')
        ) < 0,
        -1,
        1
    ) as sign
from {{ ref('int_rows_typed') }} as typed
inner join {{ ref('int_amounts_parsed') }} as amounts on typed.row_id = amounts.row_id
where typed.outside_reason is null and amounts.slot is not null
group by typed.muni_id, typed.statement_id, typed.side, amounts.slot
