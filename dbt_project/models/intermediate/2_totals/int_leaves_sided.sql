-- Give each leaf its side: from its account, else from the total over it, the heading above it, its
-- table, its chapter code, the next total that names a side, or its credit or debit mark.
with named_by_total as (
    select
        links.row_id,
        arg_min(labels.named_side, (links.reach, links.total_row_id)) as side,
        arg_max(links.total_row_id, (links.reach, links.total_row_id)) as widest_total_id
    from {{ ref('int_totals_linked_to_leaves') }} as links
    inner join {{ ref('int_rows_gathered') }} as totals on links.total_row_id = totals.row_id
    inner join {{ ref('int_labels_read') }} as labels
        on totals.muni_id = labels.muni_id and totals.wording = labels.wording
    where labels.named_side is not null
    group by links.row_id
),

marked as (
    select
        row_id,
        marked_side as side
    from {{ ref('int_amounts_parsed') }}
    where marked_side is not null
    qualify row_number() over (partition by row_id order by slot, column_index) = 1
),

evidence as (
    select
        lines.row_id,
        lines.muni_id,
        lines.statement_id,
        settled.is_counted,
        accounts.is_ledger,
        accounts.account_form,
        accounts.has_lost_digits,
        accounts.chapter,
        accounts.fund,
        accounts.account_key,
        accounts.kind_code,
        labels.mentioned_side,
        marked.side as marked_side,
        panels.side as table_side,
        named_by_total.side as total_side,
        named_by_total.widest_total_id,
        if(settled.row_id is null, labels.named_side, null) as heading_side,
        if(settled.is_total and coalesce(links.children, '') != 'below', labels.named_side, null)
            as closing_side,
        if(
            settled.is_total and not coalesce(links.children = 'above', false),
            labels.named_side,
            null
        ) as opening_side,
        if(settled.is_counted and accounts.account_form = 'whole', accounts.chapter, null)
            as sure_chapter,
        {{ chapter_side('sure_chapter') }} as account_side,
        corrections.code as corrected_code,
        coalesce(corrections.category, {{ chapter_side('corrections.code') }}) as corrected_side
    from {{ ref('int_rows_gathered') }} as lines
    inner join {{ ref('stg_panels') }} as panels on lines.panel_id = panels.panel_id
    inner join {{ ref('int_accounts_read') }} as accounts on lines.row_id = accounts.row_id
    left join {{ ref('int_rows_settled') }} as settled on lines.row_id = settled.row_id
    left join {{ ref('int_totals_linked') }} as links on lines.row_id = links.row_id
    left join named_by_total on lines.row_id = named_by_total.row_id
    left join marked on lines.row_id = marked.row_id
    left join {{ ref('int_rows_corrected') }} as corrections on lines.row_id = corrections.row_id
    left join {{ ref('int_labels_read') }} as labels
        on lines.muni_id = labels.muni_id and lines.wording = labels.wording
),

-- A ledger's line with a whole account takes nothing from its neighbours.
neighbours as (
    select
        row_id,
        {{ nearest('heading_side', 'above') }} as heading_above,
        {{ nearest('opening_side', 'above') }} as opened_above,
        {{ nearest('closing_side', 'below') }} as closed_below,
        {{ nearest('sure_chapter', 'above') }} as chapter_above,
        {{ nearest('sure_chapter', 'below') }} as chapter_below
    from evidence
    where statement_id in (
        select needy.statement_id from evidence as needy
        where needy.is_counted and not (needy.is_ledger and needy.sure_chapter is not null)
    )
),

habits as (
    select
        statement_id,
        count_if(account_side = 'income') as income_accounts,
        count_if(account_side = 'expense') as expense_accounts,
        -- One label's "income" may be a cost of collecting it, but not if every label names a side.
        count(mentioned_side) >= 0.9 * count(*)
        and min(mentioned_side) != max(mentioned_side) as labels_give_sides
    from evidence
    where is_counted
    group by statement_id
),

under_totals as (
    select
        widest_total_id,
        count_if(account_side = total_side) as kindred,
        count(account_side) as accounts
    from evidence
    where widest_total_id is not null
    group by widest_total_id
),

sided as (
    select
        *,
        case
            when not is_ledger or account_form = 'whole' or has_lost_digits then chapter
            -- A broken account keeps the three digits that a neighbour bears out.
            when
                account_form = 'malformed'
                and left(chapter, 2) in (left(chapter_above, 2), left(chapter_below, 2))
                then left(chapter, 3)
            else {{ common_prefix('chapter_above', 'chapter_below') }}
        end as read_chapter,
        -- An offset may keep the other side's account, under the one total of all this side.
        account_side != total_side
        and under_totals.kindred >= 0.85 * under_totals.accounts
        and under_totals.kindred = if(total_side = 'income', income_accounts, expense_accounts)
            as is_offset,
        coalesce(if(labels_give_sides, mentioned_side, null), total_side, heading_above, table_side)
            as layout_side,
        case
            when corrected_side is not null then corrected_side
            when is_offset then total_side
            when is_ledger and read_chapter is not null then {{ chapter_side('read_chapter') }}
            when is_ledger
                then
                    coalesce(
                        total_side, {{ chapter_side('coalesce(chapter_above, chapter_below)') }}
                    )
            when length(chapter) > 3 and {{ chapter_side('chapter') }} is not null
                then {{ chapter_side('chapter') }}
            else coalesce(
                layout_side, {{ chapter_side('chapter') }}, closed_below, opened_above, marked_side
            )
        end as side
    from evidence
    inner join habits using (statement_id)
    left join neighbours using (row_id)
    left join under_totals using (widest_total_id)
    where is_counted
),

-- A summary's short codes may be the authority's own. They are the chart's if the sides agree.
agreements as (
    select
        statement_id,
        avg(cast({{ chapter_side('chapter') }} = side as integer)) >= 0.9 as sides_agree
    from sided
    group by statement_id
)

select
    row_id,
    muni_id,
    statement_id,
    side,
    account_key,
    kind_code,
    case
        when corrected_side is not null then null
        when account_form = 'whole' and fund not in ('0', '1') then 'development budget'
        when is_ledger and starts_with(read_chapter, '0') then 'auxiliary account'
        when side is null then 'side unknown'
    end as outside_reason,
    is_ledger or sides_agree as codes_are_chapters,
    coalesce(corrected_code, if(codes_are_chapters, read_chapter, null)) as chapter,
    case
        when corrected_code is not null then 'override'
        when is_ledger and coalesce(account_form, '') != 'whole' and not has_lost_digits
            then 'neighbours'
        else 'account'
    end as chapter_source
from sided
inner join agreements using (statement_id)
