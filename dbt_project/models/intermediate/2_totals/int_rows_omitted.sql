-- The rows that a reader would not count: those struck out, and those hidden. A struck row is left
-- out. A hidden one stays, unless the printed totals fit better without it.
with marked as (
    select
        amounts.muni_id,
        amounts.statement_id,
        amounts.row_id,
        amounts.figure,
        if(cells.is_struck, 'struck out', 'hidden') as cause
    from {{ ref('stg_cells') }} as cells
    inner join {{ ref('int_rows_gathered') }} as lines using (document_id, table_number, row_index)
    inner join {{ ref('int_amounts_parsed') }} as amounts
        on lines.row_id = amounts.row_id and cells.column_index = amounts.column_index
    where (cells.is_struck or cells.is_in_hidden_row) and amounts.slot = 0 and amounts.figure != 0
),

shown as (
    select
        amounts.statement_id,
        amounts.row_id,
        amounts.figure,
        marked.cause,
        {{ chapter_side('accounts.chapter') }} as side,
        coalesce(labels.says_total or labels.named_side is not null, lines.wording is null)
        and coalesce(accounts.account_form, '') != 'whole' as is_total,
        if(is_total or marked.cause = 'struck out', 0, amounts.figure) as counted,
        if(marked.cause = 'hidden', 0, counted) as visible
    from {{ ref('int_amounts_parsed') }} as amounts
    inner join {{ ref('int_rows_gathered') }} as lines using (row_id)
    inner join {{ ref('int_accounts_read') }} as accounts using (row_id)
    left join marked using (row_id)
    left join {{ ref('int_labels_read') }} as labels
        on lines.muni_id = labels.muni_id and lines.wording = labels.wording
    where
        amounts.slot = 0
        and amounts.figure is not null
        and amounts.statement_id in (select own.statement_id from marked as own)
),

fences as (
    select
        statement_id,
        row_id,
        is_total,
        row_id = max(row_id) over (partition by statement_id) as is_last,
        figure,
        unnest([true, false]) as with_hidden,
        unnest([sum(counted) over in_order, sum(visible) over in_order]) as so_far
    from shown
    window in_order as (partition by statement_id order by row_id)
),

-- A total's lines reach to another total, or to an end of the statement.
boundaries as (
    select distinct
        statement_id,
        with_hidden,
        unnest([0, round(so_far)]) as so_far
    from fences
    where is_total or is_last
),

fits as (
    select
        fences.statement_id,
        count_if(not fences.with_hidden) > count_if(fences.with_hidden) as fit_better_without
    from fences
    cross join (values (-1), (1)) as ways (above_or_below)
    semi join boundaries
        on
            fences.statement_id = boundaries.statement_id
            and fences.with_hidden = boundaries.with_hidden
            and round(fences.so_far + ways.above_or_below * fences.figure) = boundaries.so_far
    where fences.is_total
    group by fences.statement_id
),

-- Under a filter the totals sum only what is shown. The budget is then the one that balances.
filtered as (
    select statement_id
    from shown
    group by statement_id
    having
        abs(sum(counted) filter (where side = 'income'))
        = abs(sum(counted) filter (where side = 'expense'))
        and abs(sum(visible) filter (where side = 'income'))
        != abs(sum(visible) filter (where side = 'expense'))
)

select
    marked.*,
    marked.cause = 'struck out'
    or fits.fit_better_without is true and filtered.statement_id is null and not shown.is_total
        as is_omitted
from marked
inner join shown using (row_id)
left join fits on marked.statement_id = fits.statement_id
left join filtered on marked.statement_id = filtered.statement_id
