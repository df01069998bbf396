-- The queries that docs/comparing.md printed in a release, which must keep running.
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

select fiscal_year, budgeted, budgeted_source, original, updated, actual, actual_status,
    execution_rate, budgeted_real
from budget_series
where muni_id = 6400 and code = '81'
order by fiscal_year;

select muni_id, share, share_rank, median_share, is_verified
from budget_comparison
where scope = 'all' and peer_basis = 'all' and fiscal_year = 2015
    and subject = 'mix' and code = 'wages'
order by share_rank;

select fiscal_year, coverage, count(*) as authorities
from budget_coverage
group by fiscal_year, coverage
order by fiscal_year, coverage;
