-- Find the unlabelled totals that stand directly over leaves, in each statement with an open row.
{% set in_doubt -%}
    (
        select *, true as has_changed
        from {{ ref('int_rows_repaired') }}
        where statement_id in (
            select statement_id from {{ ref('int_rows_repaired') }} where presumed = 'open'
        )
    )
{%- endset %}
{{ settle_open_rows(in_doubt) }}
