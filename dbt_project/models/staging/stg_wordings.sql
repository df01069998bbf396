with landed as ({{ landed('wordings') }})

select
    documents.document_id * 100000 + landed.panel_number as panel_id,
    documents.document_id,
    documents.muni_id,
    landed.* exclude (muni_id, panel_number)
from landed
inner join {{ ref('stg_documents') }} as documents using (muni_id, document_stem)
