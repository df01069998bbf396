version: 2

unit_tests:
  - name: columns_are_ranked_by_their_words_and_a_tie_stays_a_tie
    description: >
      In panel 1 the later version wins, and a request is set aside. In 2 nothing ranks two budgets,
      so the first stands in and the other ties. In 3 a header that is not understood loses, and
      ties too. In 4 the user's column wins over a later version, and none ties.
    model: int_columns_ranked
    given:
      - input: ref('stg_columns')
        format: csv
        rows: |
          document_id,panel_id,column_index,role,year,names_its_year,amount_type,version,origin,is_hidden
          1,1,1,amount,2024,true,actual_current_prices,,rules,false
          1,1,2,amount,2026,true,budgeted,proposal,rules,false
          1,1,3,amount,2026,true,budgeted,approved,rules,false
          1,1,4,amount,2026,true,budgeted,updated,rules,false
          1,2,1,amount,2026,true,budgeted,,rules,false
          1,2,2,amount,2026,true,budgeted,,rules,false
          1,3,1,amount,2026,true,budgeted,,rules,false
          1,3,2,amount,2026,true,budgeted,,rules,false
          1,4,1,amount,2026,true,budgeted,approved,rules,false
          1,4,2,amount,2026,true,budgeted,proposal,user,false
      - input: ref('int_signs_observed')
        format: csv
        rows: |
          panel_id,column_index,place,stance,concept,meaning
          1,4,header,against,request,speaks of a request
          3,1,header,against,unknown_word,
      - input: ref('stg_panels')
        format: csv
        rows: |
          panel_id,budget_year
          1,2026
          2,2026
          3,2026
          4,2026
      - input: ref('stg_documents')
        rows: [{document_id: 1}]
      - input: ref('stg_wordings')
        rows: []
    expect:
      format: csv
      rows: |
        panel_id,column_index,slot,ties_with_the_best,outranked_because,set_aside_reason
        1,1,2,false,,
        1,2,1,false,it is the later version,
        1,3,0,false,,
        1,4,,false,the header of the other speaks against it,its header speaks of a request
        2,1,0,false,,
        2,2,,true,,repeats another column
        3,1,,true,the header of the other is not understood,its header is not understood
        3,2,0,false,,
        4,1,1,false,overrides.yml names it,
        4,2,0,false,,

  - name: a_rival_column_matters_if_its_figures_could_take_the_main_ones_place
    description: >
      The main column is called the budget and gives 1,000. An equal (2) matters at any size, unless
      it is a copy (3). An unexplained column matters if it is of the budget's size (4, not 5) and
      has words over it (not 6).
    model: int_columns_rivalled
    given:
      - input: ref('stg_columns')
        format: csv
        rows: |
          panel_id,column_index,role,header,is_hidden
          1,2,amount,budget,false
          1,3,amount,budget,false
          1,4,unknown,blorp,false
          1,5,unknown,blorp,false
          1,6,unknown,(6),false
      - input: ref('int_columns_ranked')
        format: csv
        rows: |
          panel_id,column_index,slot,year,budget_year,is_understood,names_a_budget,ties_with_the_best
          1,1,0,2026,2026,true,true,false
          1,2,,2026,2026,true,true,true
          1,3,,2026,2026,true,true,true
      - input: ref('int_parts_chosen')
        rows: [{part_id: 1, is_chosen: true, is_target: true, multiplier: 1}]
      - input: ref('int_rows_typed')
        rows: [{part_id: 1, row_id: 1, kind: leaf, figure: 1000}]
      - input: ref('int_rows_gathered')
        rows: [{row_id: 1, panel_id: 1}]
      - input: ref('int_numbers_read')
        format: csv
        rows: |
          row_id,reading_number,column_index,figure
          1,0,2,300
          1,0,3,1000
          1,0,4,1100
          1,0,5,100
          1,0,6,1100
    expect:
      format: csv
      rows: |
        column_index,amount,could_be_the_budget
        2,300,true
        3,1000,false
        4,1100,true
        5,100,false
        6,1100,false

  - name: a_statement_competes_by_its_main_column
    description: >
      All are filed under 2026. Statement 1 is a ledger of that budget. Statement 2 is a summary
      that prints 2026 only beside 2027, for comparison. Statement 3 has only an actual of 2024.
    model: int_statements
    given:
      - input: ref('int_columns_scaled')
        rows: []
      - input: ref('int_columns_ranked')
        format: csv
        rows: |
          muni_id,statement_id,panel_id,slot,budget_year,year,amount_type
          1,1,1,0,2026,2026,budgeted
          1,2,2,0,2026,2026,budgeted
          1,2,2,1,2026,2027,budgeted
          1,3,3,0,2026,2024,actual
      - input: ref('stg_panels')
        rows: [{panel_id: 1}, {panel_id: 2}, {panel_id: 3}]
      - input: ref('int_rows_typed')
        format: csv
        rows: |
          statement_id,side,kind,figure,has_account,names_its_side,outside_reason
          1,income,leaf,-700,true,false,
          1,income,leaf,-300,true,false,
          1,income,leaf,-5000,true,false,development budget
          2,income,leaf,600,false,false,
          2,income,total,1000,false,true,
          3,income,leaf,900,false,false,
    expect:
      format: csv
      rows: |
        statement_id,contest,family,is_target,is_comparison,income_size
        1,12026 2026 budgeted,ledger: 2026 budgeted,true,false,1000
        2,12026 2026 budgeted,"summary: 2026 budgeted, 2027 budgeted",true,true,1000
        3,12026 2024 actual,summary: 2024 actual,false,false,900

  - name: a_column_a_thousand_times_off_has_another_unit
    description: One that holds only a small figure or two does not (3).
    model: int_columns_scaled
    given:
      - input: ref('int_amounts_parsed')
        format: csv
        rows: |
          statement_id,panel_id,column_index,slot,figure
          1,1,0,0,-900000
          1,1,1,1,880000000
          1,1,2,2,850
          1,1,3,3,20
      - input: ref('int_columns_ranked')
        format: csv
        rows: |
          panel_id,column_index
          1,0
          1,1
          1,2
          1,3
    expect:
      rows:
        - {slot: 0, scale: 1}
        - {slot: 1, scale: 0.001}
        - {slot: 2, scale: 1000}
        - {slot: 3, scale: 1}

  - name: a_part_is_summed_in_shekels_and_carries_the_nearest_objection
    description: >
      Part 1 is printed in negative thousands. Objections that are answered, or that the authority's
      size may answer, rank nothing (2). The user's asking for a table lifts its objection (3).
      Table 4 balances at half the size of table 5, which fits the authority.
    model: int_parts
    given:
      - input: ref('int_rows_typed')
        format: csv
        rows: |
          part_id,statement_id,side,kind,figure,has_account
          1,1,income,leaf,-7,true
          1,1,income,leaf,-3,true
          1,1,income,leaf,0,false
          1,1,income,total,-10,false
          2,2,income,leaf,500,false
          3,3,income,leaf,500,false
          4,4,income,leaf,500,false
      - input: ref('int_statements')
        format: csv
        rows: |
          statement_id,document_id,table_number,is_hidden,muni_id,year,contest,income_size,expense_size
          1,1,1,false,,,,,
          2,1,2,true,,,,,
          3,1,3,true,,,,,
          4,2,1,false,1,2026,a,500,500
          5,2,2,false,1,2026,a,1000,1000
      - input: ref('int_sizes_expected')
        rows: [{muni_id: 1, year: 2026, side: income, smallest_size: 700, largest_size: 1400}]
      - input: ref('int_units_chosen')
        rows:
          - {statement_id: 1, factor: 1000}
          - {statement_id: 2, factor: 1}
          - {statement_id: 3, factor: 1}
          - {statement_id: 4, factor: 1}
          - {statement_id: 5, factor: 1}
      - input: ref('int_signs_found')
        rows: [{statement_id: 1, side: income, slot: 0, sign: -1}]
      - input: ref('stg_overrides')
        rows: [{document_id: 1, kind: table, table_number: 3, last_table_number: 3, use: true}]
      - input: ref('int_evidence_on_tables')
        format: csv
        rows: |
          statement_id,stance,concept,place,distance,yields_to,is_answered,meaning
          1,against,request,file_name,5,,false,speaks of a request
          1,against,draft,title,2,,false,speaks of a draft
          1,against,draft,sheet_name,2,,false,speaks of a draft
          2,against,other_year,file_name,5,nearer,true,names another year
          2,against,one_department,title,2,witness,false,speaks of one department
          3,against,draft,title,2,,false,speaks of a draft
    expect:
      format: csv
      rows: |
        part_id,amount,line_count,is_ledger,is_shown,objection
        1,10000,2,true,true,sheet name speaks of a draft
        2,500,1,false,false,
        3,500,1,false,true,
        4,500,1,false,true,total is too small for this authority

  - name: the_latest_edition_that_is_large_enough_outranks_the_others
    description: >
      In contest a, the approved budget outranks the proposal and a later draft, and a short list of
      amendments does not outrank it. In b, a small table in doubt is an annex, and a ledger whose
      accounts stand in a fuller one is a repeat.
    model: int_parts_compared
    given:
      - input: ref('int_parts')
        format: csv
        rows: |
          contest,side,part_id,document_id,version_rank,is_preferred_file,amount,line_count,is_ledger,objection
          a,income,1,1,1,false,1000,9,false,
          a,income,2,1,3,false,1010,9,false,
          a,income,3,1,4,false,1020,9,false,title speaks of a draft
          a,income,4,1,4,false,50,2,false,
          b,income,5,1,3,false,1000,9,true,
          b,income,6,1,3,false,400,3,true,
          b,income,7,1,3,false,60,3,false,title names a committee
      - input: ref('stg_documents')
        rows: [{document_id: 1}]
      - input: ref('int_rows_typed')
        format: csv
        rows: |
          part_id,row_id,has_account,figure
          5,1,true,400
          6,2,true,400
      - input: ref('int_leaves_sided')
        rows: [{row_id: 1, account_key: "111000100"}, {row_id: 2, account_key: "111000100"}]
    expect:
      format: csv
      rows: |
        part_id,is_latest,is_annex,is_repeat,outranked_because
        1,false,false,false,another version is used
        2,true,false,false,
        3,false,false,false,its title speaks of a draft
        4,false,false,false,too small to be the budget
        5,true,false,false,
        6,true,false,true,
        7,true,true,false,its title names a committee

  - name: the_largest_total_of_the_latest_edition_rules_in_its_most_exact_printing
    description: >
      In contest a, row 1 is a running total, 3 is the total again in thousands, and 4 is of an
      earlier edition. In b, each department closes its own side, so no total is the budget's. In c,
      a bare total under the lines claims the side though it misses them, and one among them does not.
    model: int_side_totals
    given:
      - input: ref('int_rows_typed')
        format: csv
        rows: |
          statement_id,part_id,row_id,side,kind,figure,names_its_side,is_bare,is_linked
          1,1,1,income,total,90000,true,false,true
          1,1,2,income,total,99800,true,false,true
          2,2,3,income,total,100,true,false,true
          3,3,4,income,total,120000,true,false,true
          4,4,5,income,total,600,true,false,true
          4,5,6,income,total,400,true,false,true
          6,6,7,income,leaf,600,false,false,false
          6,6,8,income,total,650,false,true,false
          6,6,9,income,leaf,400,false,false,false
          6,6,10,income,total,1100,false,true,false
      - input: ref('int_totals_linked')
        rows: []
      - input: ref('int_parts_compared')
        format: csv
        rows: |
          contest,side,statement_id,part_id,amount,multiplier,step,line_count,is_ledger,is_latest,is_repeat,is_annex
          a,income,1,1,99800,1,1,9,true,true,false,false
          a,income,2,2,100000,1000,1000,9,false,true,false,false
          a,income,3,3,120000,1,1,9,true,false,false,false
          b,income,4,4,600,1,1,9,true,true,false,false
          b,income,4,5,400,1,1,9,true,true,false,false
          c,income,6,6,1000,1,1,2,false,true,false,false
    expect:
      format: csv
      rows: |
        row_id,printed_amount,is_local,is_ruling
        1,90000,false,false
        2,99800,false,true
        3,100000,false,false
        4,120000,false,false
        5,600,true,false
        6,400,true,false
        10,1100,false,true

  - name: the_finest_parts_that_add_up_are_chosen
    description: >
      In contest a, two ledger parts beat a summary and a repeat. In b, the ledger misses the total,
      so the summary is used. In c, the later version wins over a finer one. An annex counts in d,
      where the total needs it, and not in e.
    model: int_parts_chosen
    given:
      - input: ref('int_parts_compared')
        format: csv
        rows: |
          contest,side,part_id,family,edition,is_ledger,is_repeat,is_annex,is_latest,is_in_latest_file,leaf_count,line_count,amount,step,outranked_because
          a,income,1,summary,2,false,false,false,true,true,5,5,90000,1,
          a,income,2,ledger,2,true,false,false,true,true,40,40,60000,1,
          a,income,3,ledger,2,true,false,false,true,true,30,30,30000,1,
          a,income,4,ledger,2,true,true,false,true,true,10,10,8000,1,
          b,income,5,summary,2,false,false,false,true,true,5,5,90000,1,
          b,income,6,ledger,2,true,false,false,true,true,70,70,85000,1,
          c,income,7,ledger,1,true,false,false,false,false,80,80,90000,1,another version is used
          c,income,8,ledger,4,true,false,false,true,true,70,70,90000,1,
          d,income,9,ledger,1,true,false,false,true,true,70,70,85000,1,
          d,income,10,ledger,1,true,false,true,true,true,5,5,5000,1,
          e,income,11,ledger,1,true,false,false,true,true,70,70,90000,1,
          e,income,12,ledger,1,true,false,true,true,true,5,5,5000,1,
      - input: ref('int_side_totals')
        format: csv
        rows: |
          contest,side,printed_amount,step,is_ruling
          a,income,90000,1,true
          b,income,90000,1,true
          c,income,90000,1,true
          d,income,90000,1,true
          e,income,90000,1,true
    expect:
      format: csv
      rows: |
        part_id,chosen_because,set_aside_reason
        1,,"restates the total, in no finer detail"
        2,it gives the most detail,
        3,it gives the most detail,
        4,,repeats accounts that a fuller table has
        5,it adds up to the printed total,
        6,,does not add up to the total
        7,,another version is used
        8,it is in the latest file,
        9,it adds up to the printed total,
        10,it adds up to the printed total,
        11,nothing else states this side,
        12,,does not add up to the total

  - name: a_part_that_nothing_outranks_and_that_differs_is_a_rival
    description: >
      Part 1 of file 1 is chosen, with 20 lines that give 100,000. Other files give the same (2),
      an earlier edition (3), another figure (4), and another figure over three sheets (5 to 7).
      In file 1, part 8 is finer and misses the total, 9 details one chosen line, and 10 is more of
      the chosen table.
    model: int_parts_rivalled
    given:
      - input: ref('int_parts_chosen')
        format: csv
        rows: |
          budget_id,contest,side,is_target,part_id,document_id,statement_id,family,is_chosen,is_latest,is_ledger,is_repeat,line_count,amount,step,multiplier
          1,a,income,true,1,1,1,main,true,true,false,false,20,100000,1,1
          1,a,income,true,2,2,2,main,false,true,false,false,20,100000,1,1
          1,a,income,true,3,3,3,main,false,false,false,false,20,97000,1,1
          1,a,income,true,4,4,4,main,false,true,false,false,20,103000,1,1
          1,a,income,true,5,5,5,sheets,false,true,true,true,8,35000,1,1
          1,a,income,true,6,5,6,sheets,false,true,true,true,6,35000,1,1
          1,a,income,true,7,5,7,sheets,false,true,true,true,6,35000,1,1
          1,a,income,true,8,1,8,finer,false,true,true,false,90,95000,1,1
          1,a,income,true,9,1,9,detail,false,true,false,false,4,7000,1,1
          1,a,income,true,10,1,1,main,false,true,false,false,2,3000,1,1
      - input: ref('int_sides_verified')
        format: csv
        rows: |
          contest,side,is_target,main_statement_id,computed_amount,allowed_gap,line_count,is_ledger,outcome
          a,income,true,1,100000,1,20,false,reconciled
      - input: ref('int_statements')
        rows: [{statement_id: 1, family: main}]
      - input: ref('int_rows_typed')
        rows: [{part_id: 1, figure: 7000}]
      - input: ref('int_side_totals')
        rows: []
    expect:
      format: csv
      rows: |
        part_id,kind,amount
        4,tie,103000
        5,tie,105000
        8,finer_table_unused,95000
        10,lines_left_out,3000

  - name: a_models_column_is_confirmed_only_by_what_its_rival_does_not_share
    description: >
      A model chose column 1 over column 2. In budget 1 only its column balances. In 2 both do. In 3
      both do, and a table that the rules settled states the chosen totals.
    model: int_model_choices_checked
    given:
      - input: ref('stg_columns')
        format: csv
        rows: |
          panel_id,column_index,origin,is_settled,header_years
          1,1,model,false,[]
          1,2,model,false,[]
          2,1,model,false,[]
          2,2,model,false,[]
          3,1,model,false,[]
          3,2,model,false,[]
          4,1,rules,true,[]
      - input: ref('stg_panels')
        rows:
          - {statement_id: 1, panel_id: 1}
          - {statement_id: 2, panel_id: 2}
          - {statement_id: 3, panel_id: 3}
      - input: ref('int_columns_ranked')
        rows:
          - {panel_id: 1, column_index: 1, slot: 0}
          - {panel_id: 2, column_index: 1, slot: 0}
          - {panel_id: 3, column_index: 1, slot: 0}
      - input: ref('int_statements')
        format: csv
        rows: |
          statement_id,panel_id,column_index
          1,1,1
          2,2,1
          3,3,1
          4,4,1
      - input: ref('int_parts_chosen')
        format: csv
        rows: |
          budget_id,statement_id,part_id,side,is_target,is_chosen,multiplier,amount,line_count,step
          1,1,1,income,true,true,1,1000,1,1
          1,1,2,expense,true,true,1,1000,1,1
          2,2,3,income,true,true,1,1000,1,1
          2,2,4,expense,true,true,1,1000,1,1
          3,3,5,income,true,true,1,1000,1,1
          3,3,6,expense,true,true,1,1000,1,1
          3,4,7,income,true,false,1,1000,1,1
          3,4,8,expense,true,false,1,1000,1,1
      - input: ref('int_sides_verified')
        format: csv
        rows: |
          budget_id,side,is_target,computed_amount,allowed_gap
          1,income,true,1000,1
          1,expense,true,1000,1
          2,income,true,1000,1
          2,expense,true,1000,1
          3,income,true,1000,1
          3,expense,true,1000,1
      - input: ref('int_rows_typed')
        format: csv
        rows: |
          part_id,row_id,kind,figure
          1,1,leaf,1000
          2,2,leaf,1000
          3,3,leaf,1000
          4,4,leaf,1000
          5,5,leaf,1000
          6,6,leaf,1000
      - input: ref('int_numbers_read')
        format: csv
        rows: |
          row_id,column_index,reading_number,figure,is_words
          1,2,0,900,false
          2,2,0,950,false
          3,2,0,900,false
          4,2,0,900,false
          5,2,0,900,false
          6,2,0,900,false
      - input: ref('int_rows_gathered')
        format: csv
        rows: |
          row_id,panel_id
          1,1
          2,1
          3,2
          4,2
          5,3
          6,3
      - input: ref('int_side_totals')
        rows: []
    expect:
      format: csv
      rows: |
        budget_id,confirmed_by
        1,balance
        2,
        3,restated
