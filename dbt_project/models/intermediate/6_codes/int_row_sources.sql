-- Where each row stands in its document. A cell's address is `cell_prefix`, the column's name and
-- `cell_suffix`: E1752 in a sheet, "table-3 row 12 column 4" elsewhere.
{{ config(materialized='view') }}

select
    lines.row_id,
    lines.muni_id,
    lines.document_id,
    lines.panel_id,
    panels.document_stem,
    documents.source_filename,
    panels.sheet_name,
    panels.table_id,
    lines.table_number,
    lines.row_index,
    lines.row_number,
    coalesce(lines.page, panels.first_page) as page,
    coalesce(lines.label_as_read, lines.label) as label,
    if(
        panels.has_sheet_addresses, '', panels.table_id || ' row ' || lines.row_number || ' column '
    ) as cell_prefix,
    if(panels.has_sheet_addresses, cast(lines.row_number as varchar), '') as cell_suffix
from {{ ref('int_rows_gathered') }} as lines
inner join {{ ref('stg_panels') }} as panels on lines.panel_id = panels.panel_id
inner join {{ ref('stg_documents') }} as documents on lines.document_id = documents.document_id
