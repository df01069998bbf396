version: 2

unit_tests:
  - name: numbers_are_read_by_shape_and_never_guessed
    description: The columns hold negatives, decorated figures, unclean text and what is no figure.
    model: int_numbers_read
    given:
      - &four_rows
        input: ref('int_rows_gathered')
        format: csv
        rows: |
          document_id,table_number,panel_id,statement_id,row_id,row_index
          1,0,1,1,1,1
          1,0,1,1,2,2
          1,0,1,1,3,3
          1,0,1,1,4,4
      - &four_columns
        input: ref('stg_columns')
        rows:
          - {panel_id: 1, column_index: 1, role: amount}
          - {panel_id: 1, column_index: 2, role: amount}
          - {panel_id: 1, column_index: 3, role: amount}
          - {panel_id: 1, column_index: 4, role: unknown}
      - input: ref('booking_marks')
      - input: ref('int_cells_corrected')
        format: csv
        rows: |
          document_id,table_number,column_index,row_index,text
          1,0,1,1,"-1,200"
          1,0,1,2,"1,300-"
          1,0,1,3,"(1,400)"
          1,0,1,4,")1,500("
          1,0,2,1,"₪ 2,000.50"
          1,0,2,2,3 000 000
          1,0,2,3,٤٥٦
          1,0,2,4,–
          1,0,3,1,1e3
          1,0,3,2,"1,23,456"
          1,0,3,3,12-34
          1,0,3,4,#REF!
          1,0,4,1,=======
          1,0,4,2,אלפי שקלים
          1,0,4,3,"1,600 ש""ח Cr."
          1,0,4,4,100000000000
    expect:
      format: csv
      rows: |
        text,figure,is_words
        "-1,200",-1200,false
        "1,300-",-1300,false
        "(1,400)",-1400,false
        ")1,500(",-1500,false
        "₪ 2,000.50",2000.5,false
        3 000 000,3000000,false
        ٤٥٦,456,false
        –,0,false
        1e3,,false
        "1,23,456",,false
        12-34,,false
        #REF!,,false
        אלפי שקלים,,true
        "1,600 ש""ח Cr.",1600,false
        100000000000,,false

  - name: a_dot_means_what_its_column_shows
    model: int_numbers_read
    given:
      - *four_rows
      - *four_columns
      - input: ref('booking_marks')
      - input: ref('int_cells_corrected')
        format: csv
        rows: |
          document_id,table_number,column_index,row_index,text,is_number
          1,0,1,1,1.234,false
          1,0,1,2,2.500.000,false
          1,0,2,1,1.234,false
          1,0,2,2,17.5,false
          1,0,3,1,1.234,false
          1,0,3,2,"2,500",false
          1,0,4,1,1.234,true
          1,0,4,2,2.500.000,false
    expect:
      rows:
        - {column_index: 1, row_id: 1, figure: 1234}
        - {column_index: 1, row_id: 2, figure: 2500000}
        - {column_index: 2, row_id: 1, figure: 1.234}
        - {column_index: 2, row_id: 2, figure: 17.5}
        # It may be a misread comma.
        - {column_index: 3, row_id: 1, figure: null}
        - {column_index: 3, row_id: 2, figure: 2500}
        # The workbook stores it as a number.
        - {column_index: 4, row_id: 1, figure: 1.234}
        - {column_index: 4, row_id: 2, figure: 2500000}

  - name: marks_are_signs_and_an_absurd_cell_is_no_figure
    description: >
      Column 1 marks both sides but not its total, 2 only credits, and 3 repeats its signs in marks.
      One cell of column 4 dwarfs the rest.
    model: int_amounts_parsed
    given:
      - input: ref('int_rows_gathered')
        rows:
          - {muni_id: 1, row_id: 1}
          - {muni_id: 1, row_id: 2, wording: total}
          - {muni_id: 1, row_id: 3}
      - input: ref('int_labels_read')
        rows: [{muni_id: 1, wording: total, says_total: true}]
      - input: ref('int_columns_ranked')
        rows:
          - {panel_id: 1, column_index: 1}
          - {panel_id: 1, column_index: 2}
          - {panel_id: 1, column_index: 3}
          - {panel_id: 1, column_index: 4}
      - input: ref('int_numbers_read')
        format: csv
        rows: |
          statement_id,panel_id,reading_number,column_index,row_id,figure,mark
          1,1,0,1,1,11,income
          1,1,0,1,2,12,
          1,1,0,1,3,13,expense
          1,1,0,2,1,21,income
          1,1,0,2,3,23,
          1,1,0,3,1,-31,income
          1,1,0,3,3,33,expense
          1,1,0,4,1,20000000000,
          1,1,0,4,2,42,
          1,1,0,4,3,43,
    expect:
      rows:
        - {figure: -11}
        - {figure: -12}
        - {figure: 13}
        - {figure: -21}
        - {figure: 23}
        - {figure: -31}
        - {figure: 33}
        - {figure: null}
        - {figure: 42}
        - {figure: 43}

  - name: labels_are_read_in_any_order_and_spelling
    description: A wording with no word of the vocabulary has no row.
    model: int_labels_read
    given:
      - input: ref('vocabulary')
      - input: ref('int_rows_gathered')
        rows:
          - {wording: סה"כ הכנסות}
          - {wording: ההוצאות סה״כ}
          - {wording: ס ה כ ה ו צ א ו ת}
          - {wording: סה"כ הכנסות חינוך}
          - {wording: הכנסות}
          - {wording: עודף (גרעון)}
          - {wording: מזה שכר}
          - {wording: ארנונה}
    expect:
      format: csv
      rows: |
        wording,says_total,mentioned_side,named_side,is_net,is_memo
        "סה""כ הכנסות",true,income,income,false,false
        ההוצאות סה״כ,true,expense,expense,false,false
        ס ה כ ה ו צ א ו ת,true,expense,expense,false,false
        "סה""כ הכנסות חינוך",true,income,,false,false
        הכנסות,false,income,income,false,false
        עודף (גרעון),false,,,true,false
        מזה שכר,false,,,false,true

  - name: accounts_are_assembled_from_columns_and_headings
    description: Statement 1 splits accounts over columns, and 2 prints items under their chapter.
    model: int_accounts_assembled
    given:
      - input: ref('int_accounts_mended')
        format: csv
        rows: |
          statement_id,row_id,has_figures,says_total,has_lost_digits,chapter_text,item_text,account_text
          1,1,true,false,false,611000,110,
          1,2,true,false,false,611000,50,
          2,3,false,false,false,,,812200
          2,4,true,false,false,,,110
          2,5,true,false,false,,,780
    expect:
      format: csv
      rows: |
        row_id,account_number
        1,611000110
        2,611000050
        3,812200
        4,812200110
        5,812200780

  - name: a_book_gives_chapters_in_its_headings_or_in_rows_with_their_sums
    description: >
      Statement 1 has each chapter in the heading over its table. In 2 a chapter's row has its sum,
      and is followed by its sums by group of kinds.
    model: int_accounts_assembled
    given:
      - input: ref('int_accounts_mended')
        format: csv
        rows: |
          statement_id,panel_id,row_id,has_figures,says_total,has_lost_digits,is_bold,panel_code,account_text
          1,1,1,true,false,false,false,611,110
          1,2,2,true,false,false,false,8122,780
          2,3,3,true,false,false,true,,81
          2,3,4,true,false,false,false,,1
          2,3,5,true,false,false,true,,8111
          2,3,6,true,false,false,false,,110
          2,3,7,true,false,false,true,,813
          2,3,8,true,false,false,false,,130
    expect:
      format: csv
      rows: |
        row_id,account_number,is_recap
        1,611110,false
        2,8122780,false
        3,81,false
        4,1,true
        5,8111,false
        6,8111110,false
        7,813,false
        8,813130,false

  - name: the_account_format_is_found_for_each_statement
    description: >
      Statement 1 has a fund digit, 2 has none, 3 is chapter/item/check digit, and 4 is a summary
      by chapter.
    model: int_accounts_read
    given:
      - {input: ref('chart_of_accounts'), rows: []}
      - input: ref('int_accounts_assembled')
        format: csv
        rows: |
          statement_id,row_id,has_figures,says_total,digit_groups
          1,1,true,false,[1111000100]
          1,2,true,false,[1812200110]
          2,3,true,false,[111000100]
          2,4,true,false,[812200110]
          2,5,true,false,[92000110]
          3,6,true,false,"[11100,121,4]"
          3,7,true,false,"[81220,110,7]"
          4,8,true,false,[11]
          4,9,true,false,[81]
    expect:
      format: csv
      rows: |
        row_id,is_ledger,account_form,fund,chapter,kind_code
        1,true,whole,1,111000,100
        2,true,whole,1,812200,110
        3,true,whole,,111000,100
        4,true,whole,,812200,110
        5,true,whole,,092000,110
        6,true,whole,,11100,121
        7,true,whole,,81220,110
        8,false,chapter,,11,
        9,false,chapter,,81,
