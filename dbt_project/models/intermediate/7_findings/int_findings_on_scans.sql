-- What OCR leaves in doubt. A gap that a typed document is forgiven may be a misread digit here.
{% set sure = 0.8 %}
{% set legible = 0.7 %}

with scanned as (
    select
        parts.budget_id,
        parts.side,
        parts.statement_id,
        parts.step,
        amounts.row_id,
        amounts.text,
        amounts.other_readings,
        amounts.confidence,
        typed.kind as row_kind,
        typed.is_zero,
        repairs.reading as repaired_to,
        repairs.row_id is null and amounts.confidence < {{ sure }} as is_doubtful,
        -- A sum that nearly holds rules out every reading but those that differ in the last digit.
        is_doubtful and coalesce((
            select min(abs(cast(offered.figure as double) - amounts.figure))
            from {{ ref('int_numbers_read') }} as offered
            where
                offered.row_id = amounts.row_id
                and offered.column_index = amounts.column_index
                and offered.reading_number > 0
        ) * abs(parts.multiplier) < 10 * parts.step, true) as is_doubtful_at_end
    from {{ ref('int_amounts_parsed') }} as amounts
    inner join {{ ref('int_rows_typed') }} as typed on amounts.row_id = typed.row_id
    inner join {{ ref('int_parts_chosen') }} as parts on typed.part_id = parts.part_id
    left join {{ ref('int_figures_repaired') }} as repairs on amounts.row_id = repairs.row_id
    where
        amounts.confidence is not null and amounts.slot = 0 and parts.is_chosen and parts.is_target
),

repaired as (
    select
        budget_id,
        row_id,
        'note' as severity,
        'repaired_figure' as kind,
        'OCR read "' || text || '" and also "' || repaired_to
        || '". The second is used, since it alone makes the printed sums add up.' as message
    from scanned
    where repaired_to is not null
),

failed_groups as (
    select
        checked.budget_id,
        checked.side,
        checked.row_id,
        'warning' as severity,
        'doubtful_figure' as kind,
        'This scanned total and its lines do not add up, and no single other reading mends that.'
        || ' Compare them with the page, and give the right figure in overrides.yml.' as message
    from {{ ref('int_totals_checked') }} as checked
    inner join scanned as own on checked.row_id = own.row_id and checked.budget_id = own.budget_id
    left join {{ ref('int_sides_verified') }} as verified
        on
            checked.budget_id = verified.budget_id
            and checked.side = verified.side
            and verified.is_target
    where
        checked.outcome = 'fails'
        -- A total that was read surely, on a side that adds up exactly, is the source's own slip.
        and (coalesce(verified.gap != 0, true) or own.is_doubtful)
),

sides as (
    select
        scanned.budget_id,
        scanned.side,
        any_value(verified.total_row_id) as total_row_id,
        any_value(verified.shows_rounding) as shows_rounding,
        -- With no total of its own, a side is checked only by the other.
        any_value(coalesce(verified.gap, budgets.income_total - budgets.expense_total)) as gap,
        any_value(verified.outcome) as outcome,
        any_value(budgets.verification) as verification,
        max(scanned.step) as step,
        bool_or(scanned.is_doubtful_at_end) as has_doubts
    from scanned
    inner join {{ ref('int_sides_verified') }} as verified using (budget_id, side)
    inner join {{ ref('int_budgets_verified') }} as budgets using (budget_id)
    where verified.is_target
    group by scanned.budget_id, scanned.side
),

small_gaps as (
    select
        budget_id,
        side,
        total_row_id as row_id,
        'warning' as severity,
        'doubtful_figure' as kind,
        'The scanned ' || side || ' lines miss '
        || if(outcome = 'no total', 'the other side', 'their total') || ' by '
        || {{ shekels('abs(gap)') }}
        || '. That may be rounding, or a misread digit: compare them with the page.' as message
    from sides
    where
        abs(gap) > 1
        and verification in ('reconciled', 'balanced')
        -- Among sure figures, a gap of one in the last digit is rounding far more often than not.
        and (has_doubts or outcome = 'no total' or not shows_rounding and abs(gap) > step)
),

unproven_sides as (
    {% for cte in ['failed_groups', 'small_gaps'] -%}
        select
            budget_id,
            side
        from {{ cte }}
        union distinct
    {% endfor -%}
    select
        budget_id,
        side
    from sides
    where outcome = 'mismatched'
),

-- Where to look first.
suspects as (
    select
        budget_id,
        row_id,
        'note' as severity,
        'doubtful_figure' as kind,
        'OCR was unsure of "' || text || '"'
        || coalesce(' and also saw "' || array_to_string(other_readings, '", "') || '"', '')
        || '. Compare it with the page.' as message
    from scanned
    semi join unproven_sides using (budget_id, side)
    where is_doubtful
),

chapters as (
    select
        accounts.row_id,
        accounts.statement_id,
        left(accounts.chapter, 2) as chapter,
        lag(left(accounts.chapter, 2)) over in_order as chapter_above,
        lead(left(accounts.chapter, 2)) over in_order as chapter_below
    from {{ ref('int_accounts_read') }} as accounts
    inner join scanned on accounts.row_id = scanned.row_id
    where scanned.row_kind = 'leaf' and accounts.chapter is not null
    window in_order as (partition by accounts.statement_id order by accounts.row_id)
),

-- No sum checks an account, but a ledger is printed in order, and a misread one breaks it.
stray_accounts as (
    select
        scanned.budget_id,
        scanned.row_id,
        'warning' as severity,
        'doubtful_figure' as kind,
        'OCR was unsure of this line''s account, and the lines beside it are of other chapters.'
        || ' Compare it with the page, and give the right code in overrides.yml.' as message
    from scanned
    inner join chapters on scanned.row_id = chapters.row_id
    inner join {{ ref('int_rows_gathered') }} as lines on scanned.row_id = lines.row_id
    where
        lines.account_confidence < {{ sure }}
        and coalesce(chapters.chapter != chapters.chapter_above, true)
        and coalesce(chapters.chapter != chapters.chapter_below, true)
),

-- The totals are right without it, but the line is missing from its chapter.
illegible_labels as (
    select
        scanned.budget_id,
        scanned.row_id,
        'warning' as severity,
        'doubtful_figure' as kind,
        'OCR could not read this line''s label well, so the line has no chart code.'
        || ' Compare it with the page, and give the code in overrides.yml.' as message
    from scanned
    inner join {{ ref('int_rows_gathered') }} as lines on scanned.row_id = lines.row_id
    inner join {{ ref('int_rows_coded') }} as coded on scanned.row_id = coded.row_id
    where
        scanned.row_kind = 'leaf'
        and not scanned.is_zero
        and coded.classification_code is null
        and (lines.label is null or coded.is_unmatched and lines.label_confidence < {{ legible }})
),

found as (
    {% for cte in ['repaired', 'failed_groups', 'small_gaps', 'suspects', 'illegible_labels'] -%}
        select * from {{ cte }}
        union all by name
    {% endfor -%}
    select * from stray_accounts
)

select
    budgets.muni_id,
    found.* exclude (side)
from found
inner join {{ ref('int_budgets_verified') }} as budgets using (budget_id)
