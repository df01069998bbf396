version: 2

models:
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
