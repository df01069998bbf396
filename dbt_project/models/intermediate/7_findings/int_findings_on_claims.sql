-- The one place where evidence becomes a finding. Evidence against a claim is a warning until
-- something answers it.
with evidence as (select * from {{ ref('int_evidence_described') }}),

doubts as (
    select
        *,
        if(is_answered, 'note', 'warning') as severity,
        finding as kind,
        sentence || case
            when is_answered then ' Nearer evidence, or overrides.yml, outweighs this.'
            when concept = 'table_tie' then ' Prefer one, or set one aside, in overrides.yml.'
            when finding = 'doubtful_column' then ' Name the budget''s column in overrides.yml.'
            when finding = 'unknown_authority' then ' Build it again with the right --muni.'
            when claim = 'unit' and concept not in ('foreign_currency', 'constant_prices')
                then ' Set the unit in overrides.yml.'
            else ' Add the right file, or confirm the claim `' || claim || '` in overrides.yml.'
        end as message
    from evidence
    where
        stance = 'against'
        -- A stale year is worth a reader's notice. Other answered evidence stays in budget_claim.
        and (not is_answered or concept = 'other_year' and place not in ('declaration', 'prose'))
    qualify row_number() over (
        partition by budget_id, severity, kind, place, quote, side, rival_amount
        order by document_id, concept
    ) = 1
),

remarks as (
    select
        *,
        'note' as severity,
        if(concept = 'model_confirmed', 'model_choice', 'unit_inferred') as kind,
        if(
            concept = 'model_confirmed',
            sentence,
            'No unit is printed. The figures are read as ' || (
                select replace(replace(budgets.unit, '_', ' of '), 'nis', 'shekels')
                from {{ ref('int_budgets_verified') }} as budgets
                where budgets.budget_id = evidence.budget_id
            ) || ', which fits the authority''s size.'
        ) as message
    from evidence
    where concept in ('model_confirmed', 'size_tells_unit')
),

found as (
    select * from doubts
    union all by name
    select * from remarks
),

on_claims as (
    select
        muni_id,
        budget_id,
        severity,
        kind,
        message,
        claim,
        concept as evidence_kind,
        side as category,
        abs(amount - rival_amount) as amount,
        rival_amount as stated_amount,
        amount as computed_amount,
        quote,
        document_id,
        row_id,
        column_index,
        page,
        sheet_name,
        cell
    from found
),

on_actuals as (
    select
        muni_id,
        budget_id,
        'note' as severity,
        if(agrees, 'actual_agrees', 'actual_differs') as kind,
        'The actual ' || side || ' printed for ' || year || ' is ' || {{ shekels('amount') }}
        || if(agrees, ', within 1% of the official ', ', where the official figure is ')
        || {{ shekels('official_amount') }} || '.' as message,
        side as category,
        abs(amount - official_amount) as amount,
        official_amount as stated_amount,
        amount as computed_amount,
        cast(year as varchar) as quote
    from {{ ref('int_actuals_witnessed') }}
)

select * from on_claims
union all by name
select * from on_actuals
