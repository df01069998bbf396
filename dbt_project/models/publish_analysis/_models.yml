version: 2

# The analysis tables are copied. The views over them are made from their own files in ../analysis.
models:
  - name: pg_budget_rollup
    description: One row per row of `budget_rollup`, under that name in PostgreSQL.
    config:
      meta:
        indexes: {by_code: "(code, fiscal_year)"}
  - name: pg_budget_form
    description: One row per row of `budget_form`, under that name in PostgreSQL.
  - name: pg_budget_mix
    description: One row per row of `budget_mix`, under that name in PostgreSQL.
  - name: pg_budget_figure
    description: One row per row of `budget_figure`, under that name in PostgreSQL.
    config:
      meta:
        indexes: {by_authority: "(muni_id, code)"}
  - name: pg_kind_code
    description: One row per row of `kind_code`, under that name in PostgreSQL.
    config:
      meta: {key: [category, kind_code]}
  - name: pg_line_history
    description: One row per row of `line_history`, under that name in PostgreSQL.
    config:
      meta:
        indexes: {by_line: "(muni_id, line_key)"}
  - name: pg_cpi
    description: One row per row of `cpi`, under that name in PostgreSQL.
  - name: pg_official_figure
    description: One row per row of `official_figure`, under that name in PostgreSQL.
    config:
      meta: {key: [muni_id, fiscal_year, measure]}
  - name: pg_official_measure
    description: One row per row of `official_measure`, under that name in PostgreSQL.
    config:
      meta: {key: [measure]}
  - name: pg_muni_year
    description: One row per row of `muni_year`, under that name in PostgreSQL.
    config:
      meta: {key: [muni_id, fiscal_year]}
