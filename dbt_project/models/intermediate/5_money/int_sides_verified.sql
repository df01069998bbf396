-- Compare each side's chosen leaves with its printed total, in shekels.
with chosen as (
    select
        contest,
        side,
        any_value(muni_id) as muni_id,
        any_value(budget_id) as budget_id,
        any_value(is_target) as is_target,
        round(sum(amount), 2) as computed_amount,
        sum(line_count) as line_count,
        max(step) as step,
        bool_or(step_is_inferred) as step_is_inferred,
        bool_and(is_ledger) as is_ledger,
        list(distinct statement_id order by statement_id) as statement_ids,
        arg_max(statement_id, (line_count, -part_id)) as main_statement_id
    from {{ ref('int_parts_chosen') }}
    where is_chosen
    group by contest, side
),

-- Whether this document's sums are rounded shows in its other columns and on its other side.
other_sums as (
    select
        chosen.contest,
        chosen.side,
        unnest(
            if(
                checked.side = chosen.side,
                checked.witness_gaps,
                checked.witness_gaps || [checked.gap_0]
            )
        ) as gap
    from chosen
    inner join {{ ref('int_statements') }} as statements on chosen.contest = statements.contest
    inner join
        {{ ref('int_totals_checked') }} as checked
        on statements.statement_id = checked.statement_id
    where checked.child_count >= 3 and checked.disagreeing_columns = 0
),

rounding as (
    select
        contest,
        side,
        count_if(abs(gap) < 0.011) as exact_sums,
        count_if(abs(gap) >= 0.011) as rounded_sums
    from other_sums
    group by contest, side
),

failures as (
    select
        statements.contest,
        checked.side,
        count(*) as failed_sums
    from {{ ref('int_totals_checked') }} as checked
    inner join
        {{ ref('int_statements') }} as statements
        on checked.statement_id = statements.statement_id
    where checked.outcome = 'fails'
    group by statements.contest, checked.side
)

select
    chosen.* exclude (step, step_is_inferred, statement_ids),
    ruling.row_id as total_row_id,
    ruling.printed_amount,
    round(chosen.computed_amount - ruling.printed_amount, 2) as gap,
    coalesce(failures.failed_sums, 0) as failed_sums,
    coalesce(rounding.rounded_sums, 0) > 0 as shows_rounding,
    -- A gap passes for rounding only if no group's sum fails and the document does round.
    coalesce(failures.failed_sums, 0) = 0 and (
        coalesce(rounding.rounded_sums, 0) > 0
        or coalesce(rounding.exact_sums, 0) < 4 and not chosen.step_is_inferred
    ) as may_be_rounded,
    greatest(
        1,
        if(ruling.step > chosen.step, least(ruling.step, 1000) / 2, 0),
        if(may_be_rounded, {{ rounding_allowance('chosen.line_count', 'chosen.step') }}, 0)
    ) as allowed_gap,
    case
        when gap is null then 'no total'
        when abs(gap) <= allowed_gap then 'reconciled'
        else 'mismatched'
    end as outcome
from chosen
left join {{ ref('int_side_totals') }} as ruling
    on chosen.contest = ruling.contest and chosen.side = ruling.side and ruling.is_ruling
left join rounding on chosen.contest = rounding.contest and chosen.side = rounding.side
left join failures on chosen.contest = failures.contest and chosen.side = failures.side
