version: 2

models:
  - name: int_cells_corrected
    description: One row per filled cell, with the user's correction in place of what was read.

  - name: int_rows_gathered
    description: >
      One row per filled row of a panel, with its label and account gathered from its cells.
    columns:
      - name: row_id
        description: Runs on through a statement, so that a run of rows is a range of ids.
      - name: wording
        description: >
          The text in which the vocabulary is sought. It may take in cells beside the label.
      - name: label_as_read
        description: What OCR read, where `label` has a known word's spelling in its place.
      - name: marks
        description: The credit and debit marks that have a cell of their own.
      - name: stray_account
        description: An account that slipped into another cell, or is glued to the label.

  - name: int_numbers_read
    description: >
      One row per reading of a cell in a column that may hold figures. Lines drawn with characters
      and lone symbols are dropped.
    columns:
      - name: reading_number
        description: 0 for the cell's own text. From 1, the other readings that OCR offers.
      - name: figure
        description: >
          As printed: unscaled and with its own sign. Zero for a dash, null if not cleanly a number.
      - name: mark
        description: "`income` where the cell has a credit mark, and `expense` for a debit."
      - name: is_words
        description: It holds words, as when a heading runs across the column.

  - name: int_amounts_parsed
    description: One row per cell of a ranked column of figures.
    columns:
      - name: figure
        description: >
          The number read, with its credit or debit mark as its sign. Null too where it dwarfs the
          rest of its column.
      - name: marked_side
        description: The side that its mark speaks of, unless only offsets are marked.

  - name: int_labels_read
    description: >
      One row per authority and distinct wording that has a word of the vocabulary, with what it
      signals.
    columns:
      - name: is_carried
        description: A sum carried over a page.
      - name: is_memo
        description: An "of which" line, already counted in another.
      - name: is_net
        description: A surplus, a deficit, or a sum of both sides.
      - name: mentioned_side
        description: The one side that it mentions, as "total education income" does.
      - name: named_side
        description: The side, where it names that and nothing else, as "total income" does.

  - name: int_accounts_mended
    description: One row per gathered row, with its account as it was before a spreadsheet changed it.
    columns:
      - name: account_text
        description: >
          The account with no thousands commas or department, and with its trailing zeros. It may
          come from the label.
      - name: has_lost_digits
        description: >
          The account was rounded, as in 1.81E+09. `account_text` is then the start of its chapter
          that no rounding could have changed.

  - name: int_accounts_assembled
    description: >
      One row per gathered row, with its account brought to one form, whether printed whole, over
      columns, backwards or under a heading.
    columns:
      - name: digit_groups
        description: The account's groups of digits, chapter first.
      - name: chapter_part
        description: The row's own chapter column, else the code of the heading above.

  - name: int_accounts_read
    description: >
      One row per gathered row, with its account split by the format of its statement as a whole.
    columns:
      - name: is_ledger
        description: The statement's rows are whole accounts rather than chapters or labels.
      - name: is_foreign
        description: The statement's numbers are not the chart's, so they give no code and no side.
      - name: account_form
        description: >
          `whole`, `chapter` (a short code) or `malformed`. Null with no code.
      - name: account_key
        description: The digits without fund or check digit, by which tables are compared.
      - name: fund
        description: The fund digit. One above 1 is outside the regular budget.
