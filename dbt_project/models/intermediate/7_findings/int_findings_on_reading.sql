-- What reading and annotation could not settle: files, pages, cells, columns and corrections.
{% set column_in_words -%}
    'Column ' || cols.column_name || if(cols.header = '', '', ' ("' || left(cols.header, 60) || '")')
{%- endset %}

with filed as (
    select
        documents.*,
        {{ budget_id('documents.muni_id', 'years.fiscal_year') }} as budget_id
    from {{ ref('stg_documents') }} as documents,
        unnest(documents.budget_years) as years (fiscal_year)
),

used as (
    select distinct
        budget_id,
        document_id,
        statement_id
    from {{ ref('int_parts_chosen') }}
    where is_chosen and is_target
),

failures as (
    select
        budget_id,
        document_id,
        'warning' as severity,
        'unreadable_file' as kind,
        coalesce(error, source_filename || ' could not be read, and its manifest gives no cause.')
            as message
    from filed
    where status = 'failed'
),

pages as (
    select
        budget_id,
        document_id,
        -- A file that lost to another cannot spoil the budget.
        if(
            budget_id in (select budget_id from used)
            and document_id not in (select document_id from used),
            'note',
            'warning'
        ) as severity,
        'unreadable_page' as kind,
        unnest(warnings) as message
    from filed
    where status != 'failed'
),

amounts as (
    select
        used.budget_id,
        amounts.row_id,
        amounts.column_index,
        -- Words may be a label that slid. Where the sums hold without them, they hide no amount.
        if(
            amounts.slot != 0
            or (amounts.is_words or regexp_full_match(amounts.text, '\pL')) and (
                budgets.verification = 'reconciled'
                or budgets.verification = 'balanced' and not regexp_matches(amounts.text, '\d')
            ),
            'note',
            'warning'
        ) as severity,
        'unreadable_amount' as kind,
        '"' || left(amounts.text, 40) || '" cannot be an amount, so it is left out.'
        || if(severity = 'warning', ' Give the right figure in overrides.yml.', '') as message,
        coalesce(typed.side, {{ chapter_side('accounts.chapter') }}) as category,
        left(amounts.text, 40) as quote
    from {{ ref('int_amounts_parsed') }} as amounts
    inner join used on amounts.statement_id = used.statement_id
    inner join {{ ref('int_budgets_verified') }} as budgets on used.budget_id = budgets.budget_id
    inner join {{ ref('int_accounts_read') }} as accounts on amounts.row_id = accounts.row_id
    left join {{ ref('int_rows_typed') }} as typed on amounts.row_id = typed.row_id
    anti join {{ ref('int_figures_repaired') }} as repairs
        on amounts.row_id = repairs.row_id and amounts.column_index = repairs.column_index
    where
        amounts.figure is null
        and amounts.slot is not null
        and typed.outside_reason is null
        and (
            not amounts.is_words
            or typed.row_id is not null
            or accounts.account_form = 'whole' and regexp_matches(amounts.text, '\d')
        )
),

-- A column of numbers that could not take the budget's place cannot change a figure.
unexplained_columns as (
    select
        rivals.budget_id,
        min(rivals.panel_id) as panel_id,
        rivals.column_index,
        if(
            bool_or(rivals.could_be_the_budget)
            or bool_or(rivals.amount != 0 and budgets.verification in ('mismatched', 'unverified')),
            'warning',
            'note'
        ) as severity,
        'unexplained_column' as kind,
        min({{ column_in_words }}) || ' holds numbers that add up to '
        || {{ shekels('max(rivals.amount)') }} || ', and its header does not say what they are.'
        || if(severity = 'warning', ' Say what it is in overrides.yml.', '') as message,
        max(rivals.amount) as stated_amount,
        arg_max(rivals.chosen_amount, rivals.amount) as computed_amount,
        nullif(rivals.header, '') as quote
    from {{ ref('int_columns_rivalled') }} as rivals
    inner join {{ ref('int_budgets_verified') }} as budgets using (budget_id)
    inner join {{ ref('stg_columns') }} as cols using (panel_id, column_index)
    where rivals.is_unexplained
    group by rivals.budget_id, rivals.column_index, rivals.header
),

disagreements as (
    select
        used.budget_id,
        cols.panel_id,
        cols.column_index,
        'note' as severity,
        'model_disagrees' as kind,
        {{ column_in_words }} || ': ' || cols.disagreement || '.' as message
    from {{ ref('stg_columns') }} as cols
    inner join {{ ref('stg_panels') }} as panels on cols.panel_id = panels.panel_id
    inner join used on panels.statement_id = used.statement_id
    where cols.disagreement is not null
    qualify row_number() over (
        partition by used.budget_id, panels.document_id, cols.column_index, cols.header
        order by cols.panel_id
    ) = 1
),

with_bare_totals as (
    select distinct statement_id
    from {{ ref('int_rows_settled') }}
    where is_total and presumed = 'open'
),

broken_accounts as (
    select
        used.budget_id,
        leaves.row_id,
        -- Among totals with no label, it may be one whose lines were lost.
        if(
            not settled.has_code
            and leaves.statement_id in (select statement_id from with_bare_totals),
            'warning',
            'note'
        ) as severity,
        'malformed_account' as kind,
        'This line''s account is missing or malformed, so it takes its chapter from its neighbours.'
            as message
    from {{ ref('int_leaves_sided') }} as leaves
    inner join used on leaves.statement_id = used.statement_id
    inner join {{ ref('int_rows_settled') }} as settled on leaves.row_id = settled.row_id
    where leaves.chapter_source = 'neighbours' and not settled.is_zero
),

lines as (
    select distinct
        document_id,
        table_number,
        row_index
    from {{ ref('int_rows_gathered') }}
    semi join {{ ref('stg_overrides') }} using (document_id)
),

corrections as (
    select
        filed.budget_id,
        filed.document_id,
        overrides.is_placed and case overrides.kind
            when
                'cell'
                then coalesce(cells.text, '') = overrides.was and lines.row_index is not null
            when 'row' then lines.row_index is not null
            when 'year' then list_contains(filed.budget_years, overrides.year)
            else true
        end as applies,
        if(applies, 'note', 'warning') as severity,
        if(applies, 'override', 'stale_override') as kind,
        if(
            applies,
            'Corrected in overrides.yml (',
            'An entry of overrides.yml matches nothing; mend or remove it ('
        )
        || overrides.summary || ').' as message
    from {{ ref('stg_overrides') }} as overrides
    inner join filed on overrides.document_id = filed.document_id
    left join {{ ref('stg_cells') }} as cells
        on
            overrides.document_id = cells.document_id
            and overrides.table_number = cells.table_number
            and overrides.row_index = cells.row_index
            and overrides.column_index = cells.column_index
    left join lines
        on
            overrides.document_id = lines.document_id
            and overrides.table_number = lines.table_number
            and overrides.row_index = lines.row_index
),

found as (
    {% for cte in ['failures', 'pages', 'amounts', 'unexplained_columns', 'broken_accounts'] -%}
        select * from {{ cte }}
        union all by name
    {% endfor -%}
    select * from disagreements
    union all by name
    select * exclude (applies) from corrections
)

select
    budgets.muni_id,
    found.*
from found
inner join {{ ref('int_budgets_verified') }} as budgets using (budget_id)
