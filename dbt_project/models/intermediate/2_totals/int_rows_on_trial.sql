-- In a ledger, a labelled row with no account that totals nothing may be a line that lost its
-- account. Count it on trial, unless its group adds up without it or it is one of a recap block.
with doubted as (
    select
        *,
        is_ledger and presumed = 'open' and not is_total and not is_counted
        and (has_code or not is_unlabelled) as is_doubtful,
        count_if(is_counted) over (partition by statement_id order by row_id) as leaves_above
    from {{ ref('int_rows_first_pass') }}
),

tried as (
    select
        *,
        is_doubtful and not is_in_a_sum
        and count_if(is_doubtful) over (partition by statement_id, leaves_above) <= 3 as is_on_trial
    from doubted
)

select
    * exclude (is_doubtful, leaves_above)
    replace (is_counted or is_on_trial as is_counted, has_changed or is_on_trial as has_changed)
from tried
