"""A few plain sentences about an authority's year, made from its official figures."""

from markupsafe import Markup

from munibudget.web.context import Visit
from munibudget.web.language import Language
from munibudget.web.paths import official_path
from munibudget.web.queries.official import TOTAL_EXPENSE, TOTAL_INCOME, Figures
from munibudget.web.records.official import OfficialFigure, OfficialPeerFigure

# Disjoint parts of each side. The services come first, since they are what residents ask about.
SERVICES = (
    *("education_expense", "welfare_expense", "local_services_expense", "culture_expense"),
    "administration_expense",
)
ASKED_ABOUT = (*SERVICES, "wages_expense", TOTAL_EXPENSE)
PARTS = {
    TOTAL_EXPENSE: (*SERVICES, "enterprises_expense", "extraordinary_expense"),
    TOTAL_INCOME: (
        *("arnona_income", "education_ministry_income", "welfare_ministry_income"),
        "balancing_grant",
    ),
}
MOST_SERVICES = 3
ABOUT_THE_SAME = 0.025
BALANCED_WITHIN = 0.001
YEARS_BACK = 11


def strong(text: str, url: str | None = None) -> Markup:
    if url is None:
        return Markup("<b>{}</b>").format(text)
    return Markup('<a href="{}"><b>{}</b></a>').format(url, text)


def difference(language: Language, value: float, other: float) -> Markup:
    """ "12% more than", "about the same as" or "2.3 times". `other` is above zero."""
    ratio = value / other
    if abs(ratio - 1) < ABOUT_THE_SAME:
        return language.write("story.same")
    if ratio >= 2:
        return language.write("story.times", times=strong(language.number(ratio, 1)))
    share = strong(language.percent(abs(ratio - 1), 0))
    return language.write("story.more" if ratio > 1 else "story.less", share=share)


class Story:
    def __init__(self, visit: Visit, years: dict[int, Figures], year: int) -> None:
        self._visit, self._language = visit, visit.language
        self._years, self._year, self._figures = years, year, years[year]

    def _linked(self, figure: OfficialFigure, text: str) -> Markup:
        path = official_path(figure.muni_id, figure.measure)
        return strong(text, self._visit.link(path, year=self._year))

    def _of_hundred(self, figure: OfficialFigure) -> Markup:
        return self._linked(figure, self._language.shekels(round(100 * (figure.share or 0))))

    def _spent(self) -> Markup | None:
        language = self._language
        if (total := self._figures.get(TOTAL_EXPENSE)) is None:
            return None
        return language.write(
            "story.spent" if total.per_resident else "story.spent_in_all",
            name=self._visit.name_of(total.muni_id),
            year=self._year,
            total=self._linked(total, language.round_shekels(total.amount)),
            each=self._linked(total, language.shekels(total.per_resident)),
        )

    def _against(self, peer: OfficialPeerFigure | None, is_similar: bool) -> Markup | None:
        if not (peer and peer.per_resident and peer.median_per_resident and peer.peer_count > 1):
            return None
        return self._language.write(
            "story.against_similar" if is_similar else "story.against_group",
            difference=difference(self._language, peer.per_resident, peer.median_per_resident),
            median=self._language.shekels(peer.median_per_resident),
            count=peer.peer_count,
        )

    def _on_what(self) -> Markup | None:
        language = self._language
        given = [self._figures[each] for each in SERVICES if each in self._figures]
        largest = sorted((each for each in given if each.share), key=lambda each: -each.amount)
        parts = [
            language.write(f"went_to.{each.measure}", amount=self._of_hundred(each))
            for each in largest[:MOST_SERVICES]
        ]
        return language.write("story.on_what", parts=language.listed(parts)) if parts else None

    def _from_where(self) -> Markup | None:
        names = {"government": "government_income", "own": "own_income", "arnona": "arnona_income"}
        given = {name: self._figures.get(measure) for name, measure in names.items()}
        shares = {
            name: self._of_hundred(each) for name, each in given.items() if each and each.share
        }
        return self._language.write("story.from_where", **shares) if len(shares) == 3 else None

    def _balance(self) -> Markup | None:
        if (surplus := self._figures.get("surplus")) is None or surplus.share is None:
            return None
        outcome = "surplus" if surplus.amount > 0 else "deficit"
        return self._language.write(
            "story.balanced" if abs(surplus.share) < BALANCED_WITHIN else f"story.{outcome}",
            amount=self._linked(surplus, self._language.round_shekels(abs(surplus.amount))),
            share=self._language.percent(abs(surplus.share)),
        )

    def _over_years(self) -> Markup | None:
        real = {
            year: figures[TOTAL_EXPENSE].real_per_resident
            for year, figures in self._years.items()
            if TOTAL_EXPENSE in figures and 0 <= self._year - year <= YEARS_BACK
        }
        first = min(real, default=self._year)
        then, now = real.get(first), real.get(self._year)
        if first == self._year or not (then and now):
            return None
        change = difference(self._language, now, then)
        return self._language.write("story.over_years", difference=change, year=first)

    def paragraphs(self, peer: OfficialPeerFigure | None, is_similar: bool) -> list[Markup]:
        grouped = (
            (self._spent(), self._against(peer, is_similar)),
            (self._on_what(),),
            (self._from_where(),),
            (self._balance(), self._over_years()),
        )
        return [Markup(" ").join(filter(None, each)) for each in grouped if any(each)]
