-- The user's corrections of rows. A later entry wins, field by field.
with entries as (
    select * from {{ ref('stg_overrides') }}
    where kind = 'row' and is_placed
),

-- Rows are alike in being struck out or hidden, and else by their label.
lines as (
    select
        lines.row_id,
        lines.document_id,
        lines.table_number,
        lines.row_index,
        lines.panel_id,
        case
            when labels.says_total or lines.label is null then 'label ' || lines.label
            when bool_or(cells.is_struck) then 'struck out'
            when bool_or(cells.is_in_hidden_row) then 'hidden'
            else 'label ' || lines.label
        end as likeness
    from {{ ref('int_rows_gathered') }} as lines
    semi join entries using (document_id)
    inner join {{ ref('stg_cells') }} as cells using (document_id, table_number, row_index)
    left join {{ ref('int_labels_read') }} as labels
        on lines.muni_id = labels.muni_id and lines.wording = labels.wording
    group by
        lines.row_id, lines.document_id, lines.table_number, lines.row_index, lines.panel_id,
        lines.label, labels.says_total
),

named as (
    select distinct
        entries.*,
        lines.row_id,
        lines.likeness
    from entries
    inner join lines
        on
            entries.document_id = lines.document_id
            and entries.table_number = lines.table_number
            and lines.row_index between entries.row_index and entries.last_row_index
    inner join {{ ref('stg_columns') }} as cols on lines.panel_id = cols.panel_id
    where coalesce(entries.column_index = cols.column_index, true)
),

reached as (
    select * from named
    union all
    select named.* replace (lines.row_id as row_id)
    from named
    inner join lines using (document_id, likeness)
    where named.alike
)

select
    row_id,
    muni_id,
{% for field in ['row_type', 'code', 'category'] -%}
    arg_max({{ field }}, entry_number) as {{ field }}{{ ',' if not loop.last }}
{% endfor %}
from reached
group by row_id, muni_id
