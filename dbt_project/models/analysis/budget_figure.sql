-- Roll each printed column up the chart, and judge whether a code's sum is all of that code.
{% set column = 'budget_id, is_main, fiscal_year_value, amount_type, version, category' %}

with leaves as (
    select
        *,
        dense_rank() over (order by {{ column }}) as column_id
    from {{ ref('int_leaves_summed') }}
),

-- The side's total is the code of no digits.
prefixes as (
    select
        *,
        unnest(range(length(code) + 1)) as level
    from leaves
),

sums as (
    select
        column_id,
        muni_id,
        {{ column }},
        level,
        left(code, level) as digits,
        sum(line_count) as line_count,
        sum(amount) as amount,
        bool_or(names_its_code and length(code) = level) as is_named,
        list(distinct form_line) as form_lines
    from prefixes
    group by all
),

-- With no whole account, a line may belong to any code under its own.
loose as (
    select
        column_id,
        code,
        sum(gross) as gross
    from leaves
    where kind is null
    group by column_id, code
),

doubts as (
    select
        sums.column_id,
        sums.digits,
        sum(loose.gross) as gross
    from sums
    inner join loose on sums.column_id = loose.column_id
    where starts_with(sums.digits, loose.code) and sums.digits != loose.code
    group by sums.column_id, sums.digits
),

-- Other ministries pay for school guards and day care, which a form lumps with all else they pay.
lumped_grants as (
    select
        column_id,
        '31' as digits,
        sum(gross) as gross
    from leaves
    where form_line = 'other_government'
    group by column_id
),

blanks as (
    select
        sums.column_id,
        sums.digits,
        sum(blank.amount) as amount
    from sums
    inner join {{ ref('int_actuals_left_blank') }} as blank
        using (budget_id, category, fiscal_year_value)
    where
        sums.amount_type != 'budgeted'
        and sums.version is not distinct from blank.version
        and starts_with(blank.code, sums.digits)
    group by sums.column_id, sums.digits
),

-- Summaries keep these codes together, whatever else they lump.
kept_together as (
    select
        digits,
        list(form_line) as form_lines
    from (
        select
            form_line,
            unnest(string_split(completes, ' ')) as digits
        from {{ ref('form_lines') }}
    ) as completed
    group by digits
)

select
    sums.budget_id,
    sums.muni_id,
    sums.is_main,
    sums.fiscal_year_value,
    sums.amount_type,
    sums.version,
    sums.category,
    cast(sums.level as integer) as level,
    if(sums.level = 0, 'total', sums.digits) as code,
    cast(sums.amount as decimal(18, 2)) as amount,
    cast(sums.line_count as integer) as line_count,
    {{ is_negligible('doubts.gross', 'sums.amount') }}
    or (
        kept_together.digits is not null
        and (sums.is_named or list_has_all(sums.form_lines, kept_together.form_lines))
        and coalesce(lumped_grants.gross, 0) <= 0.1 * abs(sums.amount)
    ) as is_whole,
    coalesce(printed.verification, 'unverified') as verification,
    coalesce(printed.is_part_year, false) as is_part_year,
    try_cast(coalesce(blanks.amount, 0) as decimal(18, 2)) as budget_left_blank
from sums
left join blanks using (column_id, digits)
left join doubts using (column_id, digits)
left join lumped_grants using (column_id, digits)
left join kept_together using (digits)
left join {{ ref('budget_column') }} as printed
    on
        sums.budget_id = printed.budget_id
        and sums.category = printed.category
        and sums.fiscal_year_value = printed.fiscal_year_value
        and sums.amount_type = printed.amount_type
        and sums.version is not distinct from printed.version
-- Figures that no decimal holds are misreadings, and must not stop the other budgets.
where abs(sums.amount) < 1e16
order by sums.column_id, sums.digits
