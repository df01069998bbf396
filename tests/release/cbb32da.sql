-- Every query that the docs of release cbb32da printed, each under its page's name.

-- README.md
select muni_id, fiscal_year, status, income_total from budget;

-- docs/commands.md
select muni_id, fiscal_year, income_total from budget;

-- docs/comparing.md
select distinct on (peers.per_resident, peers.muni_id)
    peers.name_en, round(peers.per_resident) as per_resident, peers.amount, peers.population_year,
    lines.raw_label_he, lines.source_page, lines.source_sheet, lines.source_filename,
    lines.source_cell
from muni_peer as mine
join chapter_comparison as peers on mine.peer_group = peers.peer_group
join budget_line_item as lines on peers.budget_id = lines.budget_id
where mine.muni_id = 6400 and mine.peer_basis = 'similar'
    and peers.fiscal_year = 2015 and peers.code = '81'
    and lines.classification_code like '81%'
    and lines.row_type = 'line_item' and lines.amount_type = 'budgeted'
order by peers.per_resident, peers.muni_id, lines.amount desc, lines.id;

-- docs/comparing.md
select fiscal_year, budgeted, budgeted_source, original, updated, actual, actual_status,
    execution_rate, budgeted_real
from budget_series
where muni_id = 6400 and code = '81'
order by fiscal_year;

-- docs/comparing.md
select muni_id, share, share_rank, median_share, is_verified
from budget_comparison
where scope = 'all' and peer_basis = 'all' and fiscal_year = 2015
    and subject = 'mix' and code = 'wages'
order by share_rank;

-- docs/comparing.md
select fiscal_year, coverage, count(*) as authorities
from budget_coverage
group by fiscal_year, coverage
order by fiscal_year, coverage;

-- docs/data-model.md
select category, sum(amount) as amount
from budget_line_item
where budget_id = 87002026 and row_type = 'line_item' and amount_type = 'budgeted'
group by category;

-- docs/data-model.md
select chart.code, chart.label_en, sum(items.amount) as amount
from budget_line_item as items
left join classification_code as chart on left(items.classification_code, 2) = chart.code
where items.budget_id = 87002026 and items.category = 'expense'
    and items.row_type = 'line_item' and items.amount_type = 'budgeted'
group by all
order by amount desc;

-- docs/data-model.md
select muni.name_en, round(sum(items.amount) / muni.population) as shekels_per_resident
from budget_line_item as items
join budget on items.budget_id = budget.id
join muni on budget.muni_id = muni.muni_id
where budget.fiscal_year = 2026 and budget.status = 'processed_success'
    and items.classification_code like '81%'
    and items.row_type = 'line_item' and items.amount_type = 'budgeted'
group by muni.name_en, muni.population
order by shekels_per_resident desc;

-- docs/data-model.md
select fiscal_year_value, amount_type, version, sum(amount) as expense
from budget_history
where budget_id = 87002026 and category = 'expense' and row_type = 'line_item'
    and amount is not null
group by all
order by all;

-- docs/data-model.md
select raw_label_he, amount, source_filename, source_page, source_sheet, source_cell
from budget_line_item
where budget_id = 87002026 and row_type = 'line_item' and amount_type = 'budgeted'
order by amount desc
limit 5;

-- docs/data-model.md
select budget.id, budget.status, budget.verification, findings.kind, findings.message
from budget
left join budget_finding as findings
    on budget.id = findings.budget_id and findings.severity = 'warning'
order by budget.id, findings.id;

-- docs/data-model.md
select destination, exclusion_reason, count(*) as cells
from int_amounts_placed
where muni_id = 8700
group by all;

-- docs/postgres.md
select muni.name_en, sum(items.amount) as education
from budget_line_item as items
inner join muni using (muni_id)
where items.classification_code like '81%' and items.fiscal_year_value = 2026
    and items.row_type = 'line_item' and items.amount_type = 'budgeted'
group by muni.name_en
order by education desc;
