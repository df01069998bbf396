version: 2

unit_tests:
  - name: totals_are_linked_to_the_run_that_adds_up
    description: >
      Statement 1 nests totals under their lines, one with an offset. In 2 the total stands over its
      lines and is off by rounding. In 3 it is off by more, and gets no link.
    model: int_totals_linked
    given:
      - input: ref('int_rows_settled')
        format: csv
        rows: |
          statement_id,row_id,figure_0,figure_1,is_counted,is_sought,is_zero,is_bold,indent,step_0,step_1
          1,1,1001,,true,false,false,false,0,1,1
          1,2,2500,,true,false,false,false,0,1,1
          1,3,3501,,false,true,false,false,0,1,1
          1,4,900,,true,false,false,false,0,1,1
          1,5,-200,,true,false,false,false,0,1,1
          1,6,700,,false,true,false,false,0,1,1
          1,7,4201,,false,true,false,false,0,1,1
          2,8,9001,,false,true,false,false,0,1,1
          2,9,4000,,true,false,false,false,0,1,1
          2,10,5000,,true,false,false,false,0,1,1
          3,11,4000,,true,false,false,false,0,1,1
          3,12,5000,,true,false,false,false,0,1,1
          3,13,9005,,false,true,false,false,0,1,1
    expect:
      format: csv
      rows: |
        row_id,children,first_row_id,last_row_id,child_count,gap_0
        3,above,1,2,2,0
        6,above,4,5,2,0
        7,above,1,6,4,0
        8,below,9,10,2,1

  - name: a_rounded_total_takes_in_many_lines_that_are_zero_this_year
    model: int_totals_linked
    given:
      - input: ref('int_rows_settled')
        format: sql
        rows: |
          select 1 as muni_id, 1 as statement_id, row_id, row_id < 43 as is_counted,
            row_id = 43 as is_sought, is_sought as is_total, null::text as named_side,
            case when row_id = 43 then 9001 when row_id > 40 then 4500 else 0 end as figure_0,
            if(row_id = 43, 42001, 1000) as figure_1, null::double as figure_2,
            null::double as figure_3, 1 as step_0, 1 as step_1, 1 as step_2, 1 as step_3,
            false as is_zero, false as is_bold, 0 as indent
          from range(1, 44) as numbers (row_id)
    expect:
      format: csv
      rows: |
        row_id,first_row_id,last_row_id,disagreeing_columns
        43,1,42,0

  - name: another_year_decides_between_two_runs_that_fit
    model: int_totals_linked
    given:
      - input: ref('int_rows_settled')
        format: csv
        rows: |
          statement_id,row_id,figure_0,figure_1,is_counted,is_sought,is_zero,is_bold,indent,step_0,step_1
          1,1,400,310,true,false,false,false,0,1,1
          1,2,600,520,true,false,false,false,0,1,1
          1,3,1000,950,false,true,false,false,0,1,1
          1,4,300,270,true,false,false,false,0,1,1
          1,5,700,680,true,false,false,false,0,1,1
    expect:
      format: csv
      rows: |
        row_id,children,first_row_id,last_row_id,disagreeing_columns
        3,below,4,5,0

  - name: one_column_alone_never_turns_a_leaf_into_a_total
    description: >
      Each statement's last row is the sum of the two above. In 1 a second column agrees, in 2 there
      is none, in 3 it disagrees, and in 4 the layout agrees.
    model: int_rows_first_pass
    given:
      - input: ref('int_rows_repaired')
        format: csv
        rows: |
          statement_id,row_id,figure_0,figure_1,looks_like_total,presumed,is_total,is_counted,is_sought,is_zero,is_bold,indent,step_0,step_1
          1,1,400,310,false,open,false,true,false,false,false,0,1,1
          1,2,650,520,false,open,false,true,false,false,false,0,1,1
          1,3,1050,830,false,open,false,true,false,false,false,0,1,1
          2,4,400,,false,open,false,true,false,false,false,0,1,1
          2,5,650,,false,open,false,true,false,false,false,0,1,1
          2,6,1050,,false,open,false,true,false,false,false,0,1,1
          3,7,400,310,false,open,false,true,false,false,false,0,1,1
          3,8,650,520,false,open,false,true,false,false,false,0,1,1
          3,9,1050,990,false,open,false,true,false,false,false,0,1,1
          4,10,400,,false,open,false,true,false,false,false,0,1,1
          4,11,650,,false,open,false,true,false,false,false,0,1,1
          4,12,1050,,true,open,false,true,false,false,false,0,1,1
    expect:
      format: csv
      rows: |
        row_id,is_total,is_counted
        1,false,true
        2,false,true
        3,true,false
        4,false,true
        5,false,true
        6,false,true
        7,false,true
        8,false,true
        9,false,true
        10,false,true
        11,false,true
        12,true,false

  - name: a_struck_row_is_left_out_and_a_hidden_one_only_if_the_total_leaves_it_out
    description: >
      Statement 1's total takes in its hidden row, and not its struck one. The total of 2 leaves its
      hidden row out, and so does that of 3, which stands over its lines.
    model: int_rows_omitted
    given:
      - input: ref('stg_cells')
        format: csv
        rows: |
          document_id,table_number,row_index,column_index,is_struck,is_in_hidden_row
          1,1,2,1,false,true
          1,1,3,1,true,false
          1,1,6,1,false,true
          1,1,10,1,false,true
      - input: ref('int_rows_gathered')
        format: sql
        rows: |
          select
              1 as muni_id, 1 as document_id, 1 as table_number, range as row_index, range as row_id,
              if(range in (4, 7, 8), 'total', 'line') as wording
          from range(1, 11)
      - input: ref('int_accounts_read')
        format: sql
        rows: select range as row_id, '' as chapter, '' as account_form from range(1, 11)
      - input: ref('int_labels_read')
        rows: [{muni_id: 1, wording: total, says_total: true}]
      - input: ref('int_amounts_parsed')
        format: csv
        rows: |
          statement_id,row_id,column_index,slot,figure
          1,1,1,0,500
          1,2,1,0,70
          1,3,1,0,9
          1,4,1,0,570
          2,5,1,0,500
          2,6,1,0,70
          2,7,1,0,500
          3,8,1,0,500
          3,9,1,0,500
          3,10,1,0,70
    expect:
      format: csv
      rows: |
        row_id,cause,is_omitted
        2,hidden,false
        3,struck out,true
        6,hidden,true
        10,hidden,true
