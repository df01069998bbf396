-- The chapters whose figure should not be compared without a word of warning, each with the
-- weightiest reason.
with leaves as (
    select * from {{ ref('int_leaves_summed') }}
    where is_main
),

chapters as (
    select
        muni_id,
        budget_id,
        fiscal_year_value as fiscal_year,
        category,
        left(code, 2) as chapter,
        sum(amount) as amount,
        sum(fitting) as fitting,
        sum(unfitting) as unfitting,
        sum(gross) as gross,
        -- Whole accounts under a chapter that the chart lacks.
        sum(gross) filter (where kind is not null and length(code) = 1) as unplaced,
        sum(sum(amount)) over (partition by budget_id, category) as total
    from leaves
    group by muni_id, budget_id, fiscal_year_value, category, chapter
),

unfitting as (
    select
        budget_id,
        chapter,
        'unfitting_lines' as caveat_kind,
        least(if(fitting = 0, gross, unfitting), abs(amount)) as caveat_amount
    from chapters
    where
        case
            -- Miscellaneous services and other enterprises may hold anything.
            when {{ holds_no_service('chapter') }} or chapter in ('26', '48', '76', '98') then false
            when {{ is_seldom_used('chapter') }}
                then
                    unfitting > 2 * fitting and unfitting >= 0.001 * total
                    or fitting = 0 and amount >= 0.005 * total
            else unfitting >= greatest(0.5 * gross, 4 * fitting, 0.005 * total)
        end
),

incomplete as (
    select
        chapters.budget_id,
        chapters.chapter,
        'incomplete' as caveat_kind,
        loose.unplaced as caveat_amount
    from chapters
    inner join chapters as loose
        on chapters.budget_id = loose.budget_id and left(chapters.chapter, 1) = loose.chapter
    where loose.unplaced >= greatest(0.1 * chapters.amount, 0.01 * chapters.total)
),

official as (
    select
        figures.muni_id,
        figures.fiscal_year,
        measures.chart_code as chapter,
        figures.amount,
        totals.amount as total
    from {{ ref('official_figure') }} as figures
    inner join {{ ref('official_measure') }} as measures using (measure)
    inner join {{ ref('official_figure') }} as totals
        on
            figures.muni_id = totals.muni_id
            and figures.fiscal_year = totals.fiscal_year
            and totals.measure = 'regular_' || measures.category
    where measures.chart_code in ('31', '32', '34', '81', '82', '84')
),

-- Since another year's official figure, a chapter may have stood still or grown with its side.
witnessed as (
    select
        chapters.budget_id,
        chapters.chapter,
        chapters.amount,
        chapters.total,
        official.amount as official_amount,
        official.fiscal_year as official_year,
        abs(official.fiscal_year - chapters.fiscal_year) as years_apart,
        official.amount * if(years_apart = 0, 1, {{ ratio('chapters.total', 'official.total') }})
            as grown,
        -- Culture is often run through companies, whose money comes and goes within the year.
        if(chapters.chapter in ('32', '82'), 0.3, 0.13) + 0.02 * years_apart as allowance
    from chapters
    inner join official using (muni_id, chapter)
    inner join {{ ref('budget') }} as budget on chapters.budget_id = budget.id
    where years_apart <= 3 and not budget.is_sample
    qualify row_number() over (
        partition by chapters.budget_id, chapters.chapter order by years_apart, official.fiscal_year
    ) = 1
),

far as (
    select
        budget_id,
        chapter,
        'far_from_official' as caveat_kind,
        official_amount as caveat_amount,
        official_year as caveat_year
    from witnessed
    where
        amount not between
        (1 - allowance) * least(official_amount, grown)
        and (1 + allowance) * greatest(official_amount, grown)
        and (chapter not in ('32', '82') or abs(amount - grown) >= 0.01 * total)
),

doubts as (
    select * from far
    union all by name
    select * from unfitting
    union all by name
    select * from incomplete
)

select
    chapters.muni_id,
    doubts.budget_id,
    doubts.chapter as code,
    doubts.caveat_kind,
    try_cast(doubts.caveat_amount as decimal(18, 2)) as caveat_amount,
    doubts.caveat_year,
    case doubts.caveat_kind
        when 'far_from_official'
            then
                'This is far from the ' || {{ shekels('doubts.caveat_amount') }}
                || ' shekels that the Central Bureau of Statistics gives as the actual figure for '
                || doubts.caveat_year || '. The chapter may hold other things than its name says.'
        when 'unfitting_lines'
            then
                'The authority seems to use this code in its own way: lines of '
                || {{ shekels('doubts.caveat_amount') }}
                || ' shekels in it do not fit its name, and could not be placed elsewhere.'
        else
            'This may be too low: lines of ' || {{ shekels('doubts.caveat_amount') }}
            || ' shekels stand under a code that the chart lacks, and may belong here.'
    end as caveat
from doubts
inner join chapters using (budget_id, chapter)
where length(doubts.chapter) = 2
qualify row_number() over (
    partition by doubts.budget_id, doubts.chapter
    order by
        list_position(['unfitting_lines', 'far_from_official', 'incomplete'], doubts.caveat_kind)
) = 1
