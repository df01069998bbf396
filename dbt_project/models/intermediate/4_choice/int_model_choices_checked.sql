-- Look for independent confirmation of each budget that rests on a model's choice of column. That
-- the column adds up is none: last year's column adds up too. Either a table that the rules settled
-- states the same totals, or the column balances income with expense and no rival does.
{% set rival_tolerance = 0.001 %}

-- A rival is a column that the rules left open, and whose header names no other year.
with judged as (
    select
        cols.panel_id,
        cols.column_index,
        panels.statement_id,
        coalesce(ranked.slot = 0, false) as is_main,
        row_number() over (partition by cols.panel_id, is_main order by cols.column_index) as rival
    from {{ ref('stg_columns') }} as cols
    inner join {{ ref('stg_panels') }} as panels on cols.panel_id = panels.panel_id
    left join {{ ref('int_columns_ranked') }} as ranked
        on cols.panel_id = ranked.panel_id and cols.column_index = ranked.column_index
    where
        (cols.origin = 'model' or not cols.is_settled)
        and cols.panel_id in (
            select panel_id from {{ ref('stg_columns') }}
            where origin = 'model'
        )
        and (
            ranked.slot = 0
            or len(cols.header_years) = 0
            or list_contains(cols.header_years, panels.budget_year)
        )
),

resting as (
    select
        budget_id,
        side,
        min(statement_id) as statement_id
    from {{ ref('int_parts_chosen') }}
    semi join judged using (statement_id)
    where is_chosen and is_target
    group by budget_id, side
),

sides as (
    select
        budget_id,
        side,
        computed_amount,
        allowed_gap as rounding
    from {{ ref('int_sides_verified') }}
    semi join resting using (budget_id)
    where is_target
),

leaves as (
    select
        parts.budget_id,
        parts.side,
        lines.row_id,
        lines.panel_id,
        cast(typed.figure as double) as figure,
        parts.multiplier
    from {{ ref('int_parts_chosen') }} as parts
    semi join judged on parts.statement_id = judged.statement_id
    inner join {{ ref('int_rows_typed') }} as typed on parts.part_id = typed.part_id
    inner join {{ ref('int_rows_gathered') }} as lines on typed.row_id = lines.row_id
    where parts.is_chosen and parts.is_target and typed.kind = 'leaf'
),

-- A rival with a cell that is no number is never ruled out.
rival_cells as (
    select
        leaves.*,
        judged.rival,
        if(numbers.is_words is false, cast(numbers.figure as double), 0) as rival_figure
    from leaves
    inner join judged on leaves.panel_id = judged.panel_id and not judged.is_main
    left join {{ ref('int_numbers_read') }} as numbers
        on
            leaves.row_id = numbers.row_id
            and judged.column_index = numbers.column_index
            and numbers.reading_number = 0
),

-- What a side would come to with a rival in the main column's place. A mere copy is no rival.
rival_totals as (
    select
        budget_id,
        side,
        case
            when count(rival_cells.rival_figure) = count(*)
                then abs(
                    any_value(sides.computed_amount)
                    - sum(coalesce(rival_cells.figure, 0) * rival_cells.multiplier)
                ) + abs(sum(rival_cells.rival_figure * abs(rival_cells.multiplier)))
        end as total
    from rival_cells
    inner join sides using (budget_id, side)
    group by budget_id, side, rival_cells.rival
    having bool_or(rival_cells.rival_figure is distinct from coalesce(rival_cells.figure, 0))
),

readings as (
    select
        budget_id,
        side,
        computed_amount as total,
        rounding,
        true as is_main
    from sides
    union all by name
    select
        rival_totals.*,
        sides.rounding,
        false as is_main
    from rival_totals
    inner join sides using (budget_id, side)
    where rival_totals.total is distinct from 0
),

pairs as (
    select
        income.budget_id,
        income.is_main and expense.is_main as is_choice,
        coalesce(
            abs(income.total - expense.total) <= greatest(
                if(is_choice, {{ balance_tolerance() }}, {{ rival_tolerance }}) * income.total,
                least(income.rounding + expense.rounding, {{ rival_tolerance }} * income.total)
            ),
            true
        ) as balances
    from readings as income
    inner join readings as expense on income.budget_id = expense.budget_id
    where income.side = 'income' and expense.side = 'expense'
),

balance as (
    select
        budget_id,
        bool_or(balances and is_choice) and not bool_or(balances and not is_choice) as is_sole
    from pairs
    group by budget_id
),

settled_parts as (
    select parts.*
    from {{ ref('int_parts_chosen') }} as parts
    semi join resting on parts.budget_id = resting.budget_id
    anti join judged on parts.statement_id = judged.statement_id
    inner join {{ ref('int_statements') }} as statements
        on parts.statement_id = statements.statement_id
    inner join {{ ref('stg_columns') }} as cols
        on statements.panel_id = cols.panel_id and statements.column_index = cols.column_index
    where parts.is_target and not parts.is_chosen and cols.is_settled
),

stated_elsewhere as (
    select
        budget_id,
        side,
        sum(amount) as total,
        {{ rounding_allowance('sum(line_count)', 'max(step)') }} as rounding
    from settled_parts
    group by budget_id, side, statement_id
    union all
    select
        settled_parts.budget_id,
        settled_parts.side,
        totals.printed_amount as total,
        totals.step / 2 as rounding
    from settled_parts
    inner join {{ ref('int_side_totals') }} as totals on settled_parts.part_id = totals.part_id
),

restatements as (
    select
        budget_id,
        side,
        abs(readings.total - stated.total) <= greatest(readings.rounding, stated.rounding)
            as agrees,
        readings.is_main,
        stated.total >= 0.4 * readings.total as is_of_size
    from readings
    inner join stated_elsewhere as stated using (budget_id, side)
),

side_verdicts as (
    select
        budget_id,
        side,
        resting.statement_id,
        bool_or(said.agrees and said.is_main) is true as is_restated,
        bool_or(said.agrees and not said.is_main) is true as has_restated_rival,
        bool_or(said.is_of_size and said.is_main) is true and not is_restated as is_contradicted
    from resting
    left join restatements as said using (budget_id, side)
    group by budget_id, side, resting.statement_id
),

verdicts as (
    select
        budget_id,
        min(side_verdicts.statement_id) as statement_id,
        case
            when bool_and(side_verdicts.is_restated and not side_verdicts.has_restated_rival)
                then 'restated'
            when bool_or(balance.is_sole) and not bool_or(side_verdicts.is_contradicted)
                then 'balance'
        end as confirmed_by
    from side_verdicts
    left join balance using (budget_id)
    group by budget_id
)

select
    statements.muni_id,
    verdicts.budget_id,
    statements.panel_id,
    statements.column_index,
    verdicts.confirmed_by
from verdicts
inner join {{ ref('int_statements') }} as statements using (statement_id)
