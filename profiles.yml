munibudget:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      # `munibudget build` sets MUNIBUDGET_DATABASE to a scratch file. Plain dbt uses the dataset.
      path: "{{ env_var('MUNIBUDGET_DATABASE', env_var('MUNIBUDGET_DATA_DIR', 'data') ~ '/munibudget.duckdb') }}"
      schema: main
      threads: 2
      # A scratch file is thrown away after any failure, and flushed before it goes live.
      disable_transactions: "{{ (env_var('MUNIBUDGET_DATABASE', '') != '') | as_bool }}"
      config_options:
        fsync_mode: "{{ 'none' if env_var('MUNIBUDGET_DATABASE', '') else 'standard' }}"
        autoinstall_known_extensions: false
        memory_limit: "{{ env_var('MUNIBUDGET_MEMORY_LIMIT', '2500MB') }}"
        max_temp_directory_size: "{{ env_var('MUNIBUDGET_SPILL_LIMIT', '4GB') }}"
      plugins:
        - module: munibudget.dataset.dbt_plugin
    # `munibudget publish` sets these from its URL. libpq itself reads the rest, such as PGSSLMODE.
    postgres:
      type: postgres
      host: "{{ env_var('PGHOST') }}"
      port: "{{ env_var('PGPORT', '5432') | as_number }}"
      user: "{{ env_var('PGUSER') }}"
      password: "{{ env_var('DBT_ENV_SECRET_PGPASSWORD', '') }}"
      dbname: "{{ env_var('PGDATABASE') }}"
      schema: "{{ env_var('MUNIBUDGET_SCHEMA', 'public') }}"
      application_name: munibudget dbt
      keepalives_idle: 30
      threads: 2
