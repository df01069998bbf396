-- Every budget on the Ministry's one-page form: as printed, or else from its codes.
{% set fewest_lines_of_a_form = 6 %}

with leaves as (
    select
        *,
        row_number() over () as leaf_id
    from {{ ref('int_leaves_summed') }}
    where is_main
),

rules as (select * from {{ ref('form_rules') }}),

ruled as (select distinct form_line from rules),

sides as (
    select
        budget_id,
        category,
        sum(amount) as total,
        count(distinct form_line) >= {{ fewest_lines_of_a_form }}
        and sum(line_count) filter (where form_line is not null) >= 0.75 * sum(line_count)
            as is_form
    from leaves
    group by budget_id, category
),

-- Every authority gives arnona discounts. One that prints none under the chart's codes numbers that
-- chapter in its own way, so only its first two digits can be believed.
local_chapters as (
    select
        leaves.budget_id,
        left(rules.code, 2) as chapter,
        bool_or(starts_with(leaves.code, rules.code) and leaves.gross > 0) as has_moved_discounts
    from leaves
    inner join rules on left(leaves.code, 2) = left(rules.code, 2)
    where rules.form_line = 'arnona_discounts'
    group by all
    having not bool_or(starts_with(leaves.code, rules.code) and leaves.gross > 0 and not is_moved)
),

believed as (
    select
        leaves.leaf_id,
        leaves.budget_id,
        leaves.category,
        leaves.kind,
        leaves.amount,
        leaves.gross,
        coalesce(local_chapters.chapter, leaves.code) as code,
        leaves.kind is null or local_chapters.chapter is not null as may_go_deeper,
        coalesce(local_chapters.has_moved_discounts, false) as is_no_discount,
        -- "The rest of own income" is another rest in another table.
        if(sides.is_form or leaves.is_exact_form_line and leaves.code != '', leaves.form_line, null)
            as printed_line
    from leaves
    inner join sides using (budget_id, category)
    left join local_chapters
        on
            leaves.budget_id = local_chapters.budget_id
            and left(leaves.code, 2) = local_chapters.chapter
            and not (leaves.is_moved and length(leaves.code) > 2)
),

fits as (
    select
        believed.leaf_id,
        rules.form_line,
        rules.priority,
        starts_with(believed.code, coalesce(rules.code, ''))
        and (rules.kind is null or coalesce(starts_with(believed.kind, rules.kind), false))
            as is_certain
    from believed
    inner join rules on believed.category = rules.category
    where
        believed.printed_line is null
        and not (believed.is_no_discount and rules.form_line = 'arnona_discounts')
        and coalesce(
            starts_with(believed.kind, rules.kind) or starts_with(rules.kind, believed.kind), true
        )
        and (
            starts_with(believed.code, coalesce(rules.code, ''))
            or believed.may_go_deeper and starts_with(rules.code, believed.code)
        )
    -- The first rule that is certain wins, unless one before it may apply.
    qualify rules.priority <= min(if(is_certain, rules.priority, null))
        over (partition by believed.leaf_id)
),

candidates as (
    select
        leaf_id,
        form_line,
        count(*) over (partition by leaf_id) = 1 as is_placed,
        false as is_printed
    from fits
    group by leaf_id, form_line
    union all
    select
        leaf_id,
        printed_line as form_line,
        true as is_placed,
        true as is_printed
    from believed
    where printed_line is not null
),

sums as (
    select
        believed.budget_id,
        believed.category,
        candidates.form_line,
        bool_or(candidates.is_printed) as is_printed,
        sum(if(candidates.is_placed, believed.amount, 0)) as amount,
        sum(if(candidates.is_placed, 0, believed.gross)) as doubtful
    from candidates
    inner join believed on candidates.leaf_id = believed.leaf_id
    group by all
),

judged as (
    select
        sides.budget_id,
        sides.total,
        lines.category,
        lines.form_line,
        lines.position,
        lines.label_he,
        lines.label_en,
        case
            when sums.is_printed then 'printed'
            when sides.is_form or ruled.form_line is null then 'unsupported'
            when {{ is_negligible('sums.doubtful', 'coalesce(sums.amount, 0)') }} then 'derived'
            else 'unsupported'
        end as basis,
        if(basis = 'unsupported', null, coalesce(sums.amount, 0)) as amount
    from sides
    inner join {{ ref('form_lines') }} as lines using (category)
    left join sums using (budget_id, category, form_line)
    left join ruled using (form_line)
),

form as (
    select * from judged
    union all by name
    select
        budget_id,
        category,
        'unclassified' as form_line,
        max(position) + 1 as position,
        'לא מסווג' as label_he,
        'Unclassified' as label_en,
        'remainder' as basis,
        total - coalesce(sum(amount), 0) as amount
    from judged
    group by budget_id, category, total
    having total != coalesce(sum(judged.amount), 0)
)

select
    form.budget_id,
    budget.muni_id,
    budget.fiscal_year,
    form.category,
    form.form_line,
    form.position,
    form.label_he,
    form.label_en,
    form.basis,
    {{ measures('form.amount', 'form.category') }}
from form
inner join {{ ref('budget') }} as budget on form.budget_id = budget.id
left join {{ ref('muni_year') }} as muni
    on budget.muni_id = muni.muni_id and budget.fiscal_year = muni.fiscal_year
order by form.budget_id, form.category, form.position
