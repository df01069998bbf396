-- The evidence on each statement as it would be read: by its main column, in its chosen unit.
-- What stands nearer to the figures answers what stands farther off, where the seed allows.
with observed as (
    select
        signs.* exclude (unit),
        statements.budget_id
    from {{ ref('int_signs_observed') }} as signs
    inner join {{ ref('int_statements') }} as statements using (statement_id)
    inner join {{ ref('int_units_chosen') }} as units using (statement_id)
    left join {{ ref('int_columns_ranked') }} as cols
        on signs.panel_id = cols.panel_id and signs.column_index = cols.column_index
    where
        (signs.place != 'header' or cols.slot = 0)
        and case signs.concept
            when 'this_unit' then signs.unit = units.unit
            when 'other_unit' then signs.unit != units.unit
            else true
        end
    qualify row_number() over (
        partition by signs.statement_id, signs.place, signs.concept, signs.claim, signs.quote
        order by signs.panel_id
    ) = 1
),

with_own_year as (
    select statement_id from observed
    where concept in ('this_year', 'other_year') and place not in ('file_name', 'link_text')
),

confirmations as (
    select
        document_id,
        year,
        why,
        if(kind = 'claim', claim, 'year') as claim
    from {{ ref('stg_overrides') }}
    where kind in ('claim', 'year') or kind = 'column' and year is not null
),

seen as (
    select
        statement_id,
        'later_table' as concept,
        cast(latest_year as varchar) as quote
    from {{ ref('int_statements') }}
    where is_comparison
    union all by name
    -- A table that names no year is of the year that its document's other titles name.
    select
        statements.statement_id,
        if(documents.document_year = statements.budget_year, 'this_year', 'other_year') as concept,
        'title' as place,
        cast(documents.document_year as varchar) as quote
    from {{ ref('int_statements') }} as statements
    inner join {{ ref('stg_documents') }} as documents using (document_id)
    anti join with_own_year on statements.statement_id = with_own_year.statement_id
    where documents.document_year is not null
    union all by name
    -- Nor is a budget printed beside only the budgets and actuals of long before.
    select
        statements.statement_id,
        'older_columns' as concept,
        cast(max(cols.year) as varchar) as quote
    from {{ ref('int_statements') }} as statements
    inner join {{ ref('int_columns_ranked') }} as cols using (statement_id)
    anti join with_own_year on statements.statement_id = with_own_year.statement_id
    where cols.names_its_year
    group by statements.statement_id, statements.budget_year
    having max(cols.year + if(cols.amount_type = 'budgeted', 1, 2)) < statements.budget_year
    union all by name
    select
        statement_id,
        case unit_source
            when 'override' then 'confirmed'
            when 'printed' then 'unit_printed'
            else 'unit_misfits'
        end as concept,
        'unit' as claim
    from {{ ref('int_units_chosen') }}
    where unit_source != 'size'
    union all by name
    select
        statements.statement_id,
        'confirmed' as concept,
        confirmations.claim,
        nullif(confirmations.why, '') as quote
    from {{ ref('int_statements') }} as statements
    inner join confirmations using (document_id)
    where coalesce(confirmations.year = statements.budget_year, true)
),

evidence as (
    select * from observed
    union all by name
    select
        statements.muni_id,
        statements.budget_id,
        statements.document_id,
        seen.* exclude (claim),
        signs.* exclude (concept, places, unless)
    from seen
    inner join {{ ref('int_statements') }} as statements using (statement_id)
    inner join {{ ref('claim_signs') }} as signs
        on
            seen.concept = signs.concept
            and coalesce(seen.claim = signs.claim, true)
            and coalesce(list_contains(string_split(signs.places, ' '), seen.place), true)
),

distanced as (
    select
        *,
        case
            when concept = 'confirmed' then 0
            when place = 'header' then 1
            when place in ('title', 'sheet_name', 'note', 'declaration') then 2
            when place in ('running_header', 'running_footer') then 3
            when place in ('cover', 'prose') then 4
            when place in ('file_name', 'link_text') then 5
        end as distance
    from evidence
)

select
    *,
    stance = 'against' and coalesce(
        min(distance) filter (where stance = 'for') over (partition by statement_id, claim)
        <= case yields_to
            when 'header' then 1
            when 'nearer' then distance - 1
            when 'any' then 4
            else 0
        end,
        false
    ) as is_answered
from distanced
