"""An edition's page, and where an edition goes from there."""

import json

import pytest

from fightcard.core import registry
from fightcard.links import encode_edition, encode_fight
from support import causes
from support.app import Phone
from support.workshop import editing, only_edition, saved, with_edition

NAMES = ["<img src=x onerror=f()>", "{{7*7}}", "Zoë 悟空 🔥", "דנה", "W" * 58]
LISTS = {
    "shonen": "weapon.0",
    "shonen-classic": "styles.0",
    "facility": "stats.0",
    "combo": "tokens.0",
}


def fighting(phone):
    """From an edition's page of Shonen."""
    return phone.tap("Play it", "Add Example Noriko", "Add Example Zen", "Fight!")


def test_home_leads_to_the_workshop_and_its_editions():
    phone = with_edition("facility", die=6, notes="Less luck").open("#/").tap("Design")
    assert "10 → 6" in phone.tap("Facility Draft").text
    assert "Less luck" in phone.text


@pytest.mark.parametrize("system_id", ["shonen", "combo"])
def test_a_shipped_edition_is_marked_as_ours_and_can_only_be_copied(system_id):
    phone = Phone(f"#/workshop/{system_id}").tap("Ours, a worked example")
    assert phone.shows("worked-example")
    assert not phone.shows("workshop.edition.delete")
    assert f"#/edit-edition/{system_id}/ours-0" not in [
        it.get("href") for _, it in phone.screen.controls
    ]
    phone.open(f"#/edit-edition/{system_id}/ours-0")
    assert saved(phone).notes is None


def test_an_edition_is_compared_with_another():
    phone = with_edition("facility", die=6)
    phone.app.repository.save_edition("facility", {"name": "Other", "die": 8})
    assert "8 → 6" in phone.open(phone.app.route).tap("Compared with", "Other").text


def test_it_is_read_built_for_and_studied_from_its_page():
    phone = with_edition("shonen", tactical=["cunning", "rash", "cautious", "feral"])
    page = phone.app.route
    assert "Feral" in phone.tap("Read its rules").text
    assert "Feral" in phone.open(page).tap("Build a fighter").text
    phone.open(page).tap("Study a match-up", "Study the example")
    assert "· Draft" in phone.text


@pytest.mark.parametrize("change", ["edit", "delete", "replace"])
def test_fights_and_characters_keep_the_rules_that_they_had(change):
    phone = with_edition("shonen", max_rating=7)
    page, repository, edition = phone.app.route, phone.app.repository, only_edition(phone)
    phone.tap("Build a fighter").type("name", "Big").type("styles.blade", "7").tap("Save")
    fight = fighting(phone.open(page)).app.route
    phone.open(page)
    if change == "edit":
        saved(phone.tap("Edit").type("max_rating", "3"))
    elif change == "delete":
        phone.tap("Delete")
    else:
        repository.save_edition("shonen", {"name": "Other"}, phone.app.route_args[1])
    phone = phone.reloaded().open(fight)
    assert phone.table.fight.header.edition == edition
    assert "5 → 7" in phone.tap("Changed rules: Draft").text
    (character,) = phone.app.repository.characters()
    assert (character.edition, character.sheet.styles["blade"]) == (edition, 7)
    assert "Big" in phone.open("#/roster").text
    phone.open(f"#/character/{character.id}").tap("Fight", "Add Example Zen", "Fight!")
    assert phone.table.fight.header.edition == edition


def test_a_deleted_edition_is_restored_by_undo():
    phone = with_edition("besm", attack_bonus=3)
    page, edition = phone.app.route, only_edition(phone)
    assert causes.NOT_HERE in Phone(page, phone.tap("Delete").storage).part("refused")
    assert only_edition(phone.tap("Undo")) == edition


def test_a_stranger_reads_plays_and_keeps_a_link():
    designer = with_edition("shonen", die=8).tap("Send it", "QR code", "Copy the link").wait()
    assert "<svg" in designer.host.html.partition('id="qr"')[2]
    route = designer.host.copied.removeprefix(designer.host.address)
    stranger = Phone(route)
    assert stranger.gist("difference.die") == "6 8"
    assert fighting(stranger).table.fight.header.edition.die == 8
    assert not stranger.app.repository.editions()
    assert only_edition(stranger.open(route).tap("Keep it")) == only_edition(designer)
    assert "age.same" in stranger.open(route).screen.keys


def test_a_cut_link_is_never_another_edition():
    code = encode_edition("facility", only_edition(with_edition("facility", die=6)))
    for length in range(6, len(code)):
        assert causes.DAMAGED in Phone(f"#/e/{code[:length]}").text


def test_a_fights_edition_is_kept_on_a_phone_that_never_saw_it():
    designer = fighting(with_edition("shonen", penalty=2))
    stranger = Phone()
    id = stranger.app.repository.add_table(designer.table)
    stranger.open(f"#/settings/{id}").tap("This fight’s edition", "Keep it")
    assert only_edition(stranger) == only_edition(designer)
    assert "Draft" in Phone(f"#/f/{encode_fight(designer.table.fight)}").text


def test_a_fight_under_the_authors_rules_never_mentions_an_edition():
    phone = Phone("#/example/shonen")
    for route in (phone.app.route, f"#/settings/{phone.app.route_args[0]}"):
        assert "#/edition/" not in phone.open(route).host.html


def test_a_file_goes_from_one_workshop_to_another():
    designer = with_edition("facility", die=6).tap("Send it", "Other ways", "Save as a file")
    (text,) = designer.host.downloads.values()
    stranger = Phone("#/workshop")
    stranger.app.act("backup.restore.choose", data=text.encode())
    stranger.wait().tap("Import")
    assert only_edition(stranger) == only_edition(designer)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("system_id", registry.listings())
def test_every_name_stays_text(system_id, name):
    phone = editing(system_id).type("name", name).type("notes", name)
    if system_id in LISTS:
        phone.type(LISTS[system_id], name[:24])
    pages = [phone.tap("Changes so far").host.html]
    assert saved(phone).name == name
    page = phone.app.route
    for label in ("Read its rules", "Build a fighter", "Study a match-up", "Send it", "Play it"):
        pages.append(phone.open(page).tap(label).host.html)
        assert name in phone.text
    for route in (page, "#/workshop", f"#/workshop/{system_id}"):
        pages.append(phone.open(route).host.html)
        assert name in phone.text
    assert not any("<img" in html for html in pages)


def test_a_character_built_for_an_older_draft_is_offered_the_newer_one():
    phone = with_edition("facility", die=20)
    repository = phone.app.repository
    (draft,) = repository.editions()
    sheet = registry.system("facility").example[0]
    character = repository.save_character("facility", sheet, edition=draft.edition)
    repository.save_edition("facility", {"name": "Draft", "die": 12}, draft.id)
    assert "newer-version" in phone.open(f"#/character/{character.id}").tap("Fight").screen.keys
    assert "newer-version" not in phone.tap("Use the newer version").screen.keys
    assert '"die":12' in phone.app.form.text("edition")


@pytest.mark.parametrize("system_id", ["shonen", "combo"])
def test_an_edition_that_is_not_kept_can_be_saved_as_a_file(system_id):
    (edition,) = registry.system(system_id).editions
    for route in (f"#/edition/{system_id}/ours-0", f"#/e/{encode_edition(system_id, edition)}"):
        (text,) = (
            Phone(route).tap("Send it", "Other ways", "Save as a file").host.downloads.values()
        )
        assert json.loads(text) == {"system": system_id, "edition": edition.written()}


def test_design_leads_to_a_game_whose_page_answers_one_question_at_a_time():
    phone = Phone().tap("Design", "Fighting Shonen Now")
    assert [key for key in phone.wait().screen.keys if key.startswith("answer.")] == ["answer.fair"]
    assert phone.tap("Look closer").app.route == "#/lab/shonen/results"


def test_a_change_is_measured_against_the_version_before():
    phone = with_edition("shonen", die=8)
    saved(phone.tap("Edit").type("penalty", "2"))
    keys = phone.wait().screen.keys
    assert {"difference.penalty", "answer.change"} <= keys.keys()
    assert "difference.die" not in keys


def test_opening_somebodys_edition_starts_no_study():
    edition = registry.system("shonen").editions[0]
    assert not Phone(f"#/e/{encode_edition('shonen', edition)}").host.waiting


@pytest.mark.parametrize("route", ["#/lab", "#/workshop/besm"])
def test_the_addresses_of_the_lab_and_the_workshop_lead_to_design(route):
    assert Phone(route).app.route in ("#/design", "#/edition/besm/authors")
