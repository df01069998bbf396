-- Every budget has its seven claims, and no success rests on a doubted one or on an assumed unit or
-- whole.
select budget.id
from {{ ref('budget') }} as budget
left join {{ ref('budget_claim') }} as claims on budget.id = claims.budget_id
group by budget.id, budget.status
having
    count(claims.claim) != 7
    or budget.status = 'processed_success'
    and bool_or(claims.is_doubted or claims.claim in ('unit', 'whole') and claims.basis = 'assumed')
