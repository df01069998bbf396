{% set most_of_a_kind = 25 %}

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
    select * from {{ ref('int_findings_on_claims') }}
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
        found.* exclude (row_id, document_id),
        coalesce(found.row_id, first_rows.row_id) as row_id,
        coalesce(found.document_id, budgets.document_id) as document_id,
        row_number()
            over (alike order by found.amount desc nulls last, found.row_id, found.column_index, found.message)
            as position,
        count(*) over alike as alike_count
    from found
    inner join {{ ref('int_budgets_verified') }} as budgets on found.budget_id = budgets.budget_id
    left join first_rows on found.panel_id = first_rows.panel_id
    window alike as (partition by found.budget_id, found.severity, found.kind)
)

select
    placed.budget_id * 10000 + row_number() over (
        partition by placed.budget_id
        order by placed.severity desc, placed.kind asc, placed.position asc
    ) as id,
    placed.budget_id,
    placed.muni_id,
    placed.severity,
    placed.kind,
    placed.message || if(
        placed.position = {{ most_of_a_kind }} and placed.alike_count > {{ most_of_a_kind }},
        ' ' || (placed.alike_count - {{ most_of_a_kind }}) || ' more like this are not listed.',
        ''
    ) as message,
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
    cast(placed.alike_count as integer) as alike_count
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
where placed.position <= {{ most_of_a_kind }}
