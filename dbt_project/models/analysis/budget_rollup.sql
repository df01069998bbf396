-- A budget's sum for every comparable code, and at each level the lines that stop short of it.
with levels as (select distinct level from {{ ref('classification_code') }}),

remainders as (
    select
        leaves.budget_id,
        leaves.category,
        levels.level,
        'unclassified' as code,
        nullif(leaves.code, '') as parent_code,
        'לא מסווג' as label_he,
        'Unclassified' as label_en,
        sum(leaves.amount) as amount,
        sum(leaves.line_count) as line_count,
        false as is_whole
    from {{ ref('int_leaves_summed') }} as leaves
    inner join levels on length(leaves.code) < levels.level
    where leaves.is_main
    group by all
),

parts as (
    select
        figures.budget_id,
        figures.category,
        figures.level,
        figures.code,
        chart.parent_code,
        if(figures.level = 0, 'סה"כ', chart.standard_label_he) as label_he,
        if(figures.level = 0, 'Total', chart.label_en) as label_en,
        figures.amount,
        figures.line_count,
        figures.is_whole
    from {{ ref('budget_figure') }} as figures
    left join {{ ref('classification_code') }} as chart on figures.code = chart.code
    where figures.is_main
    union all by name
    select * from remainders
),

-- Where every line has its chapter, a service with no income lines has no income.
fully_coded as (
    select budget_id
    from {{ ref('int_leaves_summed') }}
    where is_main and category = 'income'
    group by budget_id
    having
        {{ is_negligible(
            'sum(if(kind is null and length(code) < 2, gross, 0))', 'sum(amount)'
        ) }}
),

-- What the authority itself puts into a service: its expense less its income.
nets as (
    select
        spent.budget_id,
        spent.code,
        spent.amount - coalesce(received.amount, 0) as amount
    from parts as spent
    left join parts as received
        on
            spent.budget_id = received.budget_id
            and {{ matching_income('spent.code') }} = received.code
    where
        spent.level = 2
        and spent.is_whole
        and {{ matching_income('spent.code') }} is not null
        and coalesce(received.is_whole, spent.budget_id in (select budget_id from fully_coded))
)

select
    parts.budget_id,
    budget.muni_id,
    budget.fiscal_year,
    parts.category,
    parts.level,
    parts.code,
    parts.parent_code,
    parts.label_he,
    parts.label_en,
    cast(parts.line_count as integer) as line_count,
    parts.is_whole,
    {{ measures('parts.amount', 'parts.category') }},
    try_cast(nets.amount as decimal(18, 2)) as net_amount,
    {{ ratio('nets.amount', 'muni.population') }} as net_per_resident,
    doubts.caveat,
    doubts.caveat_kind,
    doubts.caveat_amount,
    doubts.caveat_year
from parts
inner join {{ ref('budget') }} as budget on parts.budget_id = budget.id
left join nets on parts.budget_id = nets.budget_id and parts.code = nets.code
left join {{ ref('int_chapters_doubted') }} as doubts
    on parts.budget_id = doubts.budget_id and parts.code = doubts.code
left join {{ ref('muni_year') }} as muni
    on budget.muni_id = muni.muni_id and budget.fiscal_year = muni.fiscal_year
order by parts.budget_id, parts.category, parts.level, parts.code, parts.parent_code
