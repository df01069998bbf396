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

outline_rows as not materialized (
    select *
    from printed
    where not says_total and len(printed_groups) = 1 and length(printed_groups[1]) > 1
),

short_coded as (
    select statement_id
    from outline_rows
    group by statement_id
    having max(length(printed_groups[1])) <= 7
),

-- A book may print each chapter as a row with its own sum, and the kinds of its lines under it.
coded_rows as (
    select
        row_id,
        statement_id,
        is_bold,
        has_figures,
        printed_groups[1] as code,
        {% for direction in ['above', 'below'] -%}
            {{ nearest('if(length(code) = 2 or is_bold, left(code, 2), null)', direction) }}
                as chapter_{{ direction }},
        {% endfor -%}
        {{ nearest('code', 'above') }} as code_above,
        {{ nearest('code', 'below') }} as code_below
    from outline_rows
    semi join short_coded using (statement_id)
),

outlines as (
    select
        statement_id,
        count_if(is_bold and length(code) > 2) > 0 as has_bold_chapters
    from coded_rows
    group by statement_id
    having
        avg(cast(has_figures as integer)) filter (where length(code) = 2 or is_bold) > 0.5
        and count_if(length(code) > 3 and not starts_with(code, chapter_above))
        <= 0.1 * count_if(length(code) > 3)
        -- Kinds continue neither the chapter above them nor the one below.
        and avg(cast(
            not starts_with(code, chapter_above)
            and not coalesce(starts_with(code, chapter_below), false)
            as integer
        )) filter (where length(code) = 3 and not is_bold) > 0.4
        and avg(cast(starts_with(code_below, code) as integer)) filter (where length(code) = 2)
        is distinct from 0
),

outlined as (
    select
        row_id,
        length(code) != 3
        or if(
            has_bold_chapters,
            is_bold,
            starts_with(code, chapter_above) and not ends_with(code, '0') and not (
                length(code_above) > 2 and starts_with(code_above, chapter_above)
                and not ends_with(code_above, '0')
            )
        ) as is_chapter_row
    from coded_rows
    inner join outlines using (statement_id)
    union all
    select
        row_id,
        true as is_chapter_row
    from printed
    inner join outlines using (statement_id)
    where len(printed_groups) = 1 and length(printed_groups[1]) = 1
),

openings as (
    select
        min(row_id) as row_id,
        any_value(panel_code) as opening_code
    from printed
    where panel_code is not null
    group by panel_id
),

long_headings as (
    select
        statement_id,
        avg(cast(length(printed_groups[1]) > 3 as integer)) > 0.3 as has_long_headings
    from printed
    where not has_figures
    group by statement_id
),

with_headings as (
    select
        *,
        -- An item with blank amounts is no heading, where headings are longer or items have a dot.
        len(printed_groups) = 1 and length(printed_groups[1]) <= 3
        and is_chapter_row is not true and (
            has_figures
            or is_chapter_row is false
            or panel_code is not null
            or starts_with(account_text, '.')
            or has_long_headings
        ) as may_be_item
    from printed
    left join outlined using (row_id)
    left join openings using (row_id)
    left join long_headings using (statement_id)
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
                and panel_code is null
                and not regexp_full_match(label_code, '20\d\d')
                then label_code
        end as heading_code,
        coalesce(opening_code, {{ nearest('coalesce(heading_code, opening_code)', 'above') }})
            as heading_above,
        if(
            len(printed_groups) > 1,
            list_sort(list_transform(printed_groups, lambda g: (length(g), g)))[-1][2],
            printed_groups[1]
        ) as longest_group,
        printed_groups[1] < {{ nearest('if(says_total, null, printed_groups[1])', 'above') }}
            as first_group_falls,
        longest_group < {{ nearest('if(says_total, null, longest_group)', 'above') }}
            as longest_group_falls,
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
        )) filter (where len(printed_groups) > 0 and is_chapter_row is not true) > 0.5, false)
        -- Longer codes with figures, and mostly nothing under them, are the other side's lines.
        and 4 * count(distinct heading_above) filter (where may_be_item)
        >= count(distinct heading_code) as has_items_under_headings,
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
    -- One digit there is a group of kinds, by which the chapter's lines are summed up again.
    coalesce(is_chapter_row and length(printed_groups[1]) = 1 and not is_bold, false) as is_recap,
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
        when has_figures and not says_total and wording is not null and panel_code is not null
            then [panel_code]
    end as digit_groups,
    case
        when
            own_item is not null or has_items_under_headings and may_be_item and not has_lost_digits
            then concat(fund_text, array_to_string(digit_groups, ''))
        else coalesce(printed_account, account_text, own_chapter, digit_groups[1])
    end as account_number
from in_context
left join formats using (statement_id)
