-- Each piece of evidence as a sentence, with its place in the source.
with first_rows as (
    select
        panel_id,
        min(row_id) as row_id
    from {{ ref('int_rows_gathered') }}
    group by panel_id
)

select
    evidence.* exclude (row_id, document_id, page, sheet_name, cell),
    coalesce(evidence.row_id, first_rows.row_id) as row_id,
    coalesce(sources.document_id, evidence.document_id, budgets.document_id) as document_id,
    coalesce(evidence.page, sources.page) as page,
    coalesce(evidence.sheet_name, sources.sheet_name) as sheet_name,
    coalesce(evidence.cell, sources.cell_prefix || cols.column_name || sources.cell_suffix) as cell,
    concat(
        case
            when evidence.place = 'header' or evidence.column_index is not null
                then 'Column ' || cols.column_name
            when evidence.place = 'prose' then 'A sentence'
            when evidence.place = 'declaration' then 'A note'
            when evidence.place is not null then 'The ' || replace(evidence.place, '_', ' ')
            when evidence.concept = 'table_tie' then 'This table'
            when evidence.concept = 'partial_total' then 'This total'
            when evidence.concept = 'confirmed' then 'The ' || evidence.claim
            else 'The budget'
        end,
        ' ("' || left(nullif(evidence.quote, ''), 80) || '")',
        ' ',
        evidence.meaning,
        ': ' || coalesce(evidence.side || ' of ', '') || {{ shekels('evidence.amount') }}
        || case
            when evidence.concept in ('table_tie', 'column_tie') then ' is used, against '
            else ' against '
        end || {{ shekels('evidence.rival_amount') }},
        '.'
    ) as sentence
from {{ ref('int_evidence') }} as evidence
inner join {{ ref('int_budgets_verified') }} as budgets on evidence.budget_id = budgets.budget_id
left join first_rows on evidence.panel_id = first_rows.panel_id
left join {{ ref('int_row_sources') }} as sources
    on coalesce(evidence.row_id, first_rows.row_id) = sources.row_id
left join {{ ref('int_columns_ranked') }} as main_columns
    on sources.panel_id = main_columns.panel_id and main_columns.slot = 0
left join {{ ref('stg_columns') }} as cols
    on
        sources.panel_id = cols.panel_id
        and coalesce(evidence.column_index, main_columns.column_index) = cols.column_index
