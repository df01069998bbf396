-- Give each line the code where it belongs by its meaning. It leaves its printed code only on
-- evidence, taken in this order: the user's word, what the money is, its department, its label,
-- the lines of its section, and the same account in the authority's other years.
with lines as not materialized (select * from {{ ref('int_lines_heard') }}),

remaps as (
    select
        document_id,
        entry_number,
        code,
        string_split(printed, '-') as bounds
    from {{ ref('stg_overrides') }}
    where kind = 'code'
),

remapped as (
    select
        lines.row_id,
        arg_max(remaps.code, (length(remaps.bounds[1]), remaps.entry_number)) as code
    from lines
    inner join remaps using (document_id)
    where
        left(coalesce(lines.account_key, lines.printed_code), length(remaps.bounds[1]))
        between remaps.bounds[1] and remaps.bounds[-1]
        and lines.side = {{ chapter_side('remaps.code') }}
    group by lines.row_id
),

-- The narrowest section that has a verdict gives it.
verdicts as (
    select
        lines.row_id,
        arg_max_null(sections.code, length(sections.digits))
        filter (where sections.verdict in ('as_printed', 'another_chapter')) as code,
        bool_or(length(sections.digits) = 2 and sections.verdict != 'as_printed') as is_estranged
    from (
        select
            *,
            unnest([left(section, 2), left(section, 3), left(section, 4)]) as digits
        from lines
    ) as lines
    inner join {{ ref('int_sections_judged') }} as sections using (budget_id, side, digits)
    where sections.verdict != 'silent'
    group by lines.row_id
),

sides as (
    select
        budget_id,
        side,
        fiscal_year,
        sum(size) as size
    from lines
    group by budget_id, side, fiscal_year
),

weighed as (
    select
        lines.*,
        -- Schools, clubs and welfare buy every service, so there a service's name proves little.
        (lines.chapter between '31' and '36' or lines.chapter between '81' and '86')
        and verdicts.is_estranged is not true as is_host,
        -- A small account's label tells what was bought, and an offset's who is charged for it.
        lines.peak >= 0.001 * sides.size and not lines.is_offset as is_telling,
        -- Who handles the discounts is paid wages, and buys stationery, under the same words.
        not lines.is_offset
        and (lines.names_wages is not true or lines.money_code = '99')
        and (
            lines.peak >= 0.0001 * sides.size
            or starts_with(lines.money_code, lines.chapter)
        ) as is_that_money,
        verdicts.is_estranged,
        case
            when lines.code_source = 'override' then null
            when remapped.code is not null then [remapped.code, 'override']
            when form_lines.code is not null then [form_lines.code, 'label']
            when lines.form_line is not null then null
            when lines.money_code is not null and is_that_money then [lines.money_code, 'label']
            when {{ holds_no_service('lines.chapter') }} then null
            when lines.label_code is not null and not lines.is_ledger and not is_host
                then [lines.label_code, 'label']
            when lines.department_code is not null and not (is_host and lines.fits)
                then [lines.department_code, 'department']
            when is_host then null
            when lines.label_code is not null and is_telling then [lines.label_code, 'label']
            when verdicts.code is not null and not lines.fits then [verdicts.code, 'section']
        end as code_and_basis,
        code_and_basis[1] as found_code,
        code_and_basis[2] as found_basis
    from lines
    left join verdicts using (row_id)
    left join remapped using (row_id)
    left join {{ ref('form_lines') }} as form_lines
        on lines.side = form_lines.category and lines.form_line = form_lines.form_line
    left join sides
        on
            lines.budget_id = sides.budget_id
            and lines.side = sides.side
            and lines.fiscal_year is not distinct from sides.fiscal_year
),

-- Numbers get reused, so another year's word counts only under the same label.
remembered as (
    select
        here.row_id,
        min(there.found_code) as code
    from weighed as here
    inner join weighed as there using (muni_id, side, account_key)
    where
        here.found_code is null
        and here.kind_code is not null
        and there.found_basis != 'override'
        -- A line with a department of its own needs no other year's.
        and (here.department is null or there.found_basis = 'label')
        and {{ labels_agree('here.label', 'there.label') }}
    group by here.row_id
    having count(distinct there.found_code) = 1
),

leaves as (
    select
        weighed.row_id,
        weighed.department,
        weighed.department_source,
        coalesce(weighed.found_code, remembered.code) as wanted_code,
        -- A longer printed code already says as much.
        wanted_code is not null and (
            weighed.found_basis is not distinct from 'override'
            or not coalesce(starts_with(weighed.printed_code, wanted_code), false)
        ) as is_moved,
        if(is_moved, wanted_code, weighed.printed_code) as code,
        if(is_moved, coalesce(weighed.found_basis, 'other_years'), 'printed') as basis,
        case
            when is_moved or weighed.fits or weighed.code_source = 'override' then true
            when weighed.chapters is not null then false
            when weighed.department is not null and {{ is_seldom_used('weighed.chapter') }}
                then false
        end as fits_its_chapter,
        -- The chart's name is no department's where the code is used for something else.
        not {{ is_seldom_used('weighed.chapter') }}
        or coalesce(fits_its_chapter, weighed.is_estranged is not true) as bears_its_name
    from weighed
    left join remembered using (row_id)
),

totals as (
    select
        links.total_row_id as row_id,
        if(
            count(leaves.code) = count(*),
            {{ common_prefix('min(leaves.code)', 'max(leaves.code)') }},
            null
        ) as code
    from {{ ref('int_totals_linked_to_leaves') }} as links
    inner join leaves on links.row_id = leaves.row_id
    group by links.total_row_id
    having bool_or(leaves.is_moved)
)

select
    coded.row_id,
    coded.muni_id,
    case
        when leaves.row_id is not null then leaves.code
        when totals.row_id is not null and coded.row_type = 'subtotal' then totals.code
        else coded.classification_code
    end as comparable_code,
    case
        when comparable_code is null then null
        when leaves.row_id is not null then leaves.basis
        when comparable_code = coded.classification_code then 'printed'
        else 'children'
    end as comparable_basis,
    leaves.fits_its_chapter,
    coalesce(leaves.department, chart.standard_label_he) as department,
    coalesce(leaves.department_source, if(chart.code is null, null, 'chart')) as department_source
from {{ ref('int_rows_coded') }} as coded
left join leaves on coded.row_id = leaves.row_id
left join totals on coded.row_id = totals.row_id
left join {{ ref('chart_of_accounts') }} as chart
    on leaves.code = chart.code and leaves.bears_its_name
