-- Rank every official figure among its peers' of the same year. No budget is among them.
-- This runs on DuckDB and on PostgreSQL.
{% set peers = 'peer_basis, peer_group, fiscal_year, measure' %}

with placed as (
    select
        peer.peer_basis,
        peer.peer_group,
        figures.*,
        {% for value in ('per_resident', 'share') %}
            count(figures.{{ value }}) over peers as {{ value }}_count,
            rank() over (peers order by figures.{{ value }} desc nulls last) as {{ value }}_rank,
            row_number() over (peers order by figures.{{ value }} desc nulls last)
                as {{ value }}_place,
        {% endfor %}
        count(*) over peers as peer_count
    from {{ ref('official_series') }} as figures
    inner join {{ ref('muni_year_peer') }} as peer
        on figures.muni_id = peer.muni_id and figures.fiscal_year = peer.fiscal_year
    window peers as (
        partition by peer.peer_basis, peer.peer_group, figures.fiscal_year, figures.measure
    )
),

ranked as (
    select
        {% for value in ('per_resident', 'share') %}
            -- The mean of the middle one or two, since PostgreSQL has no median over a window.
            avg({{ value }}) filter (
                where 2 * {{ value }}_place - {{ value }}_count between 0 and 2
            ) over (partition by {{ peers }}) as median_{{ value }},
        {% endfor %}
        *
    from placed
)

select
    ranked.peer_basis,
    ranked.peer_group,
    ranked.fiscal_year,
    ranked.category,
    ranked.measure,
    ranked.label_he,
    ranked.label_en,
    ranked.muni_id,
    muni.name_he,
    muni.name_en,
    ranked.amount,
    ranked.share,
    ranked.per_resident,
    ranked.population_year,
    ranked.real_amount,
    ranked.real_per_resident,
    ranked.price_year,
    ranked.peer_count,
    {% for value in ('per_resident', 'share') %}
        case when ranked.{{ value }} is not null then ranked.{{ value }}_rank end
            as {{ value }}_rank,
        ranked.median_{{ value }},
    {% endfor %}
    ranked.source_filename,
    ranked.source_sheet,
    ranked.source_cell
from ranked
inner join {{ ref('muni') }} as muni on ranked.muni_id = muni.muni_id
