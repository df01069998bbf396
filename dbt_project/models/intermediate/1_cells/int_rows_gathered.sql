-- Gather each row's label and account from its cells. Row ids run on through a statement, so a run
-- of rows is a range of ids.
with cells as not materialized (
    select
        cells.*,
        panels.panel_id,
        panels.statement_id,
        panels.heading_code,
        cols.role,
        cols.header,
        cols.account_part
    from {{ ref('int_cells_corrected') }} as cells
    inner join {{ ref('stg_panels') }} as panels
        on
            cells.document_id = panels.document_id
            and cells.table_number = panels.table_number
            and cells.row_index between panels.first_row and panels.last_row
    inner join {{ ref('stg_columns') }} as cols
        on panels.panel_id = cols.panel_id and cells.column_index = cols.column_index
),

-- Rows that are numbered by letter have a ז and a ח too, but among others.
mark_columns as (
    select
        cells.panel_id,
        cells.column_index
    from cells
    left join {{ ref('booking_marks') }} as marks on {{ as_mark('cells.text') }} = marks.mark
    where cells.role in ('other', 'note')
    group by cells.panel_id, cells.column_index
    having count(marks.side) >= 0.8 * count(*)
),

placed as (
    select
        cells.* exclude (text),
        cells.text as as_read,
        marks.side as mark,
        not coalesce(cells.is_number, false)
        and marks.side is null
        and regexp_matches(cells.text, '\pL')
        and not regexp_full_match(cells.text, '[\d.,]+[Ee]\+?\d+') as has_letters,
        case
            -- A scanned label's other reading is its mended spelling.
            when has_letters then coalesce(cells.other_readings[1], cells.text)
            when cells.role in ('account', 'account_part') then {{ ascii_digits('cells.text') }}
            else cells.text
        end as text
    from cells
    left join mark_columns using (panel_id, column_index)
    left join {{ ref('booking_marks') }} as marks
        on if(mark_columns.panel_id is null, null, {{ as_mark('cells.text') }}) = marks.mark
),

gathered as (
    select
        panel_id,
        row_index,
        min(muni_id) as muni_id,
        min(document_id) as document_id,
        min(statement_id) as statement_id,
        min(heading_code) as panel_code,
        min(table_number) as table_number,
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
        list(struct_pack(column_index := column_index, side := mark))
        filter (where mark is not null) as marks,
        coalesce(bool_or(is_bold) filter (where role in ('label', 'amount')), false) as is_bold,
        coalesce(max(indent) filter (where role = 'label'), 0) as indent
    from placed
    group by panel_id, row_index
),

-- Where a column tells two rows of each name apart, as by their side, the name may span them both.
paired as (
    select statement_id
    from gathered
    group by statement_id
    having count(distinct other_text) = 2 and count(other_text) >= 0.9 * count(*)
),

named as (
    select
        gathered.* replace (
            coalesce(gathered.label, if(
                paired.statement_id is null
                or gathered.other_text is null
                or lag(gathered.statement_id) over in_order != gathered.statement_id,
                null,
                lag(gathered.label) over in_order
            )) as label
        ),
        gathered.muni_id * cast(1000000000 as bigint) + row_number() over in_order as row_id
    from gathered
    left join paired on gathered.statement_id = paired.statement_id
    window in_order as (
        partition by gathered.muni_id
        order by gathered.statement_id, gathered.panel_id, gathered.row_index
    )
)

select
    named.* exclude (label, first_text, other_text),
    coalesce(named.label, named.other_text, named.first_text) as label,
    -- Beside a whole account, the other columns name the groups that it belongs to.
    case
        when length(named.account_text) > 6 or named.item_text is not null then named.label
        else nullif(concat_ws(' ', named.label, named.other_text), '')
    end as wording
from named
