-- The one place where text becomes a number: each cell of a column that may hold figures, and each
-- other reading that OCR offers of it. A shape is matched before any cast, as a cast would guess.
with cells as (
    select
        cells.muni_id,
        lines.row_id,
        lines.statement_id,
        lines.panel_id,
        cells.column_index,
        cells.page,
        cells.text,
        cells.confidence,
        cells.other_readings,
        coalesce(cells.is_number, false) as is_number
    from {{ ref('int_cells_corrected') }} as cells
    inner join {{ ref('int_rows_gathered') }} as lines using (document_id, table_number, row_index)
    inner join {{ ref('stg_columns') }} as cols
        on lines.panel_id = cols.panel_id and cells.column_index = cols.column_index
    where
        cols.role in ('amount', 'percentage', 'unknown')
        or cols.origin = 'model'
        or not cols.is_settled
),

readings as (
    select
        *,
        0 as reading_number
    from cells
    union all by name
    select
        * replace (unnest(other_readings) as text),
        generate_subscripts(other_readings, 1) as reading_number
    from cells
    where other_readings is not null
),

undecorated as (
    select
        *,
        regexp_replace(
            translate({{ ascii_digits('text') }}, '−–—‐‑־٬٫', '------,.'),
            '₪|ש["״'']{0,2}ח|NIS|ILS|%|\*', '', 'g'
        ) as signed_text,
        regexp_extract(signed_text, '\(\pL+\.?\)|\pL+[.''׳]?') as word
    from readings
    where not is_number
),

unmarked as (
    select
        undecorated.* exclude (signed_text, word),
        marks.side as mark,
        trim(if(marks.side is null, signed_text, replace(signed_text, word, ''))) as bare,
        regexp_full_match(bare, '-[^-()]+|[^-()]+-|[()][^-()]+[()]') as is_negative,
        trim(if(is_negative, trim(bare, '-()'), ltrim(bare, '+'))) as digits
    from undecorated
    left join {{ ref('booking_marks') }} as marks
        on {{ as_mark('undecorated.word') }} = marks.mark
),

-- "1.234" and "1,234" mean what the rest of their column shows them to mean.
conventions as (
    select
        statement_id,
        column_index,
        count_if(regexp_full_match(digits, '\d{1,3}(,\d{3})+(\.\d+)?')) as comma_groups,
        count_if(
            regexp_full_match(digits, '\d{1,3}(\.\d{3})+,\d+|\d{1,3}(\.\d{3}){2,}|[\d ]+,\d\d?')
        )
            as continental,
        count_if(regexp_full_match(digits, '[\d,]*\.(\d\d?|\d{4,})|(0|\d{4,}|.*,\d{3})\.\d{3}'))
            as decimal_points,
        count_if(regexp_full_match(digits, '[1-9]\d{0,2}')) as short_integers,
        count_if(regexp_full_match(digits, '\d{4,}')) as long_integers,
        count_if(regexp_full_match(digits, '\d+\.\d\d0')) as padded_dots,
        continental > comma_groups or (
            comma_groups + decimal_points + long_integers = 0
            and least(short_integers, padded_dots) > 0
        ) as dot_groups_thousands
    from unmarked
    where reading_number = 0
    group by statement_id, column_index
),

plain_texts as (
    select
        unmarked.* exclude (is_number, bare, is_negative, digits),
        if(is_negative, '-', '') || case
            when regexp_full_match(bare, '-( ?-){0,2}') then '0'
            when regexp_full_match(digits, '\d{1,3}([ '']\d{3})+([.,]\d+)?')
                then translate(digits, ', ''', '.')
            when
                dot_groups_thousands and regexp_full_match(digits, '(\d+|\d{1,3}(\.\d{3})+)(,\d+)?')
                then translate(digits, ',.', '.')
            -- Another reading is used only where a sum proves it, so its dots may be commas.
            when reading_number > 0 and regexp_full_match(digits, '[1-9]\d{0,2}(\.\d{3})+')
                then replace(digits, '.', '')
            -- Among whole numbers grouped by commas, this is a misread comma as likely as not.
            when
                regexp_full_match(digits, '[1-9]\d{0,2}\.\d{3}')
                and comma_groups > 0
                and decimal_points = 0
                then null
            when regexp_full_match(digits, '(\d+|\d{1,3}(,\d{3})+)(\.\d*)?|\.\d+')
                then replace(digits, ',', '')
        end as plain
    from unmarked
    inner join conventions using (statement_id, column_index)
    -- A line drawn with characters is no figure.
    where regexp_matches(bare, '[\pL\pN#?]') or regexp_full_match(bare, '-( ?-){0,2}')
    union all by name
    select
        * exclude (is_number),
        rtrim(text, '%') as plain
    from readings
    where is_number
)

select
    * exclude (plain),
    -- No budget comes near a hundred billion, the most that this type holds. Its decimals keep the
    -- agorot of a cell that is shown in millions.
    try_cast(plain as decimal(19, 8)) as figure,
    -- Words in a column of figures are usually a heading or a footer that runs across it.
    plain is null and regexp_matches(text, '\pL{2}') and not regexp_matches(text, '^([#=]|Err:)')
    and (mark is null or not regexp_matches(text, '\d')) as is_words
from plain_texts
