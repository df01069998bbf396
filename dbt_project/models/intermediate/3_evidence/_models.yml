version: 2

models:
  - name: int_signs_observed
    description: >
      One row per statement, wording and thing that the wording says for or against a claim.
    columns:
      - name: column_index
        description: With `panel_id`, the column that a header speaks for. Null for other places.

  - name: int_evidence_on_tables
    description: >
      One row per piece of evidence on a statement, chosen or not, as its main column and unit have it.
    columns:
      - name: distance
        description: From 1, the column's header, to 5, the file's name. The user's word is 0.
      - name: is_answered
        description: It is against the claim, and nearer evidence for the claim outweighs it.

  - name: int_sizes_expected
    description: >
      One row per authority, printed year and side, with the range of sizes that the official figures
      allow. An authority that has none has no row.

  - name: int_actuals_witnessed
    description: One row per verified actual of an earlier year that has an official figure.

  - name: int_signs_witnessed
    description: One row per thing that the official figures, or another year's budget, say of a budget.

  - name: int_signs_in_figures
    description: One row per thing that a budget's totals, balance or unranked rivals say of it.

  - name: int_evidence
    description: One row per piece of evidence on a claim of a budget, from every source.
    columns:
      - name: concept
        description: What was seen. The seed `claim_signs` gives its claim, stance and meaning.
      - name: amount
        description: The budget's own figure, where the evidence is a comparison.
      - name: rival_amount
        description: The figure that it is compared with.
      - name: is_answered
        description: It is against the claim, and is outweighed, so it is no warning.
