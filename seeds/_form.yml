version: 2

seeds:
  - name: form_lines
    description: The Ministry of Interior's one-page summary form, one row a side and line.
    config:
      column_types: {position: integer, completes: varchar, code: varchar}
    columns:
      - name: category
        description: The side, `income` or `expense`.
      - name: form_line
        description: The line's key within its side. `label_codes` gives the ways it is printed.
      - name: position
        description: Its place on the form, from 1.
      - name: label_he
        description: Its usual label.
      - name: label_en
        description: A model-labelled English translation.
      - name: nature
        description: What `budget_mix` counts the printed line as.
      - name: completes
        description: >
          The chart codes that this line and the others that name them hold in full. The form's
          lines under any other code are only a part of it.
      - name: code
        description: The comparable code of a line that spans chapters and lies almost wholly in one.

  - name: form_rules
    description: >
      How a ledger rolls up to the form, one row a rule. They were inferred from one authority that
      prints both, and are not the Ministry's own.
    config:
      column_types: {priority: integer, code: varchar, kind: varchar}
    columns:
      - name: category
        description: The side, `income` or `expense`.
      - name: priority
        description: A line takes the first rule that it matches.
      - name: code
        description: How the line's chart code must start. Null for any.
      - name: kind
        description: How its kind code must start, in one or two digits. Null for any.
      - name: form_line
        description: The line of `form_lines` that it goes to.
