-- One row per statement: its main column, and the sizes that tell its unit.
with units_apart as (
    select distinct
        statement_id,
        printed_unit
    from {{ ref('int_columns_scaled') }}
    where scale != 1
),

main_columns as (
    select
        cols.statement_id,
        cols.muni_id,
        cols.document_id,
        cols.budget_year,
        cols.year,
        cols.amount_type,
        cols.version,
        cols.panel_id,
        cols.column_index,
        panels.is_hidden,
        coalesce(panels.sheet_year, panels.title_year) as stated_year,
        panels.table_number,
        panels.unit_is_corrected,
        -- A unit in one header speaks for the other columns, if they are of its size.
        coalesce(cols.unit, if(units_apart.statement_id is null, panels.unit, null)) as printed_unit
    from {{ ref('int_columns_ranked') }} as cols
    inner join {{ ref('stg_panels') }} as panels on cols.panel_id = panels.panel_id
    left join units_apart
        on cols.statement_id = units_apart.statement_id and panels.unit = units_apart.printed_unit
    where cols.slot = 0
    qualify row_number() over (partition by cols.statement_id order by cols.panel_id) = 1
),

layouts as (
    select
        statement_id,
        string_agg(
            distinct concat_ws(' ', year, amount_type, version),
            ', ' order by concat_ws(' ', year, amount_type, version)
        )
            as series,
        max(year) filter (where amount_type = 'budgeted') as latest_year
    from {{ ref('int_columns_ranked') }}
    where slot is not null
    group by statement_id
),

sides as (
    select
        statement_id,
        side,
        count_if(kind = 'leaf' and figure != 0) as line_count,
        count_if(kind = 'leaf' and figure != 0 and has_account) as account_count,
        greatest(
            abs(sum(figure) filter (where kind = 'leaf')),
            max(abs(figure)) filter (where names_its_side)
        ) as size
    from {{ ref('int_rows_typed') }}
    where outside_reason is null
    group by statement_id, side
),

sizes as (
    select
        statement_id,
        sum(account_count) * 2 > sum(line_count) as is_ledger,
        sum(line_count) as line_count,
        max(size) filter (where side = 'income') as income_size,
        max(size) filter (where side = 'expense') as expense_size
    from sides
    group by statement_id
)

select
    main_columns.*,
    {{ budget_id('main_columns.muni_id', 'main_columns.budget_year') }} as budget_id,
    main_columns.year = main_columns.budget_year
    and main_columns.amount_type = 'budgeted' as is_target,
    -- Statements compete only with those that state the same thing.
    concat_ws(' ', budget_id, main_columns.year, main_columns.amount_type) as contest,
    if(sizes.is_ledger, 'ledger: ', 'summary: ') || layouts.series as family,
    -- Next year's table prints this year's budget too, but only for comparison.
    coalesce(layouts.latest_year > main_columns.year, false)
    and coalesce(main_columns.stated_year, 0) != main_columns.year as is_comparison,
    layouts.latest_year,
    sizes.* exclude (statement_id)
from main_columns
inner join layouts using (statement_id)
inner join sizes using (statement_id)
