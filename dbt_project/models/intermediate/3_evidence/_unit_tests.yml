version: 2

unit_tests:
  - name: a_wording_speaks_only_in_its_places_and_unless_its_context_excuses_it
    description: >
      The cover speaks for both statements, a title for its own, and a header for its column.
      "Replaces the draft" is no draft, and nor is a draft that prose mentions. A word that is not
      understood counts against a column, unless the user named that column.
    model: int_signs_observed
    given:
      - input: ref('claim_signs')
        format: csv
        rows: |
          concept,claim,stance,places,unless
          this_year,year,for,header cover,
          other_year,year,against,cover,
          other_authority,authority,against,title,
          draft,version,against,title cover,replacing
          unknown_word,version,against,header,
          column_by_user,version,for,header,
      - input: ref('stg_panels')
        format: csv
        rows: |
          document_id,statement_id,panel_id,budget_year
          1,1,1,2026
          1,2,2,2026
      - input: ref('stg_columns')
        format: csv
        rows: |
          panel_id,column_index,role,header,year,names_its_year,origin
          1,1,amount,budget 2026,2026,true,rules
          1,2,amount,blorp budget,2026,false,rules
          2,1,amount,blorp of the user,2026,false,user
      - input: ref('stg_wordings')
        format: csv
        rows: |
          muni_id,document_id,place,panel_id,column_index,text,concepts,unknown_words,year,named_muni_id
          1,1,cover,,,book of 2025,[],,2025,
          1,1,title,1,,draft of town 2,[draft],,,2
          1,1,title,2,,replaces the draft,"[draft,replacing]",,,
          1,1,prose,,,the draft was discussed,[draft],,,
          1,1,header,1,2,blorp budget,[budget],[blorp],,
          1,1,header,2,1,blorp of the user,[],[blorp],,
    expect:
      format: csv
      rows: |
        statement_id,place,column_index,concept,stance,quote
        1,cover,,other_year,against,book of 2025
        2,cover,,other_year,against,book of 2025
        1,title,,draft,against,draft of town 2
        1,title,,other_authority,against,draft of town 2
        1,header,1,this_year,for,budget 2026
        1,header,2,unknown_word,against,blorp budget
        2,header,1,column_by_user,for,blorp of the user

  - name: nearer_wording_answers_farther_where_the_seed_allows
    description: >
      A title answers a file name (statement 1). Only a header answers a cover (2, 3). Only the user
      answers a draft (4, 5). The header of a column that is not the main one says nothing (3), a
      unit speaks for or against the one applied (1), and a wording that is repeated is quoted where
      it first stands (4). Nothing names the year of 6, whose other column is of long before.
    model: int_evidence_on_tables
    given:
      - input: ref('int_signs_observed')
        format: csv
        rows: |
          statement_id,place,panel_id,column_index,concept,claim,stance,yields_to,unit,page
          1,file_name,,,other_year,year,against,nearer,,
          1,title,,,this_year,year,for,,,
          1,note,,,this_unit,unit,for,,thousands_nis,
          1,note,,,other_unit,unit,against,nearer,thousands_nis,
          2,cover,,,other_year,year,against,header,,
          2,header,2,1,this_year,year,for,,,
          3,cover,,,other_year,year,against,header,,
          3,title,,,this_year,year,for,,,
          3,header,3,2,this_year,year,for,,,
          4,running_header,,,draft,version,against,,,9
          4,running_header,,,draft,version,against,,,8
          4,title,,,approved,version,for,,,
          5,title,,,draft,version,against,,,
      - input: ref('int_statements')
        format: csv
        rows: |
          statement_id,document_id,budget_year
          1,1,2026
          2,2,2026
          3,3,2026
          4,4,2026
          5,5,2026
          6,6,2026
      - input: ref('int_units_chosen')
        format: csv
        rows: |
          statement_id,unit,unit_source
          1,nis,size
          2,nis,size
          3,nis,size
          4,nis,size
          5,nis,size
          6,nis,size
      - input: ref('int_columns_ranked')
        format: csv
        rows: |
          statement_id,panel_id,column_index,slot,year,amount_type,names_its_year
          2,2,1,0,2026,budgeted,true
          3,3,2,1,2026,actual_current_prices,true
          6,6,2,1,2021,actual_current_prices,true
      - input: ref('stg_overrides')
        rows:
          - {document_id: 5, kind: claim, claim: version}
      - input: ref('stg_documents')
        rows: []
      - input: ref('claim_signs')
        format: csv
        rows: |
          concept,claim,stance
          confirmed,version,for
          confirmed,year,for
          older_columns,year,against
    expect:
      format: csv
      rows: |
        statement_id,place,concept,page,is_answered
        1,file_name,other_year,,true
        1,title,this_year,,false
        1,note,other_unit,,false
        2,cover,other_year,,true
        2,header,this_year,,false
        3,cover,other_year,,false
        3,title,this_year,,false
        4,running_header,draft,8,false
        4,title,approved,,false
        5,title,draft,,true
        5,,confirmed,,false
        6,,older_columns,,false

  - name: the_expected_size_is_the_official_one_grown_and_loosened_by_the_years_between
    description: >
      Town 1 may be 0.7 to 1.4 of its official figure of the same year. Town 2 has only a known
      income, a year old, which grows by 5% and stands for both sides. Town 3 has nothing.
    model: int_sizes_expected
    given:
      - input: ref('official_figure')
        format: csv
        rows: |
          muni_id,fiscal_year,measure,amount
          1,2024,regular_expense,1000
          1,2024,education_expense,300
      - input: ref('authorities')
        format: csv
        rows: |
          muni_id,regular_income_nis,regular_income_year
          1,9999,2021
          2,2000,2023
          3,,
      - input: ref('stg_columns')
        rows: [{muni_id: 1, year: 2024}, {muni_id: 2, year: 2024}, {muni_id: 3, year: 2024}]
    expect:
      format: csv
      rows: |
        muni_id,side,expected_size,smallest_size,largest_size
        1,expense,1000,700,1400
        2,income,2100,1448.2758620689656,2984.1
        2,expense,2100,1448.2758620689656,2984.1

  - name: only_a_verified_actual_of_a_whole_earlier_year_is_held_against_the_official_one
    description: It agrees within 1%. Budget 2 is a sample, whose figures are invented.
    model: int_actuals_witnessed
    given:
      - input: ref('int_columns_verified')
        format: csv
        rows: |
          muni_id,budget_id,side,year,amount_type,is_part_year,verification,amount
          1,1,income,2024,actual_current_prices,false,reconciled,1009
          1,1,expense,2024,actual_current_prices,false,reconciled,1011
          1,1,income,2024,budgeted,false,reconciled,1000
          1,1,income,2024,actual_current_prices,true,reconciled,500
          1,1,income,2024,actual_current_prices,false,mismatched,900
          1,2,income,2024,actual_current_prices,false,reconciled,1000
      - input: ref('int_budgets_verified')
        rows:
          - {budget_id: 1, document_id: 1, fiscal_year: 2026}
          - {budget_id: 2, document_id: 2, fiscal_year: 2025}
      - input: ref('stg_documents')
        rows: [{document_id: 1, is_sample: false}, {document_id: 2, is_sample: true}]
      - input: ref('official_figure')
        format: csv
        rows: |
          muni_id,fiscal_year,measure,amount
          1,2024,regular_income,1000
          1,2024,regular_expense,1000
    expect:
      format: csv
      rows: |
        budget_id,side,amount,agrees
        1,income,1009,true
        1,expense,1011,false

  - name: official_sizes_and_other_years_witness_a_budget
    description: >
      Town 1's worse side speaks for it. Town 2 is a thousand times off. Town 3's 2025 is printed
      again in its 2026, and its 2026 names no year and equals its 2025. Town 4 doubles in a year,
      and neither year has an official size to say which is wrong. No list has town 5.
    model: int_signs_witnessed
    given:
      - input: ref('int_budgets_verified')
        format: csv
        rows: |
          muni_id,fiscal_year,budget_id,document_id,main_statement_id,income_total,verification
          1,2026,126,1,,100,reconciled
          2,2026,226,2,,100000,reconciled
          3,2025,325,3,,100,reconciled
          3,2026,326,4,4,100,reconciled
          4,2025,425,5,,100,reconciled
          4,2026,426,6,,200,reconciled
          5,2026,526,7,,100,reconciled
      - input: ref('int_sides_verified')
        format: csv
        rows: |
          budget_id,is_target,side,computed_amount
          126,true,income,100
          126,true,expense,150
          226,true,income,100000
          325,true,income,100
      - input: ref('int_sizes_expected')
        format: csv
        rows: |
          muni_id,year,side,expected_size,smallest_size,largest_size
          1,2026,income,100,70,140
          1,2026,expense,100,70,140
          2,2026,income,100,70,140
          3,2025,income,100,70,140
      - input: ref('int_statements')
        rows: [{statement_id: 4, panel_id: 4}]
      - input: ref('stg_panels')
        rows: [{panel_id: 4, year_origin: asked}]
      - input: ref('int_columns_verified')
        rows:
          - {budget_id: 326, year: 2025, amount_type: budgeted, side: income, amount: 100, allowed_gap: 1}
      - input: ref('int_actuals_witnessed')
        rows: [{budget_id: 126, agrees: true}, {budget_id: 226, agrees: false}]
      - input: ref('authorities')
        rows: [{muni_id: 1}, {muni_id: 2}, {muni_id: 3}]
      - input: ref('stg_listed_authorities')
        rows: [{muni_id: 4}]
    expect:
      format: csv
      rows: |
        budget_id,concept
        126,size_far
        126,official_actual_agrees
        226,size_absurd
        325,size_fits
        325,restated_in_other_year
        326,same_as_other_year
        425,unlike_neighbouring_years
        426,unlike_neighbouring_years
        526,unlisted_authority

  - name: totals_balance_and_unranked_rivals_speak_of_a_budget
    description: >
      Budget 1 prints both totals, and a deficit of 5% raises nothing. The last total of 2 says
      "excluding". The sides of 3 are 10% apart. Those of 4 are 1% apart and from two files, one of
      them an update. Those of 5 are 1% apart once hidden rows are left out. 6 has rivals.
    model: int_signs_in_figures
    given:
      - input: ref('int_budgets_verified')
        format: csv
        rows: |
          budget_id,income_total,expense_total
          1,950,1000
          2,1000,1000
          3,900,1000
          4,990,1000
          5,990,1000
          6,1000,1000
      - input: ref('int_parts_chosen')
        format: csv
        rows: |
          budget_id,document_id,statement_id,side,version,is_chosen,is_target
          1,1,1,income,original,true,true
          3,3,3,income,original,true,true
          4,4,4,income,original,true,true
          4,40,40,expense,updated,true,true
          5,5,5,income,original,true,true
      - input: ref('int_sides_verified')
        format: csv
        rows: |
          budget_id,is_target,side,total_row_id
          1,true,income,1
          1,true,expense,2
          2,true,income,3
          2,true,expense,4
      - input: ref('int_rows_typed')
        format: csv
        rows: |
          row_id,is_bare,names_its_side
          1,false,true
          2,true,false
          3,false,true
          4,false,false
      - input: ref('int_rows_gathered')
        rows:
          - {row_id: 1}
          - {row_id: 2}
          - {row_id: 3}
          - {row_id: 4, muni_id: 1, wording: total excluding loans}
      - input: ref('int_labels_read')
        rows: [{muni_id: 1, wording: total excluding loans, says_excluding: true}]
      - input: ref('int_rows_omitted')
        rows: [{statement_id: 5, cause: hidden, is_omitted: true}]
      - input: ref('int_parts_rivalled')
        rows: [{budget_id: 6, kind: tie}, {budget_id: 6, kind: lines_left_out}]
      - input: ref('int_columns_rivalled')
        rows:
          - {budget_id: 6, could_be_the_budget: true, is_unexplained: false}
          - {budget_id: 6, could_be_the_budget: false, is_unexplained: false}
      - input: ref('int_model_choices_checked')
        rows: [{budget_id: 6, panel_id: 6, column_index: 1}]
      - input: ref('stg_columns')
        rows: [{panel_id: 6, column_index: 1}]
    expect:
      format: csv
      rows: |
        budget_id,concept
        1,grand_totals
        1,grand_totals
        2,partial_total
        3,sides_apart
        4,sides_apart
        4,mixed_versions
        5,filtered_total
        6,table_tie
        6,column_tie
        6,model_unconfirmed

  - name: a_budget_gathers_the_evidence_of_what_it_uses_and_assumes_no_unit_or_whole
    description: >
      A fitting size answers "one department" (budget 1), and "volume A" only if the sides balance
      too (2). The user answers anything (3). An annex that the total needs, and a table that is not
      chosen, say nothing (1). With no known size, printed unit or total, both are assumed (4).
      "One of several" is answered where two volumes are in use (5), and not where one is (6).
    model: int_evidence
    given:
      - input: ref('int_budgets_verified')
        format: csv
        rows: |
          budget_id,main_statement_id,income_total,expense_total,expected_size
          1,1,1000,1000,1000
          2,2,950,1000,1000
          3,3,500,500,1000
          4,4,1000,1000,
          5,5,1000,1000,1000
          6,6,1000,1000,1000
      - input: ref('int_parts_chosen')
        format: csv
        rows: |
          statement_id,contest,side,is_target,is_chosen,is_annex
          1,a,income,true,true,false
          11,a,income,true,true,true
          12,a,income,true,false,false
          2,b,income,true,true,false
          3,c,income,true,true,false
          5,c,income,true,true,false
          51,c,income,true,true,false
          6,c,income,true,true,false
      - input: ref('int_sides_verified')
        format: csv
        rows: |
          contest,side,outcome
          a,income,reconciled
          b,income,reconciled
          c,income,reconciled
      - input: ref('int_units_chosen')
        format: csv
        rows: |
          statement_id,unit_source
          1,size
          2,printed
          3,printed
          4,size
          5,printed
          6,printed
      - input: ref('int_evidence_on_tables')
        format: csv
        rows: |
          budget_id,statement_id,document_id,concept,claim,stance,yields_to,is_answered
          1,1,1,one_department,whole,against,witness,false
          1,11,1,other_body,authority,against,,false
          1,12,1,draft,version,against,,false
          2,2,2,volume,whole,against,balance,false
          3,3,3,confirmed,whole,for,,false
          5,5,5,volume,whole,against,balance,false
          5,51,51,one_of_several,whole,against,volumes,false
          6,6,6,one_of_several,whole,against,volumes,false
      - input: ref('int_signs_in_figures')
        rows: []
      - input: ref('int_signs_witnessed')
        format: csv
        rows: |
          budget_id,concept
          1,size_fits
          2,size_fits
          3,size_far
          5,size_fits
          6,size_fits
      - input: ref('claim_signs')
        format: csv
        rows: |
          concept,claim,stance
          size_fits,whole,for
          size_far,whole,against
          size_tells_unit,unit,for
          unit_assumed,unit,against
          whole_assumed,whole,against
    expect:
      format: csv
      rows: |
        budget_id,concept,stance,is_answered
        1,one_department,against,true
        1,size_fits,for,false
        1,size_tells_unit,for,false
        2,volume,against,false
        2,size_fits,for,false
        3,size_far,against,true
        3,confirmed,for,false
        4,unit_assumed,against,false
        4,whole_assumed,against,false
        5,volume,against,true
        5,one_of_several,against,true
        5,size_fits,for,false
        6,one_of_several,against,false
        6,size_fits,for,false
