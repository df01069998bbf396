-- Each official figure per resident, as a share, in today's prices and against the one before.
-- This runs on DuckDB and on PostgreSQL.
with prices as (
    {{ price_factors() }}
),

figures as (
    select
        figure.*,
        measures.category,
        measures.label_he,
        measures.label_en,
        {{ ratio('figure.amount', 'side.amount') }} as share,
        {{ ratio('figure.amount', 'that_year.population') }} as per_resident,
        that_year.population,
        that_year.population_year,
        figure.amount * prices.factor as real_amount,
        prices.price_year
    from {{ ref('official_figure') }} as figure
    inner join {{ ref('official_measure') }} as measures on figure.measure = measures.measure
    -- A balance is set against the year's income.
    left join {{ ref('official_figure') }} as side
        on
            figure.muni_id = side.muni_id
            and figure.fiscal_year = side.fiscal_year
            and side.measure = case measures.category
                when 'expense' then 'regular_expense'
                when 'income' then 'regular_income'
                when 'balance' then 'regular_income'
            end
    left join {{ ref('muni_year') }} as that_year
        on figure.muni_id = that_year.muni_id and figure.fiscal_year = that_year.fiscal_year
    left join prices on figure.fiscal_year = prices.year
)

select
    muni_id,
    fiscal_year,
    measure,
    category,
    label_he,
    label_en,
    amount,
    share,
    per_resident,
    population_year,
    {{ whole_shekels('real_amount') }} as real_amount,
    {{ ratio('real_amount', 'population') }} as real_per_resident,
    price_year,
    lag(fiscal_year) over in_time as previous_year,
    amount - lag(amount) over in_time as change,
    -- A rate of change means nothing for a figure that can pass through zero.
    case
        when amount >= 0 and lag(amount) over in_time > 0
            then real_amount / lag(real_amount) over in_time - 1
    end as real_change_rate,
    edition_year,
    source_filename,
    source_sheet,
    source_cell
from figures
window in_time as (partition by muni_id, measure order by fiscal_year)
