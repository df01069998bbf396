version: 2

# These views are made in PostgreSQL from the same files.
models:
  - name: muni_year_peer
    description: >
      One row per authority, year and way of choosing its peers, by its size and standing in that
      year. A way for which a fact is unknown has no row.
    config: &portable_view
      materialized: view
      tags: [postgres]
    columns:
      - &muni_id {name: muni_id, description: "The authority, in `muni`."}
      - &fiscal_year {name: fiscal_year, description: The year.}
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

  - name: official_series
    description: >
      One row per row of `official_figure`: per resident, as a share, in today's prices, and against
      the authority's figure before it.
    config: *portable_view
    columns:
      - *muni_id
      - *fiscal_year
      - &measure {name: measure, description: "What the figure is, in `official_measure`."}
      - &category {name: category, description: As in `official_measure`.}
      - &label_he {name: label_he, description: The measure in Hebrew.}
      - &label_en {name: label_en, description: The measure in English.}
      - &amount {name: amount, description: Shekels of that year.}
      - &share
        name: share
        description: >
          Of the regular budget's side. A balance is set against income, and the development budget
          has no share.
      - &per_resident {name: per_resident, description: Shekels of that year for each resident.}
      - &population_year {name: population_year, description: The year in which residents were counted.}
      - &real_amount
        name: real_amount
        description: "`amount` in the prices of `price_year`. Null for a year that `cpi` lacks."
      - &real_per_resident {name: real_per_resident, description: "`per_resident` in the prices of `price_year`."}
      - &price_year {name: price_year, description: The last year of `cpi`.}
      - {name: previous_year, description: "The last earlier year with this figure, which may be several years back."}
      - {name: change, description: "`amount` less that of `previous_year`, in shekels."}
      - name: real_change_rate
        description: The change since `previous_year` in real prices; 0.05 is 5%. Null if either figure is negative.
      - {name: edition_year, description: The edition that gave the figure.}
      - &source_filename {name: source_filename, description: The CBS workbook.}
      - &source_sheet {name: source_sheet, description: The sheet in it.}
      - &source_cell {name: source_cell, description: The cell of the official figure.}

  - name: official_comparison
    description: >
      One row per peer basis and official figure, with its rank among the peers' of that year.
      Choose one basis or group.
    config: *portable_view
    columns:
      - *peer_basis
      - *peer_group
      - *fiscal_year
      - *category
      - *measure
      - *label_he
      - *label_en
      - *muni_id
      - {name: name_he, description: The authority's name in Hebrew.}
      - {name: name_en, description: The authority's name in English.}
      - *amount
      - *share
      - *per_resident
      - *population_year
      - *real_amount
      - *real_per_resident
      - *price_year
      - {name: peer_count, description: "The authorities of the group that have this figure, this one included."}
      - {name: per_resident_rank, description: 1 is the highest. Equal figures share a rank.}
      - {name: median_per_resident, description: "The group's median, in shekels of that year."}
      - {name: share_rank, description: 1 is the highest share.}
      - {name: median_share, description: The group's median share.}
      - *source_filename
      - *source_sheet
      - *source_cell

  - name: budget_outcome
    description: >
      One row per real budget whose year CBS covers and measure: plan against outcome, for each
      side's total, education and welfare.
    config: *portable_view
    columns:
      - {name: budget_id, description: "The budget, in `budget`."}
      - *muni_id
      - *fiscal_year
      - *measure
      - *category
      - {name: code, description: "The chapter in `budget_rollup`, or `total`."}
      - *label_he
      - *label_en
      - {name: version, description: "The version of the plan, where its document says."}
      - {name: budgeted_amount, description: Shekels planned. Null unless the budget shows all of the chapter.}
      - {name: official_amount, description: "Shekels received or paid, by CBS."}
      - {name: outcome_ratio, description: "Official over budgeted. Above 1, more was received or paid than planned."}
      - {name: is_verified, description: The budget adds up and has no warning.}
      - *source_filename
      - *source_sheet
      - *source_cell
