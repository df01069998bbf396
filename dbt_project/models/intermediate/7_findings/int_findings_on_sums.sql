-- What the arithmetic found: gaps, missing totals, and tables that contradict the chosen ones.
with budgets as (select * from {{ ref('int_budgets_verified') }}),

sides as (
    select * from {{ ref('int_sides_verified') }}
    where is_target
),

parts as (
    select
        *,
        part_id in (
            select totals.part_id from {{ ref('int_side_totals') }} as totals
            where not totals.is_local and (totals.names_its_side or totals.is_bare)
        )
            as claims_a_total,
        bool_or(is_chosen) over (partition by contest, side, document_id) as is_in_a_used_file
    from {{ ref('int_parts_chosen') }}
    where is_target
),

gaps as (
    select
        budget_id,
        if(outcome = 'mismatched', 'warning', 'note') as severity,
        if(outcome = 'mismatched', 'total_mismatch', 'rounding') as kind,
        'The '
        || side
        || ' lines add up to '
        || {{ shekels('computed_amount') }}
        || ' and the document prints '
        || {{ shekels('printed_amount') }} || if(
            outcome = 'mismatched',
            '. Run `munibudget explain` to see where a sum first fails.',
            '. The gap is within the rounding of the printed figures.'
        ) as message,
        total_row_id as row_id
    from sides
    where abs(gap) > 1
),

unverified as (
    select
        budget_id,
        'warning' as severity,
        case
            when income_total is null and expense_total is null then 'nothing_in_scope'
            when income_total is null or expense_total is null then 'missing_side'
            else 'unverified'
        end as kind,
        case kind
            when 'nothing_in_scope'
                then
                    'No table gives the regular budget of ' || fiscal_year
                    || '. Check that this is a budget and of that year;'
                    || ' `munibudget explain` lists what was set aside.'
            when 'missing_side'
                then
                    'No ' || if(income_total is null, 'income', 'expense')
                    || ' lines were found. If another file holds them,'
                    || ' build it for the same authority and year.'
            else
                'A side has no printed total, and income (' || {{ shekels('income_total') }}
                || ') does not equal expense (' || {{ shekels('expense_total') }}
                || '). Compare the lines with the document.'
        end as message
    from budgets
    where
        not has_only_failures
        and (verification = 'unverified' or income_total is null or expense_total is null)
),

failed_sums as (
    select
        checked.budget_id,
        -- Once the side reconciles, the fault is the source's own.
        if(checked.outcome = 'stray' or sides.outcome = 'reconciled', 'note', 'warning')
            as severity,
        if(checked.kind = 'total', 'subtotal_mismatch', 'unexplained_row') as kind,
        case
            when checked.kind = 'total'
                then
                    'This total prints ' || {{ shekels('checked.printed_figure') }} || coalesce(
                        ' and the nearest run of lines adds up to '
                        || {{ shekels('checked.computed_figure') }},
                        ' and has no lines'
                    ) || '. Check those lines against the document.'
            else
                'This row of ' || {{ shekels('checked.printed_figure') }}
                || ' has no account and totals nothing, so it is left out.'
                || ' If it is a line, say so in overrides.yml.'
        end as message,
        checked.row_id
    from {{ ref('int_totals_checked') }} as checked
    left join sides using (budget_id, side)
    where checked.is_target and checked.outcome in ('fails', 'stray')
),

other_columns as (
    select
        budget_id,
        'note' as severity,
        'history_mismatch' as kind,
        count(*)
        || ' of the totals that add up in the budget''s column miss in another column, first here.'
        || ' Treat that column''s figures with care.' as message,
        min(row_id) as row_id
    from {{ ref('int_totals_checked') }}
    where is_target and disagreeing_columns > 0
    group by budget_id
),

chosen_figures as (
    select distinct
        parts.budget_id,
        parts.side,
        round(typed.figure * parts.multiplier) as amount
    from parts
    inner join {{ ref('int_rows_typed') }} as typed on parts.part_id = typed.part_id
    where parts.is_chosen
),

rivals as (
    select
        parts.budget_id,
        parts.part_id as row_id,
        'warning' as severity,
        case
            when
                not is_in_a_used_file and parts.amount > 0.4 * sides.computed_amount
                then 'conflicting_sources'
            when
                (parts.line_count > 2 * sides.line_count or parts.is_ledger and not sides.is_ledger)
                and parts.amount > 0.4 * sides.computed_amount
                and parts.amount < 1.6 * sides.computed_amount then 'finer_table_unused'
            when parts.is_repeat
                then
                    if(
                        sides.outcome != 'reconciled' and parts.line_count > 0.8 * sides.line_count,
                        'conflicting_sources',
                        null
                    )
            when chosen_figures.amount is not null then null
            when
                parts.is_ledger and sides.is_ledger or parts.statement_id = sides.main_statement_id
                then 'lines_left_out'
            when
                parts.family = statements.family and (claims_a_total or sides.outcome = 'no total')
                then 'lines_left_out'
        end as kind,
        'The '
        || parts.line_count
        || ' '
        || parts.side
        || ' lines from here add up to '
        || {{ shekels('parts.amount') }}
        || ' and are not used; those used add up to '
        || {{ shekels('sides.computed_amount') }}
        || '. '
        || case kind
            when
                'conflicting_sources'
                then 'Nothing shows which is later: prefer one in overrides.yml.'
            when
                'finer_table_unused'
                then 'They are finer, but miss the printed total: look for a misread line.'
            else 'If they belong to the budget, or do not, say so in overrides.yml.'
        end as message
    from parts
    inner join sides using (contest, side)
    inner join
        {{ ref('int_statements') }} as statements
        on sides.main_statement_id = statements.statement_id
    left join chosen_figures
        on
            parts.budget_id = chosen_figures.budget_id and parts.side = chosen_figures.side
            and round(parts.amount) = chosen_figures.amount
    where
        not parts.is_chosen and parts.is_latest and parts.amount != 0
        and abs(parts.amount - sides.computed_amount)
        > greatest(sides.allowed_gap, {{ rounding_allowance('parts.line_count', 'parts.step') }})
),

used as (
    select distinct
        statement_id,
        budget_id
    from parts
    where is_chosen
),

-- Rows outside the totals can hide a fault that leaves both sides equal.
left_outside as (
    select
        budgets.budget_id,
        if(budgets.verification = 'reconciled', 'note', 'warning') as severity,
        'lines_left_out' as kind,
        'Lines worth ' || {{ shekels('sum(typed.figure)') }} || ', as printed, are left out ('
        || typed.outside_reason
        || '), first here. If they belong to the budget, say so in overrides.yml.' as message,
        min(typed.row_id) as row_id
    from {{ ref('int_rows_typed') }} as typed
    inner join
        used
        using (statement_id)
    inner join budgets using (budget_id)
    where typed.kind = 'leaf' and typed.outside_reason in ('auxiliary account', 'side unknown')
    group by budgets.budget_id, budgets.verification, typed.outside_reason
    having abs(sum(typed.figure)) > {{ rounding_allowance('count(*)', 'min(typed.step)') }}
),

found as (
    {% for cte in ['gaps', 'unverified', 'failed_sums', 'other_columns', 'left_outside'] -%}
        select * from {{ cte }}
        union all by name
    {% endfor -%}
    select * from rivals
    where kind is not null
)

select
    budgets.muni_id,
    found.*
from found
inner join budgets using (budget_id)
