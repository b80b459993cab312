"""One edition from version to version, on the designer's phone and on a playtester's."""

import json
from pathlib import Path

import pytest

from fightcard.core.editions.lineage import MAX_FOLLOWED
from fightcard.core.editions.versions import chosen_over, next_version
from fightcard.links import encode_edition
from fightcard_web.saved.storage import MemoryStorage
from fightcard_web.seam.editions import sheet_under
from fightcard_web.workshop.updating import updates
from support.app import Phone
from support.characters import arrive
from support.workshop import (
    backup_of,
    changes_in,
    designer,
    differences,
    mira,
    only_edition,
    revised,
    saved,
)


def link(edition, system_id="shonen"):
    return f"#/e/{encode_edition(system_id, edition)}"


def file_of(phone):
    (record,) = phone.app.repository.editions()
    sender = Phone(f"#/share-edition/{record.system}/{record.id}", phone.storage)
    return sender.tap("Other ways", "Save as a file").wait().host.downloads.popitem()[1].encode()


def test_a_newer_version_shows_its_differences_and_updates_the_old_one():
    author = designer()
    first = only_edition(author)
    tester = Phone(link(first)).tap("Keep it")
    second = revised(author, tactical_1="Wild")
    tester.open(link(second))
    assert "age.newer" in tester.screen.keys
    assert differences(tester) == ["difference.renames"]
    (record,) = tester.tap("Update mine").app.repository.editions()
    assert (record.edition, record.earlier) == (second, (first,))
    assert "age.same" in tester.open(link(second)).screen.keys
    assert "age.older" in tester.open(link(first)).screen.keys
    assert only_edition(tester.reloaded()) == second


def changed_in_two_places():
    author = designer()
    tester = Phone(link(only_edition(author))).tap("Keep it")
    return tester, revised(tester, tactical_1="Wild"), author, revised(author, "Blade")


def arrives(phone, sender, way):
    if way == "link":
        return phone.open(link(only_edition(sender)))
    return arrive(phone, file_of(sender) if way == "file" else backup_of(sender))


@pytest.mark.parametrize("way", ["link", "file", "backup"])
@pytest.mark.parametrize("choice", ["Keep mine", "Take theirs"])
def test_a_version_changed_in_two_places_stays_one_edition_and_loses_neither(way, choice):
    tester, mine, author, theirs = changed_in_two_places()
    character, old_backup = (
        mira(tester, tester.app.repository.editions()[0].earlier[0]),
        backup_of(author),
    )
    assert {"age.diverged", "clash.edition"} & set(arrives(tester, author, way).screen.keys)
    assert only_edition(tester) == mine
    tester.tap(choice, *["Import"] * (way == "backup"))
    (record,) = tester.app.repository.editions()
    now, chosen = record.edition, mine if choice == "Keep mine" else theirs
    assert (changes_in(now), now.identity, now.version) == (changes_in(chosen), mine.identity, 3)
    assert mine in record.earlier
    assert theirs in record.earlier
    assert sheet_under(character, now).styles["wild" if chosen is mine else "rash"] == 4
    assert "age.older" in tester.open(link(theirs)).screen.keys
    assert not arrive(tester, old_backup).shows("backup.restore.confirm")
    arrives(author, tester, way).tap("Import" if way == "backup" else "Update mine")
    assert only_edition(author) == now


@pytest.mark.parametrize("is_further_on", [True, False])
def test_a_character_under_a_rival_version_is_offered_only_the_one_that_follows_both(is_further_on):
    tester, _, author, theirs = changed_in_two_places()
    if is_further_on:
        revised(tester, "Quick")
    repository = tester.app.repository
    mira(tester, theirs)
    assert updates(repository, repository.editions()[0]) == []
    arrives(tester, author, "link").tap("Keep mine")
    assert [it.name for it in updates(repository, repository.editions()[0])] == ["Mira"]
    rows = tester.tap("Earlier versions").screen.controls
    assert len({name for name, _ in rows if name.startswith("Version 2")}) == 2


def test_a_style_that_only_the_other_version_had_is_set_aside():
    first = only_edition(designer())
    other = next_version(first.model_copy(update={"weapon": (*first.weapon, "whip")}), first)
    chosen = next_version(first.model_copy(update={"weapon": first.weapon[1:]}), first)
    removed = chosen_over(chosen, other, first.identity).lineage.removed
    assert set(removed) == {"whip", first.weapon[0].lower()}


@pytest.mark.parametrize("way", ["link", "file", "backup"])
@pytest.mark.parametrize("is_further_on", [True, False])
def test_a_higher_number_does_not_hide_that_both_changed_it(way, is_further_on):
    tester, _, author, _ = changed_in_two_places()
    revised(tester if is_further_on else author, "Quick")
    mine = only_edition(tester)
    assert {"age.diverged", "clash.edition"} & set(arrives(tester, author, way).screen.keys)
    tester.tap("Import" if way == "backup" else "Keep mine")
    assert changes_in(only_edition(tester)) == changes_in(mine)
    assert "age.newer" in arrives(author, tester, "link").screen.keys


@pytest.mark.parametrize("saves", [2, MAX_FOLLOWED + 2])
def test_a_version_that_skips_several_is_simply_newer(saves):
    author = designer()
    tester = Phone(link(only_edition(author))).tap("Keep it")
    for number in range(saves):
        revised(author, notes=f"Try {number}")
    assert "age.newer" in arrives(tester, author, "link").screen.keys


def test_a_draft_saved_over_a_version_that_arrived_meanwhile_takes_back_its_renames():
    author = designer()
    tester = Phone(link(only_edition(author))).tap("Keep it")
    editor = tester.tap("Edit").type("physical.2", "Fast").app.route
    tester.open(link(revised(author, tactical_1="Wild"))).tap("Update mine")
    (record,) = tester.app.repository.editions()
    character = mira(tester, record.earlier[0]).under(record.edition)
    assert tester.open(editor).shows("outdated")
    mine = saved(tester)
    assert (mine, mine.version) == (only_edition(tester), 3)
    styles = sheet_under(character, mine).styles
    assert (styles["rash"], styles["fast"]) == (4, 3)


@pytest.mark.parametrize("way", ["link", "backup"])
@pytest.mark.parametrize("is_undone", [True, False])
@pytest.mark.parametrize("changed", ["here", "there", "both", "neither"])
def test_a_deleted_edition_is_one_with_the_copy_that_has_arrived_since(way, is_undone, changed):
    author = designer()
    tester = arrive(Phone(), backup_of(author)).tap("Import")
    mine = revised(tester, "Quick") if changed in ("here", "both") else only_edition(tester)
    theirs = revised(author, "Blade") if changed in ("there", "both") else only_edition(author)
    tester.open(f"#/edition/shonen/{tester.app.repository.editions()[0].id}").tap("Delete")
    arrives(tester.reloaded(), author, way).tap("Keep it" if way == "link" else "Import")
    (tester if is_undone else tester.open("#/bin")).tap("Undo" if is_undone else "Restore")
    if changed == "both":
        tester.tap("Merge")
    assert not tester.app.repository.bin.count()
    (record,) = tester.app.repository.editions()
    assert all(it in (record.edition, *record.earlier) for it in (mine, theirs))
    assert changes_in(record.edition) == changes_in(mine if changed == "here" else theirs)


def test_a_deleted_version_that_clashes_can_be_restored_as_an_edition_of_its_own():
    tester, mine, author, theirs = changed_in_two_places()
    arrives(tester.tap("Delete"), author, "link").tap("Keep it")
    kept = tester.open("#/bin").tap("Restore", "Keep both").app.repository.editions()
    assert {it.edition.tactical for it in kept} == {mine.tactical, theirs.tactical}
    assert len({it.edition.identity for it in kept}) == 2
    assert not tester.app.repository.bin.count()


def test_a_version_that_was_chosen_over_is_older_on_a_phone_that_never_had_it():
    tester, mine, author, _ = changed_in_two_places()
    arrives(tester, author, "link").tap("Take theirs")
    arrives(author, tester, "link").tap("Update mine")
    assert "age.older" in author.open(link(mine)).screen.keys


def test_a_backup_that_holds_only_the_next_version_is_no_clash():
    author = designer()
    tester = Phone(link(only_edition(author))).tap("Keep it")
    third = Phone(link(second := revised(author, "Blade"))).tap("Keep it")
    assert only_edition(arrives(tester, third, "backup").tap("Import")) == second


def test_an_update_that_another_tab_has_overtaken_is_refused():
    author = designer()
    tester = Phone(link(only_edition(author))).tap("Keep it").open(link(revised(author, "Blade")))
    tester.reloaded().open(link(third := revised(author, "Quick"))).tap("Update mine")
    assert tester.tap("Update mine").screen.problems
    assert only_edition(tester) == third


def test_a_backups_version_can_be_kept_as_an_edition_of_its_own():
    tester, mine, author, theirs = changed_in_two_places()
    arrive(tester, backup_of(author)).tap("Keep both").wait().tap("Import")
    kept = {it.edition.identity: changes_in(it.edition) for it in tester.app.repository.editions()}
    assert kept.pop(mine.identity) == changes_in(mine)
    assert list(kept.values()) == [changes_in(theirs)]
    assert not arrive(tester, backup_of(author)).shows("backup.restore.confirm")


def test_a_links_version_can_be_kept_as_an_edition_of_its_own():
    author = designer()
    tester = Phone(link(only_edition(author))).tap("Keep it")
    mine, theirs = revised(tester, "Quick"), revised(author, "Blade")
    assert "age.diverged" in tester.open(link(theirs)).screen.keys
    kept = [it.edition for it in tester.tap("Keep both").app.repository.editions()]
    assert {it.weapon for it in kept} == {mine.weapon, theirs.weapon}
    assert len({it.identity for it in kept}) == 2


def test_a_file_shows_its_differences_as_a_link_does():
    author = designer()
    old_file, tester = file_of(author), Phone(link(only_edition(author))).tap("Keep it")
    second = revised(author, "Blade")
    assert differences(arrive(tester, file_of(author))) == ["difference.weapon"]
    assert only_edition(tester.tap("Update mine")) == second
    assert "age.older" in arrive(tester, old_file).screen.keys


def test_a_backup_updates_the_copy_that_came_by_link_and_an_older_backup_does_not():
    author = designer()
    old_backup, tester = backup_of(author), Phone(link(only_edition(author))).tap("Keep it")
    revised(author, "Quick")
    third = revised(author, "Blade")
    (record,) = arrive(tester, backup_of(author)).tap("Import").app.repository.editions()
    assert (record.edition, [it.version for it in record.earlier]) == (third, [1, 2])
    assert not arrive(tester, old_backup).shows("backup.restore.confirm")
    assert tester.shows("backup.restore.cancel")


SAMPLES = Path(__file__).parents[2] / "samples"


def phone_with(texts):
    storage = MemoryStorage()
    for key, text in texts.items():
        storage.set(key, text)
    return Phone("#/", storage)


def test_frozen_versions_still_know_each_other():
    sample = json.loads((SAMPLES / "edition-versions.json").read_text("utf-8"))
    phone = phone_with(sample["storage"])
    for route, age in zip(sample["links"], ("age.older", "age.same"), strict=True):
        assert age in phone.open(route).screen.keys
    (record,) = phone.app.repository.editions()
    assert [it.version for it in (*record.earlier, record.edition)] == [1, 2, 3]
    (character,) = phone.open(f"#/update/{record.id}").tap("Update").app.repository.characters()
    assert character.sheet.styles == {"feral": 4, "quick": 3, "evasive": 1, "blade": 2}


def test_frozen_links_still_know_which_version_they_follow():
    links = json.loads((SAMPLES / "edition-branches.json").read_bytes())
    phone = Phone(links["mine"]).tap("Keep it")
    assert "age.diverged" in phone.open(links["theirs"]).screen.keys
    assert "age.newer" in phone.open(links["next"]).screen.keys


def test_an_edition_of_the_last_release_is_its_own_first_version():
    phone = phone_with(json.loads((SAMPLES / "stored-v2/local-storage.json").read_text("utf-8")))
    (record,) = phone.app.repository.editions()
    tester = Phone(link(record.edition, record.system)).tap("Keep it")
    second = saved(phone.open(f"#/edit-edition/{record.system}/{record.id}").type("notes", "New"))
    assert (second.identity, second.version) == (record.edition.identity, 2)
    assert only_edition(tester.open(link(second, record.system)).tap("Update mine")) == second
