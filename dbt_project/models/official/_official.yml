version: 2

sources:
  - name: added
    description: What the user added to the shipped facts. Without any there is no file, and so no rows.
    config:
      meta:
        external_location: >-
          read_text('{{ env_var('MUNIBUDGET_DATA_DIR', 'data') | replace("'", "''") | replace('[', '[[]') | replace('{', '{{') | replace('}', '}}') }}/landed/{name}*.json')
    tables:
      - name: official
        description: One row per wanted column of the editions that `munibudget official` added.
      - name: cpi
        description: One row per year of the user's cpi.csv, checked.

models:
  - name: stg_official_columns
    description: >
      One row per column of `official_columns` and of the user's editions, with the `precedence` by
      which the later release wins.

  - name: official_figure
    description: >
      One row per authority, year and measure of the actual receipts and payments that the Central
      Bureau of Statistics (CBS) publishes. A missing figure has no row.
    columns:
      - name: muni_id
        description: The authority. One that has since closed is not in `muni`.
      - name: fiscal_year
        description: The year of the money, by the sheet's own title.
      - name: measure
        description: What the figure is. `official_measure` describes each.
      - name: amount
        description: Shekels of that year.
      - name: edition_year
        description: The edition that gave the figure. Of two, the later release wins.
      - name: source_filename
        description: The edition's workbook.
      - name: source_sheet
        description: The sheet in it.
      - name: source_cell
        description: The cell, such as `AY12`. It prints thousands of shekels.

  - name: muni_year
    description: >
      One row per authority and year, with its size and standing, from 1980 to 15 years
      past the latest count. A year that CBS does not give takes the nearest, or the earlier of two.
    columns:
      - name: muni_id
        description: The authority.
      - name: fiscal_year
        description: The year.
      - name: population
        description: Residents at the end of `population_year`. Null for an industrial council.
      - name: population_year
        description: The year in which the residents were counted.
      - name: socioeconomic_cluster
        description: The CBS cluster that was in force, from 1 (poorest) to 10.
      - name: authority_type
        description: "`city`, `local council` or `regional council`, as it then was."
