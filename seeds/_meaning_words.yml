version: 2

seeds:
  - name: meaning_words
    description: >
      Phrases that tell where a line belongs, one row a phrase and meaning. They are model-labelled.
      A phrase is found when all its words are, in any order, and outweighs a shorter one within it.
    config:
      column_types:
        role: varchar
        category: varchar
        phrase: varchar
        meaning: varchar
        kind: varchar
        only_under: varchar
        not_under: varchar
    columns:
      - name: role
        description: >
          `money` says what a sum is, and moves its line from any department. `service` names a
          service, and moves a department or a large line. A `hint` bears a chapter out and moves
          nothing alone. `ministry` names who pays, and `nature` a line of `budget_mix`.
      - name: category
        description: The side. Null for both, and then an expense code stands for its income too.
      - name: phrase
        description: The words.
      - name: meaning
        description: A chart code, a ministry or a nature.
      - name: kind
        description: How the line's kind code must start for the phrase to move it. Null for any.
      - name: only_under
        description: It moves only lines printed under these codes. Null for any.
      - name: not_under
        description: It moves no line printed under these codes.
