-- How large each side of an authority's budget should be in a year, by figures that its author did
-- not write. Three years are taken, since a one-off grant can double one.
{% set yearly_growth = 1.05 %}
{% set smallest_share, largest_multiple = 0.7, 1.4 %}
{% set yearly_widening = 1.015 %}

with official as (
    select
        muni_id,
        fiscal_year as known_year,
        replace(measure, 'regular_', '') as side,
        cast(amount as double) as amount
    from {{ ref('official_figure') }}
    where measure in ('regular_income', 'regular_expense') and amount > 0
),

known as (
    select * from official
    union all
    select
        muni_id,
        regular_income_year as known_year,
        unnest(['income', 'expense']) as side,
        regular_income_nis as amount
    from {{ ref('authorities') }}
    anti join official using (muni_id)
    where regular_income_nis > 0
),

country_growth as (
    select
        earlier.known_year,
        later.known_year as nearest_year,
        median(later.amount / earlier.amount) as growth
    from known as earlier
    inner join known as later using (muni_id, side)
    group by all
),

years as (
    select
        muni_id,
        year
    from {{ ref('stg_columns') }}
    where year is not null
    group by all
),

nearest_three as (
    select
        years.year,
        known.*,
        first_value(known.known_year) over by_distance as nearest_year
    from years
    inner join known using (muni_id)
    window
        by_distance as (
            partition by years.muni_id, years.year, known.side
            order by abs(years.year - known.known_year), known.known_year
        )
    qualify row_number() over by_distance <= 3
),

grown as (
    select
        nearest_three.*,
        nearest_three.amount * country_growth.growth
        * pow({{ yearly_growth }}, nearest_three.year - nearest_year) as size
    from nearest_three
    inner join country_growth using (known_year, nearest_year)
)

select
    muni_id,
    year,
    side,
    nearest_year,
    median(size) as expected_size,
    pow({{ yearly_widening }}, abs(year - nearest_year)) as widening,
    least(expected_size, min(size) filter (where known_year = nearest_year))
    * {{ smallest_share }} / widening as smallest_size,
    max(size) * {{ largest_multiple }} * widening as largest_size
from grown
group by muni_id, year, side, nearest_year
