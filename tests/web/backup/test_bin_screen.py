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
    assert "Facility character <b>Dan Deleted just now." in phone.text
    assert "Harry v Electroninja is back." in phone.tap("Restore Harry").text
    assert [it.system for it in phone.app.repository.fights()] == ["facility"]
    assert "Nothing is waiting" in phone.tap("Restore", "Restore").text


def test_it_says_how_long_ago(phone):
    later = phone.app.repository.clock() + timedelta(hours=50)
    phone.app.repository.clock = lambda: later
    assert phone.open("#/bin").text.count("Deleted 2 days ago.") == 3


def test_emptying_asks_first(phone):
    assert "Delete all 3 of these for good?" in phone.tap("Empty the bin").text
    assert len(phone.tap("Keep").storage.texts) == 3
    assert phone.tap("Empty the bin", "Delete for good").storage.texts == {}
