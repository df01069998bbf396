version: 2

seeds:
  - name: chart_of_accounts
    description: >
      The Ministry of Interior's chart of accounts for local authorities (ספר קידודים), one row a
      code. The facts come by way of sheyeh/muni-budget-analysis (MIT), with mirrored brackets mended.
    config:
      column_types:
        code: varchar
        parent_code: varchar
        level: integer
        category: varchar
        standard_label_he: varchar
        label_en: varchar
    columns:
      - name: code
        description: The chapter code. Each digit is one level, so a child starts with its parent.
        data_tests: [unique, not_null]
      - name: parent_code
        description: The code one level up. Null for the nine top codes.
      - name: level
        description: Depth in the chart, from 1.
      - name: category
        description: The side of the budget, `income` or `expense`.
      - name: standard_label_he
        description: The Ministry's label.
      - name: label_en
        description: A model-labelled English translation.

  - name: kind_codes
    description: >
      The last three digits of an account, which say what kind of money it is (wages, a ministry's
      grant), one row a side and code. From the same Ministry of Interior chart.
    config:
      column_types:
        category: varchar
        kind_code: varchar
        parent_code: varchar
        level: integer
        label_he: varchar
        label_en: varchar
    columns:
      - name: category
        description: The side. The same digits mean different things for `income` and `expense`.
      - name: kind_code
        description: The first one, two or three of the kind digits.
      - name: parent_code
        description: The longest shorter code that the chart lists on this side, if any.
      - name: level
        description: The number of digits in the code.
      - name: label_he
        description: The Ministry's label.
      - name: label_en
        description: A model-labelled English translation.

  - name: authorities
    description: >
      Israel's 259 local authorities, one row each. From the Central Bureau of Statistics (CBS):
      localities 2023 and local authorities 2021.
    config:
      column_types:
        muni_id: integer
        name_he: varchar
        name_en: varchar
        authority_type: varchar
        district: varchar
        socioeconomic_cluster: integer
        population: integer
        population_year: integer
        regular_income_nis: bigint
        regular_income_year: integer
        latitude: double
        longitude: double
        website: varchar
    columns:
      - name: muni_id
        description: The CBS code (semel yishuv). A regional council is 5500 plus its CBS number.
        data_tests: [unique, not_null]
      - name: name_he
        description: The official Hebrew name.
      - name: name_en
        description: >
          The CBS's English name. Those of the 54 regional and two industrial councils, which the
          CBS file lacks, are model-labelled.
      - name: authority_type
        description: "`city`, `local council` or `regional council`."
      - name: district
        description: The district, in Hebrew.
      - name: socioeconomic_cluster
        description: The CBS cluster of 2019, from 1 (poorest) to 10. Null for four authorities.
      - name: population
        description: Residents. Null for the two industrial councils.
      - name: population_year
        description: The year of `population`.
      - name: regular_income_nis
        description: Income in the regular budget, in shekels. It tells a document's unit.
      - name: regular_income_year
        description: The year of `regular_income_nis`.
      - name: latitude
        description: Latitude of the population-weighted centre.
      - name: longitude
        description: Longitude of the population-weighted centre.
      - name: website
        description: The authority's site, where known. Never checked live.
