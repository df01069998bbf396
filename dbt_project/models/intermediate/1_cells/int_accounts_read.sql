-- Find the account format of each statement as a whole, and so each row's chapter and kind.
with joined as (
    select
        * replace (coalesce(has_lost_digits, false) as has_lost_digits),
        len(digit_groups) as group_count,
        -- A lone digit at the end of chapter/item/digit is a check digit.
        array_to_string(
            if(
                group_count > 2 and length(digit_groups[-1]) = 1 and length(digit_groups[-2]) > 1,
                digit_groups[:-2],
                digit_groups
            ),
            ''
        ) as padded_digits,
        -- A zero within ten digits may be an auxiliary chapter's. Any before them is padding.
        regexp_replace(padded_digits, '^0+([1-9]\d{9})$', '\1') as digits
    from {{ ref('int_accounts_assembled') }}
),

-- In an outline the codes of the levels above say nothing of the lines' format.
own_lines as (
    select *
    from joined
    where has_figures and not says_total and is_recap is not true
    window in_order as (partition by statement_id order by row_id)
    qualify not coalesce(
        starts_with(nullif(lead(digits) over in_order, digits), digits)
        or starts_with(nullif(lag(digits) over in_order, digits), digits),
        false
    )
),

numbered as (
    select
        *,
        row_number() over (partition by statement_id order by row_id) as line_number
    from own_lines
    where digits is not null
),

-- Each side may have a format of its own: lines of one length that stand together, apart from the
-- rest. Headings and subtotals have other lengths too, but stand among the lines.
lengths as (
    select
        statement_id,
        length(digits) as digit_count,
        count(*) as line_count,
        min(line_number) as first_line,
        max(line_number) as last_line,
        min(row_id) as first_row_id
    from numbered
    group by statement_id, digit_count
),

second_formats as (
    select
        statement_id,
        max(first_row_id) as first_row_id
    from lengths
    where line_count >= greatest(5, 0.8 * (last_line - first_line + 1))
    group by statement_id
    having count(*) = 2 and max(first_line) > min(last_line)
),

parted as (
    select
        joined.*,
        joined.statement_id * 2 + if(joined.row_id >= second_formats.first_row_id, 1, 0)
            as format_id
    from joined
    left join second_formats on joined.statement_id = second_formats.statement_id
),

lines as (
    select *
    from parted
    semi join own_lines using (row_id)
),

usual as (
    select
        format_id,
        mode(length(digits) order by length(digits) desc) as usual_length,
        mode(group_count order by group_count desc) as usual_groups,
        count(digits) >= count(*) * 0.4
        and count_if(has_lost_digits) < count(*) * 0.5
        and (usual_length >= 7 or usual_groups > 1 and usual_length >= 5) as is_ledger
    from lines
    group by format_id
),

formats as (
    select
        usual.*,
        avg(cast(digits[1] = '1' as integer)) as ones,
        -- Without a fund digit only taxes begin with 1, and their second digit is never 0, 7 or 8.
        count(fund_text) = 0 and (
            ones >= 0.9
            and (usual_length in (7, 8, 10) or bool_or(digits[2] in ('0', '3', '7', '8')))
            or usual_length >= 10 and avg(cast(digits[1] in ('1', '2', '3') as integer)) >= 0.9
        ) as has_fund_digit,
        avg(cast(length(digits) != usual_length as integer)) filter (where length(digits) > 6) > 0.1
            as varies_in_length
    from usual
    inner join lines using (format_id)
    -- A subtotal's chapter code may lack the fund digit that its lines have.
    where length(digits) > if(usual_length > 8, 6, 4) or not is_ledger
    group by usual.format_id, usual_length, usual_groups, is_ledger
),

split as (
    select
        row_id,
        muni_id,
        statement_id,
        account_number,
        has_lost_digits,
        is_recap,
        has_figures and not says_total as is_line,
        coalesce(is_ledger, false) as is_ledger,
        case
            when digits is null then null
            when not is_ledger then 'chapter'
            when has_lost_digits then 'malformed'
            when group_count > 1 and group_count = usual_groups and length(digits) > 4 then 'whole'
            when group_count = 1 and usual_groups > 1 and length(digits) < 8 then 'chapter'
            when
                length(digits) = usual_length or varies_in_length and length(digits) > 6
                then 'whole'
            when
                length(digits) = usual_length - 1 and digits[1] = '9' and not has_fund_digit
                then 'whole'
            when length(digits) > 6 then 'malformed'
            else 'chapter'
        end as account_form,
        has_fund_digit
        and not has_lost_digits
        and (account_form != 'chapter' or digits[1] = '1' and length(digits) > 2) as is_funded,
        case
            when is_funded then digits[2:]
            -- Stored as a number, an auxiliary account loses its leading zero.
            when
                account_form = 'whole'
                and group_count = 1
                and length(digits) = usual_length - 1
                and digits[1] = '9'
                then '0' || digits
            else digits
        end as account_key,
        coalesce(fund_text, if(is_funded, digits[1], null)) as fund,
        if(account_form = 'chapter' or has_lost_digits, account_key, account_key[:-4]) as chapter,
        if(account_form = 'whole', right(digits, 3), null) as kind_code
    from parted
    left join formats using (format_id)
),

-- An accounting system's own card numbers look like accounts, and three in ten name no chapter.
foreign_numbering as (
    select split.statement_id
    from split
    left join {{ ref('chart_of_accounts') }} as chart on left(split.chapter, 2) = chart.code
    where
        split.is_line
        and split.account_form = 'whole'
        and not starts_with(split.chapter, '0')
        and coalesce(split.fund, '1') in ('0', '1')
    group by split.statement_id
    having count(*) >= 20 and count(chart.code) < 0.8 * count(*)
)

select
    split.row_id,
    split.muni_id,
    split.statement_id,
    split.account_number,
    split.has_lost_digits,
    split.is_recap,
    foreign_numbering.statement_id is not null as is_foreign,
    split.is_ledger and not is_foreign as is_ledger,
{% for name in ['account_form', 'is_funded', 'account_key', 'fund', 'chapter', 'kind_code'] -%}
    if(is_foreign, null, split.{{ name }}) as {{ name }}{{ ',' if not loop.last }}
{% endfor %}
from split
left join foreign_numbering on split.statement_id = foreign_numbering.statement_id
