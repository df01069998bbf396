-- Every finding with its place in the source. A warning that the user has accepted is a note.
with found as (
    select * from {{ ref('int_findings_on_sums') }}
    union all by name
    select * from {{ ref('int_findings_on_books') }}
    union all by name
    select * from {{ ref('int_findings_on_double_counts') }}
    union all by name
    select * from {{ ref('int_findings_on_reading') }}
    union all by name
    select * from {{ ref('int_findings_on_scans') }}
    union all by name
    select * from {{ ref('int_findings_on_accounts') }}
    union all by name
    select * from {{ ref('int_findings_on_claims') }}
),

accepted as (
    select distinct
        {{ budget_id('documents.muni_id', 'years.fiscal_year') }} as budget_id,
        overrides.warning as kind
    from {{ ref('stg_overrides') }} as overrides
    inner join {{ ref('stg_documents') }} as documents using (document_id),
        unnest(documents.budget_years) as years (fiscal_year)
    where overrides.kind = 'accept'
),

first_rows as (
    select
        panel_id,
        min(row_id) as row_id
    from {{ ref('int_rows_gathered') }}
    group by panel_id
),

-- A finding on a row points at its main column, and one on a table at its first row.
placed as (
    select
        found.* exclude (row_id, document_id, severity),
        if(accepted.kind is null or budgets.has_only_failures, found.severity, 'note') as severity,
        coalesce(found.row_id, first_rows.row_id) as row_id,
        coalesce(found.document_id, budgets.document_id) as document_id
    from found
    inner join {{ ref('int_budgets_verified') }} as budgets on found.budget_id = budgets.budget_id
    left join first_rows on found.panel_id = first_rows.panel_id
    left join accepted on found.budget_id = accepted.budget_id and found.kind = accepted.kind
)

select
    placed.budget_id,
    placed.muni_id,
    placed.severity,
    placed.kind,
    placed.message,
    documents.document_stem,
    documents.source_filename,
    coalesce(placed.page, sources.page) as source_page,
    coalesce(placed.sheet_name, sources.sheet_name) as source_sheet,
    coalesce(placed.cell, sources.cell_prefix || cols.column_name || sources.cell_suffix)
        as source_cell,
    sources.table_number as source_table_number,
    sources.row_index as source_row_index,
    cols.column_index as source_column_index,
    placed.claim,
    placed.evidence_kind,
    placed.category,
    try_cast(placed.amount as decimal(18, 2)) as amount,
    try_cast(placed.stated_amount as decimal(18, 2)) as stated_amount,
    try_cast(placed.computed_amount as decimal(18, 2)) as computed_amount,
    placed.quote,
    cast(count(*) over alike as integer) as alike_count,
    placed.row_id,
    row_number() over (
        alike order by
            placed.amount desc nulls last,
            placed.row_id asc,
            placed.column_index asc,
            placed.message asc
    ) as position
from placed
left join {{ ref('int_row_sources') }} as sources on placed.row_id = sources.row_id
left join
    {{ ref('int_columns_ranked') }} as main_columns
    on sources.panel_id = main_columns.panel_id and main_columns.slot = 0
left join {{ ref('stg_columns') }} as cols
    on
        sources.panel_id = cols.panel_id
        and coalesce(placed.column_index, main_columns.column_index) = cols.column_index
inner join {{ ref('stg_documents') }} as documents
    on coalesce(sources.document_id, placed.document_id) = documents.document_id
window alike as (partition by placed.budget_id, placed.severity, placed.kind)
