-- What the arithmetic found: gaps, missing totals, and tables that contradict the chosen ones.
with budgets as (select * from {{ ref('int_budgets_verified') }}),

sides as (
    select * from {{ ref('int_sides_verified') }}
    where is_target
),

-- Where the user has recorded that a printed total is itself wrong.
disputed as (
    select
        parts.budget_id,
        parts.side,
        arg_max(overrides.why, overrides.entry_number) as why
    from {{ ref('stg_overrides') }} as overrides
    inner join {{ ref('int_parts_chosen') }} as parts
        on overrides.document_id = parts.document_id and overrides.category = parts.side
    where overrides.kind = 'total' and parts.is_target
    group by all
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
            coalesce(
                '. The printed total is recorded as wrong: ' || disputed.why,
                '. `munibudget explain` traces the sums that fail.'
            ),
            '. The gap is within the rounding of the printed figures.'
        ) as message,
        total_row_id as row_id,
        side as category,
        abs(gap) as amount,
        printed_amount as stated_amount,
        computed_amount,
        if(outcome = 'mismatched', disputed.why, null) as quote
    from sides
    left join disputed using (budget_id, side)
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
        end as message,
        case kind when 'missing_side' then if(income_total is null, 'income', 'expense') end
            as category,
        abs(income_total - expense_total) as amount
    from budgets
    where
        not has_only_failures
        and (verification = 'unverified' or income_total is null or expense_total is null)
),

failed_sums as (
    select
        checked.budget_id,
        -- Once the side reconciles, the fault is the source's own.
        if(
            checked.outcome = 'stray' or sides.outcome = 'reconciled' or disputed.why is not null,
            'note',
            'warning'
        ) as severity,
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
        checked.row_id,
        checked.side as category,
        abs(checked.printed_figure) * units.factor as stated_amount,
        if(checked.kind = 'total', abs(checked.computed_figure) * units.factor, null)
            as computed_amount,
        abs(checked.printed_figure - if(checked.kind = 'total', checked.computed_figure, 0))
        * units.factor as amount
    from {{ ref('int_totals_checked') }} as checked
    inner join {{ ref('int_units_chosen') }} as units using (statement_id)
    left join sides using (budget_id, side)
    left join disputed using (budget_id, side)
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

rivals as (
    select
        budget_id,
        part_id as row_id,
        'warning' as severity,
        kind,
        'The ' || line_count || ' ' || side || ' lines from here add up to '
        || {{ shekels('amount') }} || ' and are not used; those used add up to '
        || {{ shekels('chosen_amount') }} || if(
            kind = 'finer_table_unused',
            '. They are finer, but miss the printed total: look for a misread line.',
            '. If they belong to the budget, or do not, say so in overrides.yml.'
        ) as message,
        side as category,
        abs(amount - if(kind = 'finer_table_unused', chosen_amount, 0)) as amount,
        amount as stated_amount,
        chosen_amount as computed_amount
    from {{ ref('int_parts_rivalled') }}
    where kind != 'tie'
),

used as (
    select distinct
        statement_id,
        budget_id,
        abs(multiplier) as factor
    from {{ ref('int_parts_chosen') }}
    where is_chosen and is_target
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
        min(typed.row_id) as row_id,
        abs(sum(typed.figure * used.factor)) as amount
    from {{ ref('int_rows_typed') }} as typed
    inner join used using (statement_id)
    inner join budgets using (budget_id)
    where typed.kind = 'leaf' and typed.outside_reason in ('auxiliary account', 'side unknown')
    group by budgets.budget_id, budgets.verification, typed.outside_reason
    having abs(sum(typed.figure)) > {{ rounding_allowance('count(*)', 'min(typed.step)') }}
),

-- Only a printed total can confirm what was done with a line that a reader would not count.
unseen as (
    select
        budgets.budget_id,
        if(budgets.verification = 'reconciled', 'note', 'warning') as severity,
        if(omitted.cause = 'hidden', 'hidden_lines', 'struck_lines') as kind,
        sum(abs(omitted.figure) * used.factor) as amount,
        count(*) || ' lines worth ' || {{ shekels('sum(abs(omitted.figure) * used.factor)') }}
        || ' are ' || omitted.cause
        || ', first here, and are ' || if(omitted.is_omitted, 'not counted. ', 'counted. ') || if(
            severity = 'note',
            'The printed totals confirm that.',
            'No printed total confirms that. Give their type in overrides.yml.'
        ) as message,
        min(omitted.row_id) as row_id
    from {{ ref('int_rows_omitted') }} as omitted
    inner join used using (statement_id)
    inner join budgets using (budget_id)
    inner join {{ ref('int_rows_typed') }} as typed using (row_id)
    anti join {{ ref('int_rows_corrected') }} using (row_id)
    where omitted.is_omitted or typed.kind = 'leaf' and typed.outside_reason is null
    group by budgets.budget_id, budgets.verification, omitted.cause, omitted.is_omitted
),

found as (
    {% for cte in [
        'gaps', 'unverified', 'failed_sums', 'other_columns', 'left_outside', 'unseen'
    ] -%}
        select * from {{ cte }}
        union all by name
    {% endfor -%}
    select * from rivals
)

select
    budgets.muni_id,
    found.*
from found
inner join budgets using (budget_id)
