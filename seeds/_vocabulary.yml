version: 2

seeds:
  - name: vocabulary
    description: >
      The words of budget documents, in Hebrew, English and Arabic (model-labelled). A phrase
      matches a text that holds all its words, in any order, with or without quotes and prefixes.
      Annotation reads headers with it, and SQL reads row labels.
    columns:
      - name: concept
        description: What the phrase signals, such as `total`, `actual` or `unit_thousands`.
        data_tests: [not_null]
      - name: phrase
        description: One spelling.
        data_tests: [not_null]

  - name: concepts
    description: Every concept that a seed may name, so that a misspelt one fails the build.
    columns:
      - name: found_in
        description: >
          `words` of the vocabulary, a wording's `context`, or the `figures` and the user's entries.

  - name: claim_signs
    description: Which concept speaks for or against which claim of a budget.
    config:
      column_types: {unless: varchar, yields_to: varchar}
    columns:
      - name: places
        description: Where a wording must stand to count. Empty for what is seen in the figures.
      - name: unless
        description: Concepts that cancel it when they stand in the same place.
      - name: yields_to
        description: >
          What answers it, besides the user: evidence for the claim in the `header`, a `nearer`
          place or `any`, a `witness` of the budget's size, that with a `balance` of its sides, or
          both with other `volumes` in use. Only the user answers a note that is `asserting`.
      - name: basis
        description: For evidence in favour, the basis that it gives the claim.
      - name: finding
        description: For evidence against, the kind of warning.

  - name: label_codes
    description: Labels that imply a chart code, for budgets that print no accounts (model-labelled).
    config:
      column_types: {code: varchar}
    columns:
      - name: category
        description: The side on which the phrase means this.
      - name: kind
        description: >
          `form` is a line of the Ministry's summary form, matched despite small slips. `keyword`
          names a chapter wherever it stands in a label.
      - name: phrase
        description: The words, in any order.
      - name: code
        description: The chart code. Empty for a form line that spans chapters, which gets none.
      - name: form_line
        description: For a `form` phrase, its line in `form_lines`.
