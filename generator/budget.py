"""Draw an invented budget whose every sum is known."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from textwrap import wrap

from generator.reference import (
    SIDES,
    Authority,
    Side,
    authorities,
    chart_labels,
    finest_codes,
    kind_label,
    official_incomes,
)

YEARLY_GROWTH = 1.045
MAX_LINES = 20_000

# Lines that nearly every authority has, as (chart code, kind code): per cent of their side.
_STAPLES: dict[Side, dict[tuple[str, str], float]] = {
    "income": {
        ("111", "100"): 36,
        ("115", "100"): 6,
        ("191", "910"): 7,
        ("312", "920"): 7,
        ("313", "920"): 11,
        ("313", "420"): 1.5,
        ("342", "930"): 7,
        ("594", "690"): 1,
    },
    "expense": {
        ("611", "110"): 3,
        ("631", "610"): 0.5,
        ("649", "691"): 2.5,
        ("712", "750"): 7,
        ("812", "110"): 8,
        ("813", "110"): 7,
        ("813", "750"): 7,
        ("841", "110"): 2,
        ("842", "840"): 7,
        ("995", "860"): 6,
    },
}
# The other lines fall in these chapters; one that is listed twice is drawn twice as often.
_CHAPTERS: dict[Side, str] = {
    "income": "12 21 22 23 24 26 28 31 31 31 32 32 34 34 41 43 47",
    "expense": "61 61 62 71 71 72 73 74 74 75 76 81 81 81 81 82 82 83 84 84 84 91 93 97",
}
_KINDS: dict[Side, str] = {
    "income": "220 290 420 440 490 650 690 740 990",
    "expense": "110 110 130 181 210 420 431 470 511 540 550 720 750 750 780 810 930",
}
_OWN_MINISTRY_KIND = {"31": "920", "34": "930"}
_LONGEST_LABEL_PART = 22  # Accounting systems cut names short.
_SHARE_OF_OFFSETS = 0.04
_SHARE_OF_EMPTY_LINES = 0.06
_SHARE_OF_NEW_LINES = 0.04


@dataclass(frozen=True)
class Line:
    """One account, in shekels. An offset is negative, a blank is None and a dash is zero."""

    side: Side
    code: str
    kind: str
    label: str
    budget: int | None
    prior_budget: int | None
    actual: float | None  # Of two years before.
    posts: float | None

    @property
    def chapter_digits(self) -> str:
        return self.code.ljust(6, "0")


@dataclass(frozen=True)
class Budget:
    seed: int
    authority: Authority
    year: int
    step: int  # Every budgeted amount is a multiple of this many shekels.
    lines: tuple[Line, ...]

    def side(self, side: Side) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if line.side == side)

    def total(self, side: Side) -> int:
        return sum(line.budget or 0 for line in self.side(side))

    def chapter_sums(self) -> dict[str, int]:
        """Return the sum of each two-digit chapter."""
        sums: Counter[str] = Counter()
        for line in self.lines:
            sums[line.code[:2]] += line.budget or 0
        return dict(sums)


@dataclass(frozen=True)
class _Account:
    code: str
    kind: str
    weight: float


def draw_budget(
    seed: int, muni_id: int, year: int, lines: int = 100, *, step: int = 100, balanced: bool = True
) -> Budget:
    """Draw `lines` accounts, sized by the authority's official income nearest to that year.

    One seed gives an authority the same accounts in every year, so that a balanced
    budget's prior-year column agrees with the budget drawn for the year before.
    """
    if muni_id not in authorities():
        raise ValueError(f"authority {muni_id} has no known regular income to size a budget by")
    fewest = 3 * len(_STAPLES["expense"])
    if not fewest <= lines <= MAX_LINES:
        raise ValueError(f"a budget takes {fewest} to {MAX_LINES} lines, not {lines}")
    authority = authorities()[muni_id]
    counts = {"income": lines // 3, "expense": lines - lines // 3}
    drawn: list[Line] = []
    for side in SIDES:
        key = f"{seed}/{muni_id}/{side}"
        accounts = _draw_accounts(Random(key), side, counts[side])
        excess = 1.0 if balanced or side == "income" else 1.004
        sizes = [_size(seed, authority, year - back) for back in range(3)]
        amounts = [
            _spread(Random(f"{key}/{year - back}"), accounts, size, step)
            for back, size in enumerate((sizes[0] * excess, sizes[1], sizes[2]))
        ]
        rng = Random(f"{key}/{year}/lines")
        for account, now, prior, older in zip(accounts, *amounts, strict=True):
            drawn.append(_line(rng, side, account, (now, prior, older), step))
    return Budget(seed, authority, year, step, tuple(drawn))


def restated(budget: Budget, share: float, rng: Random) -> Budget:
    """Return other amounts for the same accounts, which add up to `share` of each side."""
    lines: list[Line] = []
    for side in SIDES:
        own = budget.side(side)
        accounts = [_Account(line.code, line.kind, line.budget or 0) for line in own]
        amounts = _spread(rng, accounts, budget.total(side) * share, budget.step)
        lines += [replace(line, budget=amount) for line, amount in zip(own, amounts, strict=True)]
    return replace(budget, lines=tuple(lines))


def grouped(lines: Iterable[Line], digits: int) -> dict[str, tuple[Line, ...]]:
    """Group lines by the first digits of their chart code, in their order."""
    groups: dict[str, list[Line]] = {}
    for line in lines:
        groups.setdefault(line.code[:digits], []).append(line)
    return {code: tuple(members) for code, members in groups.items()}


def _size(seed: int, authority: Authority, year: int) -> float:
    drift = Random(f"{seed}/{authority.muni_id}/{year}").uniform(0.985, 1.015)
    incomes = official_incomes()[authority.muni_id]
    nearest = min(incomes, key=lambda known: abs(known - year))
    return incomes[nearest] * YEARLY_GROWTH ** (year - nearest) * drift


def _draw_accounts(rng: Random, side: Side, count: int) -> list[_Account]:
    weights = {key: share * rng.uniform(0.7, 1.3) for key, share in _STAPLES[side].items()}
    others: dict[tuple[str, str], float] = {}
    while len(weights) + len(others) < count:
        chapter = rng.choice(_CHAPTERS[side].split())
        code = rng.choice(finest_codes(chapter))
        kind = rng.choice(_KINDS[side].split())
        if kind == "990":
            kind = _OWN_MINISTRY_KIND.get(chapter, kind)
        if (code, kind) in others and kind.endswith("0"):  # Ledgers number their own sub-items.
            kind = kind[:2] + str(rng.randint(1, 9))
        if (code, kind) not in weights:
            others[code, kind] = rng.lognormvariate(0, 1)
    scale = (100 - sum(_STAPLES[side].values())) / sum(others.values())
    for key, weight in others.items():
        chance = rng.random()
        empty, offset = chance < _SHARE_OF_EMPTY_LINES, chance > 1 - _SHARE_OF_OFFSETS
        weights[key] = weight * scale * (0 if empty else -0.15 if offset else 1)
    accounts = [_Account(code, kind, weight) for (code, kind), weight in weights.items()]
    return sorted(accounts, key=lambda account: (account.code.ljust(6, "0"), account.kind))


def _spread(rng: Random, accounts: list[_Account], size: float, step: int) -> list[int]:
    """Share a side's size among its accounts; the largest takes what rounding leaves over."""
    weights = [
        0
        if abs(account.weight) < 0.4 and rng.random() < _SHARE_OF_NEW_LINES
        else account.weight * rng.uniform(0.92, 1.08)
        for account in accounts
    ]
    steps_per_weight = size / step / sum(weights)
    amounts = [round(weight * steps_per_weight) * step for weight in weights]
    amounts[amounts.index(max(amounts))] += round(size / step) * step - sum(amounts)
    return amounts


@cache
def _shortened(label: str) -> str:
    return wrap(label.split("(")[0], _LONGEST_LABEL_PART)[0].strip(" ,-")


def _line(
    rng: Random, side: Side, account: _Account, amounts: tuple[int, int, int], step: int
) -> Line:
    now, prior, older = amounts
    what = "קיזוז והחזרים" if account.weight < 0 else kind_label(side, account.kind)
    service, what = _shortened(chart_labels()[account.code]), _shortened(what)
    spent = older * rng.uniform(0.9, 1.06)
    has_posts = side == "expense" and account.kind in ("110", "210") and now > 0
    return Line(
        side=side,
        code=account.code,
        kind=account.kind,
        label=service if account.kind in ("100", "860", "910") else f"{service} - {what}",
        budget=now or rng.choice((0, None)),
        prior_budget=prior or rng.choice((0, None)),
        actual=(round(spent / step) * step if step >= 1000 else round(spent, 2)) or None,
        posts=round(now / rng.uniform(140_000, 210_000), 1) if has_posts else None,
    )
