-- An authority's figures over the years. Each measure of a year and side comes from one printed
-- column, so that its codes add up. This runs on DuckDB and on PostgreSQL.
{% set versions = ['proposal', 'original', 'approved', 'updated', 'updated_2', 'updated_3'] %}
{# Reserves are budgeted and never spent, so a few percent of blanks are usual. #}
{% set most_blank = 0.05 %}

with printed as (
    select
        totals.budget_id,
        totals.muni_id,
        totals.is_main,
        totals.fiscal_year_value as fiscal_year,
        totals.amount_type,
        totals.version,
        totals.category,
        budget.is_sample,
        budget.status = 'processed_success' as is_success,
        budget.fiscal_year - totals.fiscal_year_value as years_later,
        case
            when totals.amount_type = 'budgeted' then null
            when totals.is_part_year then 'part_year'
            when totals.version is not null then 'estimate'
            when budget.fiscal_year = totals.fiscal_year_value then 'part_year'
            -- A budget is drawn up before the year before it has ended.
            when budget.fiscal_year >= totals.fiscal_year_value + 2 then 'final'
            else 'provisional'
        end as actual_status,
        totals.verification,
        totals.verification in ('reconciled', 'balanced') as adds_up,
        abs({{ ratio('totals.amount', 'official.amount') }} - 1) as official_gap,
        totals.budget_left_blank > {{ most_blank }} * totals.amount as is_gappy
    from {{ ref('budget_figure') }} as totals
    inner join {{ ref('budget') }} as budget on totals.budget_id = budget.id
    left join {{ ref('official_figure') }} as official
        on
            totals.muni_id = official.muni_id
            and totals.fiscal_year_value = official.fiscal_year
            and official.measure = 'regular_' || totals.category
            and not budget.is_sample
    -- A column of dashes was not filled in.
    where totals.level = 0 and totals.amount != 0
),

ranked as (
    select
        printed.*,
        measures.measure,
        case
            when printed.amount_type = 'budgeted' then printed.adds_up
            when
                printed.actual_status = 'part_year' or printed.verification = 'mismatched'
                then false
            when printed.official_gap <= 0.01 then true
            -- A forecast may miss. A closed year that does is not all there.
            when printed.official_gap > 0.03 and printed.actual_status != 'estimate' then false
            else printed.adds_up and not printed.is_gappy
        end as is_complete,
        row_number() over (
            partition by printed.muni_id, printed.fiscal_year, printed.category, measures.measure
            order by
                printed.is_sample asc,
                printed.is_main desc,
                array_position(
                    array['final', 'estimate', 'provisional', 'part_year'], printed.actual_status
                ) asc,
                printed.is_success desc,
                -- What an earlier document prints of a later year is a plan.
                printed.years_later < 0 asc,
                array_position(array{{ versions }}, cast(printed.version as text)) desc nulls last,
                abs(printed.years_later) asc,
                printed.budget_id asc
        ) as preference
    from printed
    inner join (values ('budgeted'), ('original'), ('updated'), ('actual')) as measures (measure)
        on case
            when printed.amount_type != 'budgeted' then measures.measure = 'actual'
            when measures.measure = 'original' then printed.version in ('original', 'approved')
            when measures.measure = 'updated' then printed.version like 'updated%'
            else measures.measure = 'budgeted'
        end
),

{% set budgeted = "filter (where ranked.measure = 'budgeted')" %}
{% set actual = "filter (where ranked.measure = 'actual')" %}

gathered as (
    select
        ranked.muni_id,
        ranked.fiscal_year,
        ranked.category,
        figures.level,
        figures.code,
        {% for measure in ('budgeted', 'original', 'updated', 'actual') %}
            max(figures.amount) filter (where ranked.measure = '{{ measure }}') as {{ measure }},
        {% endfor %}
        bool_or(ranked.is_main) {{ budgeted }} as has_document,
        max(ranked.budget_id) {{ budgeted }} as budgeted_budget_id,
        max(ranked.version) {{ budgeted }} as budgeted_version,
        max(ranked.actual_status) {{ actual }} as actual_status,
        max(ranked.budget_id) {{ actual }} as actual_budget_id,
        bool_and(figures.is_whole) as is_whole,
        -- Parts are alike only within one document, and an invented figure is like no other.
        min(ranked.budget_id) = max(ranked.budget_id)
        or bool_and(figures.is_whole) and bool_or(ranked.is_sample) = bool_and(ranked.is_sample)
            as are_alike,
        bool_and(ranked.is_complete) {{ budgeted }}
        and bool_and(
            ranked.is_complete
            and (
                coalesce(ranked.official_gap <= 0.01, false)
                or figures.budget_left_blank <= 2 * {{ most_blank }} * abs(figures.amount)
            )
        ) {{ actual }} as are_complete,
        {% for name, measure in (('is_verified', budgeted), ('is_actual_verified', actual)) %}
            coalesce(
                bool_or(ranked.is_success and ranked.adds_up) {{ measure }}, false
            ) as {{ name }},
        {% endfor %}
        bool_or(ranked.is_sample) as is_sample
    from ranked
    inner join {{ ref('budget_figure') }} as figures
        on
            ranked.muni_id = figures.muni_id
            and ranked.budget_id = figures.budget_id
            and ranked.is_main = figures.is_main
            and ranked.fiscal_year = figures.fiscal_year_value
            and ranked.amount_type = figures.amount_type
            and coalesce(ranked.version, '') = coalesce(figures.version, '')
            and ranked.category = figures.category
    where ranked.preference = 1
    group by ranked.muni_id, ranked.fiscal_year, ranked.category, figures.level, figures.code
),

prices as (
    {{ price_factors() }}
)

select
    gathered.muni_id,
    gathered.fiscal_year,
    gathered.category,
    gathered.level,
    gathered.code,
    gathered.budgeted,
    case gathered.has_document when true then 'document' when false then 'history' end
        as budgeted_source,
    gathered.budgeted_budget_id,
    gathered.budgeted_version,
    {{ ratio('gathered.budgeted', 'muni.population') }} as budgeted_per_resident,
    muni.population_year,
    gathered.original,
    gathered.updated,
    case when gathered.are_alike then {{ ratio('gathered.updated', 'gathered.original') }} end
        as update_rate,
    gathered.actual,
    gathered.actual_status,
    gathered.actual_budget_id,
    case
        when gathered.are_alike and gathered.are_complete
            then {{ ratio('gathered.actual', 'gathered.budgeted') }}
    end as execution_rate,
    {{ whole_shekels('gathered.budgeted * prices.factor') }} as budgeted_real,
    {{ whole_shekels('gathered.actual * prices.factor') }} as actual_real,
    prices.price_year,
    gathered.is_whole,
    gathered.is_verified,
    gathered.is_sample,
    gathered.is_actual_verified
from gathered
left join {{ ref('muni_year') }} as muni
    on gathered.muni_id = muni.muni_id and gathered.fiscal_year = muni.fiscal_year
left join prices on gathered.fiscal_year = prices.year
