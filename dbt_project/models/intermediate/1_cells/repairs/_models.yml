version: 2

models:
  - name: int_figures_repaired
    description: >
      One row per scanned figure of a main column that is replaced by another reading of its cell,
      because that reading alone makes a printed total add up and spoils no other.
    columns:
      - name: was
        description: The reading that OCR preferred.
      - name: reading
        description: The reading that is used. `figure` is its value.
      - name: total_row_id
        description: The first of the totals that prove it.

  - name: int_rows_repaired
    description: One row per row of `int_rows_weighed`, with any repair in its main column.
