version: 2

models:
  - name: int_signs_found
    description: >
      One row per statement, side and column, with the sign that makes the side positive. An offset
      therefore stays negative.
    columns:
      - name: sign
        description: -1 where the side is printed negative, else 1.

  - name: int_units_chosen
    description: >
      One row per statement, with its unit. The authority's size decides where none is printed, and
      checks one that is.
    columns:
      - name: expected_size
        description: The authority's known income, grown to the statement's year, in shekels.
      - name: factor
        description: Shekels per printed unit.
      - name: unit_source
        description: >
          `printed`, `size`, `size, against the printed unit` or `override`.

  - name: int_totals_checked
    description: >
      One row per total or unexplained row of the statements in use, with how its sum came out.
      Figures are as printed.
    columns:
      - name: computed_figure
        description: The sum of its leaves, or else of the run that comes nearest.
      - name: witness_gaps
        description: Its gaps in the three witness columns.
      - name: outcome
        description: >
          `adds up`, `repeats a sum`, `checked against the whole side`, `stray` or `fails`.

  - name: int_sides_verified
    description: >
      One row per contest and side, comparing the chosen leaves with the printed total, in shekels.
    columns:
      - name: gap
        description: The leaves less the printed total.
      - name: may_be_rounded
        description: No subtotal fails, and the document's other sums do not rule out rounding.
      - name: allowed_gap
        description: The largest gap that reconciles. At least one shekel.
      - name: outcome
        description: >
          `reconciled`, `mismatched` or `no total`.

  - name: int_budgets_verified
    description: >
      One row per authority and year that has a document, with its totals and their verification.
    columns:
      - name: main_statement_id
        description: The statement that gives the most lines. It gives the unit and the version.
      - name: document_id
        description: That statement's document, or else the first one filed.

  - name: int_amounts_placed
    description: >
      One row per cell of a column of figures, scaled, signed and sent to its destination.
    columns:
      - name: destination
        description: >
          `line_item`, `history` or `excluded`.
      - name: exclusion_reason
        description: Why it is in neither mart.
      - name: signed_figure
        description: The figure with its side's sign applied, in the printed unit.

  - name: int_columns_verified
    description: >
      One row per budget, side, year, amount type and version, comparing its leaves with its printed
      total, in shekels.
