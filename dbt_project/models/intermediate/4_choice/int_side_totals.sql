-- The printed figures that claim to be a side's total, and the one that the leaves must reach.
with extents as (
    select
        statement_id,
        side,
        min(row_id) as first_row_id,
        max(row_id) as last_row_id,
        abs(sum(figure)) as size,
        count(*) as line_count
    from {{ ref('int_rows_typed') }}
    where kind = 'leaf' and outside_reason is null and figure != 0
    group by statement_id, side
),

claims as (
    select
        typed.row_id,
        typed.part_id,
        typed.names_its_side,
        typed.is_bare,
        typed.is_linked,
        abs(typed.figure) as figure
    from {{ ref('int_rows_typed') }} as typed
    left join {{ ref('int_totals_linked') }} as links on typed.row_id = links.row_id
    left join extents as own on typed.statement_id = own.statement_id and typed.side = own.side
    left join
        extents as other
        on typed.statement_id = other.statement_id and typed.side != other.side
    where
        typed.kind in ('total', 'unexplained')
        and typed.outside_reason is null
        and typed.figure != 0
        and case
            when typed.names_its_side then true
            -- Whatever its label, it sums every leaf of the side.
            when typed.is_linked
                then
                    links.first_row_id <= own.first_row_id and links.last_row_id >= own.last_row_id
                    and links.child_count > 1
                    and abs(abs(typed.figure) - own.size)
                    <= {{ rounding_allowance('own.line_count', 'typed.step') }}
            -- It fails to, but stands where the side's total would and is of that size.
            else
                typed.is_bare
                and coalesce(typed.row_id not between own.first_row_id and own.last_row_id, true)
                and abs(typed.figure) >= 0.5 * coalesce(own.size, 0)
                and coalesce(
                    abs(abs(typed.figure) - other.size) > typed.step
                    or abs(other.size - own.size) < 1,
                    true
                )
                and coalesce(abs(abs(typed.figure) - other.size - own.size) > 0.1 * own.size, true)
        end
),

ledgers as (
    select
        contest,
        side,
        count(*) as part_count,
        sum(amount) as amount
    from {{ ref('int_parts_compared') }}
    where is_ledger and is_latest and not is_repeat and not is_annex and line_count > 0
    group by contest, side
),

scaled as (
    select
        claims.row_id,
        parts.muni_id,
        parts.document_id,
        parts.statement_id,
        parts.contest,
        parts.side,
        claims.part_id,
        claims.names_its_side,
        claims.is_bare,
        parts.is_latest,
        ledgers.amount as ledger_amount,
        claims.figure * abs(parts.multiplier) as printed_amount,
        parts.step,
        -- A named total alone in its statement may be the budget's, with an annex elsewhere.
        claims.names_its_side and count(distinct if(claims.is_linked, claims.part_id, null))
            over (partition by parts.statement_id, parts.side)
        = 1 as is_beside_annex,
        -- Where each department closes its own income and expense, none of these is the budget's.
        parts.is_annex or coalesce(
            claims.is_linked and parts.is_ledger and ledgers.part_count > 1
            and ledgers.amount > printed_amount * if(is_beside_annex, 1.25, 1.0001),
            false
        ) as is_local
    from claims
    inner join {{ ref('int_parts_compared') }} as parts on claims.part_id = parts.part_id
    left join ledgers on parts.contest = ledgers.contest and parts.side = ledgers.side
),

eligible as (
    select
        *,
        -- A book's summary may call "the proposal" the very sum that its chapters call "original".
        not is_local and (
            is_latest
            or coalesce(abs(printed_amount - ledger_amount) < 1, false)
            and not bool_or(is_latest and not is_local) over (partition by contest, side)
        ) as may_rule
    from scaled
),

largest as (
    select
        *,
        max(if(may_rule, printed_amount, null)) over (partition by contest, side) as largest_amount
    from eligible
)

-- Running totals grow towards the budget's, so the largest rules, in its most exact printing.
select
    * exclude (may_rule, largest_amount, is_beside_annex, ledger_amount),
    may_rule and row_number() over (
        partition by contest, side, may_rule
        order by
            printed_amount >= largest_amount - greatest(step, 1000) / 2 desc,
            step asc,
            printed_amount desc,
            names_its_side desc,
            row_id desc
    ) = 1 as is_ruling
from largest
