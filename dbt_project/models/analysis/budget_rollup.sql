-- A budget's sum for every code, and at each level the lines whose code stops short of it.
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
    {{ measures('parts.amount', 'parts.category') }}
from parts
inner join {{ ref('budget') }} as budget on parts.budget_id = budget.id
left join {{ ref('muni_year') }} as muni
    on budget.muni_id = muni.muni_id and budget.fiscal_year = muni.fiscal_year
order by parts.budget_id, parts.category, parts.level, parts.code, parts.parent_code
