-- A part is one side of a statement, up to a total that closes it: the unit that is chosen or set
-- aside. Each thing that may rank it has a column of its own.
with preferences as (
    select
        statements.statement_id,
        bool_or(overrides.kind = 'prefer') as is_preferred_file,
        bool_or(
            overrides.use
            and statements.table_number
            between overrides.table_number and overrides.last_table_number
        ) as is_wanted_table
    from {{ ref('int_statements') }} as statements
    inner join
        {{ ref('stg_overrides') }} as overrides
        on statements.document_id = overrides.document_id
    group by statements.statement_id
),

-- What the authority's size may yet answer, and what is merely not understood, ranks nothing.
objections as (
    select
        statement_id,
        arg_min(replace(place, '_', ' ') || ' ' || meaning, (distance, concept, place)) as objection
    from {{ ref('int_evidence_on_tables') }}
    where
        stance = 'against'
        and not is_answered
        and place is not null
        and coalesce(yields_to, '') not in ('witness', 'balance', 'volumes')
        and concept not in ('unknown_word', 'unknown_subject', 'unnamed_column', 'other_unit')
    group by statement_id
),

-- A table that balances is somebody's whole budget, and beside one of the official size it is not
-- this authority's. A much smaller one may be an enterprise within the budget.
lesser_budgets as (
    select
        statements.statement_id,
        statements.income_size * units.factor as size,
        max(size) over (partition by statements.contest) as rival_size
    from {{ ref('int_statements') }} as statements
    inner join {{ ref('int_units_chosen') }} as units using (statement_id)
    inner join {{ ref('int_sizes_expected') }} as expected
        on statements.muni_id = expected.muni_id and statements.year = expected.year
    where expected.side = 'income'
    qualify
        abs(statements.income_size - statements.expense_size) <= 0.01 * statements.income_size
        and size between {{ largest_annex() }} * rival_size and expected.smallest_size
        and rival_size between expected.smallest_size and expected.largest_size
),

summed as (
    select
        part_id,
        statement_id,
        side,
        count_if(kind = 'leaf') as leaf_count,
        count_if(kind = 'leaf' and figure != 0) as line_count,
        count_if(kind = 'leaf' and figure != 0 and has_account) * 2 >= line_count
        and bool_or(has_account) as is_ledger,
        coalesce(sum(cast(figure as decimal(20, 8))) filter (where kind = 'leaf'), 0)
            as printed_sum,
        min(step) as step
    from {{ ref('int_rows_typed') }}
    where part_id is not null
    group by part_id, statement_id, side
)

select
    summed.* exclude (printed_sum, step),
    statements.muni_id,
    statements.document_id,
    statements.budget_id,
    statements.contest,
    statements.is_target,
    statements.family,
    statements.version,
    units.factor * coalesce(signs.sign, 1) as multiplier,
    cast(summed.printed_sum * multiplier as double) as amount,
    summed.step * units.factor as step,
    summed.step > 1 as step_is_inferred,
    coalesce(preferences.is_wanted_table, false) as is_wanted,
    coalesce(preferences.is_preferred_file, false) as is_preferred_file,
    not statements.is_comparison as is_of_its_year,
    case
        when is_wanted then null
        when objections.objection is not null then objections.objection
        when lesser_budgets.statement_id is not null then 'total is too small for this authority'
    end as objection,
    not statements.is_hidden or is_wanted as is_shown,
    coalesce({{ version_rank('statements.version') }}, 0) as version_rank
from summed
inner join
    {{ ref('int_statements') }} as statements
    on summed.statement_id = statements.statement_id
inner join {{ ref('int_units_chosen') }} as units on summed.statement_id = units.statement_id
left join {{ ref('int_signs_found') }} as signs
    on summed.statement_id = signs.statement_id and summed.side = signs.side and signs.slot = 0
left join preferences on summed.statement_id = preferences.statement_id
left join objections on summed.statement_id = objections.statement_id
left join lesser_budgets on summed.statement_id = lesser_budgets.statement_id
