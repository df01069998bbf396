-- Where a book's chapters fall short of a side's total, say by how much, and which lines of its
-- summary they do and do not add up to. Few summaries print codes, so lines are matched by amount.
{% set most_names = 15 %}

with parts as (
    select * from {{ ref('int_parts_chosen') }}
    where is_target and line_count > 0 and not is_repeat and not is_annex
),

paged as (
    select
        statement_id,
        bool_or(is_chapter) as is_chapters
    from {{ ref('stg_panels') }}
    where first_page is not null
    group by statement_id
),

book_parts as (
    select
        parts.*,
        paged.is_chapters
    from parts
    inner join paged using (statement_id)
    where parts.is_latest and (paged.is_chapters or parts.is_ledger)
),

books as (
    select
        contest,
        side,
        min(part_id) as row_id,
        sum(amount) as amount,
        sum(line_count) as line_count,
        bool_or(is_chapters) or count(*) > 1 as is_cut_up,
        {{ rounding_allowance('sum(line_count)', 'max(step)') }} as allowance
    from book_parts
    group by contest, side
),

-- With no printed total, the other side is the only measure.
short_sides as (
    select
        sides.muni_id,
        sides.budget_id,
        sides.contest,
        sides.side,
        coalesce(books.row_id, sides.total_row_id) as row_id,
        coalesce(books.amount, 0) as read_amount,
        sides.printed_amount is not null as is_printed,
        coalesce(sides.printed_amount, greatest(budgets.income_total, budgets.expense_total))
            as due_amount,
        books.is_cut_up,
        -- One side is given account by account, and the other only in the summary.
        books.side is null and not sides.is_ledger
        and other.line_count > 4 * sides.line_count as is_lost,
        is_lost or sides.outcome = 'mismatched' or budgets.verification = 'unverified'
        or exists (
            select 1 from {{ ref('int_parts_rivalled') }} as rivals
            where rivals.budget_id = sides.budget_id and rivals.side = sides.side
        ) as is_doubted
    from {{ ref('int_sides_verified') }} as sides
    inner join {{ ref('int_budgets_verified') }} as budgets on sides.budget_id = budgets.budget_id
    left join books on sides.contest = books.contest and sides.side = books.side
    left join books as other on sides.contest = other.contest and sides.side != other.side
    where
        (is_lost or due_amount - books.amount > books.allowance)
        and (is_printed or budgets.verification = 'unverified')
),

book_lines as (
    select
        book_parts.contest,
        book_parts.side,
        lines.panel_id,
        typed.kind,
        leaves.chapter,
        cast(typed.figure * book_parts.multiplier as double) as amount
    from book_parts
    semi join short_sides using (contest, side)
    inner join {{ ref('int_rows_typed') }} as typed on book_parts.part_id = typed.part_id
    inner join {{ ref('int_rows_gathered') }} as lines on typed.row_id = lines.row_id
    left join {{ ref('int_leaves_sided') }} as leaves on typed.row_id = leaves.row_id
    where typed.kind = 'leaf' or typed.is_linked
),

chapter_sums as (
    select
        contest,
        side,
        sum(amount) as amount
    from book_lines
    where kind = 'leaf'
    group by
        contest, side,
        grouping sets (left(chapter, 1), left(chapter, 2), left(chapter, 3), panel_id)
    union all
    select
        contest,
        side,
        amount
    from book_lines
    where kind = 'total'
),

summary_lines as (
    select
        parts.contest,
        parts.side,
        parts.part_id,
        typed.row_id,
        coalesce(lines.label, lines.account_text, '?') as label,
        cast(typed.figure * parts.multiplier as double) as amount,
        exists(
            select 1 from chapter_sums as sums
            where
                (sums.contest, sums.side) = (parts.contest, parts.side)
                and abs(sums.amount - typed.figure * parts.multiplier) <= parts.step / 2
        ) as adds_up
    from parts
    inner join short_sides using (contest, side)
    anti join book_parts on parts.part_id = book_parts.part_id
    inner join {{ ref('int_rows_typed') }} as typed on parts.part_id = typed.part_id
    inner join {{ ref('int_rows_gathered') }} as lines on typed.row_id = lines.row_id
    where
        typed.kind = 'leaf' and typed.figure != 0
        and abs(parts.amount - short_sides.due_amount)
        <= greatest(1, {{ rounding_allowance('parts.line_count', 'parts.step') }})
),

-- Of several summaries, the one that leaves the least money in question.
summaries as (
    select
        contest,
        side,
        list(label order by row_id) filter (where adds_up) as whole,
        list(label || ' (' || {{ shekels('amount') }} || ')' order by row_id)
        filter (where not adds_up) as lacking,
        list(label order by row_id) filter (where not adds_up) as lacking_labels,
        sum(abs(amount)) filter (where not adds_up) as lacking_amount
    from summary_lines
    group by contest, side, part_id
    having lacking is not null
    qualify row_number() over (partition by contest, side order by lacking_amount, part_id) = 1
),

chapters_read as (
    select
        contest,
        side,
        list_sort(list(distinct left(chapter, 2))) as codes
    from book_lines
    where chapter is not null
    group by contest, side
)

select
    short.muni_id,
    short.budget_id,
    -- A summary that adds up stands in for a few chapters that the book prints by way of example.
    if(short.is_doubted, 'warning', 'note') as severity,
    'missing_chapters' as kind,
    'The book''s ' || short.side || ' chapters add up to ' || {{ shekels('short.read_amount') }}
    || ', which is ' || {{ shekels('short.due_amount - short.read_amount') }} || ' short of '
    || if(short.is_printed, 'the printed total. ', 'the other side. ') || coalesce(
        'Missing or incomplete, with what the summary gives them: '
        || {{ first_names('summaries.lacking', most_names) }}
        || coalesce('. These add up: ' || {{ first_names('summaries.whole', most_names) }}, '')
        || '. ',
        'No summary shows which are missing. '
        || coalesce('Those read are ' || array_to_string(chapters_read.codes, ', ') || '. ', '')
    ) || 'If another file holds the rest, build it for the same authority and year.' as message,
    short.row_id,
    short.side as category,
    short.due_amount - short.read_amount as amount,
    short.due_amount as stated_amount,
    short.read_amount as computed_amount,
    {{ first_names('summaries.lacking_labels', most_names) }} as quote
from short_sides as short
left join summaries using (contest, side)
left join chapters_read using (contest, side)
where short.is_lost or short.is_doubted and short.is_cut_up or summaries.whole is not null
