-- Gather each row's label and account from its cells. Row ids run on through a statement, so a run
-- of rows is a range of ids.
with cells as not materialized (
    select
        cells.*,
        panels.panel_id,
        cols.role,
        cols.account_part,
        -- An account sometimes slips into the cell beside its own, or is glued to the label.
        cols.role in ('label', 'account') or cols.role = 'other' and cols.header = ''
            as may_hide_an_account
    from {{ ref('int_cells_corrected') }} as cells
    inner join {{ ref('stg_panels') }} as panels
        on
            cells.document_id = panels.document_id
            and cells.table_number = panels.table_number
            and cells.row_index between panels.first_row and panels.last_row
    inner join {{ ref('stg_columns') }} as cols
        on panels.panel_id = cols.panel_id and cells.column_index = cols.column_index
),

filled_rows as (
    select
        panel_id,
        row_index,
        min(row_number) as row_number,
        min(page) as page,
        bool_or(is_bold and role in ('label', 'amount')) is true as is_bold,
        coalesce(max(if(role = 'label', indent, null)), 0) as indent,
        min(if(role = 'label', confidence, null)) as label_confidence,
        min(if(role = 'account' or account_part = 'chapter', confidence, null))
            as account_confidence,
        bool_or(if(role = 'account', is_number, null)) as account_is_number
    from cells
    group by panel_id, row_index
),

-- Rows that are numbered by letter have a ז and a ח too, but among others.
mark_columns as (
    select
        cells.panel_id,
        cells.column_index
    from cells
    left join {{ ref('booking_marks') }} as marks
        on if(cells.is_number, null, {{ as_mark('cells.text') }}) = marks.mark
    where cells.role in ('other', 'note')
    group by cells.panel_id, cells.column_index
    having count(marks.side) >= 0.8 * count(*)
),

placed as materialized (
    select
        cells.panel_id,
        cells.row_index,
        cells.column_index,
        cells.role,
        cells.account_part,
        cells.may_hide_an_account,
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
    where cells.is_number is not true or cells.may_hide_an_account or cells.account_part is not null
),

words as (
    select
        panel_id,
        row_index,
        min(if(role = 'label', text, null)) as label,
        arg_min_null(nullif(as_read, text), if(role = 'label', text, null)) as label_as_read,
        arg_min(text, column_index) as first_text
    from placed
    where has_letters and role != 'note'
    group by panel_id, row_index
),

-- A total's label may stand in any column.
other_words as (
    select
        panel_id,
        row_index,
        string_agg(text, ' ' order by column_index) as other_text
    from placed
    where has_letters and role in ('other', 'account', 'account_part', 'unknown', 'posts')
    group by panel_id, row_index
),

accounts as (
    select
        panel_id,
        row_index,
        arg_max(text, if(role = 'account', length(text) * 100000 + column_index, null))
            as account_text,
        min(if(account_part = 'fund', text, null)) as fund_text,
        min(if(account_part = 'chapter', text, null)) as chapter_text,
        min(if(account_part = 'item', text, null)) as item_text
    from placed
    where not has_letters and (role = 'account' or account_part is not null)
    group by panel_id, row_index
),

strays as (
    select
        panel_id,
        row_index,
        min(nullif(regexp_extract(text, '(?:^|[^\d,.])(\d{9,10})(?:$|[^\d,.])', 1), ''))
            as stray_account
    from placed
    where may_hide_an_account and (has_letters or role != 'account')
    group by panel_id, row_index
),

marked as (
    select
        panel_id,
        row_index,
        list(struct_pack(column_index := column_index, side := mark)) as marks
    from placed
    where mark is not null
    group by panel_id, row_index
),

numbered as (
    select
        filled_rows.*,
        panels.muni_id,
        panels.document_id,
        panels.statement_id,
        panels.heading_code as panel_code,
        panels.table_number,
        panels.muni_id * cast(1000000000 as bigint) + row_number() over (
            partition by panels.muni_id
            order by panels.statement_id, panels.panel_id, filled_rows.row_index
        ) as row_id
    from filled_rows
    inner join {{ ref('stg_panels') }} as panels using (panel_id)
),

gathered as (
    select *
    from numbered
    {% for part in ['words', 'other_words', 'accounts', 'strays', 'marked'] -%}
        left join {{ part }} using (panel_id, row_index)
    {% endfor %}
),

-- Where a column tells two rows of each name apart, as by their side, the name may span them both.
paired as (
    select statement_id
    from gathered
    group by statement_id
    having count(distinct other_text) = 2 and count(other_text) >= 0.9 * count(*)
),

labels_above as (
    select
        row_id,
        lag(label) over (partition by statement_id order by row_id) as label
    from gathered
    semi join paired using (statement_id)
),

named as (
    select
        gathered.* replace (
            coalesce(gathered.label, if(gathered.other_text is null, null, labels_above.label))
                as label
        )
    from gathered
    left join labels_above on gathered.row_id = labels_above.row_id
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
