version: 2

models:
  - name: int_signs_found
    description: >
      One row per statement, side and column, with the sign that makes the side positive. An offset
      therefore stays negative.
    columns:
      - name: sign
        description: -1 where the side is printed negative, else 1.

  - name: int_statements
    description: >
      One row per statement that has amounts, with its main column and its size as printed.
    columns:
      - name: is_target
        description: Its main column is the budgeted amount of the budget's own year.
      - name: is_comparison
        description: It is a later year's table, which prints this year only for comparison.
      - name: contest
        description: The budget, year and amount type. Statements compete only within one.
      - name: family
        description: >
          Ledger or summary, and its columns. Statements of one family may continue one another.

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

  - name: int_parts
    description: >
      One row per part: one side of a statement, up to a total that closes it. Parts are what is
      chosen or set aside.
    columns:
      - name: line_count
        description: Its leaves that are not zero.
      - name: multiplier
        description: Unit and sign together, from a printed figure to shekels.
      - name: amount
        description: The sum of its leaves, in shekels.
      - name: step
        description: The rounding step, in shekels.
      - name: step_is_inferred
        description: The figures are all round, though printed to a finer place.
      - name: is_wanted
        description: The user asked for its table.
      - name: edition
        description: >
          Its rank by version. A preferred file ranks higher; hidden sheets and comparisons lower.

  - name: int_parts_compared
    description: One row per part, compared with the others of its contest and side.
    columns:
      - name: fullness
        description: Its rank by lines, 1 for the fullest.
      - name: is_repeat
        description: At least half its accounts stand in a fuller part.
      - name: is_latest
        description: It is of the latest edition that is large enough to be the whole budget.

  - name: int_side_totals
    description: One row per printed figure that claims to be the total of a side.
    columns:
      - name: printed_amount
        description: The figure, in shekels.
      - name: is_local
        description: It closes only one department's income or expense.
      - name: is_ruling
        description: The one of its contest and side that the leaves must reach.

  - name: int_parts_chosen
    description: >
      One row per part, chosen or set aside. For each side, the finest set of parts that adds up to
      the printed total is chosen.
    columns:
      - name: set_aside_reason
        description: Why it is not used. Null if it is chosen.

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
