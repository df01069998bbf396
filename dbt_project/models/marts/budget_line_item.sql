-- Every printed figure of the budget's own year, in its latest version, with its code and cell.
with placed as (
    select
        *,
        budget_id * 10000000
        + row_number() over (partition by budget_id order by row_id, column_index) as id
    from {{ ref('int_amounts_placed') }}
    where destination = 'line_item'
)

select
    placed.id,
    placed.budget_id,
    placed.muni_id,
    coded.classification_code,
    coded.row_type,
    sources.label as raw_label_he,
    placed.side as category,
    placed.year as fiscal_year_value,
    placed.amount_type,
    placed.amount,
    placed.pct,
    accounts.account_number,
    if(coded.row_type = 'line_item', accounts.kind_code, null) as kind_code,
    coded.code_source,
    sources.document_stem,
    sources.source_filename,
    coalesce(placed.page, sources.page) as source_page,
    sources.sheet_name as source_sheet,
    sources.cell_prefix || placed.column_name || sources.cell_suffix as source_cell,
    sources.table_number as source_table_number,
    sources.row_index as source_row_index,
    placed.column_index as source_column_index,
    compared.comparable_code,
    compared.comparable_basis,
    compared.department,
    compared.department_source,
    grants.ministry
from placed
inner join {{ ref('int_rows_coded') }} as coded on placed.row_id = coded.row_id
inner join {{ ref('int_rows_compared') }} as compared on placed.row_id = compared.row_id
inner join {{ ref('int_row_sources') }} as sources on placed.row_id = sources.row_id
inner join {{ ref('int_accounts_read') }} as accounts on placed.row_id = accounts.row_id
left join {{ ref('int_grants_attributed') }} as grants on placed.row_id = grants.row_id
order by placed.id
