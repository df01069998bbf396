-- Say what labels, codes and layout alone tell of each row of figures: that it is a leaf, a total,
-- or open to arithmetic. Its figures stand side by side, main column first.
with figures as (
    select
        row_id,
        {% for slot in range(4) -%}
            cast(min(figure) filter (where slot = {{ slot }}) as double) as figure_{{ slot }},
        {% endfor -%}
        coalesce(bool_and(figure = 0) filter (where slot is not null), true) as is_zero
    from {{ ref('int_amounts_parsed') }}
    where not is_words
    group by row_id
),

-- A column's rounding step is the coarsest that all its figures are multiples of.
steps as (
    select
        statement_id,
    {% for slot in range(4) -%}
        cast(min(step) filter (where slot = {{ slot }}) as double)
            as step_{{ slot }}{{ ',' if not loop.last }}
    {% endfor %}
    from (
        select
            statement_id,
            slot,
            case
                {% for step in [1000, 100, 10, 1, 0.1, 0.01] -%}
                    when figure % {{ step }} = 0 then {{ step }}
                {% endfor -%}
                else 0.001
            end as step
        from {{ ref('int_amounts_parsed') }}
        where figure is not null and slot is not null
    ) as stepped
    group by statement_id
),

described as (
    select
        lines.row_id,
        lines.muni_id,
        lines.statement_id,
        lines.is_bold,
        lines.indent,
        lines.wording is null as is_unlabelled,
        figures.* exclude (row_id),
        figures.row_id is not null as has_figures,
        accounts.is_ledger,
        accounts.account_form,
        accounts.account_key,
        accounts.chapter,
        coalesce(labels.says_total, false) as says_total,
        coalesce(
            labels.is_carried or labels.is_memo or labels.is_net or accounts.is_recap
            or labels.is_posts and (accounts.is_ledger or figures.figure_0 % 1 != 0),
            false
        ) as is_aside,
        labels.opens_with_deficit and accounts.account_form is null as names_a_deficit,
        labels.says_total and labels.named_side = 'income' as totals_income,
        coalesce(accounts.account_form in ('whole', 'malformed'), false) as has_account,
        coalesce(labels.names_nothing_else, false) as names_nothing_else,
        -- Chapter 6216, an expense, is called "income".
        if(length(accounts.chapter) > 3, accounts.chapter, lines.panel_code) as sure_chapter,
        if({{ chapter_side('sure_chapter') }} != labels.named_side, null, labels.named_side)
            as named_side,
        coalesce(corrections.row_type, if(omitted.is_omitted, 'ignore', null)) as corrected_type
    from {{ ref('int_rows_gathered') }} as lines
    inner join {{ ref('int_accounts_read') }} as accounts on lines.row_id = accounts.row_id
    left join figures on lines.row_id = figures.row_id
    left join {{ ref('int_labels_read') }} as labels
        on lines.muni_id = labels.muni_id and lines.wording = labels.wording
    left join {{ ref('int_rows_corrected') }} as corrections on lines.row_id = corrections.row_id
    left join {{ ref('int_rows_omitted') }} as omitted on lines.row_id = omitted.row_id
),

unpadded as (
    select
        row_id,
        statement_id,
        figure_0,
        if(
            count(distinct length(chapter)) over (partition by statement_id) = 1,
            rtrim(chapter, '0'),
            chapter
        ) as code
    from described
    where not is_ledger and has_figures and not says_total and chapter is not null
),

coded as (
    select
        *,
        coalesce(starts_with(min(code) over later_codes, code), false) as has_finer_code
    from unpadded
    window later_codes as (
        partition by statement_id order by code groups between 1 following and unbounded following
    )
),

-- An outline may have any number of levels. A row that equals the codes under it is no leaf.
outline_parents as (
    select parents.row_id
    from coded as parents
    inner join coded as leaves
        on
            parents.statement_id = leaves.statement_id
            and parents.code != leaves.code
            and starts_with(leaves.code, parents.code)
    where parents.has_finer_code and not leaves.has_finer_code
    group by parents.row_id, parents.figure_0
    having abs(parents.figure_0 - sum(leaves.figure_0)) <= count(*) / 2
),

habits as (
    select
        statement_id,
        bool_and(has_account) as is_all_accounts,
        -- A summary may call every one of its lines a total.
        bool_or(not (is_zero or says_total or is_unlabelled) and named_side is null)
            as has_plain_rows
    from described
    where has_figures
    group by statement_id
),

-- A summary may give each department a line of income and a line of expense.
side_counts as (
    select
        statement_id as counted_statement_id,
        named_side as side,
        count(*) as line_count
    from described
    where has_figures and not says_total and named_side is not null
    group by statement_id, named_side
),

-- A row with an account is judged without its neighbours.
in_context as (
    select
        row_id,
        -- A wrapped label may leave its "total" on a line of its own.
        coalesce(lag(says_total and not has_figures) over in_order, false)
        or coalesce(lead(says_total and not has_figures) over in_order, false)
            as is_beside_total_word,
        coalesce(lag(not has_figures) over in_order, false) as follows_words,
        {% for direction in ['above', 'below'] -%}
            {{ nearest('if(has_figures, chapter, null)', direction) }} as chapter_{{ direction }},
        {% endfor -%}
        -- A deficit under the total of income only evens the sides.
        names_a_deficit and lag(totals_income) over in_order as evens_the_sides
    from described
    inner join habits using (statement_id)
    where not is_all_accounts
    window in_order as (partition by statement_id order by row_id)
)

select
    row_id,
    muni_id,
    statement_id,
    is_ledger,
    is_bold,
    indent,
    is_zero,
    is_unlabelled,
    named_side,
    account_form is not null as has_code,
    {% for slot in range(4) -%}
        figure_{{ slot }},
        coalesce(steps.step_{{ slot }}, 1) as step_{{ slot }},
    {% endfor -%}
    has_account,
    case
        when corrected_type = 'line_item' then 'leaf'
        when corrected_type = 'total' then 'total'
        when corrected_type = 'ignore' then 'aside'
        -- A total may stand under a round account, a last one or a range of them.
        when has_account and regexp_matches(account_key, '000$|9999$|\d{17}') then 'open'
        when has_account then if(says_total, 'open', 'leaf')
        when is_aside or evens_the_sides then 'aside'
        when
            named_side is not null and (has_plain_rows or says_total or side_counts.line_count < 3)
            or says_total and (has_plain_rows or names_nothing_else)
            then 'total'
        else 'open'
    end as presumed,
    presumed = 'total' as is_total,
    presumed = 'leaf' or presumed = 'open' and (
        has_account or not is_ledger and (not is_unlabelled or has_code or follows_words)
        and outline_parents.row_id is null
    ) as is_counted,
    coalesce(
        not is_counted or is_unlabelled or is_beside_total_word or has_account
        or chapter_above != chapter and starts_with(chapter_above, rtrim(chapter, '0'))
        or chapter_below != chapter and starts_with(chapter_below, rtrim(chapter, '0')),
        false
    ) as looks_like_total,
    false as is_sought,
    false as is_in_a_sum
from described
left join in_context using (row_id)
left join habits using (statement_id)
left join side_counts
    on
        described.statement_id = side_counts.counted_statement_id
        and described.named_side = side_counts.side
left join steps using (statement_id)
left join outline_parents using (row_id)
where has_figures
