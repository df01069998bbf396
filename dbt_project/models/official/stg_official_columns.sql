-- Every wanted column of every edition, shipped or added. Grain: one row per column.
{% set shape %}
[{
"source_filename": "varchar", "sha256": "varchar", "edition_year": "int", "released_on": "date",
"position": "int", "measure": "varchar", "fiscal_year": "int", "source_sheet": "varchar",
"source_column": "varchar", "header": "varchar", "unit": "int", "figures": "varchar",
"addition_number": "int"
}]
{% endset %}

with added as (
    select unnest(from_json(content, '{{ shape }}'), recursive := true)
    from {{ source('added', 'official') }}
),

every_column as (
    select
        *,
        0 as addition_number
    from {{ ref('official_columns') }}
    union all by name
    select * from added
)

select
    *,
    row_number() over (
        order by
            -- An edition that prints no date is taken to be from the end of the next year.
            coalesce(released_on, make_date(edition_year + 1, 12, 31)) desc,
            edition_year desc,
            addition_number desc,
            position asc
    ) as precedence
from every_column
