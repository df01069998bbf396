-- The comparison that is safe to publish. Authorities use three digits, and 98, in their own ways.
select
    compared.peer_basis,
    compared.peer_group,
    compared.fiscal_year,
    compared.category,
    compared.code,
    chart.standard_label_he as label_he,
    chart.label_en,
    compared.budget_id,
    compared.muni_id,
    muni.name_he,
    muni.name_en,
    compared.amount,
    compared.share,
    compared.per_resident,
    compared.population_year,
    compared.peer_count,
    compared.per_resident_rank,
    compared.median_per_resident,
    compared.share_rank,
    compared.median_share,
    compared.is_sample,
    compared.version,
    compared.net_amount,
    compared.net_per_resident,
    compared.net_peer_count,
    compared.net_per_resident_rank,
    compared.median_net_per_resident,
    compared.caveat,
    compared.caveat_kind,
    compared.caveat_amount,
    compared.caveat_year
from {{ ref('budget_comparison') }} as compared
inner join {{ ref('muni') }} as muni on compared.muni_id = muni.muni_id
inner join {{ ref('classification_code') }} as chart on compared.code = chart.code
where
    compared.scope = 'verified'
    and compared.subject = 'chart'
    and compared.level = 2
    and compared.code != '98'
