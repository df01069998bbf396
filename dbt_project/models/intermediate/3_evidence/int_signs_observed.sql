-- What each wording says for or against a claim, by the seed `claim_signs`. A header speaks for its
-- column, and any other wording for its statement. A cover or a file name speaks for all of them.
with statements as (
    select
        panels.document_id,
        panels.statement_id,
        min(panels.budget_year) as budget_year,
        min(panels.panel_id) as first_panel_id,
        count(distinct panels.panel_id) as panel_count,
        list(distinct cols.year) filter (where cols.names_its_year) as column_years,
        bool_or(cols.year < panels.budget_year) as has_earlier_year,
        bool_or(starts_with(cols.amount_type, 'actual')) as has_actuals
    from {{ ref('stg_panels') }} as panels
    left join {{ ref('stg_columns') }} as cols on panels.panel_id = cols.panel_id
    group by panels.document_id, panels.statement_id
),

around as (
    select
        statements.statement_id,
        statements.budget_year,
        wordings.* exclude (panel_id, column_index, concepts),
        -- In a long statement, the titles after the first head its sections.
        if(
            wordings.place = 'title'
            and statements.panel_count > 3
            and wordings.panel_id > statements.first_panel_id,
            wordings.panel_id,
            null
        ) as section_id,
        section_id as panel_id,
        wordings.concepts || [
            if(section_id is null, null, 'section'),
            if(len(wordings.unknown_words) > 0, 'unknown_word', null)
        ] as concepts
    from {{ ref('stg_wordings') }} as wordings
    left join {{ ref('stg_panels') }} as panels on wordings.panel_id = panels.panel_id
    inner join statements
        on
            wordings.document_id = statements.document_id
            and coalesce(panels.statement_id = statements.statement_id, true)
    where
        wordings.place != 'header'
        -- A note on a year or on actuals that have a column of their own is about that column.
        and (
            wordings.place = 'declaration' and (
                wordings.year != statements.budget_year
                and list_contains(statements.column_years, wordings.year)
                or statements.has_earlier_year and list_contains(wordings.concepts, 'previous_year')
                or statements.has_actuals and list_has_any(wordings.concepts, ['actual', 'report'])
            )
        ) is not true
),

headers as (
    select
        panels.statement_id,
        panels.budget_year,
        cols.muni_id,
        cols.document_id,
        cols.panel_id,
        cols.column_index,
        'header' as place,
        cols.header as text,
        panels.first_page as page,
        panels.sheet_name,
        wordings.cell,
        wordings.unit,
        wordings.named_muni_id,
        cols.origin = 'user' as is_the_users,
        coalesce(wordings.concepts, []) as header_concepts,
        list_has_any(
            header_concepts, ['budget', 'proposal', 'original', 'approved', 'updated', 'final']
        ) as names_a_budget,
        -- A bare year after the only one that is called a budget may be a forecast.
        not names_a_budget
        and cols.year > max(cols.year) filter (where names_a_budget) over in_panel as is_outyear,
        if(cols.names_its_year and is_outyear is not true, cols.year, null) as year,
        -- Beside a part-year actual, a bare "budget" may be for that part too.
        bool_or(list_contains(header_concepts, 'part_year') and cols.amount_type = 'budgeted')
            over in_panel
        or cols.names_its_year
        and bool_or(list_contains(header_concepts, 'part_year')) over in_panel
            as is_beside_part_year,
        header_concepts || [
            if(is_the_users, 'column_by_user', null),
            if(cols.is_hidden, 'hidden_column', null),
            -- A model has read its header, and int_model_choices_checked tests that reading.
            if(len(wordings.unknown_words) > 0 and cols.origin != 'model', 'unknown_word', null),
            if(not cols.is_settled and not names_a_budget, 'unnamed_column', null),
            if(is_beside_part_year, 'beside_part_year', null)
        ] as concepts
    from {{ ref('stg_columns') }} as cols
    inner join {{ ref('stg_panels') }} as panels on cols.panel_id = panels.panel_id
    left join {{ ref('stg_wordings') }} as wordings
        on cols.panel_id = wordings.panel_id and cols.column_index = wordings.column_index
    where cols.role = 'amount'
    window in_panel as (partition by cols.panel_id)
),

said as (
    select
        * exclude (concepts),
        list_contains(concepts, 'asserting') as is_asserting,
        unnest(
            concepts || [
                if(year = budget_year, 'this_year', null),
                if(year != budget_year, 'other_year', null),
                if(named_muni_id = muni_id, 'this_authority', null),
                if(named_muni_id != muni_id, 'other_authority', null),
                -- Which of these holds is known once the unit is chosen.
                if(unit is not null, 'this_unit', null),
                if(unit is not null, 'other_unit', null)
            ]
        ) as concept
    from (
        select * from around
        union all by name
        select * from headers
    ) as wordings
),

in_context as (
    select
        *,
        -- What a note says outright stands alone: no other note excuses it.
        list(distinct concept) over (
            partition by statement_id, place, panel_id, column_index, if(is_asserting, text, null)
        ) as said_there
    from said
    where concept is not null
)

select
    said.muni_id,
    said.document_id,
    said.statement_id,
    said.panel_id,
    said.column_index,
    said.place,
    said.concept,
    signs.claim,
    signs.stance,
    if(said.is_asserting, null, signs.yields_to) as yields_to,
    signs.basis,
    signs.finding,
    signs.meaning,
    said.text as quote,
    said.unit,
    said.page,
    said.sheet_name,
    said.cell
from in_context as said
inner join {{ ref('claim_signs') }} as signs on said.concept = signs.concept
where
    list_contains(string_split(signs.places, ' '), said.place)
    and not list_has_any(string_split(coalesce(signs.unless, ''), ' '), said.said_there)
    and not (said.is_the_users is true and signs.stance = 'against')
