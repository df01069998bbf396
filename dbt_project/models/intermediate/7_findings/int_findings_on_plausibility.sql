-- Errors that still add up: a wrong unit, year or authority.
{% set smallest_share_of_expected = 0.3 %}
{% set largest_multiple_of_expected = 3 %}
{% set largest_yearly_ratio = 1.5 %}

with budgets as (
    select
        budgets.*,
        greatest(budgets.income_total, budgets.expense_total) as size,
        documents.document_year,
        documents.source_sha256,
        panels.panel_id,
        panels.year_origin,
        coalesce(
            panels.sheet_year,
            panels.title_year,
            if(
                panels.year_origin = 'header' and statements.latest_year = budgets.fiscal_year,
                null,
                documents.document_year
            )
        ) as stated_year,
        statements.latest_year,
        replace(replace(budgets.unit, '_', ' of '), 'nis', 'shekels') as unit_in_words,
        units.unit_source,
        exists(
            select 1 from {{ ref('stg_overrides') }} as overrides
            where
                overrides.document_id = budgets.document_id
                and overrides.kind in ('year', 'column')
                and overrides.year = budgets.fiscal_year
        ) as year_is_confirmed
    from {{ ref('int_budgets_verified') }} as budgets
    inner join
        {{ ref('stg_documents') }} as documents
        on budgets.document_id = documents.document_id
    left join
        {{ ref('int_statements') }} as statements
        on budgets.main_statement_id = statements.statement_id
    left join {{ ref('stg_panels') }} as panels on statements.panel_id = panels.panel_id
    left join
        {{ ref('int_units_chosen') }} as units
        on budgets.main_statement_id = units.statement_id
),

unknown_authorities as (
    select
        budget_id,
        'warning' as severity,
        'unknown_authority' as kind,
        muni_id
        || ' is not the id of a known authority. Regional councils are 5500 plus their CBS number.'
            as message
    from budgets
    anti join {{ ref('authorities') }} using (muni_id)
    anti join {{ ref('stg_listed_authorities') }} using (muni_id)
),

units as (
    select
        budget_id,
        panel_id,
        unit_source != 'override' and coalesce(
            size not between {{ smallest_share_of_expected }}
            * expected_size and {{ largest_multiple_of_expected }}
            * expected_size,
            -- With no known size, shekels of a small town look like thousands of a city.
            size < 5000000 or size > 30000000000 or unit_source = 'size' and size < 15000000
        ) as is_implausible,
        if(is_implausible or starts_with(unit_source, 'size,'), 'warning', 'note') as severity,
        if(severity = 'warning', 'doubtful_unit', 'unit_inferred') as kind,
        case
            when is_implausible
                then
                    'A budget of ' || {{ shekels('size') }} || ' does not fit this authority'
                    || coalesce(
                        ', where about '
                        || {{ shekels('round(expected_size, -6)') }}
                        || ' is expected',
                        ''
                    )
                    || '. Check the authority and that the budget is whole,'
                    || ' or set the unit in overrides.yml.'
            when severity = 'warning'
                then
                    'The printed unit is a thousand times off the size of this authority,'
                    || ' so it is read as '
                    || unit_in_words || '. Confirm the unit in overrides.yml.'
            else
                'No unit is printed. The figures are read as '
                || unit_in_words || ', which fits the authority''s size.'
        end as message
    from budgets
    where size is not null and (is_implausible or starts_with(unit_source, 'size'))
),

years as (
    select
        budgets.budget_id,
        budgets.panel_id,
        -- A column's own header outweighs a title left over from another year.
        if(
            budgets.year_origin = 'header'
            and (budgets.stated_year != budgets.latest_year or budgets.stated_year is null),
            'note',
            'warning'
        ) as severity,
        'doubtful_year' as kind,
        'The document presents itself as ' || coalesce(budgets.stated_year, budgets.latest_year)
        || ', and is read for ' || budgets.fiscal_year
        || '. Build it under the right year, or confirm this one in overrides.yml.' as message
    from budgets
    where
        coalesce(budgets.stated_year, budgets.latest_year) != budgets.fiscal_year
        and not budgets.year_is_confirmed
),

neighbours as (
    select
        budgets.budget_id,
        'warning' as severity,
        bool_or(
            budgets.size = other.size
            and budgets.source_sha256 = other.source_sha256
            and budgets.year_origin = 'asked'
        )
            as is_same_file,
        if(is_same_file, 'doubtful_year', 'unlike_neighbouring_years') as kind,
        if(
            is_same_file,
            'The same file, which names no year, is also filed under '
            || min(other.fiscal_year)
            || '. Remove the wrong one.',
            'The total is ' || {{ shekels('min(budgets.size)') }} || ', against '
            || {{ shekels('arg_min(other.size, other.fiscal_year)') }}
            || ' in '
            || min(other.fiscal_year)
            || '. Check both, then confirm the year or the unit in overrides.yml.'
        ) as message
    from budgets
    inner join budgets as other
        on budgets.muni_id = other.muni_id and abs(budgets.fiscal_year - other.fiscal_year) = 1
    where
        other.verification in ('reconciled', 'balanced')
        and least(budgets.size, other.size) > 0
        and budgets.size is not null
        and not budgets.year_is_confirmed
        and budgets.unit_source != 'override'
        -- A neighbour that is itself implausible is no measure.
        and other.budget_id not in (
            select budget_id from units
            where is_implausible
        )
    group by budgets.budget_id
    having
        is_same_file
        or min(greatest(budgets.size / other.size, other.size / budgets.size))
        > {{ largest_yearly_ratio }}
),

mixed_versions as (
    select
        budget_id,
        'warning' as severity,
        'mixed_versions' as kind,
        'The lines are of different versions ('
        || string_agg(distinct version, ', ' order by version)
        || '). Add the missing file, or set the version in overrides.yml.' as message
    from {{ ref('int_parts_chosen') }}
    where is_chosen and is_target
    group by budget_id
    having count(distinct starts_with(version, 'updated')) > 1
),

found as (
    select * from unknown_authorities
    union all by name
    select * exclude (is_implausible) from units
    union all by name
    select * from years
    union all by name
    select * exclude (is_same_file) from neighbours
    union all by name
    select * from mixed_versions
)

select
    budgets.muni_id,
    found.*
from found
inner join budgets using (budget_id)
