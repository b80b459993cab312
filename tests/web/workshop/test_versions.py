"""One edition from version to version, on the designer's phone and on a playtester's."""

import json
from pathlib import Path
from random import Random

import pytest

from fightcard.core import registry
from fightcard.core.editions.lineage import MAX_FOLLOWED
from fightcard.core.editions.versions import chosen_over, next_version
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.links import encode_edition
from fightcard.table.by_post import PostTable
from fightcard.table.ledger import Outcome
from fightcard_web.backup import exports
from fightcard_web.saved.arrivals import Arrivals
from fightcard_web.saved.models.campaign import Campaign, Encounter, Foe, Member
from fightcard_web.saved.outcomes import bring_home, enter
from fightcard_web.saved.storage import MemoryStorage
from fightcard_web.seam.editions import sheet_under
from fightcard_web.workshop.updating import updates
from support.app import Phone
from support.play import played_out
from support.posting import route_of
from support.workshop import changes_in, editing, only_edition, saved


def designer(system_id="shonen"):
    phone = editing(system_id)
    saved(phone.tap("Die: more") if system_id == "shonen" else phone)
    return phone


def revised(phone, *removals, **names):
    """Save the next version. Each keyword is a row, such as `tactical_1`."""
    (record,) = phone.app.repository.editions()
    phone.open(f"#/edit-edition/{record.system}/{record.id}")
    for row, name in names.items():
        phone.type(row.replace("_", "."), name)
    return saved(phone.tap(*(f"Remove {name}" for name in removals)))


def link(edition, system_id="shonen"):
    return f"#/e/{encode_edition(system_id, edition)}"


def file_of(phone):
    (record,) = phone.app.repository.editions()
    sender = Phone(f"#/share-edition/{record.system}/{record.id}", phone.storage)
    return sender.tap("Other ways", "Save as a file").wait().host.downloads.popitem()[1].encode()


def given(phone, data):
    phone.open("#/restore").app.act("backup.restore.choose", data=data)
    return phone.wait()


def backup_of(phone):
    return exports.everything(phone.app.repository).text.encode()


def mira(phone, edition):
    styles = {"rash": 4, "quick": 3, "evasive": 1, "blade": 2}
    sheet = {"name": "Mira", "styles": styles}
    return phone.app.repository.save_character("shonen", sheet, edition=edition)


def differences(phone):
    return [key for key in phone.screen.keys if key.startswith("difference.")]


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
    return given(phone, file_of(sender) if way == "file" else backup_of(sender))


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
    assert not given(tester, old_backup).shows("backup.restore.confirm")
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


def test_following_a_rename_is_no_change_to_a_campaigns_foes():
    one = designer()
    first, other = only_edition(one), Phone()

    def bridge(*names):
        sheets = (registry.system("shonen").sheet(name=it, styles={"rash": 3}) for it in names)
        foes = tuple(Foe(sheet=it.model_dump(mode="json"), is_one_off=True) for it in sheets)
        return Encounter(key=0, id="b" * 16, name="Bridge", foes=foes)

    campaign = Campaign(
        name="Road", system="shonen", edition=first.written(), encounters=(bridge("Goon"),)
    )
    id = one.app.repository.documents.save(campaign).id
    given(other, backup_of(one)).tap("Import")
    other.app.repository.documents.save(
        campaign.model_copy(update={"encounters": (bridge("Ogre"),)}), id
    )
    one.app.repository.documents.save(campaign.under(revised(one, tactical_1="Wild")), id)
    for phone, sender in ((other, one), (one, other)):
        assert not [it for it in given(phone, backup_of(sender)).screen.keys if "clash" in it]
        (record,) = phone.tap("Import").app.repository.documents.all(Campaign)
        (foe,) = record.document.encounters[0].foes
        assert (foe.name, foe.sheet["styles"]) == ("Ogre", {"wild": 3})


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
    tester = given(Phone(), backup_of(author)).tap("Import")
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
    given(tester, backup_of(author)).tap("Keep both").wait().tap("Import")
    kept = {it.edition.identity: changes_in(it.edition) for it in tester.app.repository.editions()}
    assert kept.pop(mine.identity) == changes_in(mine)
    assert list(kept.values()) == [changes_in(theirs)]
    assert not given(tester, backup_of(author)).shows("backup.restore.confirm")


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
    assert differences(given(tester, file_of(author))) == ["difference.weapon"]
    assert only_edition(tester.tap("Update mine")) == second
    assert "age.older" in given(tester, old_file).screen.keys


def test_a_backup_updates_the_copy_that_came_by_link_and_an_older_backup_does_not():
    author = designer()
    old_backup, tester = backup_of(author), Phone(link(only_edition(author))).tap("Keep it")
    revised(author, "Quick")
    third = revised(author, "Blade")
    (record,) = given(tester, backup_of(author)).tap("Import").app.repository.editions()
    assert (record.edition, [it.version for it in record.earlier]) == (third, [1, 2])
    assert not given(tester, old_backup).shows("backup.restore.confirm")
    assert tester.shows("backup.restore.cancel")


def test_going_back_makes_a_new_version_that_characters_can_follow():
    phone = designer()
    first = only_edition(phone)
    character = mira(phone, first)
    revised(phone, tactical_1="Wild")
    phone.tap("Bring them up to date", "Update")
    phone.tap("Earlier versions", "Version 1", "Go back to this version")
    assert (only_edition(phone).version, only_edition(phone).tactical) == (3, first.tactical)
    phone.tap("Bring them up to date", "Update")
    assert phone.app.repository.character(character.id).sheet == character.sheet


def test_a_character_follows_several_versions_at_once_and_loses_nothing():
    phone = designer()
    character = mira(phone, only_edition(phone))
    revised(phone, tactical_1="Wild")
    latest = revised(phone, "Quick", tactical_1="Feral")
    keys = phone.open(f"#/character/{character.id}").tap("See what changes").screen.keys
    assert {"renamed.rash", "set-aside.quick"} <= keys.keys()
    after = phone.tap("Update").app.repository.character(character.id)
    assert after.sheet.styles == {"feral": 4, "quick": 3, "evasive": 1, "blade": 2}
    assert after.edition == latest
    assert phone.app.route == f"#/character/{character.id}"
    assert "newer-version" not in phone.screen.keys
    assert not latest.misfits(after.sheet)


def test_a_character_who_was_not_updated_still_fights_with_her_own_ratings():
    phone = designer()
    character = mira(phone, only_edition(phone))
    revised(phone, physical_0="Quick", physical_2="Evasive")
    phone.tap("Play it", "Add Mira", "Add Example Zen", "Fight!")
    styles = phone.table.fight.header.fighters[0].styles
    assert (styles["quick"], styles["evasive"]) == (1, 3)
    assert phone.app.repository.character(character.id).content == character.content


def test_a_campaign_brings_its_party_and_its_foes_along():
    phone = designer()
    first, repository = only_edition(phone), phone.app.repository
    character = mira(phone, first)
    foe = Foe(sheet={"name": "Oni", "styles": {"rash": 5}})
    campaign = Campaign(
        name="Arc",
        system="shonen",
        edition=first.written(),
        party=(Member(character=character.id, name="Mira"),),
        encounters=(Encounter(key=0, name="Gate", foes=(foe,)),),
    )
    id = repository.documents.save(campaign).id
    latest = revised(phone, tactical_1="Wild")
    phone.open(f"#/campaign/{id}").tap("See what changes", "Update")
    after = repository.documents.get(Campaign, id).document
    assert after.played_edition() == latest
    assert after.encounters[0].foes[0].sheet["styles"] == {"wild": 5}
    assert repository.character(character.id).sheet.styles["wild"] == 4


@pytest.mark.parametrize("is_by_hand", [False, True])
def test_a_wound_to_a_renamed_stat_comes_home_under_the_characters_own_name_for_it(is_by_hand):
    phone = designer("facility")
    harry, other = registry.system("facility").example
    character = phone.app.repository.save_character("facility", harry, edition=only_edition(phone))
    latest = revised(phone, stats_1="Magic")
    sheets = [sheet_under(character, latest), latest.adapted(other)]
    for seed in range(200):
        table = PostTable(Fight(Header.new("facility", sheets, None, latest)), random=Random(seed))
        table.set_roster_id(0, character.id)
        if lost := Outcome.of(played_out(table, seed).fight, 0).cost.get("stat:magic"):
            break
    if is_by_hand:
        phone.open(f"#/fight/{phone.app.repository.add_table(table)}").tap("Carry over")
    else:
        enter(phone.app.repository, table, "A fight", wounded=[character.id])
    assert phone.app.repository.character(character.id).sheet.stats_lost["energy"] == lost


@pytest.mark.parametrize("is_rename_here", [False, True])
def test_a_wound_to_one_copy_follows_a_rename_in_the_other(is_rename_here):
    phone, harry = designer("facility"), registry.system("facility").example[0]
    repository, other = phone.app.repository, Phone().app.repository
    character = repository.save_character("facility", harry, edition=only_edition(phone))
    other.put_character(character)
    bring_home(other, character.id, "a" * 16, Outcome(cost={"stat:energy": 2}))
    bring_home(repository, character.id, "b" * 16, Outcome(cost={"stat:energy": 1}))
    revised(phone, stats_1="Magic")
    phone.tap("Bring them up to date", "Update")
    here, there = (repository, other) if is_rename_here else (other, repository)
    merged = Arrivals(here).of(there.character(character.id)).update(here)
    assert merged.sheet.stats_lost == {"magic": 3}
    assert merged.career.taken_back("b" * 16).sheet.stats_lost == {"magic": 2}


def test_an_encounter_from_another_gm_follows_the_renames_of_the_campaign_that_takes_it():
    phone, harry = designer("facility"), registry.system("facility").example[0]
    documents, foe = phone.app.repository.documents, Foe(sheet=harry.model_dump(mode="json"))
    old = Campaign(name="Old", system="facility", edition=only_edition(phone).written())
    sent = documents.save(old.with_encounter(Encounter(key=0, name="Ford", foes=(foe,))))
    home = documents.save(old.under(revised(phone, stats_1="Magic")))
    link = phone.open(f"#/send-campaign/{sent.id}/0").tap("Copy the link").wait().host.copied
    phone.open(route_of(link)).app.act("campaign.incoming.add_to", campaign_id=home.id)
    [encounter] = documents.required(Campaign, home.id).document.encounters
    assert encounter.foes[0].sheet["stats"].get("magic") == harry.stats["energy"]


def test_a_renamed_token_is_one_difference_and_an_immunity_follows_it():
    phone = designer("combo")
    sheet = {"name": "Golem", "immunities": ["strain"]}
    golem = phone.app.repository.save_character("combo", sheet, edition=only_edition(phone))
    revised(phone, tokens_1="Fatigue")
    assert differences(phone) == ["difference.renames"]
    phone.tap("Bring them up to date", "Update")
    assert phone.app.repository.character(golem.id).sheet.immunities == ("Fatigue",)


def test_the_builder_carries_ratings_to_rules_that_renamed_them():
    phone = designer()
    revised(phone, tactical_1="Wild")
    phone.open(f"#/build/shonen/{mira(phone, None).id}").tap("Built for", "Draft 1")
    assert phone.screen.fields["styles.wild"] == "4"
    assert "styles.rash" not in phone.screen.fields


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
