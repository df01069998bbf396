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

in_context as (
    select
        *,
        {{ nearest('heading_side', 'above') }} as heading_above,
        {{ nearest('opening_side', 'above') }} as opened_above,
        {{ nearest('closing_side', 'below') }} as closed_below,
        {{ nearest('sure_chapter', 'above') }} as chapter_above,
        {{ nearest('sure_chapter', 'below') }} as chapter_below,
        {{ chapter_side('sure_chapter') }} as account_side,
        count_if(account_side = total_side) over under_total as kindred,
        -- An offset may keep the other side's account, under the one total of all this side.
        account_side != total_side
        and kindred >= 0.85 * count(account_side) over under_total
        and kindred = if(
            total_side = 'income',
            count_if(account_side = 'income') over in_statement,
            count_if(account_side = 'expense') over in_statement
        ) as is_offset
    from evidence
    window
        in_statement as (partition by statement_id),
        under_total as (partition by statement_id, widest_total_id)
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
        -- One label's "income" may be a cost of collecting it, but not if every label names a side.
        count(mentioned_side) over in_statement >= 0.9 * count(*) over in_statement
        and count(distinct mentioned_side) over in_statement = 2 as labels_give_sides,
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
    from in_context
    where is_counted
    window in_statement as (partition by statement_id)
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
    -- A summary's short codes may be the authority's own. They are the chart's if the sides agree.
    is_ledger
    or avg(cast({{ chapter_side('chapter') }} = side as integer)) over (partition by statement_id)
    >= 0.9
        as codes_are_chapters,
    coalesce(corrected_code, if(codes_are_chapters, read_chapter, null)) as chapter,
    case
        when corrected_code is not null then 'override'
        when is_ledger and coalesce(account_form, '') != 'whole' and not has_lost_digits
            then 'neighbours'
        else 'account'
    end as chapter_source
from sided
