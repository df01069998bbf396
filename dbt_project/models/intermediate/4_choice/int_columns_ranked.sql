-- Put each panel's columns of figures in order. Slot 0 is the main column, and slots 1 to 3 help to
-- tell totals from leaves. Words alone decide, so this comes before any row is summed.
{% set order = [
    ('is_the_users', 'overrides.yml names it'),
    ('is_shown', 'the other is hidden'),
    ('is_undoubted', 'the header of the other speaks against it'),
    ('is_understood', 'the header of the other is not understood'),
    ('version_rank', 'it is the later version'),
    ('extent', 'it says that it includes more'),
    ('names_a_budget', 'it is called a budget'),
    ('names_its_year', 'it names the year'),
] %}

with objections as (
    select
        panel_id,
        column_index,
        bool_or(concept in ('unknown_word', 'unnamed_column')) as is_unclear,
        min(meaning) filter (
            where concept not in ('unknown_word', 'unnamed_column', 'hidden_column')
        ) as objection
    from {{ ref('int_signs_observed') }}
    where place = 'header' and stance = 'against'
    group by panel_id, column_index
),

judged as (
    select
        cols.* exclude (version),
        panels.statement_id,
        panels.budget_year,
        cols.version is not null as names_its_version,
        case
            when cols.amount_type != 'budgeted' or cols.version is not null then cols.version
            when cols.year != panels.budget_year then 'original'
            else coalesce(panels.version, documents.version, 'original')
        end as read_version,
        coalesce(wordings.concepts, []) as concepts,
        objections.objection,
        cols.origin = 'user' as is_the_users,
        not cols.is_hidden as is_shown,
        objections.objection is null as is_undoubted,
        objections.is_unclear is not true as is_understood,
        not names_its_version and not cols.names_its_year as is_bare,
        if(
            is_bare and read_version = 'original',
            0,
            coalesce({{ version_rank('read_version') }}, 0)
        )
            as version_rank,
        case
            when list_contains(wordings.concepts, 'excluding') then -1
            when list_has_any(wordings.concepts, ['total', 'including', 'annual', 'after']) then 1
            else 0
        end as extent,
        names_its_version or list_contains(wordings.concepts, 'budget') is true as names_a_budget
    from {{ ref('stg_columns') }} as cols
    inner join {{ ref('stg_panels') }} as panels on cols.panel_id = panels.panel_id
    inner join {{ ref('stg_documents') }} as documents on cols.document_id = documents.document_id
    left join {{ ref('stg_wordings') }} as wordings
        on cols.panel_id = wordings.panel_id and cols.column_index = wordings.column_index
    left join objections
        on cols.panel_id = objections.panel_id and cols.column_index = objections.column_index
    where cols.role in ('amount', 'percentage') and cols.amount_type is not null
),

-- Of columns that tie, the first stands in until the user chooses.
ranked as (
    select
        * exclude (read_version),
        read_version as version,
        row_number() over (
            partition by panel_id, role, year, amount_type
            order by {{ best_first(order) }}, names_its_version desc, column_index asc
        ) as standing,
        bool_or(amount_type = 'change') over (partition by panel_id) as is_beside_a_change
    from judged
),

compared as (
    select
        own.*,
        if(own.standing = 1, null, {{ first_difference(order, 'best', 'own') }})
            as outranked_because,
        own.standing > 1 and own.amount_type = 'budgeted' and own.is_shown and own.is_undoubted
        and not best.is_the_users and (
            outranked_because is null
            or not own.is_understood
            or own.names_its_year and not own.names_a_budget and own.extent >= best.extent
            or own.names_its_year and not own.names_its_version and own.extent > best.extent
            or own.is_bare and best.version = 'proposal' and not best.names_its_year
            -- A column that names no year is last year's as often as this year's.
            or not best.names_its_year and case
                when not best.names_its_version then best.extent <= own.extent
                when own.version = 'proposal'
                    then own.names_its_year or own.column_index > best.column_index
                else
                    own.names_its_year and not own.names_its_version
                    and not best.is_beside_a_change and not list_contains(best.concepts, 'after')
            end
        ) as ties_with_the_best,
        own.standing > min(own.standing) over (
            partition by own.panel_id, own.role, own.year, own.amount_type, own.version
        ) as is_repeat,
        case
            when own.standing = 1 and own.year = own.budget_year then null
            when own.amount_type = 'budgeted' and not own.is_undoubted
                then 'its header ' || own.objection
            when own.standing > 1 and not own.is_understood then 'its header is not understood'
            when is_repeat then 'repeats another column'
        end as set_aside_reason,
        own.role = 'amount' and own.amount_type != 'change' and set_aside_reason is null
            as can_be_summed
    from ranked as own
    inner join ranked as best
        on
            own.panel_id = best.panel_id
            and own.role = best.role
            and own.year is not distinct from best.year
            and own.amount_type = best.amount_type
            and best.standing = 1
)

select
    * exclude (concepts, is_beside_a_change),
    list_contains(concepts, 'part_year') as is_part_year,
    case
        when can_be_summed then row_number() over (
            partition by panel_id, can_be_summed
            order by
                amount_type = 'budgeted' desc,
                year = budget_year desc,
                year desc,
                amount_type desc,
                if(amount_type = 'budgeted', standing, 0),
                version asc nulls first
        ) - 1
    end as slot
from compared
