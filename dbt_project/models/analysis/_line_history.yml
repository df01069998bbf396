version: 2

models:
  - name: line_history
    description: >
      One row per authority, side, account and year in which it has a figure other than zero, or has
      just lost one. The figures are those of the columns that `budget_series` stands on.
    config:
      contract: {enforced: true}
    columns:
      - {name: muni_id, data_type: integer, description: "The authority, in `muni`."}
      - {name: category, data_type: varchar, description: "The side, `income` or `expense`."}
      - name: line_key
        data_type: varchar
        description: >
          The same in each of the line's years: its account without fund or check digit, or else its
          line of the form, or else its department and words.
      - {name: fiscal_year, data_type: integer, description: The year of the figures.}
      - name: budget_id
        data_type: bigint
        description: The budget whose document prints this year. It may be another year's.
      - {name: account_number, data_type: varchar, description: The account as printed.}
      - {name: label, data_type: varchar, description: The label as printed.}
      - {name: department, data_type: varchar, description: As in `budget_line_item`.}
      - {name: comparable_code, data_type: varchar, description: As in `budget_line_item`.}
      - name: budgeted
        data_type: decimal(18, 2)
        description: Shekels, in the latest version. Null if that column has no figure for the line.
      - {name: version, data_type: varchar, description: "The version of `budgeted`, as in `budget`."}
      - name: original
        data_type: decimal(18, 2)
        description: The approved or original budget. A proposal is neither.
      - {name: actual, data_type: "decimal(18, 2)", description: What was received or spent.}
      - name: actual_status
        data_type: varchar
        description: As in `budget_series`. A `part_year` figure does not compare with the budget.
      - name: previous_year
        data_type: integer
        description: >
          The last year known before this one. Null if there is none, or if less than three quarters
          of the money in either year stands on lines that both have.
      - {name: previous_version, data_type: varchar, description: The version of `previous_budgeted`.}
      - {name: previous_budgeted, data_type: "decimal(18, 2)", description: Its budget in that year.}
      - name: change
        data_type: decimal(18, 2)
        description: "`budgeted` less `previous_budgeted`, in current prices. No figure counts as zero."
      - name: change_rate
        data_type: double
        description: "`change` over `previous_budgeted`, where 0.1 is 10%. Null for a new line."
      - name: status
        data_type: varchar
        description: >
          `new`, `gone` or `continued`, by whether each year budgets it. A line that was renumbered
          is one gone and one new. Null with no `previous_year`.
      - {name: previous_label, data_type: varchar, description: Its label in `previous_year`.}
      - name: is_relabelled
        data_type: boolean
        description: The label differs by more than spelling, so the number may have been reused.
      - name: line_count
        data_type: integer
        description: The rows summed in `budgeted`. Of several, the largest gives the label and cell.
      - name: budgeted_source
        data_type: varchar
        description: The file, sheet or page, and cell of `budgeted`.
      - {name: original_source, data_type: varchar, description: The same of `original`.}
      - {name: actual_source, data_type: varchar, description: The same of `actual`.}
      - {name: previous_source, data_type: varchar, description: The same of `previous_budgeted`.}
      - name: line_item_id
        data_type: bigint
        description: The row of `budget_line_item`, if `budgeted` is from the year's own document.
      - {name: is_verified, data_type: boolean, description: "`budgeted` is verified, as in `budget_series`."}
      - {name: is_sample, data_type: boolean, description: True if the figures are invented.}
      - {name: is_actual_verified, data_type: boolean, description: The same of `actual`.}
