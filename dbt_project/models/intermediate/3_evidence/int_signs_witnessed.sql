-- What others say of a budget once it is chosen: the official figures, and the authority's budgets
-- of other years. A witness never changes a figure.
{% set largest_yearly_ratio = 1.5 %}
{% set absurd_ratio = 30 %}

with budgets as (
    select
        budgets.*,
        greatest(budgets.income_total, budgets.expense_total) as size,
        panels.year_origin
    from {{ ref('int_budgets_verified') }} as budgets
    left join {{ ref('int_statements') }} as statements
        on budgets.main_statement_id = statements.statement_id
    left join {{ ref('stg_panels') }} as panels on statements.panel_id = panels.panel_id
),

sides as (
    select
        sides.budget_id,
        sides.side,
        sides.computed_amount as amount,
        round(expected.expected_size, -5) as rival_amount,
        case
            -- With no known size, shekels of a small town look like thousands of a city.
            when expected.expected_size is null
                then if(amount between 5000000 and 30000000000, null, 'size_absurd')
            when amount between expected.smallest_size and expected.largest_size then 'size_fits'
            when
                amount
                / expected.expected_size between 1
                / {{ absurd_ratio }} and {{ absurd_ratio }}
                then 'size_far'
            else 'size_absurd'
        end as concept
    from {{ ref('int_sides_verified') }} as sides
    inner join budgets on sides.budget_id = budgets.budget_id
    left join {{ ref('int_sizes_expected') }} as expected
        on
            budgets.muni_id = expected.muni_id
            and budgets.fiscal_year = expected.year
            and sides.side = expected.side
    where sides.is_target
),

-- The side that fits worst speaks for the budget.
sizes as (
    select * from sides
    where concept is not null
    qualify row_number() over (
        partition by budget_id order by concept = 'size_fits', amount, side
    ) = 1
),

neighbours as (
    select
        budgets.budget_id,
        budgets.size as amount,
        other.size as rival_amount,
        cast(other.fiscal_year as varchar) as quote,
        greatest(budgets.size / other.size, other.size / budgets.size) as ratio,
        case
            when ratio = 1 and budgets.year_origin = 'asked' then 'same_as_other_year'
            when min(ratio) over (partition by budgets.budget_id) > {{ largest_yearly_ratio }}
                then 'unlike_neighbouring_years'
        end as concept
    from budgets
    inner join budgets as other
        on budgets.muni_id = other.muni_id and abs(budgets.fiscal_year - other.fiscal_year) = 1
    where
        other.verification in ('reconciled', 'balanced')
        and budgets.size > 0
        and other.size > 0
        -- A neighbour that is itself out of size is no measure.
        and other.budget_id not in (
            select sizes.budget_id from sizes
            where sizes.concept != 'size_fits'
        )
),

restatements as (
    select
        budgets.budget_id,
        'restated_in_other_year' as concept,
        cast(min(other.fiscal_year) as varchar) as quote
    from budgets
    inner join budgets as other
        on budgets.muni_id = other.muni_id and budgets.fiscal_year < other.fiscal_year
    inner join {{ ref('int_columns_verified') }} as cols
        on other.budget_id = cols.budget_id and budgets.fiscal_year = cols.year
    where
        cols.amount_type = 'budgeted'
        and abs(cols.amount - if(cols.side = 'income', budgets.income_total, budgets.expense_total))
        <= cols.allowed_gap
        and budgets.document_id != other.document_id
    group by budgets.budget_id
),

witnessed as (
    select * from sizes
    union all by name
    select * exclude (ratio) from neighbours
    where concept is not null
    union all by name
    select * from restatements
    union all by name
    select
        budget_id,
        'official_actual_agrees' as concept,
        side,
        amount,
        official_amount as rival_amount,
        cast(year as varchar) as quote
    from {{ ref('int_actuals_witnessed') }}
    where agrees
    union all by name
    select
        budget_id,
        'unlisted_authority' as concept,
        cast(muni_id as varchar) as quote
    from budgets
    anti join {{ ref('authorities') }} using (muni_id)
    anti join {{ ref('stg_listed_authorities') }} using (muni_id)
)

select
    budgets.muni_id,
    witnessed.*
from witnessed
inner join budgets using (budget_id)
