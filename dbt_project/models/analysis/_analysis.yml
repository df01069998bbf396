version: 2

# The views tagged `postgres` are made there from the same files. The tables are copied there.
models:
  - name: int_leaves_summed
    description: >
      One row per printed column, side, code, kind and form line: the sum of the leaves that the
      analysis cannot tell apart.
    columns:
      - name: code
        description: The comparable code, or '' for none.
      - name: kind
        description: The first two kind digits, or `9` for an unknown ministry. Null with no account.
      - name: form_line
        description: The line of the Ministry's form that the label reads as, if just one.
      - name: is_exact_form_line
        description: The label says no more than the form's does.
      - name: names_its_code
        description: The document itself gives the code, where a keyword would only hint at it.
      - name: gross
        description: The sum with offsets counted as positive.
      - name: fitting
        description: The part of `gross` whose words bear out its chapter.
      - name: unfitting
        description: The part whose words speak only of other things.

  - name: int_actuals_left_blank
    description: >
      One row per column of actuals, side and code: the same year's budget of the lines that it
      leaves blank, where its table prints that budget.

  - name: int_chapters_doubted
    description: One row per budget and chapter that carries a caveat in `budget_rollup`.

  - name: budget_rollup
    description: >
      One row per budget, side, level of the chart and comparable code that has lines, and per
      remainder. Each level adds up to the side's total.
    config: &contracted
      contract: {enforced: true}
    columns:
      - &budget_id {name: budget_id, data_type: bigint, description: "The budget, in `budget`."}
      - &muni_id {name: muni_id, data_type: integer, description: "The authority, in `muni`."}
      - &fiscal_year {name: fiscal_year, data_type: integer, description: The year of the figure.}
      - &category
        {name: category, data_type: varchar, description: "The side, `income` or `expense`."}
      - &level
        name: level
        data_type: integer
        description: The digits in the code, from 1 to 4, or 0 for the side's total.
      - name: code
        data_type: varchar
        description: >
          A chart code, `total`, or `unclassified` for the lines whose code stops short of this level.
      - name: parent_code
        data_type: varchar
        description: >
          The code one level up. For a remainder, the code that its lines have, if any.
      - &label_he {name: label_he, data_type: varchar, description: The standard Hebrew label.}
      - &label_en
        name: label_en
        data_type: varchar
        description: A model-labelled English translation.
      - &line_count {name: line_count, data_type: integer, description: The leaves in the sum.}
      - &is_whole
        name: is_whole
        data_type: boolean
        description: >
          False if other lines of the document may also belong to the code, so that this is only a
          part of it. Such a figure is never ranked.
      - &amount
        name: amount
        data_type: decimal(18, 2)
        description: Shekels. Null where the document cannot support a figure.
      - &share {name: share, data_type: double, description: "Of the side's total, where 1 is all."}
      - &per_resident
        name: per_resident
        data_type: double
        description: Shekels per resident of `population_year`. Null with no population.
      - &population_year
        name: population_year
        data_type: integer
        description: The year in which residents were counted. It is the budget's, or else the nearest.
      - &is_verified
        name: is_verified
        data_type: boolean
        description: The budget adds up and has no warning (`processed_success`).
      - &is_sample
        {name: is_sample, data_type: boolean, description: True if the figures are invented.}
      - &version
        name: version
        data_type: varchar
        description: The budget's version, as in `budget`. A `proposal` may never have been approved.
      - &net_amount
        name: net_amount
        data_type: decimal(18, 2)
        description: >
          What the authority itself puts into a service: a chapter's expense less its income, as 81
          less 31. Null for all but whole expense chapters from 71 to 98 whose income is whole too.
      - &net_per_resident
        name: net_per_resident
        data_type: double
        description: "`net_amount` per resident of `population_year`."
      - &caveat
        name: caveat
        data_type: varchar
        description: Why a chapter's figure may not compare, in plain English. Usually null.
      - &caveat_kind
        name: caveat_kind
        data_type: varchar
        description: >
          `unfitting_lines`: its lines do not fit its name. `far_from_official`: it is far from the
          official actual. `incomplete`: lines under an unknown code may belong to it.
      - &caveat_amount
        name: caveat_amount
        data_type: decimal(18, 2)
        description: The shekels in those lines, or the official figure.
      - &caveat_year
        name: caveat_year
        data_type: integer
        description: The year of the official figure.

  - name: budget_form
    description: >
      One row per budget, side and line of the Ministry of Interior's one-page form, and one for any
      remainder. A side's rows add up to its total.
    config: *contracted
    columns:
      - *budget_id
      - *muni_id
      - *fiscal_year
      - *category
      - name: form_line
        data_type: varchar
        description: The line's key within its side, or `unclassified` for the remainder.
      - {name: position, data_type: integer, description: "Its place on the form, from 1."}
      - *label_he
      - *label_en
      - name: basis
        data_type: varchar
        description: >
          `printed` in the document, `derived` from its codes, `unsupported` (the amount is null),
          or the `remainder` that no line could take.
      - *amount
      - *share
      - *per_resident
      - *population_year
      - *is_verified
      - *is_sample
      - *version

  - name: budget_mix
    description: >
      One row per budget, side and nature of money: wages against operations, and own income against
      government money. A side's rows add up to its total.
    config: *contracted
    columns:
      - *budget_id
      - *muni_id
      - *fiscal_year
      - *category
      - name: nature
        data_type: varchar
        description: >
          `wages` (kinds 1xx to 3xx) or `operations`; `government` (kinds 9xx, and chapter 19) or
          `own`; `unknown` for any remainder.
      - *amount
      - *share
      - *per_resident
      - *population_year
      - *is_verified
      - *is_sample
      - *version

  - name: budget_figure
    description: >
      One row per budget, column that its document prints, side and code: the roll-up of every year
      and version, from which `budget_series` chooses.
    config: *contracted
    columns:
      - *budget_id
      - *muni_id
      - name: is_main
        data_type: boolean
        description: True for the budget's own column.
      - {name: fiscal_year_value, data_type: integer, description: The year of the column.}
      - name: amount_type
        data_type: varchar
        description: "`budgeted` or `actual_current_prices`."
      - {name: version, data_type: varchar, description: "As in `budget_history`."}
      - *category
      - *level
      - &code {name: code, data_type: varchar, description: "A chart code, or `total`."}
      - *amount
      - *line_count
      - *is_whole
      - {name: verification, data_type: varchar, description: "The column's, as in `budget_column`."}
      - {name: is_part_year, data_type: boolean, description: As in `budget_column`.}
      - name: budget_left_blank
        data_type: decimal(18, 2)
        description: For an actual, the same year's budget of the code's lines that it leaves blank.

  - name: cpi
    description: >
      One row per year of the consumer price index: the data directory's cpi.csv, or else the World
      Bank's yearly inflation, chained so that the last year is 100.
    config: *contracted
    columns:
      - {name: year, data_type: integer, description: The key.}
      - {name: price_index, data_type: double, description: "The year's index, on any one base."}

  - name: budget_series
    description: >
      One row per authority, year, side and code that any of its documents prints: budget against
      actual, original against updated, and real prices.
    config: &portable_view
      materialized: view
      tags: [postgres]
    columns:
      - *muni_id
      - *fiscal_year
      - *category
      - *level
      - *code
      - name: budgeted
        description: Shekels in the year's own document, or else the latest version that another prints.
      - name: budgeted_source
        description: "`document` if the year has its own, `history` if another year's prints it."
      - {name: budgeted_budget_id, description: The budget whose document prints `budgeted`.}
      - {name: budgeted_version, description: "The version of `budgeted`, as in `budget`."}
      - {name: budgeted_per_resident, description: "`budgeted` per resident of `population_year`."}
      - *population_year
      - name: original
        description: The approved or original budget. A proposal is neither.
      - {name: updated, description: The latest update that any document prints.}
      - {name: update_rate, description: "`updated` over `original`, where the two are alike."}
      - {name: actual, description: "What was received or spent, in that year's prices."}
      - name: actual_status
        description: >
          `final` if printed two or more years later, `estimate` if printed as a forecast,
          `part_year` if of some months or in that year's own budget, and otherwise `provisional`.
      - {name: actual_budget_id, description: The budget whose document prints `actual`.}
      - name: execution_rate
        description: >
          `actual` over `budgeted`. Null unless the two are alike, the budget adds up, and the actual
          is a whole year's and complete: its column's total is within 1% of the official one, or else
          it adds up, leaves little blank and is not over 3% from that.
      - {name: budgeted_real, description: "`budgeted` in the prices of `price_year`."}
      - {name: actual_real, description: "`actual` in the prices of `price_year`."}
      - name: price_year
        description: The last year of `cpi`. Null if that lacks this row's year.
      - {name: is_whole, description: False if any figure of the row may be only a part of the code.}
      - name: is_verified
        description: "`budgeted` is from a column that adds up, in a budget with no warning."
      - *is_sample
      - {name: is_actual_verified, description: The same of `actual`.}

  - name: muni_peer
    description: >
      One row per authority and way of choosing its peers, where the facts for that are known. These
      are today's groups, and `muni_year_peer` gives each year's.
    config: *portable_view
    columns:
      - *muni_id
      - &peer_basis
        name: peer_basis
        description: The same `type`, `cluster` band or `size` band, all three (`similar`), or `all`.
      - &peer_group
        name: peer_group
        description: The group's name, such as `city/4-6/20k-50k`. No two bases share one.
      - {name: authority_type, description: As in `muni_year`.}
      - {name: cluster_band, description: "Socio-economic clusters `1-3`, `4-6` or `7-10`."}
      - name: size_band
        description: "Residents: `0-5k`, `5k-20k`, `20k-50k`, `50k-100k` or `100k+`."

  - name: budget_comparison
    description: >
      One row per scope, peer basis, budget and whole figure of the chart, the form or the mix, with
      its rank among the peers' of that year. Samples meet only samples. Choose one scope and basis.
    config: *portable_view
    columns:
      - name: scope
        description: "`verified` ranks only verified budgets, and `all` ranks every budget."
      - *peer_basis
      - *peer_group
      - {name: subject, description: "The figure's table: `chart` (the roll-up), `form` or `mix`."}
      - {name: level, description: "The level of a chart code, or 0 for a side's total."}
      - {name: code, description: "The chart code, form line or nature."}
      - *budget_id
      - *muni_id
      - *fiscal_year
      - *category
      - *amount
      - *share
      - *per_resident
      - *population_year
      - *is_verified
      - *is_sample
      - &peer_count
        {name: peer_count, description: "The group's budgets that have the figure, with this one."}
      - &per_resident_rank
        {name: per_resident_rank, description: 1 is the highest. Ties share a rank.}
      - &median_per_resident {name: median_per_resident, description: The group's median.}
      - &share_rank {name: share_rank, description: 1 is the highest. Ties share a rank.}
      - &median_share {name: median_share, description: The group's median.}
      - &net_per_resident_rank
        {name: net_per_resident_rank, description: 1 is the highest. Ties share a rank.}
      - &median_net_per_resident {name: median_net_per_resident, description: The group's median.}
      - *version
      - *net_amount
      - *net_per_resident
      - &net_peer_count
        {name: net_peer_count, description: "The group's budgets that have a net figure a resident."}
      - *caveat
      - *caveat_kind
      - *caveat_amount
      - *caveat_year

  - name: chapter_comparison
    description: >
      One row per peer basis, verified budget and whole two-digit chapter but 98: the comparison to
      start from. Choose one basis.
    config: *portable_view
    columns:
      - *peer_basis
      - *peer_group
      - *fiscal_year
      - *category
      - {name: code, description: "The comparable chapter, such as 81 for education."}
      - *label_he
      - *label_en
      - *budget_id
      - *muni_id
      - &name_he {name: name_he, description: The authority's Hebrew name.}
      - &name_en {name: name_en, description: The authority's English name.}
      - *amount
      - *share
      - *per_resident
      - *population_year
      - *peer_count
      - *per_resident_rank
      - *median_per_resident
      - *share_rank
      - *median_share
      - *is_sample
      - *version
      - *net_amount
      - *net_per_resident
      - *net_peer_count
      - *net_per_resident_rank
      - *median_net_per_resident
      - *caveat
      - *caveat_kind
      - *caveat_amount
      - *caveat_year

  - name: budget_coverage
    description: One row per authority and year, from the first year of `budget` to the last.
    config: *portable_view
    columns:
      - *muni_id
      - *name_he
      - *name_en
      - {name: authority_type, description: As in `muni_year`.}
      - {name: fiscal_year, description: The year.}
      - {name: budget_id, description: "The budget, in `budget`. Null if nothing was attempted."}
      - name: coverage
        description: >
          The budget's status, or `not_attempted`. That differs from `not_found`, where a crawl
          looked and found nothing.
      - {name: verification, description: As in `budget`.}
      - *is_sample
      - {name: has_history, description: Another year's document prints this year's budget.}
