-- What a budget's own figures say of its claims, once they are chosen: its totals, its balance and
-- the rivals that nothing outranks.
{% set widest_imbalance = 0.08 %}
{% set widest_between_files = 0.005 %}
{% set widest_under_a_named_total = 0.02 %}

with chosen as (
    select * from {{ ref('int_parts_chosen') }}
    where is_chosen and is_target
),

budgets as (
    select
        *,
        abs(income_total - expense_total) / greatest(income_total, expense_total, 1) as imbalance
    from {{ ref('int_budgets_verified') }}
),

sources as (
    select
        budget_id,
        count(distinct document_id) filter (where side = 'income') = 1
        and count(distinct document_id) filter (where side = 'expense') = 1
        and count(distinct document_id) = 2 as has_a_file_for_each_side,
        count(distinct starts_with(version, 'updated')) > 1 as has_mixed_versions,
        string_agg(distinct version, ', ' order by version) as versions
    from chosen
    group by budget_id
),

totals as (
    select
        sides.budget_id,
        sides.side,
        sides.total_row_id as row_id,
        sides.printed_amount as amount,
        lines.label as quote,
        not typed.is_bare and not typed.names_its_side and coalesce(
            labels.says_excluding
            or not labels.says_including and budgets.imbalance > {{ widest_under_a_named_total }},
            false
        ) as is_partial
    from {{ ref('int_sides_verified') }} as sides
    inner join budgets on sides.budget_id = budgets.budget_id
    inner join {{ ref('int_rows_typed') }} as typed on sides.total_row_id = typed.row_id
    inner join {{ ref('int_rows_gathered') }} as lines on typed.row_id = lines.row_id
    left join {{ ref('int_labels_read') }} as labels
        on lines.muni_id = labels.muni_id and lines.wording = labels.wording
    where sides.is_target
),

found as (
    select
        * exclude (is_partial),
        if(is_partial, 'partial_total', 'grand_totals') as concept
    from totals
    qualify is_partial or count_if(not is_partial) over (partition by budget_id) = 2
    union all by name
    select
        budget_id,
        case
            when budgets.imbalance > {{ widest_imbalance }} then 'sides_apart'
            when sources.has_a_file_for_each_side then 'sides_apart'
            when
                budget_id in (
                    select chosen.budget_id
                    from chosen
                    inner join {{ ref('int_rows_omitted') }} as omitted using (statement_id)
                    where omitted.is_omitted and omitted.cause = 'hidden'
                ) then 'filtered_total'
        end as concept,
        budgets.income_total as amount,
        budgets.expense_total as rival_amount
    from budgets
    inner join sources using (budget_id)
    where budgets.imbalance > {{ widest_between_files }}
    union all by name
    select
        budget_id,
        'mixed_versions' as concept,
        versions as quote
    from sources
    where has_mixed_versions
    union all by name
    select
        budget_id,
        'table_tie' as concept,
        side,
        part_id as row_id,
        chosen_amount as amount,
        amount as rival_amount
    from {{ ref('int_parts_rivalled') }}
    where kind = 'tie'
    union all by name
    select
        budget_id,
        'column_tie' as concept,
        side,
        panel_id,
        column_index,
        header as quote,
        chosen_amount as amount,
        amount as rival_amount
    from {{ ref('int_columns_rivalled') }}
    where could_be_the_budget and not is_unexplained
    union all by name
    select
        choices.budget_id,
        if(choices.confirmed_by is null, 'model_unconfirmed', 'model_confirmed') as concept,
        choices.panel_id,
        choices.column_index,
        cols.header as quote
    from {{ ref('int_model_choices_checked') }} as choices
    inner join {{ ref('stg_columns') }} as cols using (panel_id, column_index)
)

select
    budgets.muni_id,
    found.*
from found
inner join budgets using (budget_id)
where found.concept is not null
