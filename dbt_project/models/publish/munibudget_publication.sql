-- The swap. Its transaction writes every table and view that was staged, and then this row.
-- depends_on: {{ ref('pg_budget_line_item') }}
-- depends_on: {{ ref('pg_budget_history') }}
-- depends_on: {{ ref('pg_budget_finding') }}
-- depends_on: {{ ref('pg_budget_claim') }}
-- depends_on: {{ ref('pg_budget_column') }}
-- depends_on: {{ ref('pg_budget_document') }}
-- depends_on: {{ ref('pg_budget_rollup') }}
-- depends_on: {{ ref('pg_budget_form') }}
-- depends_on: {{ ref('pg_budget_mix') }}
-- depends_on: {{ ref('pg_budget_figure') }}
-- depends_on: {{ ref('pg_line_history') }}
-- depends_on: {{ ref('pg_kind_code') }}
-- depends_on: {{ ref('pg_cpi') }}
-- depends_on: {{ ref('pg_official_figure') }}
-- depends_on: {{ ref('pg_official_measure') }}
-- depends_on: {{ ref('pg_muni_year') }}
{{ config(materialized='publication') }}

select
    run_id,
    schema_version,
    munibudget_version,
    project_key,
    now() as published_at
from munibudget_landing_run
