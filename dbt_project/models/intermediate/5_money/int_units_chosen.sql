-- Choose each statement's unit. Size decides where none is printed, and checks one that is: a
-- factor of 1,000 leaves every sum intact.
{% set smallest_budget = 10000000 %}
{% set largest_budget = 30000000000 %}

with led as (
    select
        *,
        greatest(income_size, expense_size) as own_size,
        arg_max(printed_unit, (line_count, statement_id)) over family as family_unit,
        own_size / nullif(
            arg_max(own_size, (printed_unit is not null, line_count, statement_id)) over family, 0
        ) as ratio_to_lead
    from {{ ref('int_statements') }}
    window family as (partition by document_id, contest, family)
),

-- One side may be in shekels and the other in thousands, whether or not it says so.
united as (
    select
        *,
        case
            when printed_unit is not null
                then {{ unit_factor('printed_unit') }} / {{ unit_factor('family_unit') }}
            when ratio_to_lead between 900 and 1100 then 0.001
            when ratio_to_lead * 1000 between 0.99 and 1.01 then 1000
            else 1
        end as scale
    from led
),

families as (
    select
        document_id,
        contest,
        family,
        any_value(muni_id) as muni_id,
        any_value(year) as year,
        sum(line_count) as line_count,
        greatest(sum(income_size * scale), sum(expense_size * scale)) as size,
        any_value(family_unit) as printed_unit,
        bool_or(unit_is_corrected) as unit_is_corrected
    from united
    group by document_id, contest, family
),

-- The family with the most lines stands for the document.
mains as (
    select
        families.*,
        sizes.expected_size,
        {{ unit_factor('coalesce(families.printed_unit, documents.unit)') }} as stated_factor,
        case
            when coalesce(families.size, 0) = 0 then 1
            when sizes.expected_size is null then if(families.size < {{ smallest_budget }}, 1000, 1)
            else pow(1000, least(2, greatest(0, round(log(expected_size / families.size) / 3))))
        end as fitting_factor,
        families.size * stated_factor
        > coalesce(30 * expected_size, {{ largest_budget }})
        or families.size * stated_factor * 1000 / expected_size between 0.5 and 2 as is_misprinted,
        case
            when families.unit_is_corrected then stated_factor
            when
                (families.printed_unit is not null or sizes.expected_size is null)
                and stated_factor is not null
                and not coalesce(is_misprinted, false)
                then stated_factor
            else fitting_factor
        end as main_factor
    from families
    inner join
        {{ ref('stg_documents') }} as documents
        on families.document_id = documents.document_id
    left join {{ ref('int_sizes_expected') }} as sizes
        on families.muni_id = sizes.muni_id and families.year = sizes.year and sizes.side = 'income'
    qualify row_number() over (
        partition by families.document_id, families.contest
        order by families.line_count desc, families.family asc
    ) = 1
),

main_sizes as (
    select
        document_id,
        contest,
        flatten([
            [sum(income_size * scale), sum(expense_size * scale)],
            list(income_size * scale),
            list(expense_size * scale)
        ]) as sizes
    from united
    inner join mains using (document_id, contest, family)
    group by document_id, contest
),

-- The figures to which the statement's unit will apply.
bulk as (
    select
        cols.statement_id,
        sum(cols.size * least(cols.scale, 1)) as size
    from {{ ref('int_columns_scaled') }} as cols
    inner join united on cols.statement_id = united.statement_id
    where cols.printed_unit is null or cols.printed_unit = united.printed_unit
    group by cols.statement_id
),

chosen as (
    select
        statements.statement_id,
        statements.muni_id,
        statements.printed_unit,
        mains.expected_size,
        statements.own_size,
        {{ unit_factor('statements.printed_unit') }} as printed_factor,
        cast(case
            -- Garbled figures must not overflow, whatever is said of their unit.
            when bulk.size * coalesce(printed_factor, mains.main_factor * 1000) >= 1e15 then 1
            when statements.unit_is_corrected then printed_factor
            when printed_factor = mains.stated_factor and mains.is_misprinted then mains.main_factor
            when printed_factor is not null then printed_factor
            when
                statements.scale != 1 and mains.main_factor * statements.scale between 1 and 1000000
                then mains.main_factor * statements.scale
            -- A summary with no unit of its own is the ledger over again, perhaps in thousands.
            {% for ratio in [1, 1000, 0.001] -%}
                when
                    mains.main_factor * {{ ratio }} between 1 and 1000000
                    and len(
                        list_filter(
                            main_sizes.sizes, lambda s: abs(own_size * {{ ratio }} - s) < 0.01 * s
                        )
                    )
                    > 0
                    then mains.main_factor * {{ ratio }}
            {% endfor -%}
            else mains.main_factor
        end as integer) as factor,
        case
            when statements.unit_is_corrected then 'override'
            when printed_factor != factor then 'size, against the printed unit'
            when coalesce(printed_factor, mains.stated_factor) = factor then 'printed'
            else 'size'
        end as unit_source
    from united as statements
    inner join mains using (document_id, contest)
    inner join main_sizes using (document_id, contest)
    left join bulk on statements.statement_id = bulk.statement_id
)

select
    * exclude (own_size, printed_factor),
    case factor when 1 then 'nis' when 1000 then 'thousands_nis' else 'millions_nis' end as unit
from chosen
