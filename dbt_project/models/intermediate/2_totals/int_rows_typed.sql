-- Give every row of figures its kind and side, and cut each side of a statement into parts: a new
-- part begins wherever a total of that side has closed the last.
with children as (
    select
        links.total_row_id as row_id,
        count(distinct leaves.side) filter (
            where not settled.is_zero and leaves.outside_reason is null
        )
            as side_count,
        coalesce(
            min(leaves.side) filter (where not settled.is_zero and leaves.outside_reason is null),
            if(bool_and(settled.is_zero), min(leaves.side), null)
        ) as side,
        min(leaves.outside_reason) as outside_reason
    from {{ ref('int_totals_linked_to_leaves') }} as links
    inner join {{ ref('int_leaves_sided') }} as leaves on links.row_id = leaves.row_id
    inner join {{ ref('int_rows_settled') }} as settled on links.row_id = settled.row_id
    group by links.total_row_id
),

described as (
    select
        settled.row_id,
        settled.muni_id,
        settled.statement_id,
        settled.is_counted,
        settled.is_total,
        settled.presumed,
        settled.is_zero,
        settled.is_unlabelled,
        settled.has_account,
        settled.figure_0 as figure,
        settled.step_0 as step,
        leaves.side as leaf_side,
        leaves.outside_reason as leaf_reason,
        children.side as children_side,
        children.side_count,
        children.outside_reason as children_reason,
        -- Where the sides are equal, a total of one may happen to fit the other.
        children.row_id is not null and coalesce(
            children.side_count != 1 or settled.named_side = children.side, true
        ) as is_linked,
        settled.named_side,
        labels.is_net or labels.opens_with_deficit as is_net,
        labels.is_carried,
        labels.is_memo,
        if(omitted.is_omitted, omitted.cause, null) as omission,
        labels.is_posts,
        accounts.is_recap,
        settled.is_unlabelled or coalesce(labels.names_nothing_else, false) as is_bare,
        panels.side as table_side,
        panels.is_chapter,
        case
            when panels.out_of_scope is not null then panels.out_of_scope
            when panels.subject = 'development' then 'development budget'
            when panels.subject != 'regular' then panels.subject || ' table'
            when panels.year_axis = 'row' then 'a schedule with years in its rows'
            when panels.budget_year is null then 'no year is known'
        end as table_reason
    from {{ ref('int_rows_settled') }} as settled
    inner join {{ ref('int_rows_gathered') }} as lines on settled.row_id = lines.row_id
    inner join {{ ref('stg_panels') }} as panels on lines.panel_id = panels.panel_id
    left join {{ ref('int_leaves_sided') }} as leaves on settled.row_id = leaves.row_id
    left join {{ ref('int_rows_omitted') }} as omitted on settled.row_id = omitted.row_id
    inner join {{ ref('int_accounts_read') }} as accounts on settled.row_id = accounts.row_id
    left join children on settled.row_id = children.row_id
    left join {{ ref('int_labels_read') }} as labels
        on lines.muni_id = labels.muni_id and lines.wording = labels.wording
),

-- A row that is no leaf, and has no side of its own or of its children, takes its neighbours'.
neighbours as (
    select
        row_id,
        coalesce({{ nearest('leaf_side', 'above') }}, {{ nearest('leaf_side', 'below') }})
            as side_nearby
    from described
    where statement_id in (
        select sideless.statement_id from described as sideless
        where not (sideless.is_counted or sideless.is_linked) and sideless.named_side is null
    )
),

typed as (
    select
        *,
        case
            when is_counted then 'leaf'
            when is_total then 'total'
            when presumed = 'aside' then 'aside'
            else 'unexplained'
        end as kind,
        case
            when is_counted then leaf_side
            when named_side is not null then named_side
            when is_linked then if(side_count <= 1, children_side, null)
            else coalesce(side_nearby, table_side)
        end as side,
        case
            when table_reason is not null then table_reason
            when is_counted then leaf_reason
            when kind = 'aside' and omission is not null then omission
            when kind = 'aside' and is_carried then 'carried over a page'
            when kind = 'aside' and is_memo then 'part of another line'
            when kind = 'aside' and is_posts then 'staff posts'
            when kind = 'aside' and is_recap then 'a chapter summed up by kind'
            when kind = 'aside' and not coalesce(is_net, false) then 'set aside in overrides.yml'
            when kind = 'aside' or side is null and side_count > 1 then 'spans both sides'
            when
                is_linked and children_side is null and children_reason is not null
                then children_reason
            when side is null then 'side unknown'
        end as outside_reason
    from described
    left join neighbours using (row_id)
),

-- Each department of a book may close with its own "income" and "expense". None has most of both.
named_totals as (
    select
        row_id,
        statement_id,
        side,
        kind = 'total' and side = named_side and outside_reason is null as is_named,
        abs(figure) / nullif(abs(
            sum(figure) filter (where kind = 'leaf') over (partition by statement_id, side)
        ), 0) as share
    from typed
    where is_chapter
    qualify is_named
),

departments as (
    select row_id
    from named_totals
    window in_statement as (partition by statement_id)
    qualify
        count(*) over in_statement > 2
        and coalesce(share, 0) < 1.0001
        and (
            coalesce(share, 0) < 0.75
            or count(distinct if(share >= 0.75, side, null)) over in_statement
            < count(distinct if(share > 0, side, null)) over in_statement
        )
),

side_totals as (
    select
        links.*,
        typed.side
    from typed
    inner join {{ ref('int_totals_linked') }} as links on typed.row_id = links.row_id
    anti join departments on typed.row_id = departments.row_id
    where typed.side = typed.named_side and typed.is_linked and not typed.is_zero
),

-- A running total is no cut, since a later one takes it in.
cuts as (
    select
        inside.statement_id,
        inside.side,
        if(inside.children = 'above', inside.row_id + 1, inside.row_id) as first_row_id
    from side_totals as inside
    where not exists (
        select 1
        from side_totals as outside
        where
            outside.statement_id = inside.statement_id
            and outside.side = inside.side
            and inside.row_id between outside.first_row_id and outside.last_row_id
    )
),

starts as (
    select
        in_use.row_id,
        in_use.statement_id,
        in_use.side,
        coalesce(cuts.first_row_id, 0) as start_id
    from (
        select * from typed
        where outside_reason is null
    ) as in_use
    asof left join cuts
        on
            in_use.statement_id = cuts.statement_id
            and in_use.side = cuts.side
            and in_use.row_id >= cuts.first_row_id
),

-- A part is named by its first row.
parts as (
    select
        min(row_id) as part_id,
        unnest(list(row_id)) as row_id
    from starts
    group by statement_id, side, start_id
)

select
    typed.row_id,
    typed.muni_id,
    typed.statement_id,
    typed.kind,
    typed.side,
    typed.outside_reason,
    typed.figure,
    typed.step,
    typed.is_zero,
    typed.has_account,
    typed.is_linked,
    departments.row_id is not null as closes_a_department,
    typed.is_bare and not closes_a_department as is_bare,
    typed.is_unlabelled,
    coalesce(typed.kind = 'total' and typed.side = typed.named_side, false)
    and not closes_a_department as names_its_side,
    parts.part_id
from typed
left join parts on typed.row_id = parts.row_id
left join departments on typed.row_id = departments.row_id
