-- Sum the leaves of every printed column by all that the analysis asks of a line.
select
    placed.muni_id,
    placed.budget_id,
    placed.destination = 'line_item' and placed.amount_type = 'budgeted' as is_main,
    placed.year as fiscal_year_value,
    placed.amount_type,
    if(is_main, budget.version, placed.version) as version,
    placed.side as category,
    coalesce(compared.comparable_code, '') as code,
    coalesce(compared.comparable_basis != 'printed', false) as is_moved,
    -- Two digits tell every kind that the rules ask about. A grant has its true ministry's.
    case
        when grants.row_id is null then left(lines.kind_code, 2)
        when grants.ministry = 'education' then '92'
        when grants.ministry = 'welfare' then '93'
        when grants.ministry = 'other' then '99'
        else '9'
    end as kind,
    if(lines.kind_code is null, coded.form_line, null) as form_line,
    coded.form_line is not null and coded.is_exact_label as is_exact_form_line,
    if(lines.kind_code is null, lines.named_nature, null) as named_nature,
    if(is_moved, compared.comparable_basis = 'override', coded.names_its_code) as names_its_code,
    count(*) as line_count,
    sum(placed.amount) as amount,
    sum(abs(placed.amount)) as gross,
    sum(if(compared.fits_its_chapter, abs(placed.amount), 0)) as fitting,
    sum(if(not compared.fits_its_chapter, abs(placed.amount), 0)) as unfitting
from {{ ref('int_amounts_placed') }} as placed
inner join {{ ref('int_lines_heard') }} as lines on placed.row_id = lines.row_id
inner join {{ ref('int_rows_coded') }} as coded on placed.row_id = coded.row_id
inner join {{ ref('int_rows_compared') }} as compared on placed.row_id = compared.row_id
left join {{ ref('int_grants_attributed') }} as grants on placed.row_id = grants.row_id
inner join {{ ref('budget') }} as budget on placed.budget_id = budget.id
where
    placed.destination != 'excluded'
    and placed.amount_type in ('budgeted', 'actual_current_prices')
    and placed.amount is not null
group by all
