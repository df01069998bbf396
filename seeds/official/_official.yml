version: 2

seeds:
  - name: official_columns
    description: >
      The wanted columns of eleven editions of the Central Bureau of Statistics' (CBS) local
      authorities file, one row a column. The editions came by way of matanhakim/il.cbs.muni,
      matanhakim/ma_thesis and benjamendro/EastGalileeDemographic. Made by
      `python -m extract.official.seed FILE...`, and never edited.
    config:
      column_types:
        source_filename: varchar
        sha256: varchar
        edition_year: integer
        released_on: date
        position: integer
        measure: varchar
        fiscal_year: integer
        source_sheet: varchar
        source_column: varchar
        header: varchar
        unit: integer
        figures: varchar
    columns:
      - {name: source_filename, description: The workbook's name.}
      - {name: sha256, description: The workbook's checksum.}
      - {name: edition_year, description: The latest year that the workbook gives.}
      - {name: released_on, description: "The latest update that the workbook prints, if any."}
      - {name: position, description: "Of two columns in a workbook that give one figure, the first wins."}
      - {name: measure, description: "A measure, `population`, `socioeconomic_cluster` or `authority_type`."}
      - {name: fiscal_year, description: "From the column's header, else the sheet's title."}
      - {name: source_sheet, description: The sheet.}
      - {name: source_column, description: The column's letters.}
      - {name: header, description: The header cells by which the column was found.}
      - {name: unit, description: "What a figure is multiplied by, to give shekels or persons."}
      - {name: figures, description: "`muni_id:row:value` for each authority, joined by `;`."}

  - name: official_measure
    description: The measures of `official_figure`, one row each. English labels are model-labelled.
    config:
      column_types:
        measure: varchar
        category: varchar
        position: integer
        label_he: varchar
        label_en: varchar
        chart_code: varchar
        form_line: varchar
        can_be_zero: boolean
        part_of: varchar
        breakdown: varchar
    columns:
      - {name: measure, description: The measure's name.}
      - name: category
        description: >
          `income` or `expense` of the regular budget, `balance` (a deficit is negative), or
          `development` (תב"ר).
      - {name: position, description: The order in which to list measures.}
      - {name: label_he, description: The label in Hebrew.}
      - {name: label_en, description: The label in English.}
      - {name: chart_code, description: "The chart code that it answers to, if any."}
      - {name: form_line, description: "The line of the Ministry's summary form that it answers to, if any."}
      - {name: can_be_zero, description: "False where no authority has none, so that a printed 0 is a missing figure."}
      - {name: part_of, description: "The measure that includes this one, if any."}
      - name: breakdown
        description: >
          By `chapter` or by `kind` of money. Measures that share this and `part_of` do not overlap,
          and may leave a remainder.

  - name: price_changes
    description: >
      Israel's consumer price inflation, one row a year. From the World Bank's World Development
      Indicators, FP.CPI.TOTL.ZG (CC BY 4.0).
    config:
      column_types: {year: integer, change_pct: double}
    columns:
      - {name: year, description: The calendar year.}
      - {name: change_pct, description: "The year's mean prices over those of the year before, in percent."}

  # The reader alone uses these two, so builds need not load them.
  - name: official_headers
    description: >
      The wordings of each wanted header. Word order, prefixes, vowel letters, years and
      brackets are ignored.
    config: {enabled: false}
    columns:
      - {name: meaning, description: "A measure, or a fact about the authority."}
      - {name: after, description: "The total that must be the last before the column, for a wording that both sides use."}
      - {name: wording, description: The header's words.}

  - name: official_words
    description: The words of titles, units and notes in the CBS file.
    config: {enabled: false}
    columns:
      - {name: concept, description: "What the phrase signals. A `derived` column is a rate, and a `filler` adds nothing."}
      - {name: phrase, description: One spelling.}
