-- End the trial. A row with no account stays a leaf if a printed sum needs it, or if it has a
-- broken code, stands among the leaves and nothing is printed that could tell.
with in_context as (
    select
        *,
        {% for direction in ['above', 'below'] -%}
            {{ nearest('if(has_account, true, null)', direction) }} is true
                as has_leaf_{{ direction }},
        {% endfor -%}
        bool_or(is_in_a_sum) over (partition by statement_id) as has_sums
    from {{ ref('int_rows_third_pass') }}
),

judged as (
    select
        *,
        -- Where the sides interleave, their totals are no run of rows, and are checked later.
        not is_on_trial
        or is_in_a_sum
        or has_code and has_leaf_above and has_leaf_below and not has_sums
            as may_stay
    from in_context
)

select
    * exclude (
        has_leaf_above, has_leaf_below, has_sums, may_stay, is_in_a_sum, looks_like_total,
        has_changed
    ) replace (is_counted and may_stay as is_counted, is_total as is_sought)
from judged

union all by name

-- A statement with no open row needed no pass.
select
    * exclude (is_in_a_sum, looks_like_total) replace (is_total as is_sought),
    false as is_on_trial
from {{ ref('int_rows_repaired') }}
anti join {{ ref('int_rows_third_pass') }} using (statement_id)
