version: 2

models:
  - name: int_labels_matched
    description: >
      One row per authority, label, side and phrase that the label matches, for the tables in use
      that print no accounts.
    columns:
      - name: kind
        description: >
          The phrase is a line of the Ministry's `form`, a label of the `chart`, or a `keyword`.
      - name: code
        description: Null for a line of the form that spans chapters.
      - name: words_left
        description: The label's words that the phrase does not explain.
      - name: match_rank
        description: 1 for the best matches of the label and side.

  - name: int_rows_coded
    description: >
      One row per leaf or total of a part, with its row type and chart code. A leaf has the longest
      code that its account, label or parent supports; a total, the one that its leaves share.
    columns:
      - name: is_unmatched
        description: A leaf in use that nothing else codes, so a language model may be asked.

  - name: int_row_sources
    description: One row per gathered row, with its place in the document.
    columns:
      - name: cell_prefix
        description: A cell's address is this, its column's name and `cell_suffix`.
