-- The groups that an authority belongs to today. This runs on DuckDB and on PostgreSQL.
select
    muni_id,
    peer_basis,
    peer_group,
    authority_type,
    cluster_band,
    size_band
from {{ ref('muni_year_peer') }}
where fiscal_year = (select max(known.fiscal_year) from {{ ref('muni_year') }} as known)
