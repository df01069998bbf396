-- Tell which ministry pays each government receipt, from its label, chapter and kind together.
-- The chart gives 92x to Education and 93x to Welfare, but some ledgers just number on from there.
with grants as (
    select
        lines.row_id,
        lines.muni_id,
        lines.budget_id,
        lines.section,
        lines.size,
        lines.named_ministry,
        left(lines.kind_code, 2) as kind,
        case left(compared.comparable_code, 2)
            when '31' then 'education' when '34' then 'welfare'
        end as by_chapter,
        case kind when '92' then 'education' when '93' then 'welfare' else 'other' end as by_kind,
        -- Day care stands under education, and is paid for by whichever ministry holds labour.
        coalesce(starts_with(compared.comparable_code, '3124'), false) as is_day_care,
        by_chapter != by_kind and kind between '92' and '98' and not is_day_care as conflicts
    from {{ ref('int_lines_heard') }} as lines
    inner join {{ ref('int_rows_compared') }} as compared on lines.row_id = compared.row_id
    where lines.side = 'income' and starts_with(lines.kind_code, '9')
),

in_context as (
    select
        *,
        sum(if(conflicts and named_ministry is null, size, 0)) over ledger
        > 0.05 * sum(if(by_chapter is null, 0, size)) over ledger as kinds_are_its_own,
        bool_or(kind in ('92', '93')) over same_section as section_has_ministry_money,
        bool_or(kind between '94' and '98') over same_section as section_runs_on
    from grants
    window
        ledger as (partition by budget_id),
        same_section as (partition by budget_id, section)
)

select
    row_id,
    muni_id,
    case
        when named_ministry is not null then named_ministry
        when is_day_care and kind = '93' then 'other'
        when not kinds_are_its_own then by_kind
        when by_chapter is null then if(by_kind = 'other', 'other', null)
        when kind in ('92', '93') then by_chapter
        when kind < '92' or kind = '99' and not section_runs_on then 'other'
        when section_has_ministry_money then by_chapter
    end as ministry
from in_context
