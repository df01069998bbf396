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
      - name: form_line
        description: The line of the Ministry's form that the label reads as, if just one.
      - name: is_exact_label
        description: The label says no more than the form's or the chart's does.
      - name: names_its_code
        description: The document itself gives the code, where a keyword would only hint at it.

  - name: int_lines_named
    description: One row per leaf in use, with the departments that the document puts it in.
    columns:
      - name: size
        description: Its budget in shekels, without a sign. It weighs the line as evidence.
      - name: peak
        description: Its largest figure in any year, so that a line that was cut keeps its place.
      - name: titles
        description: Every name over the line, the nearest first.
      - name: broad_titles
        description: Those of them that also stand over another chapter's lines.

  - name: int_wordings_understood
    description: >
      One row per authority, side, label or department's name, and phrase of `meaning_words` in it.

  - name: int_lines_heard
    description: One row per leaf in use, with all that its label and its departments say of it.
    columns:
      - name: section
        description: The account's digits before its kind code, as printed.
      - name: fits
        description: Some word of it bears out the chapter that it is printed under.
      - name: chapters
        description: The chapters that its words speak of. Null if none.
      - name: money_code
        description: Where the label says that this kind of money belongs.
      - name: label_code
        description: The service that the label names, if nothing in it bears the chapter out.
      - name: department_code
        description: The same of its nearest department.

  - name: int_sections_judged
    description: >
      One row per budget, side and first two, three or four digits of the accounts in a seldom used
      chapter.
    columns:
      - name: verdict
        description: >
          Its lines speak for the chapter `as_printed`, for `another_chapter`, for `other_things`,
          or are `silent`.

  - name: int_rows_compared
    description: One row per row of `int_rows_coded`, with its comparable code and its department.
    columns:
      - name: fits_its_chapter
        description: Whether a leaf's words bear out its comparable chapter. Null if they are silent.

  - name: int_grants_attributed
    description: One row per income leaf of kind 9xx, with the ministry that pays it, if it is known.

  - name: int_row_sources
    description: One row per gathered row, with its place in the document.
    columns:
      - name: cell_prefix
        description: A cell's address is this, its column's name and `cell_suffix`.
