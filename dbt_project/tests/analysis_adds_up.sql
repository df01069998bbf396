-- Each level of the roll-up, the form, the mix and the lines' history give every side's leaves, no
-- more and no less.
with leaves as (
    select
        budget_id,
        category,
        sum(amount) as amount
    from {{ ref('budget_line_item') }}
    where row_type = 'line_item' and amount_type = 'budgeted' and amount is not null
    group by budget_id, category
),

own_years as (
    select
        budget_id,
        category,
        'history' as breakdown,
        sum(budgeted) as amount
    from {{ ref('line_history') }}
    where line_item_id is not null
    group by budget_id, category
),

expected as (
    select
        leaves.*,
        unnest(['level 0', 'level 1', 'level 2', 'level 3', 'level 4', 'form', 'mix']) as breakdown
    from leaves
    union all
    select
        leaves.*,
        'history' as breakdown
    from leaves
    semi join own_years using (budget_id, category)
),

found as (
    select * from own_years
    {% for mart, breakdown in [
        ('budget_rollup', "'level ' || level"), ('budget_form', "'form'"), ('budget_mix', "'mix'")
    ] %}
        union all
        select
            budget_id,
            category,
            {{ breakdown }} as breakdown,
            sum(amount) as amount
        from {{ ref(mart) }}
        group by all
    {% endfor %}
)

select
    budget_id // 10000 as muni_id,
    budget_id,
    category,
    breakdown,
    expected.amount as expected_amount,
    found.amount as found_amount
from expected
full join found using (budget_id, category, breakdown)
where (expected.amount = found.amount) is not true
