"""What was really received and spent: over the years, and among the authority's peers."""

from munibudget.report.charts import add_years_chart
from munibudget.report.facts import Budget, Row, narrowest_peers
from munibudget.report.sheet import NOTE, TITLE, TOTAL, Column, Sheet, filled

_YEARS = """
with budgets as (
    select * from budget_series
    where muni_id = $muni and level = 0 and category = 'expense' and is_sample = $is_sample
),

official as (
    select * from official_series
    where muni_id = $muni and measure = 'regular_expense' and not $is_sample
),

-- A missing year keeps its place on the chart's axis.
years as (
    select unnest(generate_series(min(fiscal_year), max(fiscal_year))) as fiscal_year
    from (select fiscal_year from budgets union select fiscal_year from official)
)

select
    fiscal_year, budgets.budgeted, budgets.budgeted_version, budgets.is_verified,
    budgets.budgeted_real, budgets.execution_rate, official.amount as official,
    case when budgets.actual_status != 'part_year' then budgets.actual end as actual,
    budgets.actual_status, official.real_per_resident,
    coalesce(budgets.price_year, official.price_year) as price_year,
    case when budgets.is_verified then official.amount / budgets.budgeted end as outcome_ratio
from years
left join budgets using (fiscal_year)
left join official using (fiscal_year)
order by fiscal_year
"""
_PEER_COUNTS = """
select peer_basis, peer_count from official_comparison
where muni_id = $muni and fiscal_year = $official_year and measure = 'regular_expense'
"""
_FIGURES = """
select figures.*, peers.median_per_resident, peers.per_resident_rank, peers.peer_count
from official_series as figures
inner join official_measure as measures using (measure)
left join (
    select * from official_comparison
    where muni_id = $muni and fiscal_year = $official_year and peer_basis = $peer_basis
        and peer_count > 1
) as peers using (measure)
where figures.muni_id = $muni and figures.fiscal_year = $official_year
order by measures.position
"""


def write_years(sheet: Sheet, budget: Budget) -> None:
    words, years = sheet.words, budget.rows(_YEARS, is_sample=budget.is_sample)
    price_year = next((row.price_year for row in years if row.price_year), None)

    def version(row: Row) -> str | None:
        if row.budgeted is None:
            return None
        doubt = "" if row.is_verified else f" ({words.term('status', 'processed_partial')})"
        return words.term("version", row.budgeted_version or "original") + doubt

    def standing(row: Row) -> str | None:
        return None if row.actual is None else words.term("actual", row.actual_status)

    planned = Column(words("years.budgeted"), lambda row: row.budgeted, "shekels", 18)
    official = Column(words("years.official"), lambda row: row.official, "shekels", 18)
    columns = filled(
        [
            Column(words("column.year"), lambda row: row.fiscal_year, "year", 8),
            planned,
            Column(words("years.version"), version, width=28),
            Column(words("years.actual"), lambda row: row.actual, "shekels", 18),
            Column(words("years.actual_status"), standing, width=11),
            Column(words("years.execution"), lambda row: row.execution_rate, "share", 13),
            official,
            Column(words("years.outcome"), lambda row: row.outcome_ratio, "share", 13),
            Column(
                words("years.real", year=price_year), lambda row: row.real_per_resident, "shekels"
            ),
        ],
        years,
    )
    sheet.set_widths([each.width for each in columns] or [110])
    sheet.say(words("years.title"), TITLE)
    if not years:
        sheet.say(words("years.none"))
        return
    sheet.frozen_header(columns)
    first = sheet.row
    sheet.rows(columns, years)
    last = sheet.row - 1
    sheet.say(words("years.about"), NOTE)
    drawn = {each.title: columns.index(each) for each in (planned, official) if each in columns}
    if drawn:
        add_years_chart(sheet, first, last, drawn)
    sheet.worksheet.fit_to_pages(1, 1)


def write_official(sheet: Sheet, budget: Budget) -> None:
    words, year = sheet.words, budget.official_year
    if year is None:
        sheet.set_widths([110])
        sheet.say(words("sheet.official"), TITLE)
        sheet.say(words("official.none"))
        return
    peers = narrowest_peers(budget.rows(_PEER_COUNTS, official_year=year))
    figures = budget.rows(_FIGURES, official_year=year, peer_basis=peers and peers.peer_basis)

    def rank(row: Row) -> str | None:
        place = row.per_resident_rank
        return place and words("column.rank_of", rank=place, count=row.peer_count)

    columns = filled(
        [
            Column(
                words("column.measure"),
                lambda row: words.either(row.label_he, row.label_en),
                width=38,
            ),
            Column(words("column.official", year=year), lambda row: row.amount, "shekels", 18),
            Column(words("column.per_resident"), lambda row: row.per_resident, "shekels", 11),
            Column(words("column.median"), lambda row: row.median_per_resident, "shekels", 11),
            Column(words("column.rank"), rank, "code", 12),
            Column(words("column.cell"), lambda row: row.source_cell, "code", 8),
        ],
        figures,
    )
    sheet.set_widths([each.width for each in columns])
    sheet.worksheet.set_portrait()
    sheet.worksheet.fit_to_pages(1, 1)
    sheet.say(words("official.title", year=year), TITLE)
    sheet.frozen_header(columns)
    for figure in figures:
        if figure.measure.startswith("regular_"):
            sheet.rows(columns, [figure], TOTAL)
        else:
            sheet.rows(columns, [figure])
    sources = dict.fromkeys(f"{row.source_filename}, {row.source_sheet}" for row in figures)
    sheet.say(words("official.about", sources="; ".join(sources)), NOTE)
    if peers:
        sheet.say(words("official.peers", group=words.term("peers", peers.peer_basis)), NOTE)
