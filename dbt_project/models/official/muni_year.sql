-- Each authority's size and standing in each year, from the nearest year that gives them.
-- Grain: authority and year, from the first year that a budget may have to 15 past the last count.
with cells as (
    {{ official_cells("measure in ('population', 'socioeconomic_cluster', 'authority_type')") }}
),

candidates as (
    select
        muni_id,
        fiscal_year,
        measure,
        case
            when measure = 'authority_type' then printed
            else cast(cast(round(cast(printed as double) * unit) as bigint) as varchar)
        end as given,
        precedence
    from cells
    union all
    -- The list of authorities gives one more count.
    select
        muni_id,
        population_year as fiscal_year,
        'population' as measure,
        cast(population as varchar) as given,
        null as precedence
    from {{ ref('authorities') }}
),

facts as (
    select
        muni_id,
        fiscal_year,
        measure,
        first(given order by precedence nulls last) as given
    from candidates
    where
        case measure
            when 'population' then try_cast(given as integer) > 0
            when 'socioeconomic_cluster' then try_cast(given as integer) between 1 and 10
            else true
        end
    group by all
),

-- A fact holds until halfway to the next. A count is taken at the year's end, so a year that
-- stands halfway is closer to the earlier one.
spans as (
    select
        *,
        coalesce((lag(fiscal_year) over in_time + fiscal_year) // 2 + 1, 1980) as first_year,
        coalesce(
            (lead(fiscal_year) over in_time + fiscal_year) // 2, max(fiscal_year) over () + 15
        ) as last_year
    from facts
    window in_time as (partition by muni_id, measure order by fiscal_year)
),

every_year as (
    select
        muni_id,
        measure,
        given,
        fiscal_year as given_year,
        unnest(generate_series(first_year, last_year)) as fiscal_year
    from spans
),

nearest as (
    select
        muni_id,
        fiscal_year,
        max(given) filter (where measure = 'population') as population,
        max(given_year) filter (where measure = 'population') as population_year,
        max(given) filter (where measure = 'socioeconomic_cluster') as socioeconomic_cluster,
        max(given) filter (where measure = 'authority_type') as authority_type
    from every_year
    group by all
),

years as (
    select distinct fiscal_year from nearest
),

munis as (
    select muni_id from {{ ref('authorities') }}
    union distinct
    select muni_id from facts
)

select
    muni_id,
    cast(fiscal_year as integer) as fiscal_year,
    cast(nearest.population as integer) as population,
    nearest.population_year,
    coalesce(cast(nearest.socioeconomic_cluster as integer), listed.socioeconomic_cluster)
        as socioeconomic_cluster,
    coalesce(nearest.authority_type, listed.authority_type) as authority_type
from munis
cross join years
left join nearest using (muni_id, fiscal_year)
left join {{ ref('authorities') }} as listed using (muni_id)
order by muni_id, fiscal_year
