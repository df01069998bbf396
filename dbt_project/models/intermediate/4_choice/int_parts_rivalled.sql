-- The parts that were not chosen, though nothing outranks them and their figures differ.
with sides as (
    select * from {{ ref('int_sides_verified') }}
    where is_target
),

closing_totals as (
    select * from {{ ref('int_side_totals') }}
    where not is_local and is_latest and (names_its_side or is_bare)
),

parts as (
    select
        *,
        part_id in (select closing_totals.part_id from closing_totals) as claims_a_total,
        bool_or(is_chosen) over (partition by contest, side, document_id) as is_in_a_used_file,
        bool_or(is_chosen) over (partition by statement_id, side) as is_in_a_used_table
    from {{ ref('int_parts_chosen') }}
    where is_target
),

chosen_figures as (
    select distinct
        parts.budget_id,
        parts.side,
        round(typed.figure * parts.multiplier) as amount
    from parts
    inner join {{ ref('int_rows_typed') }} as typed on parts.part_id = typed.part_id
    where parts.is_chosen
),

-- A total that another table of the document prints too outranks one that stands alone.
votes as (
    select
        parts.contest,
        parts.side,
        list(parts.part_id) as part_ids,
        bool_or(parts.is_chosen) as is_choice_seconded
    from parts
    inner join sides using (contest, side)
    semi join closing_totals as totals
        on
            parts.contest = totals.contest
            and parts.side = totals.side
            and parts.document_id = totals.document_id
            and parts.statement_id != totals.statement_id
            and abs(
                if(parts.is_chosen, sides.computed_amount, parts.amount) - totals.printed_amount
            )
            <= greatest(sides.allowed_gap, totals.step)
    group by parts.contest, parts.side
),

judged as (
    select
        parts.muni_id,
        parts.budget_id,
        parts.part_id,
        parts.side,
        parts.line_count,
        parts.amount,
        sides.computed_amount as chosen_amount,
        parts.amount / nullif(sides.computed_amount, 0) as ratio,
        sides.outcome = 'reconciled' and votes.is_choice_seconded is true
        and not list_contains(votes.part_ids, parts.part_id) as is_outvoted,
        case
            when parts.is_annex and (sides.outcome = 'reconciled' or parts.is_repeat) then null
            when not parts.is_in_a_used_file and ratio > 0.4 then 'tie'
            when
                (parts.line_count > 2 * sides.line_count or parts.is_ledger and not sides.is_ledger)
                and ratio between 0.4 and 1.6 then 'finer_table_unused'
            when parts.is_repeat
                then if(parts.line_count > 0.6 * sides.line_count and not is_outvoted, 'tie', null)
            when chosen_figures.amount is not null then null
            when
                parts.claims_a_total
                and not parts.is_in_a_used_table
                and ratio between 0.6 and 1.6
                and not is_outvoted
                then 'tie'
            when
                parts.is_ledger and sides.is_ledger or parts.statement_id = sides.main_statement_id
                then 'lines_left_out'
            when
                parts.family = statements.family
                and (parts.claims_a_total or sides.outcome = 'no total')
                and not is_outvoted
                then 'lines_left_out'
        end as kind
    from parts
    inner join sides using (contest, side)
    inner join
        {{ ref('int_statements') }} as statements
        on sides.main_statement_id = statements.statement_id
    left join votes on parts.contest = votes.contest and parts.side = votes.side
    left join chosen_figures
        on
            parts.budget_id = chosen_figures.budget_id and parts.side = chosen_figures.side
            and round(parts.amount) = chosen_figures.amount
    where
        not parts.is_chosen and parts.is_latest and parts.amount != 0
        and abs(parts.amount - sides.computed_amount)
        > greatest(sides.allowed_gap, {{ rounding_allowance('parts.line_count', 'parts.step') }})
),

-- Another file may spread its rival over sheets that are each too small to be one.
spread as (
    select
        parts.muni_id,
        parts.budget_id,
        min(parts.part_id) as part_id,
        parts.side,
        sum(parts.line_count) as line_count,
        sum(parts.amount) as amount,
        sides.computed_amount as chosen_amount,
        'tie' as kind
    from parts
    inner join sides using (contest, side)
    where parts.is_latest and parts.is_ledger and not parts.is_in_a_used_file
    group by
        parts.muni_id, parts.budget_id, parts.side, parts.document_id, parts.family, chosen_amount
    having
        max(parts.amount) <= 0.4 * chosen_amount
        and sum(parts.amount) / chosen_amount between 0.6 and 1.6
        and abs(sum(parts.amount) - chosen_amount) > greatest(
            max(sides.allowed_gap),
            {{ rounding_allowance('sum(parts.line_count)', 'max(parts.step)') }}
        )
)

select * exclude (ratio, is_outvoted) from judged
where kind is not null
union all by name
select * from spread
