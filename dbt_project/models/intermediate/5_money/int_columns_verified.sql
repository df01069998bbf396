-- Check every printed column as the main one is checked: its leaves against its printed total.
with figures as (
    select
        placed.*,
        typed.kind,
        parts.contest,
        ranked.is_part_year,
        placed.column_factor * case
            {% for step in [1, 0.1, 0.01] -%}
                when placed.signed_figure % {{ step }} = 0 then {{ step }}
            {% endfor -%}
            else 0.001
        end as step
    from {{ ref('int_amounts_placed') }} as placed
    inner join {{ ref('int_rows_typed') }} as typed using (row_id)
    inner join {{ ref('int_parts_chosen') }} as parts using (part_id)
    inner join {{ ref('int_rows_gathered') }} as lines using (row_id)
    inner join {{ ref('int_columns_ranked') }} as ranked
        on lines.panel_id = ranked.panel_id and placed.column_index = ranked.column_index
    where placed.slot is not null and placed.amount is not null
),

leaves as (
    select
        muni_id,
        budget_id,
        side,
        year,
        amount_type,
        version,
        min(contest) as contest,
        bool_or(slot = 0) as is_main,
        bool_or(is_part_year) as is_part_year,
        sum(amount) as amount,
        count_if(amount != 0) as line_count,
        min(step) as step
    from figures
    where destination != 'excluded' and kind = 'leaf'
    group by all
),

-- The ruling row's figure, or that of another row that closes the side with the same main figure.
totals as (
    select
        figures.contest,
        figures.side,
        figures.year,
        figures.amount_type,
        figures.version,
        first(
            abs(figures.amount)
            order by figures.destination = 'excluded', not own.is_ruling, figures.row_id
        ) as printed_total,
        max(figures.step) as step
    from figures
    inner join {{ ref('int_side_totals') }} as own on figures.row_id = own.row_id
    inner join {{ ref('int_side_totals') }} as ruling
        on own.contest = ruling.contest and own.side = ruling.side and ruling.is_ruling
    where abs(own.printed_amount - ruling.printed_amount) <= greatest(own.step, ruling.step) / 2
    group by all
),

compared as (
    select
        leaves.* exclude (contest, is_main, line_count, step),
        if(leaves.is_main, sides.printed_amount, totals.printed_total) as printed_amount,
        case
            when leaves.is_main then sides.allowed_gap
            else greatest(
                1,
                if(totals.step > leaves.step, totals.step / 2, 0),
                -- An actual is rounded for print even where the budget is not.
                if(
                    sides.may_be_rounded or leaves.amount_type != 'budgeted',
                    {{ rounding_allowance('leaves.line_count', 'leaves.step') }},
                    0
                )
            )
        end as allowed_gap,
        if(
            -- A few lines may balance too.
            count(*) over same_column = 2 and leaves.amount >= 0.4 * sides.computed_amount,
            max(leaves.amount) over same_column - min(leaves.amount) over same_column,
            null
        ) as imbalance
    from leaves
    inner join {{ ref('int_sides_verified') }} as sides using (contest, side)
    left join totals
        on
            leaves.contest = totals.contest
            and leaves.side = totals.side
            and leaves.year = totals.year
            and leaves.amount_type = totals.amount_type
            and leaves.version is not distinct from totals.version
    window same_column as (
        partition by leaves.budget_id, leaves.year, leaves.amount_type, leaves.version
    )
)

select
    * exclude (imbalance),
    case
        when abs(amount - printed_amount) > allowed_gap then 'mismatched'
        when printed_amount > 0 then 'reconciled'
        when amount > 0 and imbalance <= {{ balance_tolerance() }} * amount then 'balanced'
        else 'unverified'
    end as verification
from compared
