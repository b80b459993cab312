from datetime import timedelta

import pytest

from support.app import Phone
from support.play import table_of
from support.saved import fighter


@pytest.fixture
def phone():
    """Reloaded, after deleting two fights and a character."""
    before = Phone()
    repository = before.app.repository
    for system_id in ("facility", "shonen"):
        repository.delete_fight(repository.add_table(table_of(system_id)))
    repository.delete_character(repository.save_character("facility", fighter("<b>Dan")).id)
    return before.reloaded().tap("Backup", "Recently deleted")


def test_any_of_them_can_be_brought_back(phone):
    assert phone.gist("binned", "Facility", "character", "<b>Dan") == "Facility character <b>Dan"
    assert phone.tap("Restore Harry").notice_gist() == "Harry Electroninja"
    assert [it.system for it in phone.app.repository.fights()] == ["facility"]
    assert phone.tap("Restore", "Restore").shows("empty")
    assert not phone.shows("binned")


def test_it_says_how_long_ago(phone):
    later = phone.app.repository.clock() + timedelta(hours=50)
    phone.app.repository.clock = lambda: later
    assert [it.count("2 days") for it in phone.open("#/bin").screen.parts("binned")] == [1] * 3


def test_emptying_asks_first(phone):
    assert phone.tap("Empty the bin").gist("emptying") == "3"
    assert len(phone.tap("Keep").storage.texts) == 3
    assert phone.tap("Empty the bin", "Delete for good").storage.texts == {}
