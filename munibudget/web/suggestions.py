"""The pages that fit a few typed words: towns, topics, a topic in a town, or two towns."""

from collections.abc import Iterator

from munibudget.web import paths
from munibudget.web.language import Language
from munibudget.web.meanings import is_about_topics, meaning
from munibudget.web.parameters import Suggest
from munibudget.web.queries.catalog import Catalog, Topic
from munibudget.web.records.catalog import Authority, Suggestion
from munibudget.web.spelling import Fit

MOST_AUTHORITIES, MOST_TOPICS, MOST_TOPICS_OF_TOWN = 5, 4, 2


def describe(topic: Topic, language: Language) -> str:
    """Tells apart namesakes: education is a chapter of each side, and a line of the form."""
    if (category := topic.category) is None:
        return language.say("common.official")
    side = language.term("side", category.category)
    if category.subject == "form":
        return f"{side} · {language.say('budget.form')}"
    return f"{side} · {category.code}" if category.level else side


class _Pages:
    def __init__(self, catalog: Catalog, asked: Suggest, year: int | None) -> None:
        self._catalog, self._language = catalog, Language(asked.language)
        self._mine = asked.like if asked.like in catalog.authorities else None
        self._year = year or asked.for_year

    def of_town(self, authority: Authority) -> Suggestion:
        language, budgets = self._language, self._catalog.budgets_with_figures(authority.muni_id)
        real = [year for year, budget in budgets.items() if not budget.is_sample]
        details = (
            authority.authority_type and language.term("type", authority.authority_type),
            real and language.say("common.budget_of", year=max(real)),
        )
        return Suggestion(
            label=language.name(authority),
            detail=" · ".join(each for each in details if each),
            url=language.link(paths.town_path(authority.muni_id), year=self._year),
            muni_id=authority.muni_id,
        )

    def _ranking(self, topic: Topic, like: int | None) -> str:
        return self._language.link("category", code=topic.key, like=like, year=self._year)

    def of_topic(self, topic: Topic) -> Suggestion:
        label, detail = self._language.name(topic), describe(topic, self._language)
        return Suggestion(label=label, detail=detail, url=self._ranking(topic, self._mine))

    def of_topic_in(self, muni_id: int, topic: Topic) -> Iterator[Suggestion]:
        """In the town's budget if we have one, and in the official figures, however broad."""
        known, language = self._catalog, self._language
        town = language.name(known.authorities[muni_id])
        budgets = known.budgets_with_figures(muni_id)
        if budgets and topic.category and topic.category.subject == "chart":
            budget = budgets.get(self._year or 0) or budgets[max(budgets)]
            title = "common.sample_of" if budget.is_sample else "common.budget_of"
            yield Suggestion(
                label=f"{town}: {language.name(topic)}",
                detail=f"{language.say(title, year=budget.fiscal_year)} · "
                + describe(topic, language),
                url=language.link(paths.budget_path(budget, topic.key)),
            )
        measure = known.nearest_official(topic)
        yield Suggestion(
            label=f"{town}: {language.name(measure)}",
            detail=language.say("common.official"),
            url=language.link(paths.official_path(muni_id, measure.measure), year=self._year),
        )

    def of_pair(self, first: int, second: int, topics: list[Topic]) -> Suggestion:
        language, code = self._language, topics[0].key if topics else None
        names = [language.name(self._catalog.authorities[each]) for each in (first, second)]
        return Suggestion(
            label=language.listed(names).unescape(),
            detail=language.say("site.side_by_side"),
            url=language.link(paths.pair_path(first, second), code=code, year=self._year),
        )


def _on_one_side(topics: list[Topic]) -> list[Topic]:
    """Whoever asks about a town's libraries does not mean their fines."""
    sides = [topic.category.category for topic in topics if topic.category]
    return [each for each in topics if not each.category or each.category.category == sides[0]]


def suggestions(catalog: Catalog, asked: Suggest) -> list[Suggestion]:
    """A slip of the finger is supposed only where nothing fits without one."""
    meant = meaning(asked.q, catalog.years_with_figures)
    pages = _Pages(catalog, asked, meant.year)
    towns = [each for each in meant.towns if each in catalog.authorities]
    alike = catalog.authorities_named(asked.q, Fit.BEGUN)[:MOST_AUTHORITIES]
    topics = [] if towns and alike else catalog.topics_named(meant.rest, Fit.BEGUN)
    if not (alike or topics):
        alike = catalog.authorities_named(asked.q)[:MOST_AUTHORITIES]
        topics = catalog.topics_named(meant.rest)
    named = [] if is_about_topics(asked.q) else alike
    found = [pages.of_town(each) for each in named]
    # "גן יבנה" is one town, and no garden in another.
    if towns and not named:
        if towns[1:]:
            found.append(pages.of_pair(towns[0], towns[1], topics))
        for town in towns:
            for topic in _on_one_side(topics)[:MOST_TOPICS_OF_TOWN]:
                found += pages.of_topic_in(town, topic)
        found += [pages.of_town(catalog.authorities[town]) for town in towns]
    elif topics and asked.like in catalog.authorities and not named:
        found += pages.of_topic_in(asked.like, topics[0])
    found += map(pages.of_topic, topics[:MOST_TOPICS])
    found += map(pages.of_town, alike)
    return list({each.url: each for each in found}.values())
