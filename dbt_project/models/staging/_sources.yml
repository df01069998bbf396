version: 2

sources:
  - name: landed
    description: Parquet that the extract package writes, one file of each kind for each document.
    config:
      meta:
        external_location: >-
          read_parquet('{{ env_var('MUNIBUDGET_DATA_DIR', 'data') | replace("'", "''") | replace('[', '[[]') | replace('{', '{{') | replace('}', '}}') }}/landed/{name}/*/*.parquet',
          hive_partitioning = true)
    tables:
      - name: documents
        description: One row per document, read or failed.
      - name: cells
        description: One row per filled cell, as printed.
      - name: panels
        description: One row per run of rows under one header.
      - name: columns
        description: One row per column of a panel, with the role that annotation gave it.
      - name: wordings
        description: One row per text that may say what the figures are, with its place.
      - name: codes
        description: One row per label of a document for which a model proposed a chart code.
      - name: overrides
        description: One row per entry of the user's overrides.yml.
