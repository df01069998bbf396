# This file stands at the root so that plain `dbt` works both here and in dbt_project/.
name: munibudget
version: "0.1.0"
config-version: 2
profile: munibudget

model-paths: [dbt_project/models]
macro-paths: [dbt_project/macros]
test-paths: [dbt_project/tests]
analysis-paths: [dbt_project/analyses]
snapshot-paths: [dbt_project/snapshots]
seed-paths: [seeds]
# `munibudget build` sets this when the data directory has models of its own.
packages-install-path: "{{ env_var('MUNIBUDGET_PACKAGES', 'dbt_packages') }}"
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false

models:
  munibudget:
    # Every step is kept, so that a wrong shekel can be traced by querying each one.
    +materialized: table
    publish: &postgres_only
      +enabled: &wanted "{{ (target.type == 'postgres' or env_var('MUNIBUDGET_SHOW_POSTGRES', '') != '') | as_bool }}"
      +materialized: published_table
      +tags: [postgres]
    publish_analysis: *postgres_only

data_tests:
  munibudget:
    publish:
      +enabled: *wanted
      +tags: [postgres]
