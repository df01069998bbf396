-- All the evidence on each budget's seven claims, a row each: from the wording of its chosen
-- tables, from its figures, from witnesses, from a model and from the user.
with budgets as (select * from {{ ref('int_budgets_verified') }}),

balanced as (
    select budget_id from budgets
    where abs(income_total - expense_total) <= {{ balance_tolerance() }} * income_total
),

-- An annex that the printed total needs is a part of the budget, whatever it is called.
used as (
    select distinct
        parts.statement_id,
        count(distinct parts.statement_id) over (partition by parts.budget_id) as statement_count
    from {{ ref('int_parts_chosen') }} as parts
    inner join {{ ref('int_sides_verified') }} as sides using (contest, side)
    where
        parts.is_chosen
        and parts.is_target
        and not (parts.is_annex and sides.outcome = 'reconciled')
),

worded as (
    select * exclude (statement_count) from {{ ref('int_evidence_on_tables') }}
    inner join used using (statement_id)
    -- The titles of many tables name their departments, which no vocabulary lists.
    where
        statement_count <= 2
        or not (
            starts_with(concept, 'unknown_') and place = 'title'
            or concept = 'excerpt' and place in ('title', 'sheet_name')
        )
    qualify row_number() over (
        partition by budget_id, document_id, place, concept, claim, quote, is_answered
        order by statement_id
    ) = 1
),

-- Two of the files or sheets in use call themselves a volume.
in_volumes as (
    select budget_id from worded
    where concept in ('volume', 'one_of_several')
    group by budget_id, place
    having count(distinct concat_ws(' ', document_id, sheet_name)) > 1
),

seen as (
    select * from {{ ref('int_signs_in_figures') }}
    union all by name
    select * from {{ ref('int_signs_witnessed') }}
),

said as (
    select
        budget_id,
        list(concept) as concepts
    from seen
    group by budget_id
),

-- No success rests on an assumed unit or whole.
unsupported as (
    select
        budgets.muni_id,
        budgets.budget_id,
        unnest([
            case
                when units.unit_source != 'size' then null
                when budgets.expected_size is null then 'unit_assumed'
                when not list_contains(said.concepts, 'size_absurd') then 'size_tells_unit'
            end,
            if(
                budgets.expected_size is null
                and list_has_any(said.concepts, ['grand_totals', 'partial_total']) is not true,
                'whole_assumed',
                null
            )
        ]) as concept
    from budgets
    inner join {{ ref('int_units_chosen') }} as units
        on budgets.main_statement_id = units.statement_id
    left join said on budgets.budget_id = said.budget_id
),

evidence as (
    select * from worded
    union all by name
    select
        found.*,
        signs.* exclude (concept, places, unless),
        false as is_answered
    from (
        select * from seen
        union all by name
        select * from unsupported
    ) as found
    inner join {{ ref('claim_signs') }} as signs using (concept)
)

select
    * exclude (is_answered, yields_to),
    stance = 'against' and (
        is_answered
        or bool_or(concept = 'confirmed') over (partition by budget_id, claim)
        or case yields_to
            when 'witness' then true
            when 'balance' then budget_id in (select balanced.budget_id from balanced)
            when 'volumes'
                then
                    budget_id in (select balanced.budget_id from balanced)
                    and budget_id in (select in_volumes.budget_id from in_volumes)
            else false
        end
        and bool_or(concept = 'size_fits') over (partition by budget_id)
        -- Whoever confirms the year or the unit has looked at both budgets.
        or concept = 'unlike_neighbouring_years'
        and bool_or(concept = 'confirmed' and claim in ('year', 'unit'))
            over (partition by budget_id)
    ) as is_answered
from evidence
