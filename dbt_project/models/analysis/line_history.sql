-- Follow each account over an authority's years, in the columns that `budget_series` stands on.
{% set column = 'budget_id, is_main, fiscal_year, amount_type, version, category' %}
{% set measures = ['budgeted', 'original', 'actual', 'previous'] %}

-- A line with no account is known by its words. A form's are read afresh each year.
with keys as materialized (
    select
        lines.row_id,
        case
            when lines.kind_code is not null and lines.account_key is not null
                then lines.account_key
            when lines.form_line is not null and coded.is_exact_label then lines.form_line
            else concat_ws(' / ', lines.section, lines.department, {{ plain_words('lines.label') }})
        end as line_key
    from {{ ref('int_lines_heard') }} as lines
    inner join {{ ref('int_rows_coded') }} as coded on lines.row_id = coded.row_id
),

figures as not materialized (
    select
        placed.muni_id,
        placed.budget_id,
        placed.destination = 'line_item' and placed.amount_type = 'budgeted' as is_main,
        placed.year as fiscal_year,
        placed.amount_type,
        coalesce(if(is_main, budget.version, placed.version), '') as version,
        placed.side as category,
        placed.amount,
        placed.row_id,
        placed.column_index,
        placed.column_name,
        placed.page
    from {{ ref('int_amounts_placed') }} as placed
    inner join {{ ref('budget') }} as budget on placed.budget_id = budget.id
    where
        placed.destination != 'excluded'
        and placed.amount_type in ('budgeted', 'actual_current_prices')
        and placed.amount is not null
),

numbered as (
    select
        *,
        row_number() over (order by {{ column }}) as column_id
    from (select distinct muni_id, {{ column }} from figures) as distinct_columns
),

-- An account that a column prints twice is summed, and keeps the cell of its larger row.
summed as (
    select
        numbered.column_id,
        keys.line_key,
        sum(figures.amount) as amount,
        count(*) as line_count,
        arg_max(
            (figures.row_id, figures.column_index, figures.column_name, figures.page),
            (abs(figures.amount), -figures.row_id)
        ) as cell
    from figures
    inner join numbered using ({{ column }})
    inner join keys on figures.row_id = keys.row_id
    group by numbered.column_id, keys.line_key
),

entries as (
    select
        summed.* exclude (cell),
        summed.cell[1] as row_id,
        summed.cell[2] as column_index,
        concat_ws(
            ', ',
            sources.source_filename,
            coalesce(sources.sheet_name, 'page ' || coalesce(summed.cell[4], sources.page)),
            sources.cell_prefix || summed.cell[3] || sources.cell_suffix
        ) as place,
        sources.label
    from summed
    inner join {{ ref('int_row_sources') }} as sources on summed.cell[1] = sources.row_id
),

column_sums as (
    select
        column_id,
        sum(amount) as total,
        sum(abs(amount)) as gross
    from entries
    group by column_id
),

printed as (
    select *
    from numbered
    inner join column_sums using (column_id)
),

chosen as (
    select
        printed.*,
        measures.measure,
        series.is_verified,
        series.is_actual_verified,
        series.actual_status
    from printed
    inner join {{ ref('budget_series') }} as series using (muni_id, fiscal_year, category)
    inner join (values ('budgeted'), ('original'), ('actual')) as measures (measure)
        on (measures.measure = 'actual') = (printed.amount_type != 'budgeted')
    where
        series.level = 0
        and case measures.measure
            when 'budgeted'
                then
                    printed.budget_id = series.budgeted_budget_id
                    and printed.version = coalesce(series.budgeted_version, '')
                    and printed.total = series.budgeted
            when 'original'
                then printed.version in ('original', 'approved') and printed.total = series.original
            else printed.budget_id = series.actual_budget_id and printed.total = series.actual
        end
    qualify row_number() over (
        partition by muni_id, fiscal_year, category, measures.measure
        order by printed.is_main desc, printed.column_id asc
    ) = 1
),

budgets as (
    select
        *,
        lag(column_id) over (partition by muni_id, category order by fiscal_year) as last_column_id
    from chosen
    where measure = 'budgeted'
),

actuals as (
    select * from chosen
    where measure = 'actual'
),

-- A year is set against the last one known, or else against its own document's column for that.
pairs as (
    select
        budgets.column_id,
        budgets.gross,
        earlier.column_id as previous_id,
        earlier.fiscal_year as previous_year,
        earlier.version as previous_version,
        earlier.gross as previous_gross,
        earlier.column_id = budgets.last_column_id as is_chosen
    from budgets
    inner join printed as earlier using (muni_id, category)
    where
        earlier.column_id = budgets.last_column_id
        or earlier.budget_id = budgets.budget_id
        and earlier.fiscal_year = budgets.fiscal_year - 1
        and earlier.amount_type = 'budgeted'
),

-- Materialized, or the planner may first pair every authority's lines by their key alone.
paired_lines as materialized (
    select
        pairs.*,
        entries.line_key,
        entries.amount
    from pairs
    inner join entries using (column_id)
),

-- Between a form and a ledger, or two numberings, every line would seem new.
alike as (
    select
        now.column_id,
        now.previous_id,
        now.previous_year,
        now.previous_version,
        now.is_chosen
    from paired_lines as now
    inner join entries as was on now.previous_id = was.column_id and now.line_key = was.line_key
    group by
        now.column_id, now.previous_id, now.previous_year, now.previous_version, now.is_chosen,
        now.gross, now.previous_gross
    having
        sum(abs(now.amount)) >= 0.75 * now.gross
        and sum(abs(was.amount)) >= 0.75 * now.previous_gross
),

previous as (
    select * from alike
    qualify row_number() over (
        partition by column_id
        order by previous_year desc, is_chosen desc, {{ version_rank('previous_version') }} desc
    ) = 1
),

roles as (
    select
        muni_id,
        category,
        fiscal_year,
        measure,
        column_id
    from chosen
    union all
    select
        budgets.muni_id,
        budgets.category,
        budgets.fiscal_year,
        'previous' as measure,
        previous.previous_id as column_id
    from budgets
    inner join previous using (column_id)
),

ranked_roles as materialized (
    select
        roles.*,
        numbered.budget_id,
        list_position({{ measures }}, roles.measure) as precedence
    from roles
    inner join numbered using (column_id)
),

gathered as (
    select
        printings.muni_id,
        printings.category,
        printings.fiscal_year,
        entries.line_key,
        {% for measure in measures %}
            any_value(if(printings.measure = '{{ measure }}', entries.amount, null))
                as {{ measure }},
            any_value(if(printings.measure = '{{ measure }}', entries.place, null))
                as {{ measure }}_source,
        {% endfor %}
        any_value(if(printings.measure = 'previous', entries.label, null)) as previous_label,
        any_value(if(printings.measure = 'budgeted', entries.line_count, null)) as line_count,
        any_value(if(printings.measure = 'budgeted', entries.column_index, null)) as column_index,
        arg_min(entries.row_id, printings.precedence) as row_id,
        arg_min(printings.budget_id, printings.precedence) as budget_id
    from ranked_roles as printings
    inner join entries using (column_id)
    group by printings.muni_id, printings.category, printings.fiscal_year, entries.line_key
    having bool_or(entries.amount != 0)
)

select
    gathered.muni_id,
    gathered.category,
    gathered.line_key,
    gathered.fiscal_year,
    budget.id as budget_id,
    accounts.account_number,
    sources.label,
    compared.department,
    compared.comparable_code,
    try_cast(gathered.budgeted as decimal(18, 2)) as budgeted,
    nullif(budgets.version, '') as version,
    try_cast(gathered.original as decimal(18, 2)) as original,
    try_cast(gathered.actual as decimal(18, 2)) as actual,
    if(gathered.actual is null, null, actuals.actual_status) as actual_status,
    previous.previous_year,
    nullif(previous.previous_version, '') as previous_version,
    try_cast(gathered.previous as decimal(18, 2)) as previous_budgeted,
    if(
        previous.column_id is null,
        null,
        try_cast(coalesce(gathered.budgeted, 0) - coalesce(gathered.previous, 0) as decimal(18, 2))
    ) as change,
    {{ ratio('change', 'abs(gathered.previous)') }} as change_rate,
    case
        when previous.column_id is null then null
        when gathered.budgeted != 0 then if(gathered.previous != 0, 'continued', 'new')
        when gathered.previous != 0 then 'gone'
    end as status,
    gathered.previous_label,
    coalesce(
        gathered.line_key = accounts.account_key
        and not {{ labels_agree('sources.label', 'gathered.previous_label') }},
        false
    ) as is_relabelled,
    cast(gathered.line_count as integer) as line_count,
    gathered.budgeted_source,
    gathered.original_source,
    gathered.actual_source,
    gathered.previous_source,
    items.id as line_item_id,
    coalesce(budgets.is_verified, false) as is_verified,
    budget.is_sample,
    gathered.actual is not null and actuals.is_actual_verified as is_actual_verified
from gathered
left join budgets using (muni_id, category, fiscal_year)
left join actuals using (muni_id, category, fiscal_year)
left join previous on budgets.column_id = previous.column_id
inner join {{ ref('budget') }} as budget
    on coalesce(budgets.budget_id, gathered.budget_id) = budget.id
inner join {{ ref('int_row_sources') }} as sources on gathered.row_id = sources.row_id
inner join {{ ref('int_accounts_read') }} as accounts on gathered.row_id = accounts.row_id
inner join {{ ref('int_rows_compared') }} as compared on gathered.row_id = compared.row_id
left join {{ ref('budget_line_item') }} as items
    on
        budget.id = items.budget_id
        and sources.document_stem = items.document_stem
        and sources.table_number = items.source_table_number
        and sources.row_index = items.source_row_index
        and gathered.column_index = items.source_column_index
order by gathered.muni_id, gathered.category, gathered.line_key, gathered.fiscal_year
