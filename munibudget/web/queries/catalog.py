"""What there is to ask about: authorities, categories and budgets. Read once for each build."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import cast

from extract.authorities import aliases, authorities_called
from munibudget.web.errors import not_found
from munibudget.web.language import LANGUAGES
from munibudget.web.meanings import terms, topics_near
from munibudget.web.records.catalog import (
    Authority,
    AuthorityYear,
    Budget,
    Category,
    Coverage,
    KindCode,
)
from munibudget.web.records.official import OfficialMeasure
from munibudget.web.snapshot import Snapshot, per_build
from munibudget.web.spelling import Fit, Lexicon

CHAPTER_LEVEL = 2
SIDES = ("expense", "income")
NATURES = {"wages": "expense", "operations": "expense", "own": "income", "government": "income"}
# The official measures that answer to no chart code or form line, yet to a category.
_CATEGORY_OF_MEASURE = {
    "regular_expense": "expense",
    "regular_income": "income",
    "wages_expense": "mix-expense-wages",
    "operations_expense": "mix-expense-operations",
    "own_income": "mix-income-own",
    "government_income": "mix-income-government",
}


@dataclass(frozen=True)
class Topic:
    """What a reader asks about. Budgets give it as a category, and CBS as a measure."""

    key: str
    category: Category | None
    official: OfficialMeasure | None

    @property
    def name_he(self) -> str:
        return self._named.name_he

    @property
    def name_en(self) -> str | None:
        return self._named.name_en

    @property
    def _named(self) -> Category | OfficialMeasure:
        return cast(Category | OfficialMeasure, self.category or self.official)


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


def _topics(categories: dict[str, Category], measures: list[OfficialMeasure]) -> dict[str, Topic]:
    """By every key that names one."""
    topics = {key: Topic(key, category, None) for key, category in categories.items()}
    for each in measures:
        on_form = each.form_line and subject_key("form", each.category, each.form_line)
        keys = (_CATEGORY_OF_MEASURE.get(each.measure), each.chart_code, on_form)
        known = [key for key in keys if key and key in categories]
        for key in known:
            topics[key] = Topic(key, categories[key], each)
        topics[each.measure] = topics[known[0]] if known else Topic(each.measure, None, each)
    return topics


def _every_name(authority: Authority) -> str:
    others = aliases().get(authority.muni_id, [])
    return " ".join([authority.name_he, authority.name_en or "", *others])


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
        measures = snapshot.records(
            OfficialMeasure,
            "select *, label_he as name_he, label_en as name_en from official_measure "
            "order by position",
        )
        self.measures = {each.measure: each for each in measures}
        self.topics = _topics(self.categories, measures)
        self.official_years: dict[str, list[int]] = dict(
            snapshot.rows(
                "select measure, list(distinct fiscal_year order by fiscal_year) "
                "from official_figure group by measure"
            )
        )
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
        read = [each for each in self.budgets if each.expense_total or each.income_total]
        self.budget_years = sorted({budget.fiscal_year for budget in read})
        self.years_with_figures = {*self.budget_years}.union(*self.official_years.values())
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
        self._authority_names = Lexicon(map(_every_name, self._by_size), are_names=True)
        self._by_level = sorted(
            self.categories.values(),
            key=lambda each: (each.level is None, each.level, each.category),
        )
        self._category_names = Lexicon(
            f"{each.name_he} {each.name_en or ''} {each.code if each.level else ''}"
            for each in self._by_level
        )
        self._measure_names = Lexicon(f"{each.name_he} {each.name_en}" for each in measures)

    def authority(self, muni_id: int) -> Authority:
        if muni_id not in self.authorities:
            raise not_found("error.no_authority", muni_id=muni_id)
        return self.authorities[muni_id]

    def category(self, key: str, *, in_chart: bool = False) -> Category:
        category = self.categories.get(key)
        if category is None or (in_chart and category.subject != "chart"):
            raise not_found("error.no_code", code=key)
        return category

    def topic(self, key: str) -> Topic:
        if key not in self.topics:
            raise not_found("error.no_code", code=key)
        return self.topics[key]

    def official_measure(self, key: str) -> OfficialMeasure:
        if (measure := self.topic(key).official) is None:
            raise not_found("error.not_official", code=key)
        return measure

    def nearest_official(self, topic: Topic) -> OfficialMeasure:
        """The topic's own measure, or that of the narrowest topic which holds it."""
        above = self.ancestors(topic.category) if topic.category else []
        candidates = (topic, *(self.topics[each.key] for each in reversed(above)))
        return next(each.official for each in candidates if each.official)

    def budget(self, muni_id: int, year: int) -> Budget:
        self.authority(muni_id)
        if year not in self.budgets_of.get(muni_id, {}):
            raise not_found("error.no_budget", year=year)
        return self.budgets_of[muni_id][year]

    def budgets_with_figures(self, muni_id: int) -> dict[int, Budget]:
        budgets = self.budgets_of.get(muni_id, {}).items()
        return {year: each for year, each in budgets if each.expense_total or each.income_total}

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

    def authorities_named(self, words: str, loosest: Fit = Fit.MISTYPED) -> list[Authority]:
        """Those that `--muni` would take come first, then those that hold or begin the words."""
        called = [each.muni_id for each in authorities_called(words, whole_only=True)]
        holding = [
            self._by_size[at].muni_id for at in self._authority_names.find_all(words, loosest)
        ]
        begun = [each.muni_id for each in authorities_called(words)]
        by_id = [each for each in self.authorities if str(each) == words.strip()]
        found = dict.fromkeys([*by_id, *called, *holding, *begun])
        return [self.authorities[each] for each in found if each in self.authorities]

    def topics_named(self, words: str, loosest: Fit = Fit.MISTYPED) -> list[Topic]:
        """Those that everyday words lead to come first, then those whose own name fits."""
        wanted = terms(words)
        text = " ".join(word for term in wanted for word in term.words)
        is_known = all(term.is_known for term in wanted)
        loosest = Fit.SAME if is_known else loosest
        named = [self._by_level[at].key for at in self._category_names.find_all(text, loosest)]
        measures = list(self.measures)
        named += [measures[at] for at in self._measure_names.find_all(text, loosest)]
        meant = [key for term in wanted for key in term.topics]
        if len(wanted) > 1:
            keys = [*named, *topics_near(text, loosest), *meant]
        else:
            keys = [*(meant or topics_near(text, loosest)), *named]
        topics = (self.topics[key] for key in keys if key in self.topics)
        return list({topic.key: topic for topic in topics}.values())


@per_build
def catalog(snapshot: Snapshot) -> Catalog:
    return Catalog(snapshot)


@per_build
def coverage(snapshot: Snapshot) -> list[Coverage]:
    return snapshot.records(Coverage, "from budget_coverage order by muni_id, fiscal_year")


@per_build
def authority_years(snapshot: Snapshot, muni_id: int) -> dict[int, AuthorityYear]:
    query = "from muni_year where muni_id = $muni_id order by fiscal_year"
    return {
        each.fiscal_year: each for each in snapshot.records(AuthorityYear, query, muni_id=muni_id)
    }


def kind_codes(snapshot: Snapshot) -> list[KindCode]:
    return snapshot.records(KindCode, "from kind_code order by category, kind_code")
