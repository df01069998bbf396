-- One row per authority and year that has a document, with its totals and their verification.
with filed as (
    select
        *,
        unnest(budget_years) as fiscal_year
    from {{ ref('stg_documents') }}
),

attempted as (
    select
        {{ budget_id('muni_id', 'fiscal_year') }} as budget_id,
        muni_id,
        fiscal_year,
        bool_and(status = 'failed') as has_only_failures,
        arg_min(document_id, (status = 'failed', document_stem)) as first_document_id
    from filed
    group by muni_id, fiscal_year
),

sides as (
    select
        budget_id,
        min(computed_amount) filter (where side = 'income') as income_total,
        min(computed_amount) filter (where side = 'expense') as expense_total,
        count_if(outcome = 'reconciled') as reconciled_sides,
        count_if(outcome = 'mismatched') as mismatched_sides,
        arg_max(main_statement_id, (line_count, side)) as main_statement_id
    from {{ ref('int_sides_verified') }}
    where is_target
    group by budget_id
)

select
    attempted.* exclude (first_document_id),
    coalesce(statements.document_id, attempted.first_document_id) as document_id,
    sides.main_statement_id,
    sides.income_total,
    sides.expense_total,
    statements.version,
    units.unit,
    units.expected_size,
    case
        when sides.mismatched_sides > 0 then 'mismatched'
        when sides.reconciled_sides = 2 then 'reconciled'
        when
            sides.income_total > 0
            and abs(sides.income_total - sides.expense_total)
            <= {{ balance_tolerance() }} * sides.income_total
            then 'balanced'
        else 'unverified'
    end as verification
from attempted
left join sides on attempted.budget_id = sides.budget_id
left join
    {{ ref('int_statements') }} as statements
    on sides.main_statement_id = statements.statement_id
left join {{ ref('int_units_chosen') }} as units on sides.main_statement_id = units.statement_id
