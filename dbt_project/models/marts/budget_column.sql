select
    budget_id,
    muni_id,
    side as category,
    year as fiscal_year_value,
    amount_type,
    version,
    cast(amount as decimal(18, 2)) as amount,
    cast(printed_amount as decimal(18, 2)) as printed_total,
    verification,
    is_part_year
from {{ ref('int_columns_verified') }}
