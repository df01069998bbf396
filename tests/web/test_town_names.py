"""Authorities as people write them, for `--muni` and for search alike."""

import pytest

from extract.authorities import aliases, resolve_muni
from extract.errors import UserError
from tests.support.web_site import WRITTEN_NAMES


@pytest.mark.parametrize(("written", "muni_id"), WRITTEN_NAMES)
def test_a_town_is_found_by_sound_title_or_abbreviation(written, muni_id):
    assert resolve_muni(written) == muni_id


def test_every_alias_means_its_own_authority_alone():
    for muni_id, names in aliases().items():
        assert {resolve_muni(name) for name in names} == {muni_id}


@pytest.mark.parametrize("written", ["עיריית", "Eli", "עפרה", "מועצה אזורית", "London"])
def test_what_is_no_authority_is_refused(written):
    with pytest.raises(UserError, match="No authority"):
        resolve_muni(written)
