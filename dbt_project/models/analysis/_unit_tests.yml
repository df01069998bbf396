version: 2

unit_tests:
  - name: a_moved_line_is_summed_where_it_belongs_and_a_grant_by_its_true_ministry
    description: Row 4 is a total.
    model: int_leaves_summed
    given:
      - input: ref('int_amounts_placed')
        format: csv
        rows: |
          row_id,budget_id,side,destination,amount_type,amount
          1,1,expense,line_item,budgeted,100
          2,1,expense,line_item,budgeted,-30
          3,1,income,line_item,budgeted,42
          1,1,expense,excluded,budgeted,900
          4,1,expense,line_item,budgeted,500
      - input: ref('int_lines_heard')
        format: csv
        rows: |
          row_id,kind_code
          1,780
          2,781
          3,937
      - input: ref('int_rows_coded')
        format: csv
        rows: |
          row_id
          1
          2
          3
          4
      - input: ref('int_rows_compared')
        format: csv
        rows: |
          row_id,comparable_code,comparable_basis
          1,995,label
          2,995,label
          3,31,printed
          4,8,printed
      - input: ref('int_grants_attributed')
        format: csv
        rows: |
          row_id,ministry
          3,education
      - input: ref('budget')
        format: csv
        rows: |
          id
          1
    expect:
      format: csv
      rows: |
        code,kind,is_moved,amount,gross
        995,78,true,70,130
        31,92,false,42,42

  - name: a_chapter_is_doubted_only_for_cause
    description: Education is 12.5% over the official figure, and welfare 14%.
    model: int_chapters_doubted
    given:
      - input: ref('int_leaves_summed')
        format: csv
        rows: |
          muni_id,budget_id,is_main,fiscal_year_value,category,code,kind,amount,gross,fitting,unfitting
          7,1,true,2025,expense,791,11,50,50,0,40
          7,1,true,2025,expense,71,11,186,186,60,50
          7,1,true,2025,expense,81,11,450,450,400,0
          7,1,true,2025,expense,84,11,114,114,100,0
          7,1,true,2025,expense,93,11,100,100,90,0
          7,1,true,2025,expense,9,11,100,100,0,0
      - input: ref('official_figure')
        format: csv
        rows: |
          muni_id,fiscal_year,measure,amount
          7,2025,regular_expense,1000
          7,2025,education_expense,400
          7,2025,welfare_expense,100
      - input: ref('official_measure')
        format: csv
        rows: |
          measure,category,chart_code
          education_expense,expense,81
          welfare_expense,expense,84
      - input: ref('budget')
        format: csv
        rows: |
          id,is_sample
          1,false
    expect:
      format: csv
      rows: |
        code,caveat_kind,caveat_amount
        79,unfitting_lines,50
        84,far_from_official,100
        93,incomplete,100

  - name: net_is_expense_less_income_and_a_short_code_is_a_remainder
    description: 85 has no income, 84's is known only in part, and 61 can have none.
    model: budget_rollup
    given:
      - input: ref('classification_code')
        format: csv
        rows: |
          code,level
          81,2
      - input: ref('int_leaves_summed')
        format: csv
        rows: |
          budget_id,is_main,category,code,kind,amount,gross
          1,true,expense,8,11,60,60
          1,true,income,31,92,200,200
      - input: ref('budget_figure')
        format: csv
        rows: |
          budget_id,is_main,category,level,code,amount,is_whole
          1,true,expense,2,81,350,true
          1,true,expense,2,85,10,true
          1,true,expense,2,84,100,true
          1,true,expense,2,61,90,true
          1,true,income,2,31,200,true
          1,true,income,2,34,70,false
          1,false,expense,2,81,300,true
      - input: ref('budget')
        format: csv
        rows: |
          id,muni_id,fiscal_year,status,income_total,expense_total
          1,7,2025,processed_success,1000,1000
      - input: ref('muni_year')
        format: csv
        rows: |
          muni_id,fiscal_year,population
          7,2025,10
          7,2023,5
      - input: ref('int_chapters_doubted')
        format: csv
        rows: |
          budget_id,code,caveat_kind
          1,84,far_from_official
    expect:
      format: csv
      rows: |
        code,amount,share,per_resident,net_amount,caveat_kind
        81,350,0.35,35,150,
        85,10,0.01,1,10,
        84,100,0.1,10,,far_from_official
        61,90,0.09,9,,
        31,200,0.2,20,,
        34,70,0.07,7,,
        unclassified,60,0.06,6,,

  - name: a_ledger_goes_to_the_first_rule_that_fits_unless_a_line_may_fit_two
    model: budget_form
    given:
      - input: ref('int_leaves_summed')
        format: csv
        rows: |
          budget_id,is_main,category,code,kind,amount,gross,line_count
          1,true,expense,812,11,200,200,1
          1,true,expense,812,78,150,150,1
          1,true,expense,84,,100,100,1
      - input: ref('form_rules')
        format: csv
        rows: |
          category,priority,code,kind,form_line
          expense,1,81,1,education_wages
          expense,2,81,,education_operations
          expense,3,84,1,welfare_wages
          expense,4,84,,welfare_operations
      - input: ref('form_lines')
        format: csv
        rows: |
          category,form_line
          expense,education_wages
          expense,education_operations
          expense,welfare_wages
      - input: ref('budget')
        format: csv
        rows: |
          id,muni_id,fiscal_year,status,income_total,expense_total
          1,7,2025,processed_success,1000,1000
      - {input: ref('muni_year'), rows: []}
    expect:
      format: csv
      rows: |
        form_line,basis,amount
        education_wages,derived,200
        education_operations,derived,150
        welfare_wages,unsupported,
        unclassified,remainder,100

  - name: a_subtotal_tells_a_lines_nature_and_one_conditional_line_voids_nothing
    description: Nothing tells what a tenth of the expense is.
    model: budget_mix
    given:
      - input: ref('int_leaves_summed')
        format: csv
        rows: |
          budget_id,is_main,category,code,kind,form_line,named_nature,amount,gross
          1,true,income,31,,,own,500,500
          1,true,income,31,92,,,400,400
          1,true,income,,,conditional,,100,100
          1,true,expense,81,11,,,900,900
          1,true,expense,81,,,,100,100
      - input: ref('budget_form')
        format: csv
        rows: |
          budget_id,category,form_line,basis
          1,income,conditional,printed
      - input: ref('form_lines')
        format: csv
        rows: |
          category,form_line,nature
          income,a,own
          income,b,government
          income,conditional,unknown
          expense,c,wages
      - input: ref('budget')
        format: csv
        rows: |
          id,muni_id,fiscal_year,status,income_total,expense_total
          1,7,2025,processed_success,1000,1000
      - {input: ref('muni_year'), rows: []}
    expect:
      format: csv
      rows: |
        category,nature,amount
        income,own,500
        income,government,400
        income,unknown,100
        expense,wages,
        expense,unknown,1000

  - name: yearly_inflation_is_chained_back_from_the_last_year
    model: cpi
    given:
      - input: source('added', 'cpi')
        format: sql
        rows: select '[]' as content
      - input: ref('price_changes')
        format: csv
        rows: |
          year,change_pct
          2023,7
          2024,25
          2025,100
    expect:
      format: csv
      rows: |
        year,price_index
        2023,40
        2024,50
        2025,100

  - name: todays_peers_are_those_of_the_last_year_known
    model: muni_peer
    given:
      - input: ref('muni_year_peer')
        format: csv
        rows: |
          muni_id,fiscal_year,peer_group
          7,2009,0-5k
          7,2025,5k-20k
      - input: ref('muni_year')
        format: csv
        rows: |
          fiscal_year
          2009
          2025
    expect:
      format: csv
      rows: |
        muni_id,peer_group
        7,5k-20k

  - name: gross_and_net_rank_apart_and_a_sample_or_a_part_is_left_out
    model: budget_comparison
    given:
      - input: ref('budget_rollup')
        format: csv
        rows: |
          muni_id,fiscal_year,code,is_whole,is_verified,is_sample,per_resident,net_per_resident
          1,2025,81,true,true,false,30,5
          2,2025,81,true,true,false,20,9
          3,2025,81,true,false,false,10,
          4,2025,81,true,false,true,99,
          5,2025,81,false,true,false,99,
      - {input: ref('budget_form'), rows: []}
      - {input: ref('budget_mix'), rows: []}
      - input: ref('muni_year_peer')
        format: csv
        rows: |
          muni_id,fiscal_year,peer_group
          1,2025,all
          2,2025,all
          3,2025,all
          4,2025,all
          5,2025,all
    expect:
      format: csv
      rows: |
        scope,muni_id,peer_count,per_resident_rank,median_per_resident,net_per_resident_rank
        verified,1,2,1,25,2
        verified,2,2,2,25,1
        all,1,3,1,20,2
        all,2,3,2,20,1
        all,3,3,3,20,
        all,4,1,1,99,

  - name: only_verified_two_digit_chapters_compare_and_they_keep_their_caveat
    model: chapter_comparison
    given:
      - input: ref('budget_comparison')
        format: csv
        rows: |
          muni_id,scope,subject,level,code,version,caveat_kind
          7,verified,chart,2,79,proposal,unfitting_lines
          7,all,chart,2,79,proposal,
          7,verified,chart,3,791,proposal,
          7,verified,chart,2,98,proposal,
      - input: ref('muni')
        format: csv
        rows: |
          muni_id
          7
      - input: ref('classification_code')
        format: csv
        rows: |
          code
          79
          791
          98
    expect:
      format: csv
      rows: |
        code,version,caveat_kind
        79,proposal,unfitting_lines

  - name: a_year_that_nobody_looked_for_is_a_row_too
    model: budget_coverage
    given:
      - input: ref('budget')
        format: csv
        rows: |
          id,muni_id,fiscal_year,status
          1,7,2023,not_found
          2,7,2025,processed_success
      - input: ref('budget_figure')
        format: csv
        rows: |
          budget_id,muni_id,level,amount_type,fiscal_year_value,amount
          2,7,0,budgeted,2024,900
          2,7,0,actual_current_prices,2023,800
      - input: ref('muni')
        format: csv
        rows: |
          muni_id
          7
    expect:
      format: csv
      rows: |
        fiscal_year,coverage,has_history
        2023,not_found,false
        2024,not_attempted,true
        2025,processed_success,false

  - name: an_account_grows_shrinks_goes_or_comes_each_with_its_cell
    model: line_history
    given:
      - input: ref('int_amounts_placed')
        format: csv
        rows: |
          muni_id,budget_id,row_id,side,amount_type,destination,year,column_name,amount
          7,1,1,income,budgeted,history,2024,C,900
          7,1,1,income,budgeted,line_item,2025,D,950
          7,1,2,income,budgeted,history,2024,C,60
          7,1,3,income,budgeted,line_item,2025,D,30
          7,1,4,income,budgeted,history,2024,C,40
          7,1,4,income,budgeted,line_item,2025,D,20
      - input: ref('int_lines_heard')
        format: csv
        rows: |
          row_id,kind_code,account_key
          1,100,111
          2,100,112
          3,100,113
          4,100,114
      - input: ref('int_rows_coded')
        format: csv
        rows: |
          row_id
          1
          2
          3
          4
      - input: ref('int_rows_compared')
        format: csv
        rows: |
          row_id
          1
          2
          3
          4
      - input: ref('int_accounts_read')
        format: csv
        rows: |
          row_id
          1
          2
          3
          4
      - input: ref('int_row_sources')
        format: csv
        rows: |
          row_id,source_filename,sheet_name,cell_prefix,cell_suffix
          1,a.xlsx,main,A,1
          2,a.xlsx,main,A,2
          3,a.xlsx,main,A,3
          4,a.xlsx,main,A,4
      - input: ref('budget')
        format: csv
        rows: |
          id
          1
      - {input: ref('budget_line_item'), rows: []}
      - input: ref('budget_series')
        format: csv
        rows: |
          muni_id,fiscal_year,category,level,budgeted,budgeted_budget_id
          7,2025,income,0,1000,1
    expect:
      format: csv
      rows: |
        line_key,budgeted,previous_budgeted,change,status,budgeted_source
        111,950,900,50,continued,"a.xlsx, main, AD1"
        112,,60,-60,gone,
        113,30,,30,new,"a.xlsx, main, AD3"
        114,20,40,-20,continued,"a.xlsx, main, AD4"

  - name: a_code_is_whole_unless_a_line_with_no_account_may_belong_to_it
    model: budget_figure
    given:
      - input: ref('int_leaves_summed')
        format: csv
        rows: |
          budget_id,category,code,kind,amount,gross,line_count
          1,expense,81,11,350,350,2
          1,expense,71,11,200,200,1
          1,expense,7,,50,50,1
      - {input: ref('budget_column'), rows: []}
      - {input: ref('int_actuals_left_blank'), rows: []}
      - {input: ref('form_lines'), rows: []}
    expect:
      format: csv
      rows: |
        code,amount,line_count,is_whole
        total,600,4,true
        8,350,2,true
        81,350,2,true
        7,250,2,true
        71,200,1,false

  - name: only_a_complete_actual_has_an_execution_rate
    description: >
      After a sound year come one that misses its total, one with blanks, a part of a year, one that
      CBS contradicts, one that CBS confirms, and one that nothing checks.
    model: budget_series
    given:
      - input: ref('budget_figure')
        format: csv
        rows: |
          budget_id,muni_id,is_main,category,level,code,fiscal_year_value,amount_type,amount,verification,is_part_year,budget_left_blank
          1,7,false,expense,0,total,2016,budgeted,1000,reconciled,false,0
          1,7,false,expense,0,total,2016,actual_current_prices,990,reconciled,false,0
          1,7,false,expense,0,total,2017,budgeted,1000,reconciled,false,0
          1,7,false,expense,0,total,2017,actual_current_prices,990,mismatched,false,0
          1,7,false,expense,0,total,2018,budgeted,1000,reconciled,false,0
          1,7,false,expense,0,total,2018,actual_current_prices,950,reconciled,false,90
          1,7,false,expense,0,total,2019,budgeted,1000,reconciled,false,0
          1,7,false,expense,0,total,2019,actual_current_prices,700,reconciled,true,0
          1,7,false,expense,0,total,2020,budgeted,1000,reconciled,false,0
          1,7,false,expense,0,total,2020,actual_current_prices,950,reconciled,false,0
          1,7,false,expense,0,total,2021,budgeted,1000,reconciled,false,0
          1,7,false,expense,0,total,2021,actual_current_prices,950,unverified,false,90
          1,7,false,expense,0,total,2022,budgeted,1000,reconciled,false,0
          1,7,false,expense,0,total,2022,actual_current_prices,990,unverified,false,0
      - input: ref('budget')
        format: csv
        rows: |
          id,fiscal_year,status,is_sample
          1,2025,processed_success,false
      - input: ref('official_figure')
        format: csv
        rows: |
          muni_id,fiscal_year,measure,amount
          7,2020,regular_expense,1047
          7,2021,regular_expense,951
      - {input: ref('muni_year'), rows: []}
      - {input: ref('cpi'), rows: []}
    expect:
      format: csv
      rows: |
        fiscal_year,execution_rate,is_verified,is_actual_verified
        2016,0.99,true,true
        2017,,true,false
        2018,,true,true
        2019,,true,true
        2020,,true,true
        2021,0.95,true,false
        2022,,true,false

  - name: a_blank_actual_counts_its_own_years_budget_and_a_zero_does_not
    model: int_actuals_left_blank
    given:
      - input: ref('int_amounts_placed')
        format: csv
        rows: |
          row_id,destination,slot,year,amount_type,amount
          1,history,1,2024,budgeted,100
          1,history,2,2024,actual_current_prices,0
          2,line_item,0,2025,budgeted,50
          2,history,1,2024,budgeted,40
          3,line_item,0,2025,budgeted,7
      - input: ref('int_lines_heard')
        format: csv
        rows: |
          row_id,statement_id
          1,1
          2,1
          3,1
      - input: ref('int_rows_compared')
        format: csv
        rows: |
          row_id,comparable_code
          1,81
          2,84
          3,84
    expect:
      format: csv
      rows: |
        fiscal_year_value,code,amount
        2024,84,40
