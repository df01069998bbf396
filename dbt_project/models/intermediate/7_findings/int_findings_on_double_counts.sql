-- With no printed total, lines that count twice on both sides would still balance.
with unchecked_leaves as (
    select
        parts.muni_id,
        parts.budget_id,
        parts.side,
        typed.row_id,
        typed.has_account,
        cast(typed.figure as decimal(19, 8)) as printed,
        hash(accounts.account_key, lines.label) as line_key,
        sum(printed) over (partition by parts.budget_id, parts.side order by typed.row_id) as so_far
    from {{ ref('int_parts_chosen') }} as parts
    inner join {{ ref('int_sides_verified') }} as sides using (contest, side)
    inner join {{ ref('int_rows_typed') }} as typed using (part_id, side)
    inner join {{ ref('int_rows_gathered') }} as lines on typed.row_id = lines.row_id
    inner join {{ ref('int_accounts_read') }} as accounts on typed.row_id = accounts.row_id
    where
        parts.is_target and parts.is_chosen and sides.outcome = 'no total'
        and typed.kind = 'leaf' and typed.figure != 0
),

boundaries as (
    select
        budget_id,
        side,
        unnest([so_far - printed, so_far]) as boundary
    from unchecked_leaves
),

like_totals as (
    select leaves.row_id
    from unchecked_leaves as leaves
    semi join boundaries
        on
            leaves.budget_id = boundaries.budget_id
            and leaves.side = boundaries.side
            and leaves.so_far - 2 * leaves.printed = boundaries.boundary
    union
    select leaves.row_id
    from unchecked_leaves as leaves
    semi join boundaries
        on
            leaves.budget_id = boundaries.budget_id
            and leaves.side = boundaries.side
            and leaves.so_far + leaves.printed = boundaries.boundary
)

select
    leaves.muni_id,
    leaves.budget_id,
    'warning' as severity,
    'doubled_lines' as kind,
    case
        when
            count(distinct hash(leaves.line_key, leaves.printed)) < 0.7 * count(*)
            -- A column that was not understood may hold another version of every account.
            or bool_and(leaves.has_account)
            and count(distinct leaves.line_key) <= 0.55 * count(*)
            then
                'Most ' || leaves.side || ' lines stand twice, and no printed total shows'
                || ' whether both count. Remove the copy, or set it aside in overrides.yml.'
        -- A few lines equal a run beside them by chance, but not half of the money.
        when
            sum(abs(leaves.printed) * if(like_totals.row_id is null, 0, 1))
            >= 0.48 * sum(abs(leaves.printed))
            and list_sort(list(abs(leaves.printed) * if(like_totals.row_id is null, 0, 1)))[-2]
            >= 0.03 * sum(abs(leaves.printed))
            then
                'Half of the ' || leaves.side || ' is in rows that equal the lines beside'
                || ' them, so they may be totals. Give their type in overrides.yml.'
    end as message,
    coalesce(min(like_totals.row_id), min(leaves.row_id)) as row_id
from unchecked_leaves as leaves
left join like_totals on leaves.row_id = like_totals.row_id
group by leaves.muni_id, leaves.budget_id, leaves.side
having message is not null
