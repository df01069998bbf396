"""authorities.json: the list of authorities as data.gov.il last gave it."""

from pydantic import BaseModel

from extract.authorities import authorities, name_words
from extract.store.atomic import Stored
from extract.store.data_dir import DataDir


class ListedAuthority(BaseModel):
    muni_id: int
    name_he: str
    authority_type: str | None = None


class Listing(Stored):
    source: str = ""
    fetched_at: str = ""
    authorities: list[ListedAuthority] = []

    def news(self) -> list[ListedAuthority]:
        """What differs from the seed by more than a spelling."""
        return [listed for listed in self.authorities if _is_news(listed)]


def _is_news(listed: ListedAuthority) -> bool:
    seeded = authorities().get(listed.muni_id)
    return (
        seeded is None
        or _spelt(listed.name_he) != _spelt(seeded.name_he)
        or listed.authority_type not in (None, seeded.authority_type)
    )


def _spelt(name: str) -> str:
    return "".join(name_words(name))


def names_of_authorities(data: DataDir) -> dict[int, str]:
    """The seed's authorities, and those that the refreshed list adds."""
    listed = {each.muni_id: each.name_he for each in Listing.load(data.listing).authorities}
    return listed | {each.muni_id: each.name_en for each in authorities().values()}
