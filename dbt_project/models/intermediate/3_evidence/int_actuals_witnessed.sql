-- Hold each verified actual that a budget prints for an earlier year against the official one.
{% set tolerance = 0.01 %}

select
    cols.muni_id,
    cols.budget_id,
    cols.side,
    cols.year,
    cols.amount,
    official.amount as official_amount,
    abs(cols.amount / official.amount - 1) <= {{ tolerance }} as agrees
from {{ ref('int_columns_verified') }} as cols
inner join {{ ref('int_budgets_verified') }} as budgets using (budget_id)
inner join {{ ref('stg_documents') }} as documents on budgets.document_id = documents.document_id
inner join {{ ref('official_figure') }} as official
    on
        cols.muni_id = official.muni_id
        and cols.year = official.fiscal_year
        and 'regular_' || cols.side = official.measure
where
    cols.amount_type = 'actual_current_prices'
    -- A sample's figures are invented.
    and not documents.is_sample
    and cols.version is null
    and not cols.is_part_year
    and cols.year < budgets.fiscal_year
    and cols.verification in ('reconciled', 'balanced')
