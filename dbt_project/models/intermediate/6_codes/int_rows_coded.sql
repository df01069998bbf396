-- Give each leaf the longest chart code that its account, its label or its parent supports, and
-- each total the code that all its leaves share.
with chart as (select * from {{ ref('chart_of_accounts') }}),

used as (
    select
        typed.*,
        lines.label,
        leaves.chapter,
        leaves.chapter_source
    from {{ ref('int_rows_typed') }} as typed
    inner join {{ ref('int_rows_gathered') }} as lines on typed.row_id = lines.row_id
    left join {{ ref('int_leaves_sided') }} as leaves on typed.row_id = leaves.row_id
    where typed.part_id is not null and typed.kind in ('leaf', 'total')
),

-- A label that fits several codes of one chapter keeps what they share.
label_codes as (
    select
        muni_id,
        label,
        category as side,
        count(code) < count(*) as spans_chapters,
        bool_or(kind != 'keyword') as is_exact,
        bool_or(kind = 'form') as is_form_line,
        if(count(distinct form_line) = 1, min(form_line), null) as form_line,
        min(words_left) = 0 as says_no_more,
        nullif(
            if(
                length(min(code)) = 1 or min(left(code, 2)) = max(left(code, 2)),
                {{ common_prefix('min(code)', 'max(code)') }},
                ''
            ),
            ''
        )
            as code
    from {{ ref('int_labels_matched') }}
    where match_rank = 1
    group by muni_id, label, category
),

parent_codes as (
    select
        links.row_id,
        arg_min(label_codes.code, (links.reach, links.total_row_id)) as code
    from {{ ref('int_totals_linked_to_leaves') }} as links
    inner join used as totals on links.total_row_id = totals.row_id
    inner join label_codes
        on
            totals.muni_id = label_codes.muni_id
            and totals.label = label_codes.label
            and totals.side = label_codes.side
    -- The form's running totals mention what they leave out.
    where
        label_codes.code is not null
        and not totals.names_its_side
        and not (label_codes.is_form_line and length(label_codes.code) > 2)
        and not list_has_any(
            string_split({{ plain_words('totals.label') }}, ' '),
            (
                select list({{ plain_words('phrase') }}) from {{ ref('vocabulary') }}
                where concept = 'excluding'
            )
        )
    group by links.row_id
),

-- Of a label that the chart uses more than once, the one under the parent.
codes_under_parent as (
    select
        used.row_id,
        min(matched.code) as code
    from used
    inner join parent_codes on used.row_id = parent_codes.row_id
    inner join {{ ref('int_labels_matched') }} as matched
        on
            used.muni_id = matched.muni_id
            and used.label = matched.label
            and used.side = matched.category
    where matched.kind != 'keyword' and starts_with(matched.code, parent_codes.code)
    group by used.row_id
    having starts_with(max(matched.code), min(matched.code))
),

leaf_digits as (
    select
        used.row_id,
        used.side,
        used.is_zero,
        case
            when used.chapter is not null then used.chapter_source
            when label_codes.spans_chapters then null
            when label_codes.is_form_line and label_codes.code is not null then 'label'
            when codes_under_parent.code is not null then 'label'
            when
                length(parent_codes.code) > 1
                and (
                    label_codes.code is null
                    or label_codes.is_exact and length(label_codes.code) > 2
                    or starts_with(parent_codes.code, label_codes.code)
                ) then 'parent'
            when label_codes.code is not null then 'label'
            when parent_codes.code is not null then 'parent'
        end as code_source,
        case code_source
            when 'label' then coalesce(codes_under_parent.code, label_codes.code)
            when 'parent' then parent_codes.code
            else used.chapter
        end as digits
    from used
    left join label_codes using (muni_id, label, side)
    left join parent_codes on used.row_id = parent_codes.row_id
    left join codes_under_parent on used.row_id = codes_under_parent.row_id
    where used.kind = 'leaf'
),

total_digits as (
    select
        used.row_id,
        used.side,
        'children' as code_source,
        case
            when not used.names_its_side and count(leaf_digits.digits) = count(*)
                then {{ common_prefix('min(leaf_digits.digits)', 'max(leaf_digits.digits)') }}
        end as digits,
        count(distinct left(leaf_digits.digits, 1)) > 1 as spans_chapters
    from used
    inner join {{ ref('int_totals_linked_to_leaves') }} as links on used.row_id = links.total_row_id
    inner join leaf_digits on links.row_id = leaf_digits.row_id and used.side = leaf_digits.side
    group by used.row_id, used.side, used.names_its_side
),

all_digits as (
    select * exclude (is_zero) from leaf_digits
    union all by name
    select * from total_digits
),

resolved as (
    select
        wanted.side,
        wanted.digits,
        arg_max(chart.code, length(chart.code)) as code
    from
        (select distinct
            side,
            digits,
            unnest(range(1, 7)) as prefix_length
        from all_digits) as wanted
    inner join
        chart
        on wanted.side = chart.category and left(wanted.digits, wanted.prefix_length) = chart.code
    group by wanted.side, wanted.digits
),

-- A language model's code is the last resort, for a leaf of which nothing else is known.
unmatched as (
    select
        used.row_id,
        chart.code as model_code
    from used
    inner join leaf_digits on used.row_id = leaf_digits.row_id
    inner join {{ ref('int_parts_chosen') }} as parts on used.part_id = parts.part_id
    anti join label_codes
        on
            used.muni_id = label_codes.muni_id
            and used.label = label_codes.label
            and used.side = label_codes.side
    left join {{ ref('stg_model_codes') }} as proposed
        on
            parts.document_id = proposed.document_id
            and used.label = proposed.label
            and used.side = proposed.side
    left join chart on proposed.code = chart.code and used.side = chart.category
    where parts.is_chosen and leaf_digits.digits is null and used.label is not null
)

select
    used.row_id,
    used.muni_id,
    case
        when used.kind = 'leaf' then 'line_item'
        when used.names_its_side or all_digits.spans_chapters then 'grand_total'
        when side_totals.is_ruling then 'grand_total'
        else 'subtotal'
    end as row_type,
    if(row_type != 'grand_total', coalesce(resolved.code, unmatched.model_code), null)
        as classification_code,
    case
        when unmatched.model_code is not null then 'model'
        when classification_code is not null then all_digits.code_source
    end as code_source,
    unmatched.row_id is not null as is_unmatched,
    label_codes.form_line,
    coalesce(label_codes.is_exact and label_codes.says_no_more, false) as is_exact_label,
    coalesce(all_digits.code_source in ('account', 'parent', 'override'), false)
    or coalesce(is_exact_label and not label_codes.is_form_line, false) as names_its_code
from used
left join label_codes using (muni_id, label, side)
left join all_digits on used.row_id = all_digits.row_id
left join unmatched on used.row_id = unmatched.row_id
left join resolved on all_digits.side = resolved.side and all_digits.digits = resolved.digits
left join {{ ref('int_side_totals') }} as side_totals on used.row_id = side_totals.row_id
