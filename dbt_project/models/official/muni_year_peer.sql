-- The groups that an authority is compared within, by its size and standing in each year.
-- This runs on DuckDB and on PostgreSQL.
with years as (
    select fiscal_year from {{ ref('muni_year') }}
    union distinct
    select fiscal_year from {{ ref('budget') }}
),

banded as (
    select
        muni.muni_id,
        years.fiscal_year,
        coalesce(that_year.authority_type, muni.authority_type) as authority_type,
        case
            when that_year.socioeconomic_cluster <= 3 then '1-3'
            when that_year.socioeconomic_cluster <= 6 then '4-6'
            when that_year.socioeconomic_cluster > 6 then '7-10'
        end as cluster_band,
        case
            when that_year.population < 5000 then '0-5k'
            when that_year.population < 20000 then '5k-20k'
            when that_year.population < 50000 then '20k-50k'
            when that_year.population < 100000 then '50k-100k'
            when that_year.population >= 100000 then '100k+'
        end as size_band
    from {{ ref('muni') }} as muni
    cross join years
    left join {{ ref('muni_year') }} as that_year
        on muni.muni_id = that_year.muni_id and years.fiscal_year = that_year.fiscal_year
),

grouped as (
    select
        banded.muni_id,
        banded.fiscal_year,
        bases.peer_basis,
        case bases.peer_basis
            when 'similar'
                then banded.authority_type || '/' || banded.cluster_band || '/' || banded.size_band
            when 'type' then banded.authority_type
            when 'cluster' then banded.cluster_band
            when 'size' then banded.size_band
            else 'all'
        end as peer_group,
        banded.authority_type,
        banded.cluster_band,
        banded.size_band
    from banded
    cross join (values ('similar'), ('type'), ('cluster'), ('size'), ('all')) as bases (peer_basis)
)

select * from grouped
where peer_group is not null
