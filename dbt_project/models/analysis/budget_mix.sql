-- Wages against operations, and own income against government money: by a line's kind code, else
-- its line of the form, else its code, else what its label or the subtotal over it says.
{% set most_untold = 0.05 %}

with printed_lines as (
    select
        form.budget_id,
        form.category,
        form.form_line,
        lines.nature
    from {{ ref('budget_form') }} as form
    inner join {{ ref('form_lines') }} as lines using (category, form_line)
    where form.basis = 'printed'
),

natured as (
    select
        leaves.budget_id,
        leaves.category,
        leaves.amount,
        leaves.gross,
        case
            when left(leaves.code, 2) between '11' and '16' then 'own'
            when starts_with(leaves.code, '19') then 'government'
            when left(leaves.code, 2) in ('63', '64') or leaves.code = '995' then 'operations'
        end as by_code,
        case
            when leaves.kind is null
                then coalesce(printed_lines.nature, by_code, leaves.named_nature)
            when leaves.category = 'expense'
                then if(left(leaves.kind, 1) in ('1', '2', '3'), 'wages', 'operations')
            when starts_with(leaves.kind, '9') or starts_with(leaves.code, '19') then 'government'
            else 'own'
        end as nature
    from {{ ref('int_leaves_summed') }} as leaves
    left join printed_lines using (budget_id, category, form_line)
    where leaves.is_main
),

sides as (
    select
        budget_id,
        category,
        sum(amount) as total,
        coalesce(sum(gross) filter (where nature is null), 0)
        <= {{ most_untold }} * abs(sum(amount)) as is_told
    from natured
    group by budget_id, category
),

natures as (
    select distinct
        category,
        nature
    from {{ ref('form_lines') }}
    where nature != 'unknown'
),

told as (
    select
        sides.budget_id,
        sides.category,
        sides.total,
        natures.nature,
        if(sides.is_told, coalesce(sum(natured.amount), 0), null) as amount
    from sides
    inner join natures using (category)
    left join natured using (budget_id, category, nature)
    group by sides.budget_id, sides.category, sides.total, sides.is_told, natures.nature
),

mix as (
    select * from told
    union all by name
    select
        budget_id,
        category,
        'unknown' as nature,
        total - coalesce(sum(amount), 0) as amount
    from told
    group by budget_id, category, total
    having total != coalesce(sum(told.amount), 0)
)

select
    mix.budget_id,
    budget.muni_id,
    budget.fiscal_year,
    mix.category,
    mix.nature,
    {{ measures('mix.amount', 'mix.category') }}
from mix
inner join {{ ref('budget') }} as budget on mix.budget_id = budget.id
left join {{ ref('muni_year') }} as muni
    on budget.muni_id = muni.muni_id and budget.fiscal_year = muni.fiscal_year
order by mix.budget_id, mix.category, mix.nature
