-- Summed by the side of their comparable codes, a column's lines give what they give as printed.
with figures as (
    select * from {{ ref('budget_line_item') }}
    union all by name
    select * from {{ ref('budget_history') }}
),

entries as (
    select
        figures.muni_id,
        figures.budget_id,
        figures.fiscal_year_value,
        figures.amount_type,
        figures.version,
        unnest([
            figures.category,
            if(figures.comparable_code is null, figures.category, chart.category)
        ]) as side,
        unnest([figures.amount, -figures.amount]) as amount,
        figures.classification_code is not null and figures.comparable_code is null as lost_its_code
    from figures
    left join {{ ref('classification_code') }} as chart on figures.comparable_code = chart.code
    where figures.row_type = 'line_item'
)

select
    muni_id,
    budget_id,
    fiscal_year_value,
    amount_type,
    version,
    side,
    sum(amount) as gap
from entries
group by all
having gap != 0 or bool_or(lost_its_code)
