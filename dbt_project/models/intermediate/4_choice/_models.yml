version: 2

models:
  - name: int_columns_ranked
    description: >
      One row per column of figures in a panel, ranked among those of its year and type by one stated
      order. Words alone decide, so the models that sum rows can stand on it.
    columns:
      - name: slot
        description: >
          0 is the main column. 1 to 3 help to tell totals from leaves. Null for rates, changes and
          columns that are set aside.
      - name: version
        description: The column's own, else its panel's or document's, else `original`.
      - name: outranked_because
        description: The first thing in the order that puts the best column above it. Null if none.
      - name: ties_with_the_best
        description: Nothing that is understood shows it not to be the budget.
      - name: set_aside_reason
        description: Why its figures are in neither the line items nor their history.

  - name: int_columns_rivalled
    description: >
      One row per budget, side and column that ties with the main one or is unexplained, summed over
      the chosen lines.
    columns:
      - name: could_be_the_budget
        description: Its figures differ from the main column's, and might take their place.

  - name: int_columns_scaled
    description: One row per statement and slot, with its size beside the main column's.
    columns:
      - name: scale
        description: The column's unit over the main column's, which is 0.001, 1 or 1,000.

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
      - name: objection
        description: What its wording says against it, unless nearer wording answers that.

  - name: int_parts_compared
    description: One row per part, compared with the others of its contest and side.
    columns:
      - name: edition
        description: Its rank by the order stated in the model. Higher is better, and equals tie.
      - name: is_annex
        description: It is small and its wording is in doubt, so it counts only if the total needs it.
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
      - name: chosen_because
        description: The first thing in the stated order that put it above the next candidate.
      - name: set_aside_reason
        description: Why it is not used. Null if it is chosen.

  - name: int_parts_rivalled
    description: One row per part that is not chosen, is not outranked, and has other figures.
    columns:
      - name: kind
        description: >
          `tie` if it claims to be the same side, else `finer_table_unused` or `lines_left_out`.

  - name: int_model_choices_checked
    description: >
      One row per budget that rests on a language model's reading of its columns, with what
      independently confirms that reading. Empty unless a model was asked.
    columns:
      - name: column_index
        description: With `panel_id`, the column that was taken as the budget.
      - name: confirmed_by
        description: >
          `restated` if a table that the rules settled states the same totals. `balance` if income
          equals expense in this column and in none of its rivals. Null makes the budget partial.
