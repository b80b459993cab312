import json
from itertools import count
from unittest.mock import ANY

import pytest

from fightcard.formats.records import FightRecord
from fightcard_web.backup import exports
from fightcard_web.saved.keys import FIGHTS
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import SMALLEST_QUOTA, MemoryStorage
from fightcard_web.shell import background
from support import causes
from support.app import Phone
from support.facts import holding
from support.play import table_of
from support.saved import fighter

HOSTILE_NAME = "<img src=x onerror=f()> {{7*7}}"


@pytest.fixture
def file():
    repository = Repository(MemoryStorage())
    repository.save_character("facility", fighter(HOSTILE_NAME))
    repository.add_table(table_of("shonen"))
    repository.add_table(table_of("facility"))
    return exports.everything(repository).text


@pytest.fixture
def phone():
    return Phone().tap("Backup").wait()


def choose(phone, text):
    phone.app.act("backup.restore.choose", data=text.encode())
    return phone


def downloaded(phone):
    return json.loads(phone.host.downloads.popitem()[1])


def test_an_import_is_shown_first_and_then_done(phone, file):
    choose(phone, file).wait()
    assert phone.gist("file-holds") == "1 2"
    assert phone.shows("backup.restore.confirm")
    assert HOSTILE_NAME in phone.text
    assert phone.storage.texts == {}
    assert phone.tap("Import").notice_gist() == "1 2"
    assert downloaded(phone.tap("Export everything")) == json.loads(file) | {"made": ANY}
    assert choose(phone, file).wait().shows("group-same")
    assert not phone.shows("backup.restore.confirm")
    assert phone.tap("Done").app.route == "#/backup"


def test_cancelling_or_reloading_a_preview_changes_nothing(phone, file):
    assert choose(phone, file).wait().reloaded().app.route == "#/backup"
    assert phone.tap("Cancel").storage.texts == {}


def test_replacing_warns_of_what_will_go(phone, file):
    phone.app.repository.save_character("facility", fighter("Old"))
    assert "Old" not in choose(phone, file).wait().text
    assert phone.tap("Replace").gist("group-removed") == "1 Old"
    phone.tap("Replace everything")
    assert [it.sheet.name for it in phone.app.repository.characters()] == [HOSTILE_NAME]


def test_a_preview_that_another_tab_outdated_is_made_again(phone, file):
    choose(phone, file).wait().tap("Replace")
    Repository(phone.storage).save_character("facility", fighter("Newcomer"))
    assert "preview" in phone.tap("Replace everything").screen.problems[""]
    assert "Newcomer" in phone.wait().text
    assert len(phone.storage.texts) == 1


def test_fights_that_are_already_here_are_not_replayed(phone, file, monkeypatch):
    before = choose(phone, file).wait().tap("Import").app.repository.records()
    phone.app.repository.save_character("facility", fighter("Old"))
    monkeypatch.delattr(FightRecord, "read")
    assert choose(phone, file).wait().gist("heading-same") == "3"
    assert phone.tap("Replace", "Replace everything").app.repository.records() == before


def test_a_fight_that_is_deleted_during_the_preview_is_imported_after_all(phone, file):
    choose(phone, file).wait().tap("Import").app.repository.save_character("facility", fighter())
    choose(phone, file).wait().tap("Replace")
    other = Repository(phone.storage)
    other.delete_fight(other.fights()[0].id)
    phone.tap("Replace everything").wait().tap("Merge", "Import")
    assert len(other.fights()) == 2


def test_a_bad_file_is_named_beside_the_button(phone, file):
    assert causes.CUT_SHORT in choose(phone, file[:400]).wait().screen.problems["file"]


def test_a_faulty_record_is_named_before_the_rest_is_imported(phone, file):
    choose(phone, file.replace('"physical": 4', '"physical": -4')).wait()
    assert holding("Physical", causes.AT_LEAST, 0).search(phone.part("faults"))
    assert phone.tap("Import the rest").shows("unreadable-heading")


@pytest.mark.parametrize("leave", ["Cancel", "Back", None])
def test_a_long_check_shows_progress_and_can_be_left(phone, file, monkeypatch, leave):
    monkeypatch.setattr(background, "monotonic", count().__next__)
    choose(phone, file)
    for _ in range(2):
        phone.host.waiting.pop(0)()
    assert phone.shows("checking")
    if leave:
        phone.tap(leave)
    assert (phone.wait().app.route == "#/restore") == (leave is None)
    assert phone.storage.texts == {}


def test_an_unreadable_record_can_be_exported_deleted_and_brought_back(phone):
    phone.storage.texts[FIGHTS + "abc"] = "{cut"
    assert holding("abc", causes.DAMAGED).search(phone.open("#/backup").part("unreadable"))
    kept = [{"key": FIGHTS + "abc", "text": "{cut"}]
    assert downloaded(phone.tap("Export"))["unreadable"] == kept
    assert phone.tap("Delete").app.repository.records() == {}
    assert phone.tap("Undo").storage.texts == {FIGHTS + "abc": "{cut"}


def test_it_shows_how_full_storage_is(phone):
    assert phone.gist("fullness", "KB", "MB") == "0 KB 1% 5 MB"
    assert not phone.shows("nearly-full")
    phone.storage.texts[FIGHTS + "abc"] = "x" * (SMALLEST_QUOTA * 9 // 10)
    assert phone.open("#/backup").gist("fullness", "KB", "MB") == "4.5 MB 90% 5 MB"
    assert phone.shows("nearly-full")


def test_it_says_whether_the_browser_has_promised_to_keep_the_data():
    phone = Phone().tap("Backup")
    assert "backup.unpromised" in phone.screen.keys
    assert "backup.unpromised" not in phone.wait().screen.keys


def test_a_character_and_a_fight_are_exported_from_their_own_pages(phone):
    repository = phone.app.repository
    character, fight = repository.save_character("facility", fighter()), table_of("facility")
    phone.open(f"#/character/{character.id}").tap("Send", "Other ways", "Save as a file")
    assert [it["id"] for it in downloaded(phone)["characters"]] == [character.id]
    phone.open(f"#/settings/{repository.add_table(fight)}").tap(
        "Send, or save", "Other ways", "Save the fight as a file"
    )
    assert ["private" in it for it in downloaded(phone)["fights"]] == [False]


def test_a_fight_imported_by_itself_asks_who_is_played_here(phone):
    there = Repository(MemoryStorage())
    choose(phone, exports.fight(there, there.add_table(table_of("facility"))).text).wait()
    phone.tap("Import", "1 fight", "Facility").tap("Play as Electroninja")
    assert phone.table.private.seating.plays == (1,)
