"""What there is to ask about: authorities, categories and budgets. Read once for each build."""

from collections import Counter, defaultdict

from munibudget.web.errors import not_found
from munibudget.web.language import LANGUAGES
from munibudget.web.records import Authority, Budget, Category, Coverage
from munibudget.web.snapshot import Snapshot, per_build
from munibudget.web.spelling import Lexicon, plain_words

CHAPTER_LEVEL = 2
SIDES = ("expense", "income")
NATURES = {"wages": "expense", "operations": "expense", "own": "income", "government": "income"}


def subject_key(subject: str, side: str, code: str) -> str:
    return f"{subject}-{side}-{code}"


def _named_here(message: str, **fields: object) -> Category:
    names = {f"name_{language.code}": language.say(message) for language in LANGUAGES}
    return Category.model_validate({"parent_code": None, "level": None} | names | fields)


def _categories(snapshot: Snapshot) -> list[Category]:
    sides = [
        _named_here(
            f"total.{side}", key=side, subject="chart", category=side, code="total", level=0
        )
        for side in SIDES
    ]
    natures = [
        _named_here(
            f"nature.{nature}",
            key=subject_key("mix", side, nature),
            subject="mix",
            category=side,
            code=nature,
        )
        for nature, side in NATURES.items()
    ]
    listed = snapshot.records(
        Category,
        """
        select
            code as key, 'chart' as subject, category, code, parent_code, level,
            standard_label_he as name_he, label_en as name_en, 0 as position
        from classification_code
        union all
        select
            concat_ws('-', 'form', category, form_line), 'form', category, form_line, null, null,
            label_he, label_en, position
        from form_lines
        order by position, code
        """,
    )
    return [*sides, *listed, *natures]


class Catalog:
    def __init__(self, snapshot: Snapshot) -> None:
        self.authorities = {
            each.muni_id: each
            for each in snapshot.records(Authority, "from muni order by is_placeholder, name_he")
        }
        self.alphabetical = {
            language: sorted(self.authorities.values(), key=language.name) for language in LANGUAGES
        }
        self.categories = {each.key: each for each in _categories(snapshot)}
        self.budgets = snapshot.records(
            Budget,
            """
            select *, status = 'processed_success' as is_verified
            from (select * replace (coalesce(is_sample, false) as is_sample) from budget)
            order by id
            """,
        )
        self.budgets_by_id = {budget.id: budget for budget in self.budgets}
        self.budgets_of: dict[int, dict[int, Budget]] = {}
        for budget in self.budgets:
            self.budgets_of.setdefault(budget.muni_id, {})[budget.fiscal_year] = budget
        self.years = sorted({budget.fiscal_year for budget in self.budgets})
        self.has_samples = any(budget.is_sample for budget in self.budgets)
        self.verified_by_year = Counter(
            budget.fiscal_year for budget in self.budgets if budget.is_verified
        )
        self.children: dict[str | None, list[Category]] = defaultdict(list)
        for category in self.categories.values():
            if category.level:
                self.children[category.parent_code].append(category)

        self._by_size = sorted(
            self.authorities.values(),
            key=lambda each: (each.muni_id not in self.budgets_of, -(each.population or 0)),
        )
        self._authority_names = Lexicon(
            f"{each.name_he} {each.name_en or ''} {each.muni_id}" for each in self._by_size
        )
        self._by_level = sorted(
            self.categories.values(),
            key=lambda each: (each.level is None, each.level, each.category),
        )
        self._category_names = Lexicon(
            f"{each.name_he} {each.name_en or ''} {each.code if each.level else ''}"
            for each in self._by_level
        )

    def authority(self, muni_id: int) -> Authority:
        if muni_id not in self.authorities:
            raise not_found("error.no_authority", muni_id=muni_id)
        return self.authorities[muni_id]

    def category(self, key: str, *, in_chart: bool = False) -> Category:
        category = self.categories.get(key)
        if category is None or (in_chart and category.subject != "chart"):
            raise not_found("error.no_code", code=key)
        return category

    def budget(self, muni_id: int, year: int) -> Budget:
        self.authority(muni_id)
        if year not in self.budgets_of.get(muni_id, {}):
            raise not_found("error.no_budget", year=year)
        return self.budgets_of[muni_id][year]

    def latest_budget(self, muni_id: int) -> Budget | None:
        """The latest that has figures, or else the latest that was tried."""
        return max(
            self.budgets_of.get(muni_id, {}).values(),
            key=lambda each: (bool(each.expense_total or each.income_total), each.fiscal_year),
            default=None,
        )

    def usual_year(self, muni_id: int | None = None) -> int | None:
        """An authority's latest verified year, else the latest that is half as full as the best."""
        own = self.budgets_of.get(muni_id, {}) if muni_id else {}
        most = max(self.verified_by_year.values(), default=0)
        years = [year for year, budget in own.items() if budget.is_verified] or [
            year for year in self.years if 2 * self.verified_by_year[year] >= most
        ]
        return max(years, default=None)

    def ancestors(self, category: Category) -> list[Category]:
        """From the side down to the category's parent."""
        if category.level == 0:
            return []
        parent = self.categories[category.parent_code or category.category]
        return [*self.ancestors(parent), parent]

    def chapters(self, side: str) -> list[Category]:
        return [
            each
            for each in self.categories.values()
            if each.level == CHAPTER_LEVEL and each.category == side
        ]

    def authorities_named(self, words: str) -> list[Authority]:
        """The closest first. A whole name or id comes before a larger town that only holds it."""
        found = [self._by_size[place] for place in self._authority_names.find_all(words)]
        asked = plain_words(words)

        def is_inexact(each: Authority) -> bool:
            names = (each.name_he, each.name_en or "", str(each.muni_id))
            return asked not in map(plain_words, names)

        return sorted(found, key=is_inexact)

    def categories_named(self, words: str) -> list[Category]:
        return [self._by_level[found] for found in self._category_names.find_all(words)]


@per_build
def catalog(snapshot: Snapshot) -> Catalog:
    return Catalog(snapshot)


@per_build
def coverage(snapshot: Snapshot) -> list[Coverage]:
    return snapshot.records(Coverage, "from budget_coverage order by muni_id, fiscal_year")
