-- Find the departments that each line in use belongs to: in the columns beside it, the headings
-- above it and the subtotals over it.
with in_use as (
    select
        row_id,
        min(budget_id) as budget_id,
        max(year) as fiscal_year,
        coalesce(
            max(abs(amount)) filter (where slot = 0),
            max(abs(amount)) filter (where amount_type = 'budgeted'),
            0
        ) as size,
        coalesce(max(abs(amount)) filter (where amount_type != 'change'), 0) as peak,
        coalesce(sum(amount) filter (where amount_type = 'budgeted') < 0, false) as is_offset
    from {{ ref('int_amounts_placed') }}
    where destination != 'excluded'
    group by row_id
),

laid_out as (
    select
        lines.row_id,
        lines.muni_id,
        lines.document_id,
        lines.statement_id,
        lines.panel_id,
        lines.table_number,
        lines.row_index,
        lines.label,
        typed.kind,
        typed.side,
        accounts.is_ledger,
        accounts.chapter as section,
        -- A row with no figures is a heading, unless it is an account or a group of kinds.
        typed.row_id is null
        and lines.label is not null
        and if(accounts.is_ledger, coalesce(accounts.kind_code, '000') = '000', lines.is_bold)
            as is_heading
    from {{ ref('int_rows_gathered') }} as lines
    inner join {{ ref('int_accounts_read') }} as accounts on lines.row_id = accounts.row_id
    left join {{ ref('int_rows_typed') }} as typed on lines.row_id = typed.row_id
),

leaves as (
    select
        laid_out.*,
        in_use.budget_id,
        in_use.fiscal_year,
        in_use.size,
        in_use.peak,
        in_use.is_offset
    from laid_out
    inner join in_use using (row_id)
    where laid_out.kind = 'leaf'
),

sizes as (
    select
        statement_id,
        section,
        count(*) as section_size,
        sum(count(*)) over (partition by statement_id) as table_size
    from leaves
    group by statement_id, section
),

tables as (
    select distinct
        statement_id,
        table_size
    from sizes
),

beside as (
    select
        leaves.row_id,
        leaves.statement_id,
        leaves.is_ledger,
        leaves.section,
        cells.column_index,
        cells.text,
        coalesce(cells.text != lag(cells.text) over down_the_column, true) as is_new
    from leaves
    inner join {{ ref('stg_cells') }} as cells using (document_id, table_number, row_index)
    inner join {{ ref('stg_columns') }} as cols using (panel_id, column_index)
    where
        cols.role = 'other'
        and regexp_matches(cells.text, '\pL{2}')
        and cells.text != coalesce(leaves.label, '')
    window down_the_column as (
        partition by leaves.statement_id, cells.column_index order by leaves.row_id
    )
),

-- A column names departments if it is mostly filled and changes only with the account's section.
name_columns as (
    select
        statement_id,
        column_index,
        count(distinct text) as name_count
    from beside
    inner join tables using (statement_id)
    group by statement_id, column_index, is_ledger, table_size
    having
        count(*) >= 0.5 * table_size
        and if(
            is_ledger,
            count(distinct section || ' ' || text) <= 1.2 * count(distinct section),
            count(*) filter (where is_new) <= 0.5 * count(*)
        )
),

headings as (
    select * from laid_out
    where is_heading
),

headed_leaves as (
    select
        row_id,
        statement_id,
        section
    from leaves
    semi join headings using (statement_id)
),

marks as (
    select * from laid_out
    where is_heading or kind = 'total'
),

-- A heading with no number reaches to the next heading or total, within one three-digit code.
under_headings as (
    select
        leaves.row_id,
        leaves.section,
        marks.row_id as heading_id,
        marks.label
    from headed_leaves as leaves
    asof inner join marks
        on leaves.statement_id = marks.statement_id and leaves.row_id > marks.row_id
    where marks.is_heading and marks.section is null
    qualify
        left(leaves.section, 3) is not distinct from first_value(left(leaves.section, 3))
            over (partition by marks.row_id order by leaves.row_id)
),

-- Among one source's names of a line, the one that covers the fewest lines is the nearest.
offered as (
    select
        beside.row_id,
        'column' as origin,
        null as source_row_id,
        beside.text as wording,
        -name_columns.name_count as reach
    from beside
    inner join name_columns using (statement_id, column_index)
    union all
    select
        row_id,
        'heading' as origin,
        heading_id as source_row_id,
        label as wording,
        -100 as reach
    from under_headings
    union all
    select
        leaves.row_id,
        'heading' as origin,
        headings.row_id as source_row_id,
        headings.label as wording,
        -length(leaves.digits) as reach
    from (
        select
            row_id,
            statement_id,
            unnest([left(section, n) for n in range(2, length(section) + 1)]) as digits
        from headed_leaves
        where statement_id in (
            select numbered.statement_id from headings as numbered
            where numbered.section is not null
        )
    ) as leaves
    asof inner join headings
        on
            leaves.statement_id = headings.statement_id
            and leaves.digits = rtrim(headings.section, '0')
            and leaves.row_id > headings.row_id
    union all
    select
        leaves.row_id,
        'subtotal' as origin,
        totals.row_id as source_row_id,
        totals.label as wording,
        links.reach
    from leaves
    inner join {{ ref('int_totals_linked_to_leaves') }} as links on leaves.row_id = links.row_id
    inner join laid_out as totals on links.total_row_id = totals.row_id
    inner join {{ ref('int_rows_coded') }} as coded on totals.row_id = coded.row_id
    inner join sizes
        on
            leaves.statement_id = sizes.statement_id
            and leaves.section is not distinct from sizes.section
    where coded.row_type = 'subtotal' or links.reach < 0.5 * sizes.table_size
    -- A sum of a section's wages alone names a kind of money.
    qualify
        not leaves.is_ledger or count(*) over (partition by totals.row_id) >= sizes.section_size
),

noise as (
    select
        flatten(list(words) filter (where concept = 'total')) as total_words,
        flatten(list(words) filter (where concept = 'excluding')) as excluding_words,
        flatten(list(words) filter (where concept not in ('excluding', 'chapter'))) as words,
        flatten(list(words) filter (where concept = 'chapter')) as chapter_words
    from (
        select
            concept,
            string_split({{ plain_words('phrase') }}, ' ') as words
        from {{ ref('vocabulary') }}
        where
            concept in (
                'total', 'income', 'expense', 'filler', 'department', 'excluding', 'chapter'
            )
    ) as phrases
),

tidied as (
    select
        wordings.wording,
        string_split({{ plain_words('wordings.wording') }}, ' ') as own_words,
        trim(
            array_to_string(
                list_filter(
                    string_split(wordings.wording, ' '),
                    lambda word: not list_contains(noise.total_words, {{ plain_words('word') }})
                ),
                ' '
            ),
            ' -:'
        ) as numbered_title,
        -- "Total for chapter 11, arnona" names the department "arnona".
        if(
            list_has_any(
                noise.chapter_words, {{ word_stems("split_part(numbered_title, ' ', 1)") }}
            ),
            regexp_replace(numbered_title, '^\pL+ \d+[ :-]+(\pL)', '\1'),
            numbered_title
        ) as title
    from (select distinct wording from offered) as wordings
    cross join noise
    where
        regexp_matches(wordings.wording, '\pL')
        and not list_has_all(noise.words, own_words)
        -- A running total mentions what it leaves out.
        and not (
            list_has_any(noise.excluding_words, own_words)
            and list_has_any(noise.total_words, own_words)
        )
),

titled as (
    select
        offered.*,
        tidied.title,
        leaves.statement_id,
        leaves.side,
        leaves.section,
        case offered.origin when 'column' then 1 when 'heading' then 2 else 3 end as source_rank
    from offered
    inner join tidied using (wording)
    inner join leaves using (row_id)
),

departments as (
    select
        statement_id,
        side,
        title,
        count(distinct left(section, 2)) as chapter_count
    from titled
    group by statement_id, side, title
    -- What heads a few lines of chapter after chapter, such as "Wages", is no department.
    having chapter_count < 3 or count(distinct source_row_id) < 3
),

listed as (
    select
        row_id,
        list_sort(list(naming)) as namings
    from (
        select
            titled.row_id,
            min(struct_pack(
                source_rank, reach, title, is_broad := departments.chapter_count > 1
            )) as naming
        from titled
        inner join departments using (statement_id, side, title)
        group by titled.row_id, titled.title
    ) as distinct_names
    group by row_id
),

gathered as (
    select
        row_id,
        [each['title'] for each in namings] as titles,
        list_sort([each['title'] for each in namings if each['is_broad']]) as broad_titles,
        namings[1]['source_rank'] as best_rank,
        ['column', 'heading', 'subtotal'][best_rank] as department_source,
        [
            each['title'] for each in namings
            if each['source_rank'] = best_rank and not each['is_broad']
        ] as narrow_path
    from listed
)

select
    leaves.row_id,
    leaves.muni_id,
    leaves.document_id,
    leaves.statement_id,
    leaves.budget_id,
    leaves.fiscal_year,
    leaves.side,
    leaves.label,
    leaves.is_ledger,
    leaves.size,
    leaves.peak,
    leaves.is_offset,
    coalesce(gathered.titles, []) as titles,
    coalesce(gathered.broad_titles, []) as broad_titles,
    if(
        len(gathered.narrow_path) > 0,
        array_to_string(list_reverse(gathered.narrow_path[:3]), ' / '),
        gathered.titles[1]
    ) as department,
    gathered.department_source
from leaves
left join gathered using (row_id)
