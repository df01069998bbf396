version: 2

models:
  - name: int_rows_corrected
    description: One row per gathered row that the user corrected, with its type, code and side.

  - name: int_rows_weighed
    description: >
      One row per row of figures, with what labels, codes and layout alone say of it. The passes
      that follow keep these columns.
    columns:
      - name: figure_0
        description: The main column's figure. `figure_1` to `figure_3` are the witnesses'.
      - name: step_0
        description: >
          The main column's rounding step, the coarsest that all its figures are multiples of.
      - name: presumed
        description: >
          `leaf`, `total`, `aside` (carried, memo or net), or `open` to arithmetic.
      - name: is_counted
        description: It is taken for a leaf so far, and so enters the sums.
      - name: looks_like_total
        description: Layout or codes suggest a total, so one agreeing column is enough.

  - name: int_rows_first_pass
    description: >
      One row per row of figures, in the statements that have an open row, after finding the
      unlabelled totals that stand directly over leaves. One column's arithmetic alone never makes a
      total.
    columns:
      - name: is_in_a_sum
        description: It lies in a run that adds up to a total.

  - name: int_rows_on_trial
    description: >
      One row per row of the first pass. A ledger row that has no account and totals nothing may be a line
      that lost its account, and is counted on trial.
    columns:
      - name: is_on_trial
        description: It is counted only until it is known whether a sum needs it.

  - name: int_rows_second_pass
    description: One row per row of the first pass, after finding the totals of totals.

  - name: int_rows_third_pass
    description: One row per row of the first pass, after finding a third level of totals.

  - name: int_rows_settled
    description: >
      One row per row of figures, with the trial ended: it is a leaf, a total or neither.
    columns:
      - name: is_counted
        description: It is a leaf.
      - name: is_sought
        description: A run of leaves is to be sought for it, as for every total.

  - name: int_totals_linked
    description: One row per total that a run of leaves beside it adds up to, with that run.
    columns:
      - name: children
        description: Whether the run is `above` or `below` the total.
      - name: child_count
        description: The leaves of the run that are not zero.
      - name: gap_0
        description: The total less its leaves, as printed. `gap_1` to `gap_3` are the witnesses'.
      - name: disagreeing_columns
        description: The witnesses in which the run does not add up.

  - name: int_totals_linked_to_leaves
    description: One row per total and leaf under it, at any depth.
    columns:
      - name: reach
        description: The length of the total's run. A leaf's nearest parent has the least.

  - name: int_leaves_sided
    description: One row per leaf, with its side, taken from its account or else from the layout.
    columns:
      - name: outside_reason
        description: Why it is not of the regular budget. Null if it is.
      - name: codes_are_chapters
        description: The statement's codes are the chart's, and not the authority's own.
      - name: chapter_source
        description: >
          `account`, `neighbours` or `override`.

  - name: int_rows_typed
    description: One row per row of figures, with its kind, its side and its part.
    columns:
      - name: kind
        description: >
          `leaf`, `total`, `aside` or `unexplained`.
      - name: outside_reason
        description: Why it can count towards no side. Null if it can.
      - name: is_bare
        description: It has no label, or one that names no subject.
      - name: names_its_side
        description: A total whose label names its side and nothing else.
      - name: part_id
        description: The first row of its part. A part ends where a total of that side closes it.

  - name: int_rows_omitted
    description: One row per row whose main figure is struck out or hidden.
    columns:
      - name: is_omitted
        description: It is not counted.
