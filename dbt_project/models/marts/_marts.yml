version: 2

# Keys are tested in dbt_project/tests. As DuckDB constraints they would slow each build and
# forbid replacing one authority's rows.
models:
  - name: muni
    description: >
      One row per local authority: the 259 that the Central Bureau of Statistics (CBS) lists, any
      that `munibudget authorities --refresh` has added, and a placeholder for any other id in use.
    config: &contracted
      contract: {enforced: true}
    columns:
      - name: muni_id
        data_type: integer
        description: >
          The key. The CBS code (semel yishuv); a regional council is 5500 plus its CBS number.
      - name: name_he
        data_type: varchar
        description: The official Hebrew name.
      - name: name_en
        data_type: varchar
        description: The English name. Those of regional and industrial councils are model-labelled.
      - name: authority_type
        data_type: varchar
        description: >
          `city`, `local council` or `regional council`.
      - name: district
        data_type: varchar
        description: The district, in Hebrew.
      - name: socioeconomic_cluster
        data_type: integer
        description: The CBS cluster, from 1 (poorest) to 10, where it gives one.
      - name: population
        data_type: integer
        description: Residents. Null for industrial councils and placeholders.
      - name: population_year
        data_type: integer
        description: The year of `population`.
      - name: latitude
        data_type: double
        description: Latitude of the population-weighted centre.
      - name: longitude
        data_type: double
        description: Longitude of the population-weighted centre.
      - name: website
        data_type: varchar
        description: The authority's site, where known.
      - name: is_placeholder
        data_type: boolean
        description: True for an id of no known authority. Its budgets carry a warning.

  - name: classification_code
    description: One row per code of the Ministry of Interior's chart of accounts.
    config: *contracted
    columns:
      - name: code
        data_type: varchar
        description: The key. A child's code starts with its parent's.
      - name: parent_code
        data_type: varchar
        description: The code one level up. Null for the nine top codes.
      - name: level
        data_type: integer
        description: Depth in the chart, from 1.
      - name: category
        data_type: varchar
        description: >
          `income` for chapters 1 to 5, `expense` for 6 to 9.
      - name: standard_label_he
        data_type: varchar
        description: The Ministry's label.
      - name: label_en
        data_type: varchar
        description: A model-labelled English translation.

  - name: kind_code
    description: >
      One row per side and kind code of the Ministry of Interior's chart. A line's kind is the
      longest that begins its `kind_code`. Authorities use the second and third digits in their own
      ways.
    config: *contracted
    columns:
      - name: category
        data_type: varchar
        description: The side. The same digits mean different things for `income` and `expense`.
      - name: kind_code
        data_type: varchar
        description: The first one, two or three of an account's last three digits.
      - name: parent_code
        data_type: varchar
        description: The longest shorter code that the chart lists on this side, if any.
      - name: level
        data_type: integer
        description: The number of digits in the code.
      - name: label_he
        data_type: varchar
        description: The Ministry's label.
      - name: label_en
        data_type: varchar
        description: A model-labelled English translation.

  - name: budget
    description: >
      One row per authority and fiscal year that has a document or that a crawl has settled, with
      its totals and how far they can be trusted. A missing row means that nothing is known.
    config: *contracted
    data_tests:
      - closed_vocabularies:
          name: budget_keeps_its_vocabularies
          arguments:
            vocabularies:
              status: [pending, not_found, processed_success, processed_partial, processed_failed]
              unit: [nis, thousands_nis, millions_nis]
              verification: [reconciled, balanced, unverified, mismatched]
              version: &versions
                [proposal, original, approved, updated, updated_2, updated_3, estimate]
    columns:
      - name: id
        data_type: bigint
        description: The key, `muni_id * 10000 + fiscal_year`.
      - &muni_id
        name: muni_id
        data_type: integer
        description: The authority, in `muni`.
      - name: fiscal_year
        data_type: integer
        description: The year that the budget is for.
      - name: status
        data_type: varchar
        description: >
          `processed_success` with no warning, `processed_partial` with any, `processed_failed` when
          none of its files could be read. `pending` when a crawl found a file that is not built yet,
          and `not_found` when it read the budget page to its end and that lacks the year.
      - name: unit
        data_type: varchar
        description: >
          The unit that the main table is printed in: `nis`, `thousands_nis` or `millions_nis`.
          Stored amounts are always shekels. Null with no lines.
      - name: source_ref
        data_type: varchar
        description: The main document's manifest, as a path within the data directory.
      - name: processed_at
        data_type: timestamp
        description: When the main document was read, in UTC.
      - name: verification
        data_type: varchar
        description: >
          `reconciled`: the leaves add up to the printed total of each side. `balanced`: a side has
          no printed total, and income equals expense within 0.01%. `mismatched`: the leaves miss a
          printed total. `unverified`: none of these can be shown. Null with no document.
      - name: version
        data_type: varchar
        description: >
          The version of the main table: `proposal`, `original`, `approved`, `updated`, `updated_2`
          or `updated_3`. `original` where none is named, and null with no lines.
      - name: source_url
        data_type: varchar
        description: >
          Where the main document was downloaded from. Null for a local file. For `not_found`, the
          page that lacks the year.
      - name: income_total
        data_type: decimal(18, 2)
        description: The sum of the budgeted income leaves, in shekels. Null if there are none.
      - name: expense_total
        data_type: decimal(18, 2)
        description: The sum of the budgeted expense leaves, in shekels. Null if there are none.
      - name: is_sample
        data_type: boolean
        description: True for a generated sample, whose figures are invented.

  - name: budget_line_item
    description: >
      One row per printed figure of the budget's own year, in the latest version printed, from the
      tables chosen for it. The rows with `row_type = 'line_item'` and `amount_type = 'budgeted'`
      add up to the budget's totals.
    config: *contracted
    data_tests:
      - closed_vocabularies:
          name: budget_line_item_keeps_its_vocabularies
          arguments:
            vocabularies:
              row_type: &row_types [line_item, subtotal, grand_total]
              category: &sides [income, expense]
              amount_type: &amount_types
                [budgeted, actual_current_prices, actual_adjusted_prices, execution_pct, change]
              code_source: &code_sources
                [account, neighbours, label, parent, children, model, override]
              comparable_basis: &comparable_bases
                [printed, label, department, section, other_years, override, children]
              department_source: &department_sources [column, heading, subtotal, chart]
              ministry: &ministries [education, welfare, other]
    columns:
      - name: id
        data_type: bigint
        description: The key, in document order. The same files give the same ids.
      - &budget_id
        name: budget_id
        data_type: bigint
        description: The budget, in `budget`.
      - *muni_id
      - &classification_code
        name: classification_code
        data_type: varchar
        description: >
          The longest code of `classification_code` that the row supports. A subtotal has the code
          that all its lines share. Null for a grand total, and for a line that spans chapters or
          that nothing identifies.
      - &row_type
        name: row_type
        data_type: varchar
        description: >
          `line_item` for a leaf, `subtotal` for a printed sum within one chapter, `grand_total` for
          a side's total or a sum across chapters. Add up only `line_item` rows.
      - &raw_label_he
        name: raw_label_he
        data_type: varchar
        description: The row's label as printed. Null where it has none.
      - &category
        name: category
        data_type: varchar
        description: The side of the budget, `income` or `expense`.
      - name: fiscal_year_value
        data_type: integer
        description: The year of the figure, which here is the budget's.
      - &amount_type
        name: amount_type
        data_type: varchar
        description: >
          `budgeted`, `actual_current_prices`, `actual_adjusted_prices`, `execution_pct` or
          `change`.
      - &amount
        name: amount
        data_type: decimal(18, 2)
        description: >
          Shekels, whatever unit was printed. Both sides are positive, and an offset is negative. A
          printed dash is zero; a blank cell has no row. Null for a percentage.
      - &pct
        name: pct
        data_type: decimal(18, 4)
        description: A percentage, where 74 means 74%. Null for an amount.
      - &account_number
        name: account_number
        data_type: varchar
        description: The account as printed, joined up if it is split over columns or headings.
      - &kind_code
        name: kind_code
        data_type: varchar
        description: >
          The last three digits of a leaf's account, which tell the kind of money (wages, a
          ministry's grant). The table `kind_code` names them, by side and prefix.
      - &code_source
        name: code_source
        data_type: varchar
        description: >
          Where the code came from: the row's `account`, the accounts of its `neighbours`, its
          `label`, the label of its `parent` total, a subtotal's `children`, a language `model`, or
          an `override`. Null where there is no code.
      - &document_stem
        name: document_stem
        data_type: varchar
        description: The document's folder under `processed/{muni_id}/`. Unique within an authority.
      - &source_filename
        name: source_filename
        data_type: varchar
        description: The name of the source file.
      - &source_page
        name: source_page
        data_type: integer
        description: The page, from 1. Null for a spreadsheet.
      - &source_sheet
        name: source_sheet
        data_type: varchar
        description: The name of the sheet, in a workbook.
      - &source_cell
        name: source_cell
        data_type: varchar
        description: >
          The cell as a person finds it: `E1752` in a sheet, `table-3 row 12 column 4` elsewhere.
      - &source_table_number
        name: source_table_number
        data_type: integer
        description: The table's position in the document. Joins `stg_cells.table_number`.
      - &source_row_index
        name: source_row_index
        data_type: integer
        description: The row's position in that table, from 0. Joins `stg_cells.row_index`.
      - &source_column_index
        name: source_column_index
        data_type: integer
        description: The column's position in that table, from 0. Joins `stg_cells.column_index`.
      - &comparable_code
        name: comparable_code
        data_type: varchar
        description: >
          The code of `classification_code` where the row belongs by its meaning. Comparisons stand
          on it. It is the printed code unless there is strong evidence against that.
      - &comparable_basis
        name: comparable_basis
        data_type: varchar
        description: >
          `printed` if the row was not moved. Else what moved it: its `label`, its `department`, the
          other lines of its `section`, the same account in `other_years`, an `override`, or a
          subtotal's `children`. Null with no comparable code.
      - &department
        name: department
        data_type: varchar
        description: >
          The name of a leaf's department, in Hebrew, after at most two units above it. Null for a
          total, and for a line with neither a name nor a code.
      - &department_source
        name: department_source
        data_type: varchar
        description: >
          A `column` beside the line, a `heading` above it or a `subtotal` over it. Where the
          document names none, `chart`: the standard label of its comparable code.
      - &ministry
        name: ministry
        data_type: varchar
        description: >
          Who pays an income account of kind 9xx: `education`, `welfare` or `other`, from its label,
          chapter and kind together. Null for other rows, and where those conflict.

  - name: budget_history
    description: >
      One row per printed figure of another year or an earlier version, under the budget whose
      document prints it. Several budgets may print one year, so add up within one budget, year,
      amount type and version. `budget_column` says which of these sums are verified.
    config: *contracted
    data_tests:
      - closed_vocabularies:
          name: budget_history_keeps_its_vocabularies
          arguments:
            vocabularies:
              row_type: *row_types
              category: *sides
              amount_type: *amount_types
              code_source: *code_sources
              comparable_basis: *comparable_bases
              department_source: *department_sources
              ministry: *ministries
              version: *versions
    columns:
      - name: id
        data_type: bigint
        description: The key, in document order. Unrelated to the ids of `budget_line_item`.
      - *budget_id
      - *muni_id
      - *classification_code
      - *row_type
      - *raw_label_he
      - *category
      - name: fiscal_year_value
        data_type: integer
        description: The year of the figure, which may be before or after the budget's.
      - *amount_type
      - *amount
      - *pct
      - *account_number
      - *kind_code
      - *code_source
      - *document_stem
      - *source_filename
      - *source_page
      - *source_sheet
      - *source_cell
      - *source_table_number
      - *source_row_index
      - *source_column_index
      - name: version
        data_type: varchar
        description: >
          The version of the figure's column, as in `budget`, or `estimate` for a forecast of the
          actuals. Null for final actuals.
      - *comparable_code
      - *comparable_basis
      - *department
      - *department_source
      - *ministry

  - name: budget_finding
    description: >
      One row per thing to know about a budget, with its place in the source where it has one. At
      most 25 of one kind and severity are listed, and the last says how many more there are.
    config: *contracted
    data_tests:
      - closed_vocabularies:
          name: budget_finding_keeps_its_vocabularies
          arguments:
            vocabularies:
              severity: [warning, note]
              kind:
                # Sums
                - total_mismatch
                - rounding
                - subtotal_mismatch
                - unexplained_row
                - history_mismatch
                - nothing_in_scope
                - missing_side
                - unverified
                - conflicting_sources
                - finer_table_unused
                - missing_chapters
                - lines_left_out
                - doubled_lines
                # Reading
                - unreadable_file
                - unreadable_page
                - unreadable_amount
                - unexplained_column
                - doubtful_column
                - model_choice
                - model_disagrees
                - malformed_account
                - lost_digits
                - unreadable_accounts
                - repaired_figure
                - doubtful_figure
                - override
                - stale_override
                - hidden_lines
                - struck_lines
                # Claims
                - doubtful_authority
                - doubtful_period
                - doubtful_kind
                - doubtful_version
                - doubtful_whole
                - actual_agrees
                - actual_differs
                - unknown_authority
                - doubtful_unit
                - unit_inferred
                - doubtful_year
                - unlike_neighbouring_years
                - mixed_versions
    columns:
      - name: id
        data_type: bigint
        description: The key. A budget's warnings come before its notes.
      - *budget_id
      - *muni_id
      - name: severity
        data_type: varchar
        description: A `warning` keeps the budget from being a success. A `note` does not.
      - name: kind
        data_type: varchar
        description: What was found, from a closed list that docs/data-model.md explains.
      - name: message
        data_type: varchar
        description: What was found and what to do about it. It may quote the document.
      - *document_stem
      - *source_filename
      - *source_page
      - *source_sheet
      - *source_cell
      - *source_table_number
      - *source_row_index
      - *source_column_index
      - name: claim
        data_type: varchar
        description: The claim that it bears on, if any.
      - &evidence_kind
        name: evidence_kind
        data_type: varchar
        description: The kind of evidence, a `concept` of the seed `claim_signs`.
      - name: category
        data_type: varchar
        description: The side that it concerns, if one.
      - name: amount
        data_type: decimal(18, 2)
        description: The shekels in doubt, where they can be told.
      - name: stated_amount
        data_type: decimal(18, 2)
        description: The other figure, which a total, a rival or a witness gives.
      - name: computed_amount
        data_type: decimal(18, 2)
        description: The figure that the lines in use give.
      - &quote
        name: quote
        data_type: varchar
        description: The document's words, or the user's reason.
      - name: alike_count
        data_type: integer
        description: How many of its kind and severity the budget has, listed or not.

  - name: budget_claim
    description: >
      One row per budget and claim, seven a budget. It shows the nearest evidence against the claim
      that stands, or else the best evidence for it.
    config: *contracted
    data_tests:
      - closed_vocabularies:
          name: budget_claim_keeps_its_vocabularies
          arguments:
            vocabularies:
              claim: [authority, year, period, kind, version, unit, whole]
              basis: [user, printed, witnessed, assumed]
    columns:
      - *budget_id
      - *muni_id
      - name: claim
        data_type: varchar
        description: >
          `authority`, `year`, `period`, `kind`, `version`, `unit` or `whole`.
      - name: basis
        data_type: varchar
        description: >
          The best evidence for it is the `user`'s, `printed` or `witnessed`. With none it is `assumed`.
      - name: is_doubted
        data_type: boolean
        description: Evidence against it stands, so the budget has a warning.
      - *evidence_kind
      - name: evidence_place
        data_type: varchar
        description: Where the wording stands, such as `header`, `title`, `cover` or `file_name`.
      - *quote
      - name: evidence
        data_type: varchar
        description: The evidence, as a sentence.
      - *source_filename
      - *source_page
      - *source_sheet
      - *source_cell

  - name: budget_column
    description: >
      One row per budget, side, year, amount type and version that its tables print, checked as the
      budget itself is.
    config: *contracted
    columns:
      - *budget_id
      - *muni_id
      - *category
      - name: fiscal_year_value
        data_type: integer
        description: The year of the figures.
      - *amount_type
      - name: version
        data_type: varchar
        description: The budget's version. For an actual, `estimate` or null.
      - name: amount
        data_type: decimal(18, 2)
        description: The sum of its leaves, in shekels.
      - name: printed_total
        data_type: decimal(18, 2)
        description: The side's total in this column, where one is printed.
      - name: verification
        data_type: varchar
        description: >
          `reconciled`, `balanced`, `unverified` or `mismatched`, for this side.
      - name: is_part_year
        data_type: boolean
        description: Its header speaks of only some months.

  - name: budget_document
    description: >
      One row per document and budget that it was filed under, failures included, with what became
      of it. A document of no known year has one row, with no budget.
    config: *contracted
    data_tests:
      - closed_vocabularies:
          name: budget_document_keeps_its_vocabularies
          arguments:
            vocabularies:
              outcome: [used, set_aside, failed]
    columns:
      - *muni_id
      - *document_stem
      - name: budget_id
        data_type: bigint
        description: The budget, in `budget`. Null if no year is known.
      - name: fiscal_year
        data_type: integer
        description: The year that it was filed under, if known.
      - *source_filename
      - name: source_url
        data_type: varchar
        description: Where it was downloaded from. Null for a local file.
      - name: raw_path
        data_type: varchar
        description: Where the data directory keeps its copy of the file, if it has one.
      - name: outcome
        data_type: varchar
        description: >
          `used` if it gives lines of the budget, `set_aside` if it was read and gives none,
          `failed` if it could not be read or has no year.
      - name: reason
        data_type: varchar
        description: The sides that it gives, or why it gives none.
