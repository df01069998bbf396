version: 2

sources:
  - name: annotation
    config:
      meta:
        external_location: >-
          read_text('{{ env_var('MUNIBUDGET_DATA_DIR', 'data') | replace("'", "''") | replace('[', '[[]') | replace('{', '{{') | replace('}', '}}') }}/landed/{name}*.json')
    tables:
      - name: annotated_with
        description: One row per seed that annotation reads, with its hash at the last build.
