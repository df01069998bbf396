version: 2

seeds:
  - name: booking_marks
    description: What a ledger prints beside an amount in place of its sign.
    config:
      column_types: {mark: varchar, side: varchar}
    columns:
      - name: mark
        description: In lower case, with no dot, apostrophe or brackets.
        data_tests: [unique]
      - name: side
        description: A credit is `income`, and a debit `expense`.
