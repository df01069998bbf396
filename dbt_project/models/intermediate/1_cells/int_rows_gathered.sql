-- Gather each row's label and account from its cells. Row ids run on through a statement, so a run
-- of rows is a range of ids.
with placed as (
    select
        panels.panel_id,
        cells.row_index,
        cells.row_number,
        cells.column_index,
        cells.text as as_read,
        cells.confidence,
        cells.is_number,
        cells.is_bold,
        cells.indent,
        cells.page,
        cols.role,
        cols.header,
        cols.account_part,
        not coalesce(cells.is_number, false)
        and regexp_matches(cells.text, '\pL')
        and not regexp_full_match(cells.text, '[\d.,]+[Ee]\+?\d+') as has_letters,
        -- A scanned label's other reading is its mended spelling.
        if(has_letters, coalesce(cells.other_readings[1], cells.text), cells.text) as text
    from {{ ref('int_cells_corrected') }} as cells
    inner join {{ ref('stg_panels') }} as panels
        on
            cells.document_id = panels.document_id
            and cells.table_number = panels.table_number
            and cells.row_index between panels.first_row and panels.last_row
    inner join {{ ref('stg_columns') }} as cols
        on panels.panel_id = cols.panel_id and cells.column_index = cols.column_index
),

gathered as (
    select
        panel_id,
        row_index,
        min(row_number) as row_number,
        min(page) as page,
        min(text) filter (where role = 'label' and has_letters) as label,
        arg_min_null(nullif(as_read, text), text) filter (where role = 'label' and has_letters)
            as label_as_read,
        arg_min(text, column_index) filter (where has_letters and role != 'note') as first_text,
        -- A total's label may stand in any column.
        string_agg(text, ' ' order by column_index) filter (
            where has_letters and role in ('other', 'account', 'account_part', 'unknown', 'posts')
        ) as other_text,
        arg_max(text, (length(text), column_index)) filter (
            where role = 'account' and not has_letters
        ) as account_text,
        min(confidence) filter (where role = 'label') as label_confidence,
        min(confidence) filter (where role = 'account' or account_part = 'chapter')
            as account_confidence,
        bool_or(is_number) filter (where role = 'account') as account_is_number,
        min(text) filter (where account_part = 'fund' and not has_letters) as fund_text,
        min(text) filter (where account_part = 'chapter' and not has_letters) as chapter_text,
        min(text) filter (where account_part = 'item' and not has_letters) as item_text,
        -- An account sometimes slips into the cell beside its own, or is glued to the label.
        min(nullif(regexp_extract(text, '(?:^|[^\d,.])(\d{9,10})(?:$|[^\d,.])', 1), '')) filter (
            where role in ('label', 'account') or role = 'other' and header = ''
        ) as stray_account,
        coalesce(bool_or(is_bold) filter (where role in ('label', 'amount')), false) as is_bold,
        coalesce(max(indent) filter (where role = 'label'), 0) as indent
    from placed
    group by panel_id, row_index
)

select
    panels.muni_id * cast(1000000000 as bigint) + row_number() over (
        partition by panels.muni_id
        order by panels.statement_id, panels.panel_id, gathered.row_index
    ) as row_id,
    panels.muni_id,
    panels.document_id,
    panels.statement_id,
    panels.table_number,
    gathered.* exclude (label, first_text, other_text),
    coalesce(gathered.label, gathered.other_text, gathered.first_text) as label,
    -- Beside a whole account, the other columns name the groups that it belongs to.
    case
        when length(gathered.account_text) > 6 or gathered.item_text is not null then gathered.label
        else nullif(concat_ws(' ', gathered.label, gathered.other_text), '')
    end as wording
from gathered
inner join {{ ref('stg_panels') }} as panels on gathered.panel_id = panels.panel_id
