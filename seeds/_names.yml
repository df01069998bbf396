version: 2

# No model reads these, so builds need not load them. All are model-labelled.
seeds:
  - name: authority_aliases
    description: >
      Other names of authorities, for `--muni` and the site's search: abbreviations, former names,
      merged localities, and spellings that no rule of transliteration gives.
    config: {enabled: false}
    columns:
      - name: muni_id
        description: The authority.
      - name: alias
        description: A name that means it and no other.

  - name: authority_titles
    description: The words that people put before or after an authority's name.
    config: {enabled: false}
    columns:
      - name: title
        description: Such as "city of".
      - name: authority_type
        description: The type that the title implies, if any.

  - name: authority_headers
    description: Words that head a column which says whose each row is.
    config: {enabled: false}
    columns:
      - name: word
        description: Any one of them in the header is enough.

  - name: search_words
    description: >
      Everyday words in Hebrew and English, with the topic and the budget lines that they mean.
      A row with neither lists the words that a search may leave out.
    config: {enabled: false}
    columns:
      - name: topic
        description: A `key` of /api/categories, or an official measure.
      - name: typed
        description: What people type, parted by `|`. A plural in -s needs no entry.
      - name: printed
        description: What ledgers print for it, parted by `|`, abbreviations included.
