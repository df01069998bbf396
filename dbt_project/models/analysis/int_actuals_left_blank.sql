-- The budget of the lines that a column of actuals leaves blank. A blank may mean that nothing was
-- spent or that nobody filled it in, and a total that sums the column cannot tell which.
with leaves as (
    select
        placed.*,
        lines.statement_id,
        coalesce(compared.comparable_code, '') as code
    from {{ ref('int_amounts_placed') }} as placed
    inner join {{ ref('int_lines_heard') }} as lines on placed.row_id = lines.row_id
    inner join {{ ref('int_rows_compared') }} as compared on placed.row_id = compared.row_id
    where placed.destination != 'excluded' and placed.amount is not null
),

actuals as (
    select * from leaves
    where amount_type = 'actual_current_prices'
),

actual_columns as (
    select distinct
        statement_id,
        year,
        version
    from actuals
),

-- Each is set against its own year's budget, in the version that ranks first in its table.
paired as (
    select
        actual_columns.*,
        min(leaves.slot) as slot
    from actual_columns
    inner join leaves using (statement_id, year)
    where leaves.amount_type = 'budgeted'
    group by all
)

select
    planned.muni_id,
    planned.budget_id,
    planned.side as category,
    paired.year as fiscal_year_value,
    paired.version,
    planned.code,
    sum(abs(planned.amount)) as amount
from paired
inner join leaves as planned using (statement_id, slot)
anti join actuals
    on
        planned.row_id = actuals.row_id
        and paired.year = actuals.year
        and paired.version is not distinct from actuals.version
group by all
