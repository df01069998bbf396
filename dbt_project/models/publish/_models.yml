version: 2

# The model pg_NAME publishes the DuckDB table NAME, with its columns and their comments. A table
# with a budget_id is replaced budget by budget, and any other whole, whenever a row differs. An
# entry here is optional. The swap reads from its `meta`:
#   key            the primary key, by which rows are updated in place and exports are ordered
#   budget_column  what stands for budget_id
#   retire_if      of a whole table with a key: when a row that the dataset lacks may be deleted
#   required       the columns that are not null
#   constraints, indexes   by name. The mart's closed vocabularies are added as checks,
#                  and an index on budget_id.
models:
  - name: pg_muni
    description: One row per local authority, as the table `muni` in Postgres.
    config:
      meta:
        key: [muni_id]
        retire_if: is_placeholder and muni_id not in (select muni_id from budget)
        required: [name_he]
        constraints:
          authority_type_check: >
            check (authority_type in ('city', 'local council', 'regional council'))

  - name: pg_classification_code
    description: >
      One row per code of the chart of accounts, as the table `classification_code` in Postgres.
      A code is never deleted, since another data directory's budgets may use it.
    config:
      meta:
        key: [code]
        retire_if: "false"
        required: [level, category, standard_label_he]
        constraints:
          parent_code_fkey: foreign key (parent_code) references classification_code (code)
          category_check: check (category in ('income', 'expense'))

  - name: pg_budget
    description: One row per authority and fiscal year, as the table `budget` in Postgres.
    config:
      meta:
        budget_column: id
        key: [id]
        required: [muni_id, fiscal_year, status]
        constraints:
          muni_id_fiscal_year_key: unique (muni_id, fiscal_year)
          muni_id_fkey: &of_muni foreign key (muni_id) references muni (muni_id)

  - name: pg_budget_line_item
    description: >
      One row per printed figure of a budget's own year, as the table `budget_line_item` in
      Postgres.
    config: &figures
      meta:
        key: [id]
        required: [budget_id, muni_id, row_type, category, fiscal_year_value, amount_type]
        constraints:
          budget_id_fkey: &of_budget foreign key (budget_id) references budget (id)
          muni_id_fkey: *of_muni
          classification_code_fkey: >
            foreign key (classification_code) references classification_code (code)
          amount_or_pct_check: check ((amount is null) != (pct is null))
          grand_total_check: check (row_type != 'grand_total' or classification_code is null)
        indexes:
          # Serves a code and a prefix alike, in one year or in all, whatever the collation.
          by_code_and_year: (classification_code text_pattern_ops, fiscal_year_value)

  - name: pg_budget_history
    description: >
      One row per printed figure of another year or version, as the table `budget_history` in
      Postgres.
    config: *figures

  - name: pg_budget_finding
    description: One row per thing to know about a budget, as the table `budget_finding` in Postgres.
    config:
      meta:
        key: [id]
        required: [budget_id, muni_id, severity, kind, message]
        constraints:
          budget_id_fkey: *of_budget
          muni_id_fkey: *of_muni

  - name: pg_budget_claim
    description: One row per budget and claim, as the table `budget_claim` in Postgres.
    config:
      meta:
        key: [budget_id, claim]
        required: [muni_id, basis, is_doubted]
        constraints:
          budget_id_fkey: *of_budget
          muni_id_fkey: *of_muni

  - name: pg_budget_column
    description: One row per printed column and side, as the table `budget_column` in Postgres.
    config:
      meta:
        required: [budget_id, muni_id, category, fiscal_year_value, amount_type, verification]
        constraints:
          budget_id_fkey: *of_budget
          muni_id_fkey: *of_muni

  - name: pg_budget_document
    description: >
      One row per document and budget, as the table `budget_document` in Postgres. A document of
      no known year belongs to no budget, and is left out.
    config:
      meta:
        key: [budget_id, document_stem]
        required: [muni_id, outcome]
        constraints:
          budget_id_fkey: *of_budget
          muni_id_fkey: *of_muni

  - name: munibudget_publication
    description: >
      One row per schema: its version, and when and by which munibudget it was last published.
      Building this model is the swap, the one transaction that changes what readers see.
