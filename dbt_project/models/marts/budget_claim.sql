-- Each claim shows the nearest evidence against it that stands, else the best evidence for it.
with claims as (
    select
        budget_id,
        muni_id,
        unnest(['authority', 'year', 'period', 'kind', 'version', 'unit', 'whole']) as claim
    from (
        select
            budget_id,
            muni_id
        from {{ ref('int_budgets_verified') }}
        union distinct
        select
            budget_id,
            muni_id
        from {{ ref('stg_coverage') }}
    ) as budgets
),

evidence as (
    select
        *,
        stance = 'against' as is_doubt,
        list_position(['user', 'printed', 'witnessed'], basis) as strength,
        arg_min(basis, strength) over (partition by budget_id, claim) as best_basis
    from {{ ref('int_evidence_described') }}
    where not is_answered
    qualify row_number() over (
        partition by budget_id, claim
        order by is_doubt desc, strength asc, distance asc nulls last, concept asc, sentence asc
    ) = 1
)

select
    claims.budget_id,
    claims.muni_id,
    claims.claim,
    coalesce(evidence.best_basis, 'assumed') as basis,
    coalesce(evidence.is_doubt, false) as is_doubted,
    evidence.concept as evidence_kind,
    evidence.place as evidence_place,
    evidence.quote,
    evidence.sentence as evidence,
    documents.source_filename,
    evidence.page as source_page,
    evidence.sheet_name as source_sheet,
    evidence.cell as source_cell
from claims
left join evidence using (budget_id, claim)
left join {{ ref('stg_documents') }} as documents on evidence.document_id = documents.document_id
