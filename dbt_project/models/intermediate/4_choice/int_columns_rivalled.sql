-- Sum each column that might have been the budget over the chosen lines, beside the main one. One
-- that copies it, or is of another size altogether, could not take its place. One that is
-- called a change and is as large as the budget may be the budget after the change.
{% set smallest_ratio, largest_ratio = 0.7, 1.4 %}

with rivals as (
    select
        cols.panel_id,
        cols.column_index,
        cols.header,
        cols.role = 'unknown' as is_unexplained,
        coalesce(ranked.ties_with_the_best and ranked.outranked_because is null, false) as is_equal,
        cols.is_hidden
    from {{ ref('stg_columns') }} as cols
    left join {{ ref('int_columns_ranked') }} as ranked using (panel_id, column_index)
    where
        cols.role = 'unknown'
        or cols.role = 'amount' and cols.amount_type = 'change' and not cols.is_hidden
        or ranked.ties_with_the_best and ranked.year = ranked.budget_year
),

summed as (
    select
        parts.muni_id,
        parts.budget_id,
        parts.side,
        rivals.column_index,
        rivals.header,
        rivals.is_unexplained,
        rivals.is_equal,
        rivals.is_hidden,
        min(rivals.panel_id) as panel_id,
        bool_and(chosen.is_understood and chosen.names_a_budget) as main_is_named,
        sum(coalesce(typed.figure, 0) * parts.multiplier) as chosen_amount,
        abs(sum(coalesce(numbers.figure, 0) * parts.multiplier)) as amount,
        bool_and(abs(coalesce(numbers.figure, 0)) = abs(coalesce(typed.figure, 0))) as is_a_copy
    from {{ ref('int_parts_chosen') }} as parts
    inner join {{ ref('int_rows_typed') }} as typed on parts.part_id = typed.part_id
    inner join {{ ref('int_rows_gathered') }} as lines on typed.row_id = lines.row_id
    inner join rivals on lines.panel_id = rivals.panel_id
    inner join {{ ref('int_columns_ranked') }} as chosen
        on lines.panel_id = chosen.panel_id and chosen.slot = 0
    left join {{ ref('int_numbers_read') }} as numbers
        on
            lines.row_id = numbers.row_id
            and rivals.column_index = numbers.column_index
            and numbers.reading_number = 0
    where parts.is_chosen and parts.is_target and typed.kind = 'leaf'
    group by all
)

select
    * exclude (is_equal, is_hidden, main_is_named),
    not is_a_copy and amount != 0 and case
        when is_equal or chosen_amount = 0 then true
        -- Figures under no words, or out of sight, cannot outrank what is called the budget.
        when main_is_named and (is_hidden or not regexp_matches(header, '\pL')) then false
        when not main_is_named and is_unexplained then amount > 0.1 * chosen_amount
        else amount / chosen_amount between {{ smallest_ratio }} and {{ largest_ratio }}
    end as could_be_the_budget
from summed
