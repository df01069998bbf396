version: 2

models:
  - name: int_findings_on_sums
    description: >
      One row per finding of the arithmetic: gaps, missing totals, and tables that contradict the
      chosen ones.
    columns:
      - name: row_id
        description: The row that it points at, if any.

  - name: int_findings_on_books
    description: >
      One row per side that a book's chapters fall short of, with the lines of its summary that
      they do and do not add up to.

  - name: int_findings_on_double_counts
    description: >
      One row per side that has no printed total, and whose lines repeat or look like totals.

  - name: int_findings_on_reading
    description: >
      One row per finding on what could not be read or settled: files, pages, cells, columns and
      corrections.
    columns:
      - name: panel_id
        description: For a finding on a column, its panel.

  - name: int_findings_on_scans
    description: >
      One row per finding on what OCR read: repairs, sums that fail or nearly hold, and the figures,
      accounts and labels of which it was unsure.
    columns:
      - name: row_id
        description: The row that it points at, if any.

  - name: int_findings_on_accounts
    description: >
      One row per ledger whose account numbers were rounded, cannot be read or are not the chart's.

  - name: int_findings_placed
    description: One row per finding, with its place. Unlike `budget_finding`, it is never cut.
    columns:
      - name: position
        description: Its rank among the budget's findings of its severity and kind, largest first.

  - name: int_evidence_described
    description: One row per row of `int_evidence`, as a sentence with its page or cell.

  - name: int_findings_on_claims
    description: One row per finding that the evidence on a budget's claims gives.
