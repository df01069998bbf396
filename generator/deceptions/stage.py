"""Print one authority's budget, and figures that resemble it, under any wording."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from generator.budget import Budget, restated
from generator.columns import Column
from generator.deceptions import wording
from generator.grid import Row, Sheet
from generator.layout import Layout
from generator.ledger import Ledger
from generator.reference import Authority, authorities
from generator.wording import year_text

T = TypeVar("T")

UNNAMED_SHEET = "גיליון1"
_TITLES = {"city": "עיריית", "local council": "מועצה מקומית", "regional council": "מועצה אזורית"}


def _titled(authority: Authority) -> str:
    return f"{_TITLES.get(authority.authority_type, 'מועצה')} {authority.name_he}"


class Stage:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.rng = rng = Random(f"deception/{budget.seed}")
        self.layout = Layout(
            accounts=rng.choice(("ten_digits", "ten_digits", "no_fund", "dashed")),
            totals=rng.choice(("sides", "below")),
            negated=rng.choice(("neither", "neither", "income")),
            unit="thousands_in_title",
        )
        other = rng.choice([each for each in authorities().values() if each != budget.authority])
        self._facts = {
            "name": budget.authority.name_he,
            "other": _titled(other),
            "year": budget.year,
            "last": budget.year - 1,
            "last_hebrew": year_text(budget.year - 1, "hebrew"),
        }
        self.said: list[str] = []
        self.authority = _titled(budget.authority)
        self.unit = self._draw(wording.THOUSANDS)
        self.header = self._draw(wording.SOUND_HEADERS)
        self.titles = [self.authority, self._draw(wording.SOUND_TITLES), self.unit]

    def _draw(self, alternatives: str) -> str:
        return self.rng.choice(alternatives.split("|")).format(**self._facts)

    def say(self, alternatives: str) -> str:
        """Draw one wording, and remember it for the report of a miss."""
        self.said.append(self._draw(alternatives))
        return self.said[-1]

    def rival(self, shares: Sequence[float] = (0.95, 1.05)) -> Budget:
        return restated(self.budget, self.rng.choice(shares), self.rng)

    def sheet(
        self,
        columns: Sequence[tuple[str, Budget]] = (),
        titles: Sequence[str] | None = None,
        name: str = UNNAMED_SHEET,
        note: str = "",
    ) -> Sheet:
        """Print each budget under its header. The default is the true one, soundly worded."""
        columns = columns or [(self.header, self.budget)]
        ledger = Ledger(columns[0][1], self.layout, [_column(*column) for column in columns])
        table = ledger.table([row for rows in ledger.rows.values() for row in rows])
        table.titles = list(self.titles if titles is None else titles)
        if note:
            table.rows += [Row([]), Row([note])]
        return Sheet(name, [table])

    def shuffled(self, *rivals: T) -> list[T]:
        return self.rng.sample(rivals, len(rivals))


def _column(header: str, budget: Budget) -> Column:
    amounts = {(line.code, line.kind): line.budget for line in budget.lines}
    return Column(header, "", lambda line: amounts[line.code, line.kind], is_target=True)
