-- For each side choose the finest set of parts that adds up to the printed total. The candidates
-- are all the ledger parts together, and each run of like parts.
{% set order = [
    ('wanted_parts', 'overrides.yml asks for it'),
    ('is_latest_file', 'it is in the latest file'),
    ('adds_up', 'it adds up to the printed total'),
    ('is_current', 'it is of the latest edition'),
    ('is_of_size', 'the others are too small to be the budget'),
    ('is_fine', 'it gives the most detail'),
    ('is_latest_edition', 'it is of the latest edition'),
    ('has_accounts', 'it prints accounts'),
] %}

with parts as (
    select
        *,
        sum(amount) over so_far as amount_so_far,
        sum(line_count) over so_far as lines_so_far
    from {{ ref('int_parts_compared') }}
    where leaf_count > 0
    window so_far as (partition by contest, side, edition, family order by part_id)
),

ruling as (
    select * from {{ ref('int_side_totals') }}
    where is_ruling
),

runs as (
    select
        opening.contest,
        opening.side,
        opening.edition,
        opening.family,
        opening.part_id as first_part_id,
        closing.part_id as last_part_id
    from parts as opening
    inner join parts as closing using (contest, side, edition, family)
    left join ruling using (contest, side)
    where
        opening.part_id = closing.part_id
        or (
            opening.part_id < closing.part_id
            and abs(
                closing.amount_so_far
                - opening.amount_so_far
                + opening.amount
                - ruling.printed_amount
            )
            <= 0.02 * ruling.printed_amount
        )
),

members as (
    select
        runs.first_part_id || ' to ' || runs.last_part_id as candidate,
        parts.*
    from runs
    inner join parts using (contest, side, edition, family)
    where parts.part_id between runs.first_part_id and runs.last_part_id
    union all
    select
        'ledgers of edition ' || edition as candidate,
        *
    from parts
    where is_ledger and not is_repeat and not is_annex
    union all
    select
        'ledgers and annexes of edition ' || edition as candidate,
        *
    from parts
    where is_ledger and not is_repeat
),

candidates as (
    select
        members.contest,
        members.side,
        members.candidate,
        sum(members.amount) as total,
        sum(members.line_count) as lines,
        sum(members.leaf_count) as leaves,
        count_if(members.is_wanted) as wanted_parts,
        bool_and(members.is_latest) as is_latest_edition,
        bool_and(members.is_in_latest_file) as is_latest_file,
        bool_or(members.is_ledger) as has_accounts,
        bool_or(members.is_annex) as has_annex,
        min(members.fullness) as best_fullness,
        coalesce(
            abs(total - ruling.printed_amount)
            <= greatest(1, {{ rounding_allowance('lines', 'max(members.step)') }}, ruling.step / 2),
            false
        ) as adds_up,
        ruling.printed_amount
    from members
    left join ruling using (contest, side)
    group by members.contest, members.side, members.candidate, ruling.printed_amount, ruling.step
),

judged as (
    select
        *,
        adds_up or is_latest_edition as is_current,
        total >= 0.4 * coalesce(
            printed_amount, max(total) over (partition by contest, side, is_latest_edition)
        ) as is_of_size,
        lines
        >= 0.8 * max(lines) over (partition by contest, side, adds_up, is_latest_file) as is_fine
    from candidates
    where adds_up or not has_annex
),

-- Where the order leaves a tie, the fullest stands in. If their figures differ,
-- int_parts_rivalled says so.
ranked as (
    select
        *,
        row_number() over (
            partition by contest, side
            order by
                {{ best_first(order) }}, lines desc, leaves desc, best_fullness asc, candidate asc
        ) as standing
    from judged
),

winners as (
    select
        best.*,
        case
            when runner_up.candidate is null then 'nothing else states this side'
            else
                coalesce({{ first_difference(order, 'best', 'runner_up') }}, 'it ties with another')
        end as chosen_because
    from ranked as best
    left join ranked as runner_up
        on
            best.contest = runner_up.contest
            and best.side = runner_up.side
            and (best.lines, best.total) != (runner_up.lines, runner_up.total)
    where best.standing = 1
    qualify row_number() over (partition by best.contest, best.side order by runner_up.standing) = 1
),

chosen as (
    select members.part_id
    from winners
    inner join members using (contest, side, candidate)
)

select
    compared.*,
    chosen.part_id is not null as is_chosen,
    if(is_chosen, winners.chosen_because, null) as chosen_because,
    case
        when is_chosen then null
        when compared.leaf_count = 0 then 'holds only totals'
        when compared.outranked_because is not null then compared.outranked_because
        when compared.is_repeat then 'repeats accounts that a fuller table has'
        when
            abs(compared.amount - winners.total)
            <= {{ rounding_allowance('compared.line_count', 'compared.step') }}
            then 'restates the total, in no finer detail'
        else 'does not add up to the total'
    end as set_aside_reason
from {{ ref('int_parts_compared') }} as compared
left join chosen on compared.part_id = chosen.part_id
left join winners on compared.contest = winners.contest and compared.side = winners.side
