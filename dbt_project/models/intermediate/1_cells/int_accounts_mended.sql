-- Undo what spreadsheets and exports do to an account number: thousands commas, lost trailing
-- zeros, a department's number beside it, an exponent, or its place taken by the label.
with figures as (
    select distinct row_id
    from {{ ref('int_amounts_parsed') }}
    where not is_words
),

printed as (
    select
        lines.row_id,
        lines.muni_id,
        lines.statement_id,
        lines.account_text as printed_account,
        lines.stray_account,
        lines.fund_text,
        lines.chapter_text,
        lines.wording,
        lines.panel_id,
        lines.panel_code,
        lines.is_bold,
        replace(lines.item_text, ',', '') as item_text,
        coalesce(lines.account_is_number, false) as is_number,
        figures.row_id is not null as has_figures,
        coalesce(labels.says_total, false) as says_total,
        has_figures and not coalesce(labels.says_total, false) as is_line,
        regexp_replace(
            if(
                regexp_full_match(lines.account_text, '(\d+[ /-]+)?\d{1,3}(,\d{3})+(\.\d+)?'),
                replace(lines.account_text, ',', ''),
                regexp_replace(lines.account_text, '^(\d{4,7}),(\d{1,3})$', '\1.\2')
            ),
            '^(\d{9,})\.0+$',
            '\1'
        ) as bare,
        regexp_extract(
            bare,
            '^(?:(\d{1,4})\D+)?(\d{9,10}|\d{6,7}[./-]\d{3}$)(?:\D+\d{1,4})?$',
            ['prefix', 'account']
        ) as parted,
        if(
            is_line and coalesce(lines.account_text, lines.chapter_text, lines.item_text) is null,
            nullif(regexp_extract(
                -- A code that ends the label is moved to its front.
                regexp_replace(lines.label, '^(\D*)[\s(-](\d[\d./-]*)\)?$', '\2 \1'),
                '^(?:\pL+ |\()?((?:1[./-]\d{6}|\d{1,7})(?:[./-]\d{3})?)[\s.:)–-]*\pL',
                1
            ), ''),
            null
        ) as label_code,
        regexp_extract(label_code, '^1\D?(\d\d)\d{4}(?:\D|$)', 1) as funded_chapter,
        coalesce(nullif(funded_chapter, ''), left(label_code, 2)) as label_chapter
    from {{ ref('int_rows_gathered') }} as lines
    left join {{ ref('int_labels_read') }} as labels using (muni_id, wording)
    left join figures on lines.row_id = figures.row_id
),

-- Numbered lines begin 1, 2, 3, and years are no chapters.
charted as (
    select
        printed.*,
        if(chart.code is null, null, printed.label_code) as charted_code
    from printed
    left join {{ ref('chart_of_accounts') }} as chart
        on printed.label_chapter = chart.code and chart.level = 2
),

habits as (
    select
        statement_id,
        -- A fund digit is 1, 2 or 3, and stands before no more than nine digits.
        bool_or(
            parted['prefix'] != '' and (
                not regexp_full_match(parted['prefix'], '0*[123]')
                or regexp_full_match(parted['account'], '\d{10}|\d{7}\D\d{3}')
            )
        ) as has_department,
        avg(cast(regexp_full_match(bare, '\d{1,3}1[1-9]\d{8}') as integer)) >= 0.9
        and avg(cast(regexp_matches(bare, '^0*1[1-9]') as integer)) < 0.9 as has_glued_department,
        avg(cast(regexp_full_match(bare, '\d+\.\d+') as integer)) > 0.5 as is_decimal,
        -- Most kinds end in 0, so text in which none does has been through a number.
        not bool_or(regexp_matches(bare, '\.\d\d0$|^\d{1,3}\.')) as lost_its_zeros,
        avg(cast(regexp_full_match(bare, '[12]\d\d0{7}') as integer)) >= 0.9
        and count(bare) > 2 * count(distinct bare) as was_rounded,
        bool_or(regexp_matches(bare, '\d{9}[Ee]\+?0?9|\d{8}[Ee]\+?0?8')) as has_whole_exponents,
        mode(length(bare) order by row_id) as code_length,
        count(bare) >= count(*) * 0.5 as has_codes,
        count(charted_code) >= greatest(count(label_code) * 0.9, count(*) * 0.6, 3)
            as has_codes_in_labels
    from charted
    where is_line
    group by statement_id
),

rounded as (
    select
        *,
        regexp_extract(bare, '^(\d)(?:[.,](\d+))?[Ee]\+?0?([89])$', ['unit', 'fraction', 'power'])
            as exponent,
        case
            when has_whole_exponents then null
            when
                exponent['unit'] != ''
                then
                    exponent['unit']
                    || rpad(exponent['fraction'], 2, '0')
                    || exponent['fraction'][3:]
            when was_rounded and length(bare) = 10 then left(bare, 3)
        end as kept_digits,
        -- 1.82E+09 was at least 1,815,000,000. No chapter's second digit is 0, so the lower bound
        -- has the right first digit, and what it shares with the upper bound is sure.
        cast(try_cast(kept_digits as bigint) * 10 - 5 as varchar) as lowest,
        cast(try_cast(kept_digits as bigint) * 10 + 4 as varchar) as highest,
        if(exponent['power'] = '8', 1, 2) as chapter_start
    from charted
    left join habits using (statement_id)
)

select
    row_id,
    muni_id,
    statement_id,
    has_figures,
    says_total,
    wording,
    panel_id,
    panel_code,
    is_bold,
    stray_account,
    fund_text,
    chapter_text,
    item_text,
    kept_digits is not null as has_lost_digits,
    case
        when has_lost_digits
            then coalesce(
                nullif(substr({{ common_prefix('lowest', 'highest') }}, chapter_start), ''),
                lowest[chapter_start]
            )
        when exponent['unit'] != ''
            then exponent['unit'] || rpad(exponent['fraction'], cast(exponent['power'] as int), '0')
        when
            parted['account'] != '' and (has_department or parted['prefix'] = '')
            then parted['account']
        when has_glued_department and regexp_full_match(bare, '\d{11,13}') then right(bare, 10)
        when
            is_decimal
            and (is_number or lost_its_zeros)
            -- A heading's code never had a fraction.
            and (contains(bare, '.') or is_line and length(bare) > 2)
            and regexp_full_match(bare, '\d+(\.\d{1,3})?')
            then split_part(bare, '.', 1) || '.' || rpad(split_part(bare, '.', 2), 3, '0')
        when bare is not null then bare
        when
            has_codes_in_labels or has_codes and length(charted_code) = code_length
            then charted_code
    end as account_text,
    printed_account
from rounded
