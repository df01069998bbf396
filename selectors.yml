selectors:
  - name: per_authority
    description: >
      What `munibudget build` runs on a batch of changed authorities: these nodes and all that they
      stand on. Each table's rows depend on the documents of their own `muni_id` alone, or on no
      document. Whatever compares authorities is a view.
    definition:
      union:
        # Models and seeds that no model reads.
        - +budget_claim
        - +budget_column
        - +budget_coverage
        - +budget_document
        - +budget_history
        - +budget_line_item
        - +budget_outcome
        - +budget_series
        - +chapter_comparison
        - +kind_code
        - +muni_peer
        - +official_comparison
        # Data tests.
        - +analysis_adds_up
        - +balanced_budgets_have_equal_sides
        - +budget_claim_keeps_its_vocabularies
        - +budget_document_keeps_its_vocabularies
        - +budget_finding_keeps_its_vocabularies
        - +budget_history_keeps_its_vocabularies
        - +budget_keeps_its_vocabularies
        - +budget_line_item_keeps_its_vocabularies
        - +budget_totals_equal_the_plain_query
        - +codes_are_in_the_chart_on_their_side
        - +concepts_are_known
        - +doubted_claims_are_warnings
        - +every_amount_cell_is_accounted_for
        - +grand_totals_carry_no_code
        - +keys_are_unique
        - +moving_lines_conserves_each_side
        - +no_dividers
        - +no_row_is_both_a_leaf_and_a_total
        - +no_source_cell_is_counted_twice
        - +not_null_authorities_muni_id
        - +not_null_chart_of_accounts_code
        - +not_null_vocabulary_concept
        - +not_null_vocabulary_phrase
        - +one_version_per_budget
        - +reconciled_leaves_equal_printed_totals
        - +references_hold
        - +required_columns_are_filled
        - +success_means_no_warnings
        - +unique_authorities_muni_id
        - +unique_booking_marks_mark
        - +unique_chart_of_accounts_code

  - name: reference
    description: >
      Those of the above that stand on seeds and official editions alone. They are built and tested
      once, and each batch starts from a copy.
    definition:
      intersection:
        - {method: selector, value: per_authority}
        - exclude: ["source:landed+", "source:crawled+", "source:added.cpi+"]

  - name: batch
    description: The others, which run for each batch.
    definition:
      intersection:
        - {method: selector, value: per_authority}
        - union: ["source:landed+", "source:crawled+", "source:added.cpi+"]

  - name: whole_dataset
    description: All else, such as a model or test that you add. It runs last, on every authority.
    definition:
      union:
        - "fqn:*"
        - exclude:
            - {method: selector, value: per_authority}
