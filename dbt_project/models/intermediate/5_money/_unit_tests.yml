version: 2

unit_tests:
  - name: a_sign_is_found_for_a_whole_side_and_column
    description: Income is printed negative in the main column only. Each side has an offset.
    model: int_signs_found
    given:
      - input: ref('int_rows_typed')
        format: csv
        rows: |
          statement_id,row_id,side,kind,outside_reason
          1,1,income,leaf,
          1,2,income,leaf,
          1,3,expense,leaf,
          1,4,expense,leaf,
          1,5,expense,leaf,development budget
      - input: ref('int_amounts_parsed')
        format: csv
        rows: |
          row_id,slot,figure
          1,0,-900
          2,0,100
          1,1,850
          2,1,-90
          3,0,-50
          4,0,850
          5,0,-5000
    expect:
      format: csv
      rows: |
        side,slot,sign
        income,0,-1
        income,1,1
        expense,0,1

  - name: size_tells_a_missing_unit_and_guards_a_printed_one
    description: >
      The authority takes in 200 million. Documents 1 and 2 print no unit, 3 prints the right one, 4
      a wrong one, and 5 has the user's. Statement 6 sums up document 1 in thousands. Statement 7
      is the other side of it, in thousands too, and 8 is merely a small department.
    model: int_units_chosen
    given:
      - input: ref('int_columns_scaled')
        rows: []
      - input: ref('int_sizes_expected')
        rows: [{muni_id: 1, year: 2025, side: income, expected_size: 200000000}]
      - input: ref('stg_documents')
        format: csv
        rows: |
          document_id
          1
          2
          3
          4
          5
      - input: ref('int_statements')
        format: csv
        rows: |
          statement_id,document_id,muni_id,year,contest,family,line_count,income_size,expense_size,printed_unit,unit_is_corrected
          1,1,1,2025,a,ledger,90,210000000,,,false
          2,2,1,2025,a,ledger,90,210000,,,false
          3,3,1,2025,a,ledger,90,210000,,thousands_nis,false
          4,4,1,2025,a,ledger,90,210000000,,thousands_nis,false
          5,5,1,2025,a,ledger,90,210000,,nis,true
          6,1,1,2025,a,summary,9,210000,,,false
          7,1,1,2025,a,ledger,60,,210000,,false
          8,1,1,2025,a,ledger,2,340000,,,false
    expect:
      format: csv
      rows: |
        statement_id,unit,unit_source
        1,nis,size
        2,thousands_nis,size
        3,thousands_nis,printed
        4,nis,"size, against the printed unit"
        5,nis,override
        6,thousands_nis,size
        7,thousands_nis,size
        8,nis,size

  - name: a_gap_passes_only_as_rounding
    description: >
      Each contest has 99 lines in thousands, which may be off by 12,000. The last one's gap is
      small, but one of its subtotals fails.
    model: int_sides_verified
    given:
      - input: ref('int_parts_chosen')
        format: csv
        rows: |
          contest,side,part_id,statement_id,is_chosen,amount,line_count,step,step_is_inferred
          exact,income,1,1,true,5000000,99,1000,false
          rounded,income,2,2,true,5000000,99,1000,false
          missed,income,3,3,true,5000000,99,1000,false
          untotalled,income,4,4,true,5000000,99,1000,false
          faulty,income,5,5,true,5000000,99,1000,false
          exact,income,6,6,false,5000000,9,1000,false
      - input: ref('int_side_totals')
        format: csv
        rows: |
          contest,side,printed_amount,step,is_ruling
          exact,income,5000000,1000,true
          rounded,income,5011000,1000,true
          missed,income,5013000,1000,true
          faulty,income,5002000,1000,true
      - input: ref('int_statements')
        format: csv
        rows: |
          statement_id,contest
          5,faulty
      - input: ref('int_totals_checked')
        format: csv
        rows: |
          statement_id,side,outcome
          5,income,fails
    expect:
      format: csv
      rows: |
        contest,gap,outcome
        exact,0,reconciled
        rounded,-11000,reconciled
        missed,-13000,mismatched
        untotalled,,no total
        faulty,-2000,mismatched

  - name: a_budget_is_verified_by_both_its_sides
    description: >
      Both sides reconcile (2021), or equal each other within 0.01% (2022, not 2023). One that
      misses its total (2024) or is absent (2025) leaves the budget in doubt.
    model: int_budgets_verified
    given:
      - input: ref('stg_documents')
        format: csv
        rows: |
          document_id,muni_id,status,budget_years
          1,1,success,"[2021,2022,2023,2024,2025]"
      - input: ref('int_statements')
        rows: []
      - input: ref('int_units_chosen')
        rows: []
      - input: ref('int_sides_verified')
        format: csv
        rows: |
          budget_id,is_target,side,computed_amount,outcome
          12021,true,income,1000000,reconciled
          12021,true,expense,1200000,reconciled
          12022,true,income,1000000,no total
          12022,true,expense,1000090,no total
          12023,true,income,1000000,reconciled
          12023,true,expense,1000110,no total
          12024,true,income,1000000,reconciled
          12024,true,expense,1000000,mismatched
          12025,true,income,1000000,reconciled
    expect:
      format: csv
      rows: |
        fiscal_year,verification
        2021,reconciled
        2022,balanced
        2023,unverified
        2024,mismatched
        2025,unverified

  - name: a_total_that_sums_no_run_may_still_be_sound
    description: >
      Row 3 sums its lines, and 7 repeats it. Row 6 misses its lines, and is shown with their sum.
      Row 8 is the side's total, which is checked elsewhere. Row 9 is a small figure with no label.
    model: int_totals_checked
    given:
      - input: ref('int_parts_chosen')
        rows: [{statement_id: 1, is_chosen: true}]
      - input: ref('int_rows_typed')
        format: csv
        rows: |
          statement_id,side,row_id,kind,figure,step,is_linked,is_unlabelled
          1,income,1,leaf,6000,1,false,false
          1,income,2,leaf,4000,1,false,false
          1,income,3,total,10000,1,true,false
          1,income,4,leaf,2000,1,false,false
          1,income,5,leaf,3000,1,false,false
          1,income,6,total,5200,1,false,false
          1,income,7,total,10000,1,false,false
          1,income,8,total,15200,1,false,false
          1,income,9,unexplained,7,1,false,true
      - input: ref('int_totals_linked')
        rows: [{row_id: 3, gap_0: 0}]
      - input: ref('int_side_totals')
        rows: [{row_id: 8}]
      - input: ref('int_leaves_sided')
        rows: []
    expect:
      format: csv
      rows: |
        row_id,outcome,computed_figure
        3,adds up,10000
        6,fails,5000
        7,repeats a sum,10000
        8,checked against the whole side,15000
        9,stray,5000

  - name: every_figure_is_scaled_and_sent_somewhere_or_given_a_reason
    description: >
      The table is in negative thousands. Of row 1, the budget is a line item, last year's is
      history, and a request is out. Row 2 cannot be read, 3 is outside the regular budget, and 4 is
      in a part that was not chosen. The actual has a unit of its own.
    model: int_amounts_placed
    given:
      - input: ref('int_amounts_parsed')
        format: csv
        rows: |
          statement_id,panel_id,row_id,column_index,slot,figure,is_words
          1,1,1,1,0,-900,false
          1,1,1,2,1,-1,false
          1,1,1,3,,-950,false
          1,1,1,4,2,880000,false
          1,1,2,1,0,,false
          1,1,3,1,0,-50,false
          1,1,4,1,0,-70,false
      - input: ref('int_columns_ranked')
        format: csv
        rows: |
          statement_id,panel_id,column_index,slot,role,budget_year,year,amount_type,set_aside_reason
          1,1,1,0,amount,2026,2026,budgeted,
          1,1,2,1,amount,2026,2025,budgeted,
          1,1,3,,amount,2026,2026,budgeted,its header speaks of a request
          1,1,4,2,amount,2026,2024,actual,
      - input: ref('int_rows_typed')
        format: csv
        rows: |
          row_id,part_id,side,kind,outside_reason
          1,1,income,leaf,
          2,1,income,leaf,
          3,,income,leaf,development budget
          4,2,income,leaf,
      - input: ref('int_parts_chosen')
        format: csv
        rows: |
          budget_id,contest,side,statement_id,part_id,is_target,is_chosen,set_aside_reason
          1,a,income,1,1,true,true,
          1,a,income,1,2,true,false,does not add up to the total
      - input: ref('int_sides_verified')
        rows: [{contest: a, side: income}]
      - input: ref('int_columns_scaled')
        rows: [{statement_id: 1, slot: 2, scale: 0.001}]
      - input: ref('int_units_chosen')
        rows: [{statement_id: 1, factor: 1000}]
      - input: ref('int_signs_found')
        rows:
          - {statement_id: 1, side: income, slot: 0, sign: -1}
          - {statement_id: 1, side: income, slot: 1, sign: -1}
      - input: ref('int_statements')
        rows: []
      - input: ref('int_side_totals')
        rows: []
      - input: ref('int_figures_repaired')
        rows: []
    expect:
      format: csv
      rows: |
        row_id,column_index,amount,destination,exclusion_reason
        1,1,900000,line_item,
        1,2,1000,history,
        1,3,950000,excluded,its header speaks of a request
        1,4,880000,history,
        2,1,,excluded,unreadable
        3,1,50000,excluded,development budget
        4,1,70000,excluded,does not add up to the total

  - name: every_printed_column_is_checked_as_the_main_one_is
    description: >
      Row 1 is the income, 2 its total and 3 the expense. The actual of 2024 may miss by rounding,
      and the budget of 2023 misses by more. That of 2025 has no total, and balances. So does 2022,
      but it is far too small to be a whole budget.
    model: int_columns_verified
    given:
      - input: ref('int_amounts_placed')
        format: csv
        rows: |
          budget_id,row_id,side,column_index,slot,year,amount_type,signed_figure,column_factor,amount,destination
          1,1,income,1,0,2026,budgeted,100,1000,100000,line_item
          1,2,income,1,0,2026,budgeted,100,1000,100000,line_item
          1,1,income,2,1,2025,budgeted,95,1000,95000,history
          1,3,expense,2,1,2025,budgeted,95,1000,95000,history
          1,1,income,3,2,2024,actual,90,1000,90000,history
          1,2,income,3,2,2024,actual,91,1000,91000,history
          1,1,income,4,3,2023,budgeted,85,1000,85000,history
          1,2,income,4,3,2023,budgeted,86,1000,86000,history
          1,1,income,5,4,2022,budgeted,5,1000,5000,history
          1,3,expense,5,4,2022,budgeted,5,1000,5000,history
      - input: ref('int_rows_typed')
        rows:
          - {row_id: 1, part_id: 1, kind: leaf}
          - {row_id: 2, part_id: 1, kind: total}
          - {row_id: 3, part_id: 2, kind: leaf}
      - input: ref('int_rows_gathered')
        rows: [{row_id: 1, panel_id: 1}, {row_id: 2, panel_id: 1}, {row_id: 3, panel_id: 1}]
      - input: ref('int_parts_chosen')
        rows: [{part_id: 1, contest: a}, {part_id: 2, contest: a}]
      - input: ref('int_columns_ranked')
        format: csv
        rows: |
          panel_id,column_index
          1,1
          1,2
          1,3
          1,4
          1,5
      - input: ref('int_side_totals')
        rows:
          - {row_id: 2, contest: a, side: income, is_ruling: true, printed_amount: 100000, step: 1000}
      - input: ref('int_sides_verified')
        format: csv
        rows: |
          contest,side,computed_amount,printed_amount,allowed_gap,may_be_rounded
          a,income,100000,100000,1,false
          a,expense,100000,,1,false
    expect:
      format: csv
      rows: |
        year,side,printed_amount,verification
        2026,income,100000,reconciled
        2025,income,,balanced
        2025,expense,,balanced
        2024,income,91000,reconciled
        2023,income,86000,mismatched
        2022,income,,unverified
        2022,expense,,unverified
