-- Bring each row's account to one form: groups of digits, chapter first. It may be printed whole,
-- over several columns, backwards, or as an item under its chapter's heading.
with printed as (
    select
        *,
        regexp_extract_all(account_text, '\d+') as printed_groups,
        nullif(regexp_replace(chapter_text, '\D', '', 'g'), '') as own_chapter,
        nullif(regexp_extract(item_text, '\d+'), '') as own_item,
        nullif(regexp_extract(wording, '(?:^|\s)(\d{2,7})(?:$|[\s.:-])', 1), '') as label_code
    from {{ ref('int_accounts_mended') }}
),

with_headings as (
    select
        *,
        -- An item with blank amounts is no heading, where headings are longer or items have a dot.
        len(printed_groups) = 1 and length(printed_groups[1]) <= 3 and (
            has_figures
            or starts_with(account_text, '.')
            or avg(cast(length(printed_groups[1]) > 3 as integer)) filter (where not has_figures)
                over (partition by statement_id)
            > 0.3
        ) as may_be_item
    from printed
),

in_context as (
    select
        *,
        case
            when says_total and has_figures then null
            when own_chapter is not null then own_chapter
            when
                not may_be_item and len(printed_groups) > 0
                then array_to_string(printed_groups, '')
            when
                len(printed_groups) is null
                and own_item is null
                and not regexp_full_match(label_code, '20\d\d')
                then label_code
        end as heading_code,
        {{ nearest('heading_code', 'above') }} as heading_above,
        list_sort(list_transform(printed_groups, lambda g: (length(g), g)))[-1][2] as longest_group,
        printed_groups[1] < {{ nearest('printed_groups[1]', 'above') }} as first_group_falls,
        longest_group < {{ nearest('longest_group', 'above') }} as longest_group_falls,
        {% for direction in ['above', 'below'] -%}
            starts_with(
                nullif({{ nearest('printed_groups[1]', direction) }}, printed_groups[1]),
                printed_groups[1]
            ){{ ' or' if loop.first }}
        {% endfor %} as is_outline_level
    from with_headings
),

formats as (
    select
        statement_id,
        -- Short codes are items when they do not continue the code of the heading above them.
        coalesce(avg(cast(
            coalesce(
                may_be_item and not starts_with(printed_groups[1], left(heading_above, 2)), false
            )
            and not coalesce(is_outline_level, false)
            as integer
        )) filter (where len(printed_groups) > 0) > 0.5, false) as has_items_under_headings,
        -- Chapters mostly keep or rise, and items start over in each.
        count_if(first_group_falls) > 2 * count_if(longest_group_falls) as is_backwards,
        mode(length(own_chapter) order by row_id) filter (where own_item is not null)
            as chapter_width,
        greatest(3, quantile_disc(length(own_item), 0.98)) as item_width
    from in_context
    where has_figures and not says_total
    group by statement_id
)

select
    row_id,
    muni_id,
    statement_id,
    has_figures,
    says_total,
    has_lost_digits,
    fund_text,
    coalesce(own_chapter, heading_above) as chapter_part,
    case
        when own_item is not null and chapter_part is not null
            then [
                -- Stored as a number, an auxiliary chapter such as 092000 loses its zero.
                if(length(chapter_part) = chapter_width - 1 and chapter_part[1] = '9', '0', '')
                || chapter_part,
                lpad(own_item, cast(greatest(item_width, length(own_item)) as integer), '0')
            ]
        when own_chapter is not null then [own_chapter]
        when has_lost_digits then printed_groups
        when has_items_under_headings and may_be_item and heading_above is not null
            then [
                heading_above,
                if(
                    starts_with(account_text, '0.'),
                    printed_groups[1],
                    lpad(printed_groups[1], 3, '0')
                )
            ]
        when is_backwards then list_reverse(printed_groups)
        when len(printed_groups) > 0 then printed_groups
        when stray_account is not null and not says_total then [stray_account]
    end as digit_groups,
    case
        when
            own_item is not null or has_items_under_headings and may_be_item and not has_lost_digits
            then concat(fund_text, array_to_string(digit_groups, ''))
        else coalesce(printed_account, account_text, own_chapter, digit_groups[1])
    end as account_number
from in_context
left join formats using (statement_id)
