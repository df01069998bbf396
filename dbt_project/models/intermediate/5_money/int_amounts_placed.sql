-- Send every cell of a column of figures to the line items, to history, or out with a reason.
with amounts as (
    select parsed.* replace (coalesce(repairs.figure, parsed.figure) as figure)
    from {{ ref('int_amounts_parsed') }} as parsed
    left join {{ ref('int_figures_repaired') }} as repairs using (row_id, column_index)
),

rate_scales as (
    -- A rate stored as 0.74 is 74%.
    select
        amounts.statement_id,
        amounts.column_index,
        if(
            not bool_or(contains(amounts.text, '%'))
            and quantile_disc(abs(amounts.figure), 0.8) filter (where amounts.figure != 0) <= 1.5,
            100,
            1
        ) as scale
    from {{ ref('int_amounts_parsed') }} as amounts
    inner join {{ ref('int_columns_ranked') }} as cols using (panel_id, column_index)
    where cols.role = 'percentage'
    group by amounts.statement_id, amounts.column_index
),

-- Several tables may print the same other year. The budget's own comes first, then that year's.
series_owners as (
    select
        parts.budget_id,
        parts.side,
        cols.year,
        cols.amount_type,
        cols.version,
        arg_min(parts.contest, (not parts.is_target, cols.slot, parts.contest)) as contest
    from {{ ref('int_parts_chosen') }} as parts
    inner join {{ ref('int_sides_verified') }} as sides using (contest, side)
    inner join {{ ref('int_columns_ranked') }} as cols on parts.statement_id = cols.statement_id
    where
        parts.is_chosen
        and (parts.is_target or sides.is_ledger or sides.outcome = 'reconciled')
        and cols.set_aside_reason is null
    group by parts.budget_id, parts.side, cols.year, cols.amount_type, cols.version
)

select
    amounts.muni_id,
    parts.budget_id,
    amounts.row_id,
    amounts.column_index,
    cols.column_name,
    amounts.page,
    amounts.slot,
    typed.side,
    cols.year,
    cols.amount_type,
    cols.version,
    case
        when amounts.figure is null then if(amounts.is_words, 'words, not a figure', 'unreadable')
        when
            abs(cast(amounts.figure as double)) * {{ unit_factor('cols.unit') }} >= 1e15
            and coalesce(amounts.slot, 1) != 0
            then 'too large to be money'
        when typed.outside_reason is not null then typed.outside_reason
        when parts.part_id is null then 'its table has no column of amounts'
        -- A side's total stays with its leaves, though a part of its own may hold it.
        when not parts.is_chosen and side_totals.row_id is null then parts.set_aside_reason
        when typed.kind = 'unexplained' then 'neither a line nor a total'
        when cols.set_aside_reason is not null then cols.set_aside_reason
        when not parts.is_chosen and coalesce(amounts.slot, -1) != 0 then parts.set_aside_reason
        when
            coalesce(series_owners.contest, '') != parts.contest
            then 'another year''s table, not used'
    end as exclusion_reason,
    case
        when exclusion_reason is not null then 'excluded'
        when not parts.is_target or cols.year != cols.budget_year then 'history'
        when cols.amount_type = 'budgeted' then if(amounts.slot = 0, 'line_item', 'history')
        else if(cols.version is null, 'line_item', 'history')
    end as destination,
    coalesce(
        {{ unit_factor('nullif(cols.unit, statements.printed_unit)') }},
        case
            when cols.unit is null and units.factor * column_scales.scale between 1 and 1000000
                then cast(units.factor * column_scales.scale as integer)
        end,
        units.factor
    ) as column_factor,
    case
        when cols.role != 'amount' then null
        -- A recap may print a side's total with the other sign.
        when typed.names_its_side and amounts.slot is not null then abs(amounts.figure)
        else amounts.figure * coalesce(signs.sign, 1)
    end as signed_figure,
    try_cast(cast(signed_figure as decimal(19, 8)) * column_factor as decimal(18, 2)) as amount,
    if(cols.role = 'percentage', cast(amounts.figure * rate_scales.scale as decimal(18, 4)), null)
        as pct
from amounts
inner join {{ ref('int_columns_ranked') }} as cols
    on amounts.panel_id = cols.panel_id and amounts.column_index = cols.column_index
left join {{ ref('int_rows_typed') }} as typed on amounts.row_id = typed.row_id
left join {{ ref('int_parts_chosen') }} as parts on typed.part_id = parts.part_id
left join
    {{ ref('int_side_totals') }} as side_totals
    on amounts.row_id = side_totals.row_id and side_totals.is_ruling
left join
    {{ ref('int_statements') }} as statements
    on amounts.statement_id = statements.statement_id
left join {{ ref('int_units_chosen') }} as units on amounts.statement_id = units.statement_id
-- A change takes the sign of the budget that it changes.
left join {{ ref('int_signs_found') }} as signs
    on
        amounts.statement_id = signs.statement_id
        and typed.side = signs.side
        and coalesce(amounts.slot, 0) = signs.slot
left join
    rate_scales
    on
        amounts.statement_id = rate_scales.statement_id
        and amounts.column_index = rate_scales.column_index
left join {{ ref('int_columns_scaled') }} as column_scales
    on amounts.statement_id = column_scales.statement_id and amounts.slot = column_scales.slot
left join series_owners
    on
        parts.budget_id = series_owners.budget_id
        and typed.side = series_owners.side
        and cols.year = series_owners.year
        and cols.amount_type = series_owners.amount_type
        and cols.version is not distinct from series_owners.version
