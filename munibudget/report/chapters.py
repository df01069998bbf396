"""Each chapter: gross, net and per resident, against last year, its peers and official figures."""

from dataclasses import dataclass

from munibudget.report.facts import SIDES, Budget, Row, narrowest_peers
from munibudget.report.sheet import NOTE, TITLE, TOTAL, Column, Sheet, filled
from munibudget.report.words import Words
from munibudget.web.doubts import caveat

CHARTED = 10

# Lines that span chapters keep the names that a form gives them.
_CHAPTERS = """
with remainders as (
    select
        leaves.category,
        coalesce(lines.label_he, chart.standard_label_he) as label_he,
        coalesce(lines.label_en, chart.label_en) as label_en,
        lines.form_line is not null as is_form_line,
        sum(leaves.amount) as amount,
        sum(leaves.amount) / any_value(totals.amount) as share,
        sum(leaves.amount) / $population as per_resident,
        any_value(history.previous_budgeted) as previous
    from int_leaves_summed as leaves
    inner join budget_rollup as totals using (budget_id, category)
    left join form_lines as lines
        on leaves.category = lines.category and leaves.form_line = lines.form_line
    left join classification_code as chart on leaves.code = chart.code
    left join (
        select category as side, line_key, previous_budgeted from line_history
        where budget_id = $budget and fiscal_year = $year and previous_year = $previous_year
    ) as history on leaves.category = history.side and leaves.form_line = history.line_key
    where budget_id = $budget and leaves.is_main and length(leaves.code) < 2 and totals.level = 0
    group by all
),

chapters as (
    select
        rollup.*,
        case
            when earlier.budgeted_budget_id = $budget or earlier.is_whole and rollup.is_whole
                then earlier.budgeted
        end as previous,
        peers.median_per_resident, peers.per_resident_rank, peers.peer_count,
        peers.net_per_resident_rank, peers.net_peer_count,
        case when not rollup.is_sample then official.amount end as official,
        discounts.amount as discounts
    from budget_rollup as rollup
    left join (
        select parent_code, sum(amount) as amount from budget_rollup
        where budget_id = $budget and code in ('115', '116', '117', '995') group by parent_code
    ) as discounts on rollup.code = discounts.parent_code
    left join budget_series as earlier
        on (earlier.muni_id, earlier.fiscal_year) = ($muni, $previous_year)
        and (earlier.category, earlier.code) = (rollup.category, rollup.code)
    left join (
        select * from budget_comparison
        where budget_id = $budget and fiscal_year = $year and scope = 'verified'
            and subject = 'chart' and peer_basis = $peer_basis and peer_count > 1 and code != '98'
    ) as peers on (peers.category, peers.code) = (rollup.category, rollup.code)
    left join (
        select category, coalesce(chart_code, 'total') as code, amount
        from official_figure inner join official_measure using (measure)
        where muni_id = $muni and fiscal_year = $official_year
            and (chart_code is not null or measure = 'regular_' || category)
    ) as official on (official.category, official.code) = (rollup.category, rollup.code)
    where rollup.budget_id = $budget and rollup.level in (0, 2) and rollup.code != 'unclassified'
)

select *, amount - previous as change, change / nullif(abs(previous), 0) as change_rate
from (from chapters union all by name from remainders)
where level = 0 or amount != 0 or previous != 0
order by amount desc, code, label_he
"""
_PEER_COUNTS = """
select peer_basis, max(peer_count) as peer_count from budget_comparison
where budget_id = $budget and fiscal_year = $year and scope = 'verified' and level = 0
group by peer_basis
"""


@dataclass(frozen=True)
class Largest:
    """A side's total, and where its largest chapters stand, for a chart to draw."""

    total: Row
    count: int
    labels: list[object]
    amounts: list[object]
    previous: list[object] | None


def write_chapters(sheet: Sheet, budget: Budget) -> dict[str, Largest]:
    words, peers = sheet.words, narrowest_peers(budget.rows(_PEER_COUNTS))
    chapters = budget.rows(
        _CHAPTERS,
        population=budget.population,
        previous_year=budget.previous and budget.previous.fiscal_year,
        official_year=budget.official_year,
        peer_basis=peers and peers.peer_basis,
    )
    named = _columns(words, budget)
    columns = filled(list(named.values()), chapters)
    sheet.set_widths([each.width for each in columns])
    sheet.say(words("sheet.chapters"), TITLE)
    sheet.frozen_header(columns, frozen_columns=2)

    def cells(name: str, first: int, count: int) -> list[object]:
        index = columns.index(named[name])
        return [sheet.name, first, index, first + count - 1, index]

    largest = {}
    for side in SIDES:
        of_side = [row for row in chapters if row.category == side]
        totals, parts = (
            [row for row in of_side if (row.level == 0) is top] for top in (True, False)
        )
        if not totals:
            continue
        sheet.rows(columns, totals, TOTAL)
        first, count = sheet.row, min(len(parts), CHARTED)
        sheet.rows(columns, parts)
        has_previous = all(row.previous is not None for row in parts[: count // 2 + 1])
        largest[side] = Largest(
            totals[0],
            count,
            cells("chapter", first, count),
            cells("amount", first, count),
            cells("previous", first, count) if count and has_previous else None,
        )
    sheet.row += 1
    for note in _notes(words, budget, peers):
        sheet.say(note, NOTE)
    return largest


def _columns(words: Words, budget: Budget) -> dict[str, Column]:
    def rank(place: int | None, count: int | None) -> str | None:
        return None if place is None else words("column.rank_of", rank=place, count=count)

    before = budget.previous
    columns = {
        "code": (lambda row: row.code if row.level else None, "code", 5),
        "chapter": (lambda row: _label(words, row), "text", 28),
        "amount": (lambda row: row.amount, "shekels", 17),
        "share": (lambda row: row.share, "share", 8),
        "per_resident": (lambda row: row.per_resident, "shekels", 10),
        "net": (lambda row: row.net_amount, "shekels", 16),
        "net_per_resident": (lambda row: row.net_per_resident, "shekels", 10),
        "previous": (lambda row: row.previous, "shekels", 17),
        "change": (lambda row: row.change_rate, "rate", 10),
        "median": (lambda row: row.median_per_resident, "shekels", 11),
        "rank": (lambda row: rank(row.per_resident_rank, row.peer_count), "code", 11),
        "net_rank": (lambda row: rank(row.net_per_resident_rank, row.net_peer_count), "code", 11),
        "official": (lambda row: row.official, "shekels", 17),
        "note": (lambda row: _note(words, row), "text", 38),
    }
    titles = {
        "budget": words.year_and_version(budget.year, budget.version),
        "previous": before and words.year_and_version(before.fiscal_year, before.version),
        "year": budget.official_year,
    }
    return {
        name: Column(words(f"column.{name}", **titles), *rest) for name, rest in columns.items()
    }


def _label(words: Words, row: Row) -> str:
    if row.level == 0:
        return words.term("total", row.category)
    label = words.either(row.label_he, row.label_en)
    if row.code or row.is_form_line:
        return label
    return words("chapters.rest_of", name=label) if label else words("chapters.no_chapter")


def _note(words: Words, row: Row) -> str | None:
    if row.caveat_kind:
        return caveat(words.language, vars(row))
    if row.code is None:
        return words("caveat.spans_chapters")
    if row.discounts:
        return words("caveat.discounts", amount=words.language.round_shekels(row.discounts))
    if row.code == "98":
        return words("caveat.local")
    return None if row.is_whole else words("caveat.part")


def _notes(words: Words, budget: Budget, peers: Row | None) -> list[str]:
    notes = [words("chapters.about"), words("chapters.net")]
    if budget.population:
        count = f"{budget.population:,}"
        notes.append(words("chapters.residents", count=count, year=budget.population_year))
    if budget.previous and not budget.previous.is_verified:
        notes.append(words("chapters.previous_unverified", year=budget.previous.fiscal_year))
    if peers:
        group = words.term("peers", peers.peer_basis)
        notes.append(words("chapters.peers", count=peers.peer_count, group=group, year=budget.year))
    else:
        notes.append(words("chapters.no_peers" if budget.is_verified else "chapters.unranked"))
    return notes
