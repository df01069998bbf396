-- What a budget planned, against what CBS says was received and paid in its year.
-- Grain: budget and measure. This runs on DuckDB and on PostgreSQL.
with measures as (
    select
        *,
        coalesce(chart_code, 'total') as code
    from {{ ref('official_measure') }}
    where measure in (
        'regular_income', 'education_income', 'welfare_income',
        'regular_expense', 'education_expense', 'welfare_expense'
    )
)

select
    budget.id as budget_id,
    budget.muni_id,
    budget.fiscal_year,
    measures.measure,
    measures.category,
    measures.code,
    measures.label_he,
    measures.label_en,
    budget.version,
    -- A part of a chapter, set against all of it, would pass for an overspend.
    case when planned.is_whole then planned.amount end as budgeted_amount,
    official.amount as official_amount,
    case when planned.is_whole then {{ ratio('official.amount', 'planned.amount') }} end
        as outcome_ratio,
    budget.status = 'processed_success' as is_verified,
    official.source_filename,
    official.source_sheet,
    official.source_cell
from {{ ref('budget') }} as budget
inner join {{ ref('official_figure') }} as official
    on budget.muni_id = official.muni_id and budget.fiscal_year = official.fiscal_year
inner join measures on official.measure = measures.measure
left join {{ ref('budget_rollup') }} as planned
    on
        budget.id = planned.budget_id
        and measures.category = planned.category
        and measures.code = planned.code
-- An invented plan has no outcome.
where not budget.is_sample
