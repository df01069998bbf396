version: 2

models:
  - name: stg_documents
    description: One row per document, read or failed, with what its own titles say.
    columns:
      - name: document_id
        description: Numbered within the authority, so it does not depend on what else is built.
      - name: status
        description: How reading ended, `success`, `partial` or `failed`.
      - name: warnings
        description: What the reader could not read, such as a page with no text.
      - name: asked_year
        description: The year that the document was filed under, if one was given.
      - name: budget_years
        description: The years that it is read for. Several for a workbook with a sheet a year.
      - name: document_year
        description: The year that its own titles name.

  - name: stg_cells
    description: One row per filled cell of every table, as printed. Nothing is interpreted yet.
    columns:
      - name: row_index
        description: The row's position in its table, from 0.
      - name: row_number
        description: The row as a person counts it. In a sheet, the sheet's own number.
      - name: column_name
        description: The column as a person names it. In a sheet, its letter.
      - name: is_number
        description: The file stores a number here, so the text needs no parsing.
      - name: indent
        description: How far the text is set in. Evidence of depth, like `is_bold`.
      - name: box
        description: Where the cell lies on its page.
      - name: other_readings
        description: What else the cell may say, where its reader was unsure.

  - name: stg_panels
    description: >
      One row per panel: a run of a table's rows under one header, or one half of it where two
      tables stand side by side.
    columns:
      - name: statement_id
        description: >
          Panels that continue one another, over pages or repeated headers, are one statement.
      - name: has_sheet_addresses
        description: Its cells have addresses such as E1752.
      - name: year_axis
        description: >
          Whether years run over columns (`column`), down rows (`row`) or nowhere (`none`).
      - name: side
        description: The side that its title or header names, if it names only one.
      - name: subject
        description: >
          `regular`, `development`, `staffing` or `debt`. Only the first is counted.
      - name: budget_year
        description: The budget that it is read for.
      - name: year_origin
        description: >
          Where its year came from: `header`, `sheet`, `title`, `document` or `asked`.
      - name: out_of_scope
        description: Why a supplied scope or the user keeps it out.

  - name: stg_columns
    description: One row per column of a panel, with what annotation says it is.
    columns:
      - name: role
        description: >
          `label`, `account`, `account_part`, `amount`, `percentage`, `posts`, `note`, `other` or
          `unknown`.
      - name: account_part
        description: >
          For an account split over columns: `fund`, `chapter` or `item`.
      - name: year
        description: The year of its figures, wherever that was learnt.
      - name: names_its_year
        description: The year stands in its own header.
      - name: origin
        description: >
          Who annotated it: `rule`, `model`, `user` or `supplied`.
      - name: is_settled
        description: False where the evidence left a choice open.
      - name: header_years
        description: For a column that a model settled, the years that its header may be naming.
      - name: disagreement
        description: What a model said of it that was not followed, and why not.

  - name: stg_model_codes
    description: >
      One row per document, side and label for which a language model proposed a chart code. Empty
      unless one was asked to.

  - name: stg_overrides
    description: One row per entry of the user's overrides.yml that names a document.
    columns:
      - name: entry_number
        description: Its order among the document's entries. A later entry wins.
      - name: kind
        description: >
          What it sets: `column`, `unit`, `table`, `row`, `cell`, `year` or `prefer`.
      - name: is_placed
        description: The table, row and column that it names exist.
      - name: was
        description: >
          What a corrected cell said, so that the correction lapses if the document changes.

  - name: stg_wordings
    description: One row per text that may say what a table's figures are.
    columns:
      - name: place
        description: >
          `file_name`, `link_text`, `cover`, `prose`, `running_header`, `running_footer`,
          `sheet_name`, `title`, `header`, `note`, or a `declaration` in a note of whose or what the
          figures are.
      - name: panel_id
        description: The panel that it stands beside. Null where it speaks for the whole document.
      - name: concepts
        description: The concepts of the vocabulary that it holds.
      - name: unknown_words
        description: In a header, the words that serve none of those concepts.
      - name: named_muni_id
        description: The document's own authority if the text names it, else another that it names.
