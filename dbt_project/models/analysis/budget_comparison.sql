-- Rank every whole figure among its peers' of the same year. This runs on DuckDB and on PostgreSQL.
-- Medians are windows, not joins, so that a query's filters reach the tables.
{% set shared = 'budget_id, muni_id, fiscal_year, category, amount, share, per_resident' %}
{% set trust = 'population_year, is_verified, is_sample, version' %}
{% set ranked = ('per_resident', 'share', 'net_per_resident') %}
{% set chapters_only %}
null as net_amount, null as net_per_resident, null as caveat, null as caveat_kind,
null as caveat_amount, null as caveat_year
{% endset %}
{% set peers %}
scope, peer_basis, peer_group, fiscal_year, subject, level, category, code, is_sample
{% endset %}

with figures as (
    select
        'chart' as subject,
        level,
        code,
        {{ shared }},
        {{ trust }},
        net_amount,
        net_per_resident,
        caveat,
        caveat_kind,
        caveat_amount,
        caveat_year
    from {{ ref('budget_rollup') }}
    where is_whole
    union all
    select
        'form' as subject,
        cast(null as integer) as level,
        form_line as code,
        {{ shared }},
        {{ trust }},
        {{ chapters_only }}
    from {{ ref('budget_form') }}
    where basis in ('printed', 'derived')
    union all
    select
        'mix' as subject,
        cast(null as integer) as level,
        nature as code,
        {{ shared }},
        {{ trust }},
        {{ chapters_only }}
    from {{ ref('budget_mix') }}
    where nature != 'unknown' and amount is not null
),

placed as (
    select
        scopes.scope,
        peer.peer_basis,
        peer.peer_group,
        figures.*,
        {% for value in ranked %}
            count({{ value }}) over peers as {{ value }}_count,
            rank() over (peers order by {{ value }} desc nulls last) as {{ value }}_rank,
            row_number() over (peers order by {{ value }} desc nulls last) as {{ value }}_place,
        {% endfor %}
        count(*) over peers as peer_count
    from figures
    inner join {{ ref('muni_year_peer') }} as peer using (muni_id, fiscal_year)
    inner join (values ('verified'), ('all')) as scopes (scope)
        on figures.is_verified or scopes.scope = 'all'
    window peers as (partition by {{ peers }})
)

select
    scope,
    peer_basis,
    peer_group,
    subject,
    level,
    code,
    {{ shared }},
    population_year,
    is_verified,
    is_sample,
    {% for value in ranked %}
        {% if value == 'net_per_resident' %}
            peer_count,
        {% endif %}
        case when {{ value }} is not null then {{ value }}_rank end as {{ value }}_rank,
        -- The mean of the middle one or two, since PostgreSQL has no median over a window.
        avg({{ value }}) filter (where 2 * {{ value }}_place - {{ value }}_count between 0 and 2)
            over peers as median_{{ value }},
    {% endfor %}
    version,
    net_amount,
    net_per_resident,
    net_per_resident_count as net_peer_count,
    caveat,
    caveat_kind,
    caveat_amount,
    caveat_year
from placed
window peers as (partition by {{ peers }})
