"""What the roster knows of a character, and the lists of a fight, beyond the rules."""

from datetime import UTC, datetime

import pytest

from fightcard.core import registry
from fightcard.formats.records import Details
from support.app import Phone

NOTES = "Owes <Zen> a favour."


@pytest.fixture
def phone():
    phone = Phone("#/roster").open("#/build/shonen").type("name", "Rin")
    phone.tap("Look and notes", "Teal", "Wolf")
    return phone.type("details.player", " Sam ").type("details.notes", NOTES)


def details(phone):
    return [character.details for character in phone.app.repository.characters()]


def test_details_outlast_a_reload_an_example_other_rules_an_edit_and_a_copy(phone):
    phone = phone.reloaded().tap("Start from an example", "Zen", "Built for", "Tournament", "Save")
    assert "Sam" in phone.part("#/character/")
    phone.tap("Fighting", "Edit", "Rash: more", "Save", "Duplicate")
    assert details(phone) == [Details(colour="teal", emblem="wolf", player="Sam", notes=NOTES)] * 2
    assert NOTES in phone.text


def test_details_can_be_cleared(phone):
    phone.tap("Save", "Fighting", "Edit", "Look and notes", "None", "Wolf")
    assert details(phone.type("details.player", "").type("details.notes", " ").tap("Save")) == [
        Details()
    ]


def test_a_refused_detail_is_shown_beside_its_field(phone):
    phone.type("details.player", "x" * 61).tap("Look and notes", "Save")
    assert 'id="problem-details.player"' in phone.host.html
    assert details(phone) == []


def test_a_finished_fight_counts_in_the_roster_and_on_the_sheet(phone):
    phone.tap("Save", "Fighting", "Fight", "Add Example Zen", "Fight!", "GM’s tools", "Zen yields")
    assert phone.open("#/roster").gist("tally") == "1 0"
    assert phone.tap("Fighting").gist("won-and-lost") == "1 0"


@pytest.mark.parametrize("route", ["#/", "#/fights"])
def test_every_list_has_a_fights_title_date_and_score(route):
    phone = Phone()
    phone.app.repository.clock = lambda: datetime(2030, 3, 15, 12, tzinfo=UTC)
    phone.open("#/example/facility").tap("Fight settings").type("title", "The <b>roof")
    text = phone.open(route).text
    assert "The <b>roof Harry v Electroninja" in text
    assert "Constitution 5–6" in text
    assert "Mar 2030" in text


@pytest.mark.parametrize("system_id", ["facility", "besm", "combo"])
def test_wounds_show_on_the_sheet_outlast_an_edit_and_are_rested(system_id):
    phone, preset = Phone(), registry.system(system_id).presets[0]
    hurt = preset.with_wear(dict.fromkeys(("constitution", "health", "energy_spent"), 2))
    id = phone.app.repository.save_character(system_id, hurt).id
    assert phone.open(f"#/character/{id}").tap("Edit", "Save").gist("wear") == "−2"
    assert phone.app.repository.character(id).sheet == hurt
    assert not phone.tap("Rest").shows("campaign.wounds.rest")
