-- What CBS says each authority received and paid. Grain: authority, year and measure.
with cells as (
    {{ official_cells("measure in (select measure from " ~ ref('official_measure') ~ ")") }}
),

parsed as (
    select
        *,
        cast(cast(printed as decimal(22, 8)) * unit as decimal(28, 2)) as amount
    from cells
),

-- An authority that did not report may be printed as a row of zeros.
reported as (
    select distinct
        sha256,
        muni_id,
        fiscal_year
    from parsed
    where measure in ('regular_income', 'regular_expense') and amount != 0
),

given as (
    select parsed.*
    from parsed
    inner join {{ ref('official_measure') }} as measures using (measure)
    left join reported using (sha256, muni_id, fiscal_year)
    where parsed.amount != 0 or (measures.can_be_zero and reported.muni_id is not null)
)

select
    muni_id,
    fiscal_year,
    measure,
    cast(amount as decimal(18, 2)) as amount,
    edition_year,
    source_filename,
    source_sheet,
    source_cell
from given
qualify precedence = min(precedence) over (partition by muni_id, fiscal_year, measure)
order by muni_id, fiscal_year, measure
