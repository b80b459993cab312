"""Editions in the line-up, the builder and the roster."""

import pytest

from fightcard.core import registry
from fightcard.fight.header import Header
from fightcard_web.setup.fighters.building import build_under
from fightcard_web.setup.line_up import LineUp
from fightcard_web.setup.line_up_form import LineUpForm
from support import causes
from support.app import Phone
from support.facts import holding

STAVES = {"name": "Staves", "max_rating": 3, "weapon": ["staff", "unarmed"], "budget": 12}
MISFITTING = {
    "shonen": STAVES,
    "facility": {"name": "Wits", "stats": ["brawn", "wits"], "outwit_stat": "wits"},
    "shonen-classic": {"name": "Two Styles", "styles": ["Hard", "Soft"], "die": 8},
    "besm": {"name": "Costly", "energy_per_point": 20},
    "combo": {"name": "Eights", "die": 8, "maneuvers": {"mockery": None}},
}
SHONEN = registry.system("shonen")


@pytest.fixture
def phone():
    """It has the edition Staves, and Rin, who was built with a blade under the author's rules."""
    phone = Phone()
    phone.app.repository.save_edition("shonen", STAVES)
    phone.app.repository.save_character(
        "shonen", {"name": "Rin", "styles": {"rash": 2, "quick": 5, "blade": 3}}
    )
    return phone


def character(phone, name):
    return next(it for it in phone.app.repository.characters() if it.sheet.name == name)


def filled_in(data):
    """Without the zeros that other rules may have added."""
    if not isinstance(data, dict):
        return data
    return {key: filled_in(value) for key, value in data.items() if value != 0}


def under_staves(phone, screen="new"):
    return phone.open(f"#/{screen}/shonen").tap("House rules", "Staves")


def test_someone_who_wants_one_fight_meets_no_edition(phone):
    def offers_editions():
        return any(it.get("data-do", "").endswith("use_edition") for _, it in phone.screen.controls)

    phone.open("#/new/shonen")
    assert not offers_editions()
    phone.tap("House rules")
    assert offers_editions()


def test_a_line_up_holds_its_own_copy_of_the_edition(phone):
    under_staves(phone).tap("Add Example Zen", "Add Example Noriko")
    (record,) = phone.app.repository.editions()
    phone.app.repository.delete_edition(record.id)
    phone = phone.reloaded()
    assert [
        it["aria-pressed"] for name, it in phone.screen.controls if name.startswith("Staves")
    ] == ["true"]
    assert "Staves" in phone.tap("Read the rules").text
    assert phone.back().tap("Staves", "Fight!").table.fight.header.edition == record.edition


def test_the_lab_keeps_a_headers_edition(phone):
    edition = SHONEN.edition(**STAVES)
    header = Header.new("shonen", [edition.adapted(it) for it in SHONEN.example], None, edition)
    LineUpForm(phone.app, "shonen", "lab").load(LineUp.of_strangers(header))
    loaded = LineUpForm.shown(phone.open("#/lab/shonen").reloaded().app).line_up().header
    assert (loaded.edition, loaded.fighters) == (edition, header.fighters)


def test_a_misfit_is_named_and_a_copy_can_be_adjusted(phone):
    before = character(phone, "Rin")
    under_staves(phone).tap("Add Rin", "Add Example Zen", "Fight!")
    assert holding("Staves", "Quick", causes.AT_MOST, 3).search(phone.part("misfits"))
    assert "fighter0.fit" in phone.screen.problems

    phone = phone.tap("Adjust a copy").reloaded()
    phone.type("styles.quick", "3").type("styles.staff", "3").type("styles.blade", "0")
    assert phone.tap("Save", "Fight!").table.fight.names == ("Rin", "Zen")
    assert phone.app.repository.character(before.id) == before


def test_a_misfit_offers_the_rules_that_it_was_built_for(phone):
    under_staves(phone).tap("Add Rin", "Add Example Zen", "Play the author’s rules", "Fight!")
    assert phone.table.fight.header.edition.is_authors


def test_a_character_keeps_the_rules_that_it_was_built_for(phone):
    under_staves(phone).tap("Build a new character").type("name", "Monk")
    phone.type("styles.staff", "3").tap("Save")
    (record,) = phone.app.repository.editions()
    phone.app.repository.delete_edition(record.id)

    phone.open(f"#/character/{character(phone, 'Monk').id}").tap("Edit", "Save", "Duplicate")
    assert character(phone, "Monk (copy)").edition == record.edition
    assert "Fighting Shonen Now · Staves" in phone.text
    assert phone.shows("authors-misfits")
    assert (
        phone.tap("Fight", "Add Example Zen", "Fight!").table.fight.header.edition.name == "Staves"
    )


@pytest.mark.parametrize("system_id", registry.listings())
def test_a_character_loses_nothing_under_other_rules_and_back(system_id):
    for preset in registry.system(system_id).presets:
        phone = Phone()
        edition = phone.app.repository.save_edition(system_id, MISFITTING[system_id]).edition
        id = phone.app.repository.save_character(system_id, preset).id
        phone.open(f"#/character/{id}").tap("Edit", "Built for", edition.name)
        in_builder, on_sheet = phone.text, phone.tap("Save").text
        for misfit in edition.misfits(preset):
            assert str(misfit) in in_builder
            assert str(misfit) in on_sheet
        assert phone.app.repository.character(id).edition == edition

        phone.tap("Edit", "Built for", "The author’s rules", "Save")
        after, authors = phone.app.repository.character(id), registry.system(system_id).edition()
        assert after.edition is None
        assert not authors.misfits(after.sheet)
        assert filled_in(after.sheet.model_dump()) == filled_in(preset.model_dump())


def test_a_look_at_other_rules_is_no_edit(phone):
    phone.open(f"#/build/shonen/{character(phone, 'Rin').id}")
    phone.tap("Built for", "Staves", "The author’s rules")
    assert not phone.app.form.is_edited


def test_a_new_misfit_is_refused_beside_its_field():
    phone = Phone("#/build/shonen").type("name", "Rin").type("styles.rash", "6").tap("Save")
    assert phone.screen.problems.keys() == {"styles.rash"}
    assert holding("Rash", causes.AT_MOST, 5).search(phone.screen.problems["styles.rash"])


def test_the_budget_warns_and_does_not_refuse(phone):
    under_staves(phone).tap("Build a new character").type("name", "Spendthrift")
    assert not phone.shows("over-budget")
    for style in ("cunning", "rash", "cautious", "quick"):
        phone.type(f"styles.{style}", "3")
    assert phone.gist("over-budget").endswith("12")
    assert holding("Spendthrift", 12).search(
        phone.tap("Save", "Add Example Zen").part("line-up-warning")
    )
    assert phone.tap("Fight!").table is not None


def test_building_under_an_edition_keeps_a_half_built_character(phone):
    phone.open("#/build/shonen").type("name", "Half").open("#/")
    phone.app.run(lambda: build_under(phone.app, "shonen", SHONEN.edition(**STAVES)))
    assert phone.screen.fields["name"] == "Half"
    assert "styles.staff" in phone.tap("Discard").reloaded().screen.fields
