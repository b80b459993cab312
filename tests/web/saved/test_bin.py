"""Deleted records wait until their room is needed, and whatever is no record gives way."""

import pytest

from fightcard.errors import Refusal
from fightcard_web.saved.keys import BIN, DRAFTS, FIGHTS
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import SCREEN_KEY, MemoryStorage, StorageFull, size_of
from support.play import table_of
from support.saved import BlockedStorage, fighter, undelete


@pytest.fixture
def storage():
    return MemoryStorage()


@pytest.fixture
def repository(storage):
    return Repository(storage)


def titles(repository):
    return [it.title for it in repository.bin.contents()]


def deleted(repository, *names):
    for name in names:
        repository.delete_character(repository.save_character("facility", fighter(name)).id)


def test_every_kind_of_record_comes_back_whole_after_a_reload(repository, storage):
    character = repository.save_character("facility", fighter())
    edition = repository.save_edition("combo", {"name": "Draft 2"})
    fight = repository.add_table(table_of("facility"))
    before = dict(storage.texts)
    repository.delete_character(character.id)
    repository.delete_edition(edition.id)
    repository.delete_fight(fight)
    reloaded = Repository(storage)
    assert reloaded.records() == {}
    assert [(it.kind, it.system, it.title) for it in reloaded.bin.contents()] == [
        ("fight", "facility", "Harry v Electroninja"),
        ("edition", "combo", "Draft 2"),
        ("character", "facility", "Dan"),
    ]
    for binned in reloaded.bin.contents():
        reloaded.bin.restore(binned.key)
    assert storage.texts == before


@pytest.mark.parametrize("kind", [MemoryStorage, BlockedStorage])
def test_undo_goes_back_through_several_deletions(kind):
    repository = Repository(kind())
    deleted(repository, "Ann", "Bob", "Cy")
    for waiting in (["Bob", "Ann"], ["Ann"], []):
        undelete(repository)
        assert titles(repository) == waiting
    assert [it.name for it in repository.characters()] == ["Ann", "Bob", "Cy"]


def test_two_tabs_that_restore_one_record_make_one(repository, storage):
    deleted(repository, "Ann")
    other = Repository(storage)
    [binned] = other.bin.contents()
    other.bin.restore(binned.key)
    undelete(repository)
    assert [it.name for it in other.characters()] == ["Ann"]
    with pytest.raises(Refusal, match="bin"):
        other.bin.restore(binned.key)


def test_room_comes_from_the_screen_then_the_oldest_deletions_and_no_draft(repository, storage):
    deleted(repository, "Ann", "Bob")
    storage.texts |= {SCREEN_KEY: "x" * 290, DRAFTS + "#/new": "x" * 290}
    storage.quota = size_of(storage.texts)
    left = []
    for name in ("One", "Two", "Six", "Ten"):
        repository.save_character("facility", fighter(name))
        left.append(
            (SCREEN_KEY in storage.texts, titles(Repository(storage)), storage.keys(DRAFTS))
        )
    draft = [DRAFTS + "#/new"]
    assert left == [
        (False, ["Bob", "Ann"], draft),
        (False, ["Bob"], draft),
        (False, [], draft),
        (False, [], draft),
    ]
    assert repository.trouble


def test_nothing_gives_way_for_a_record_that_would_not_fit_anyway(repository, storage):
    deleted(repository, "Ann")
    assert repository.storage.offer(DRAFTS + "#/new", "half a name")
    before, storage.quota = dict(storage.texts), size_of(storage.texts)
    repository.add_table(table_of("combo"))
    assert repository.trouble == StorageFull.trouble
    assert storage.texts == before


def test_an_offer_costs_no_record_and_no_draft_and_is_no_trouble(repository, storage):
    repository.save_character("facility", fighter())
    deleted(repository, "Ann")
    storage.quota = size_of(storage.texts)
    assert repository.storage.offer(DRAFTS + "a", "x" * 200)
    before = dict(storage.texts)
    assert not repository.storage.offer(DRAFTS + "b", "x" * 200)
    assert (storage.texts, repository.trouble) == (before, None)
    assert repository.storage.keys(DRAFTS) == [DRAFTS + "a"]


def test_undo_works_when_the_bin_had_no_room(repository, storage):
    id = repository.add_table(table_of("facility"))
    before, storage.quota = dict(storage.texts), size_of(storage.texts)
    repository.delete_fight(id)
    assert [it.lasts for it in repository.bin.contents()] == [False]
    undelete(repository)
    assert storage.texts == before


def test_restoring_into_full_storage_costs_no_other_deletion(repository, storage):
    deleted(repository, "Ann", "Bob")
    storage.quota = size_of(storage.texts)
    undelete(repository)
    assert titles(Repository(storage)) == ["Ann"]


def test_a_fight_is_found_in_the_bin_by_its_own_id(repository, storage):
    table = table_of("facility")
    table.narrate("kept")
    repository.delete_fight(repository.add_table(table))
    reloaded = Repository(storage)
    assert not reloaded.restore_fights("0" * 16)
    assert reloaded.restore_fights(table.fight.header.id)
    assert reloaded.table(table.fight.header.id).fight.events == table.fight.events


def test_damaged_things_in_the_bin_are_harmless(repository, storage):
    storage.texts |= {FIGHTS + "1": "[" * 9, BIN + "stray": "{}"}
    repository.delete(FIGHTS + "1")
    assert [(it.kind, it.title) for it in repository.bin.contents()] == [("fight", "")]
    repository.bin.empty()
    assert Repository(storage).bin.contents() == []


@pytest.mark.parametrize(
    ("here", "there", "logs"),
    [("", "b", ["b"]), ("a", "", ["a"]), ("a", "b", ["a", "b"])],
)
def test_a_fight_that_is_restored_joins_a_copy_that_came_since_if_they_agree(
    repository, here, there, logs
):
    table = table_of("facility")
    again = table.copy()
    for it, word in ((table, here), (again, there)):
        if word:
            it.end([0] if word == "a" else [1])
    repository.delete_fight(repository.add_table(table))
    repository.add_table(again)
    undelete(repository)
    assert sorted("ab"[it.winners[0]] for it in repository.fights()) == logs
