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
      a wrong one, and 5 has the user's. Statement 6 sums up document 1 in thousands.
    model: int_units_chosen
    given:
      - input: ref('int_amounts_parsed')
        rows: []
      - input: ref('authorities')
        format: csv
        rows: |
          muni_id,regular_income_nis,regular_income_year
          1,200000000,2025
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
          statement_id,document_id,muni_id,year,contest,family,line_count,income_size,printed_unit,unit_is_corrected
          1,1,1,2025,a,ledger,90,210000000,,false
          2,2,1,2025,a,ledger,90,210000,,false
          3,3,1,2025,a,ledger,90,210000,thousands_nis,false
          4,4,1,2025,a,ledger,90,210000000,thousands_nis,false
          5,5,1,2025,a,ledger,90,210000,nis,true
          6,1,1,2025,a,summary,9,210000,,false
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

  - name: the_finest_parts_that_add_up_are_chosen
    description: >
      In contest a, two ledger parts beat a summary and a repeat. In b, the ledger misses the total,
      so the summary is used. In c, the later version wins over a finer one.
    model: int_parts_chosen
    given:
      - input: ref('int_parts_compared')
        format: csv
        rows: |
          contest,side,part_id,family,edition,is_ledger,is_repeat,is_latest,is_in_latest_file,leaf_count,line_count,amount,step
          a,income,1,summary,2,false,false,true,true,5,5,90000,1
          a,income,2,ledger,2,true,false,true,true,40,40,60000,1
          a,income,3,ledger,2,true,false,true,true,30,30,30000,1
          a,income,4,ledger,2,true,true,true,true,10,10,8000,1
          b,income,5,summary,2,false,false,true,true,5,5,90000,1
          b,income,6,ledger,2,true,false,true,true,70,70,85000,1
          c,income,7,ledger,1,true,false,false,false,80,80,90000,1
          c,income,8,ledger,4,true,false,true,true,70,70,90000,1
      - input: ref('int_side_totals')
        format: csv
        rows: |
          contest,side,printed_amount,step,is_ruling
          a,income,90000,1,true
          b,income,90000,1,true
          c,income,90000,1,true
    expect:
      format: csv
      rows: |
        part_id,is_chosen,set_aside_reason
        1,false,"restates the total, in no finer detail"
        2,true,
        3,true,
        4,false,repeats accounts that a fuller table has
        5,true,
        6,false,does not add up to the total
        7,false,another version is used
        8,true,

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
