-- The figures of the ranked columns, as printed: unscaled and with their own sign. A credit or
-- debit mark is a sign, whether it shares the amount's cell or has the next one.
with numbers as (
    select
        numbers.* exclude (reading_number),
        cols.slot
    from {{ ref('int_numbers_read') }} as numbers
    inner join {{ ref('int_columns_ranked') }} as cols using (panel_id, column_index)
    where numbers.reading_number = 0
),

lone_marks as (
    select
        row_id,
        unnest(marks) as mark
    from {{ ref('int_rows_gathered') }}
),

-- Marks follow their amounts, unless more of them have an amount after them than before.
neighbours as (
    select
        numbers.row_id,
        numbers.statement_id,
        numbers.column_index,
        lone_marks.mark['side'] as side,
        numbers.column_index - lone_marks.mark['column_index'] as step,
        count(*) over (partition by numbers.statement_id, step) as habit
    from numbers
    inner join lone_marks on numbers.row_id = lone_marks.row_id
    where abs(step) = 1
),

marks_beside as (
    select *
    from neighbours
    qualify rank() over (partition by statement_id order by habit desc, step asc) = 1
),

marked as (
    select numbers.* replace (coalesce(numbers.mark, marks_beside.side) as mark)
    from numbers
    left join marks_beside using (row_id, column_index)
),

-- A credit and a debit get opposite signs, and where only one is marked, the plain figures are the
-- other. Each side's own convention is found later.
habits as (
    select
        statement_id,
        column_index,
        count(mark) < 0.2 * count(*) as marks_only_offsets,
        count_if(mark = 'income') > 0 as has_credits,
        greatest(
            avg(cast(figure < 0 as integer)) filter (where mark = 'income'),
            avg(cast(figure < 0 as integer)) filter (where mark = 'expense')
        ) > 0.5 and count_if(mark = 'income') > 0 and count_if(mark = 'expense') > 0
            as repeats_the_signs,
        if(has_credits, -1, 1) as income_sign,
        if(has_credits and not marks_only_offsets, 1, -1) as expense_sign
    from marked
    where figure != 0
    group by statement_id, column_index
    having count(mark) > 0 and not repeats_the_signs
),

signed as (
    select
        marked.row_id,
        marked.statement_id,
        marked.column_index,
        if(habits.marks_only_offsets, null, marked.mark) as marked_side,
        case
            when marked.mark = 'income' then habits.income_sign
            when marked.mark = 'expense' then habits.expense_sign
            when habits.marks_only_offsets or labels.says_total is not true then 1
            when labels.mentioned_side = 'income' then habits.income_sign
            when labels.mentioned_side = 'expense' then habits.expense_sign
        end as own_sign
    from marked
    inner join habits using (statement_id, column_index)
    inner join {{ ref('int_rows_gathered') }} as lines on marked.row_id = lines.row_id
    left join {{ ref('int_labels_read') }} as labels
        on lines.muni_id = labels.muni_id and lines.wording = labels.wording
    where marked.figure != 0
),

-- A total with no mark has that of most of the lines above it, of which one may be an offset.
signs as (
    select
        row_id,
        column_index,
        marked_side,
        coalesce(
            own_sign,
            nullif(sign(sum(own_sign) over (in_order rows 3 preceding)), 0),
            last_value(own_sign ignore nulls) over in_order,
            first_value(own_sign ignore nulls)
                over (in_order rows between current row and unbounded following)
        ) as sign
    from signed
    window in_order as (partition by statement_id, column_index order by row_id)
),

-- No sum of a column's figures dwarfs them all. Such a cell is a slip, or an account out of place.
ceilings as (
    select
        statement_id,
        column_index,
        greatest(
            1e8, 1e6 * median(size), 100 * sum(size) filter (where size < 1e8)
        ) as ceiling
    from (
        select
            *,
            abs(cast(figure as double)) as size
        from numbers
        where figure != 0
    ) as sized
    group by statement_id, column_index
)

select
    numbers.* exclude (mark) replace (
        case
            when abs(numbers.figure) > ceilings.ceiling then null
            when signs.sign < 0 then -numbers.figure
            else numbers.figure
        end as figure
    ),
    signs.marked_side
from numbers
left join signs using (row_id, column_index)
left join ceilings using (statement_id, column_index)
