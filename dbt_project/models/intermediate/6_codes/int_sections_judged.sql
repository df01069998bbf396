-- Let the lines of a seldom used chapter, and of its sections of three and four digits, vote with
-- their money on what it holds. Wages say nothing of their service, so a quarter is a large vote.
with voters as (
    select
        muni_id,
        budget_id,
        side,
        label,
        size,
        fits,
        chapters,
        list_transform(service_codes, lambda code: left(code, 2)) as named_chapters,
        unnest(list_distinct([left(section, 2), left(section, 3), left(section, 4)])) as digits
    from {{ ref('int_lines_heard') }}
    where
        {{ is_seldom_used('chapter') }} and section is not null and size > 0 and money_code is null
),

turnouts as (
    select
        muni_id,
        budget_id,
        side,
        digits,
        sum(size) as whole,
        coalesce(sum(size) filter (where chapters is not null), 0) as speaking,
        coalesce(sum(size) filter (where fits), 0) as loyal
    from voters
    group by muni_id, budget_id, side, digits
),

votes as (
    select
        budget_id,
        side,
        digits,
        voted_chapter,
        sum(size) as amount,
        count(distinct label) as label_count,
        bool_or(list_contains(named_chapters, voted_chapter)) as is_named
    from (
        select
            *,
            unnest(chapters) as voted_chapter
        from voters
        where not fits
    ) as ballots
    group by budget_id, side, digits, voted_chapter
),

leaders as (
    select
        budget_id,
        side,
        digits,
        if(count(*) = 1 and bool_and(is_named), min(voted_chapter), null) as voted_chapter,
        min(amount) as amount
    from (
        select * from votes
        where label_count >= 3
        qualify rank() over (partition by budget_id, side, digits order by amount desc) = 1
    ) as first_placed
    group by budget_id, side, digits
)

select
    turnouts.muni_id,
    turnouts.budget_id,
    turnouts.side,
    turnouts.digits,
    case
        when turnouts.loyal > 0 and turnouts.loyal >= 0.5 * turnouts.speaking then 'as_printed'
        when leaders.amount is null or turnouts.speaking < 0.25 * turnouts.whole then 'silent'
        when
            leaders.voted_chapter is not null
            and leaders.amount >= greatest(0.25 * turnouts.whole, 0.75 * turnouts.speaking)
            and turnouts.loyal <= 0.1 * turnouts.speaking
            then 'another_chapter'
        when turnouts.loyal < 0.25 * turnouts.speaking then 'other_things'
        else 'silent'
    end as verdict,
    if(verdict = 'another_chapter', leaders.voted_chapter, null) as code
from turnouts
left join leaders using (budget_id, side, digits)
