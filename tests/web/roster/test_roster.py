import pytest

from fightcard.core import registry
from support import causes
from support.app import Phone
from support.facts import holding

ODD_NAMES = ["Zoë 悟空 🔥", "<img src=x onerror=f()>", "{{7*7}}", '"@everyone *x* [b]']


def built(name="Rin", system_id="shonen"):
    phone = Phone("#/roster").open(f"#/build/{system_id}")
    return phone.type("name", name).tap("Save")


def sheets(phone):
    return [character.sheet for character in phone.app.repository.characters()]


@pytest.mark.parametrize("system_id", registry.listings())
def test_every_preset_goes_through_its_builder_unchanged(system_id):
    for preset in registry.system(system_id).presets:
        phone = Phone(f"#/build/{system_id}").tap("Start from an example", preset.name, "Save")
        assert sheets(phone) == [preset]
        (character,) = phone.app.repository.characters()
        phone.open(f"#/character/{character.id}").tap("Edit", "Save")
        assert sheets(phone) == [preset]


def test_the_builder_shows_what_the_numbers_mean():
    phone = Phone("#/build/shonen").tap(*["Rash: more"] * 7, "Quick: more", *["Blade: more"] * 3)
    assert phone.gist("best-styles", "Rash", "Quick", "Blade") == "Rash Quick Blade 4.0"
    assert phone.gist("points-spent") == "22"


@pytest.mark.parametrize("typed", ["-1", "", "2.5", "9999999"])
@pytest.mark.parametrize(
    ("system_id", "field"),
    [
        ("shonen", "styles.rash"),
        ("shonen-classic", "styles.+.1.value"),
        ("facility", "stats.energy"),
    ],
)
def test_an_illegal_rating_is_refused_beside_its_field(system_id, field, typed):
    phone = Phone(f"#/build/{system_id}").type("name", "Rin").type(field, typed)
    assert f'id="problem-{field}"' in phone.host.html
    assert sheets(phone.tap("Save")) == []
    assert phone.screen.fields[field] == typed


def test_a_name_is_asked_for_only_on_saving():
    phone = Phone("#/build/facility")
    assert not phone.screen.problems
    assert list(phone.tap("Save").screen.problems) == ["name"]


def test_a_tables_own_stat():
    phone = Phone("#/build/facility").type("name", "Rin").tap("Add a stat")
    assert holding("Energy", causes.TWICE).search(phone.type("stats.+.0.name", "Energy").text)
    phone.type("stats.+.0.name", "Luck").tap("Luck: more", "Save")
    assert sheets(phone)[0].stats["luck"] == 1


def test_duplicate_then_delete_then_undo():
    phone = built().tap("Fighting Shonen Now Rin", "Duplicate")
    assert [sheet.name for sheet in sheets(phone)] == ["Rin", "Rin (copy)"]
    assert [sheet.name for sheet in sheets(phone.tap("Delete"))] == ["Rin"]
    assert len(sheets(phone.tap("Undo"))) == 2


def test_a_draft_survives_a_look_elsewhere():
    phone = Phone("#/build/shonen").type("name", "Half done").open("#/rules/shonen").tap("Back")
    assert phone.screen.fields["name"] == "Half done"


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_stays_text(name):
    phone = built(name)
    assert name in phone.text
    phone.tap("Fighting Shonen Now", "Fight", "Add Example Zen", "Fight!")
    assert name in phone.part("pick-heading")
    assert "<img" not in phone.host.html


@pytest.mark.parametrize("system_id", ["shonen", "shonen-classic"])
def test_a_new_shonen_character_can_fight_as_they_stand(system_id):
    phone = Phone(f"#/new/{system_id}")
    for name in ("A", "B"):
        phone.tap("Build a new character").type("name", name).tap("Save")
    assert phone.tap("Fight!").table.fight.rules.warnings() == ()


@pytest.fixture
def second_tab():
    """It has renamed Rin to Mine, unsaved, and the first tab has since saved her as Theirs."""
    first = built()
    route = f"#/build/shonen/{first.app.repository.characters()[0].id}"
    second = Phone(route, first.storage).type("name", "Mine")
    first.open(route).type("name", "Theirs").tap("Save")
    return second


@pytest.mark.parametrize(
    ("taps", "names"),
    [
        ([], {"Theirs"}),
        (["Keep both"], {"Mine", "Theirs"}),
        (["Save"], {"Mine"}),
        (["Drop my edits", "Save"], {"Theirs"}),
    ],
)
def test_a_save_from_another_tab_is_never_replaced_unasked(second_tab, taps, names):
    assert second_tab.tap("Save").shows("outdated")
    assert {sheet.name for sheet in sheets(second_tab.tap(*taps))} == names


def test_a_draft_outlasts_another_tabs_save(second_tab):
    second_tab.app.draw()
    assert second_tab.screen.fields["name"] == "Mine"
    assert second_tab.host.in_view == "outdated"


def test_an_untouched_draft_follows_another_tabs_save():
    first = built()
    route = f"#/build/shonen/{first.app.repository.characters()[0].id}"
    second = Phone(route, first.storage)
    first.open(route).type("name", "Theirs").tap("Save")
    second.app.draw()
    assert second.screen.fields["name"] == "Theirs"
    assert "outdated" not in second.screen.keys


def test_a_half_built_character_returns_marked():
    phone = Phone("#/build/shonen").type("name", "Half").tap("Rash: more")
    assert "resumed" not in phone.screen.keys
    phone = phone.reloaded()
    assert "resumed" in phone.screen.keys
    assert (phone.screen.fields["name"], phone.screen.fields["styles.rash"]) == ("Half", "3")
    assert phone.tap("Discard").reloaded().screen.fields["name"] == ""


@pytest.mark.parametrize("leave", [Phone.reloaded, lambda phone: phone.tap("Back", "Edit")])
def test_an_abandoned_edit_returns_marked_and_can_be_discarded(leave):
    phone = built().tap("Fighting Shonen Now Rin", "Edit")
    before = sheets(phone)
    assert "resumed" not in leave(phone).screen.keys
    phone = leave(phone.tap("Rash: more"))
    assert phone.shows("resumed")
    assert sheets(phone.tap("Discard", "Save")) == before


def test_a_restored_edit_knows_that_the_character_has_changed_since(second_tab):
    second_tab.type("name", "Mine again")
    assert second_tab.reloaded().shows("outdated")


def test_an_example_keeps_a_typed_name_but_not_another_examples():
    phone = Phone("#/build/shonen").tap("Start from an example", "Zen")
    assert phone.tap("Start from an example", "Noriko").screen.fields["name"] == "Noriko"
    phone.type("name", "Rin").tap("Start from an example", "Zen")
    assert phone.screen.fields["name"] == "Rin"


@pytest.mark.parametrize(
    ("typed", "by", "stepped"),
    [
        ("2d20+d6", 1, "3d20+d6"),
        ("d8", 1, "2d8"),
        ("1d8", -1, "1d8"),
        ("", 1, "1"),
        ("999", 1, "999"),
        ("1+d6", 1, "1+d6"),
    ],
)
def test_a_stepper_never_wipes_what_was_typed(typed, by, stepped):
    phone = (
        Phone("#/build/shonen-classic")
        .type("styles.+.0.name", "Kick")
        .type("styles.+.0.value", typed)
    )
    phone.tap("Kick: more" if by > 0 else "Kick: less")
    assert phone.screen.fields["styles.+.0.value"] == stepped


def test_a_right_to_left_name_is_isolated_in_every_notice():
    phone, name = built("דנה"), "\N{FIRST STRONG ISOLATE}דנה\N{POP DIRECTIONAL ISOLATE}"
    assert name in phone.screen.notice
    assert name in phone.tap("Fighting Shonen Now", "Duplicate").screen.notice


@pytest.mark.parametrize("system_id", registry.listings())
def test_powers_come_through_an_edit_unharmed(system_id):
    system, phone = registry.system(system_id), Phone()
    sheet = system.example[0].model_copy(update={"powers": system.sheet.scope.example_powers})
    record = phone.app.repository.save_character(system_id, sheet)
    phone.open(f"#/build/{system_id}/{record.id}").type("name", "Renamed").reloaded().tap("Save")
    (after,) = phone.reloaded().app.repository.characters()
    assert after.sheet.powers == sheet.powers != ()


def test_wounds_that_arrive_during_an_edit_are_kept_beside_it():
    phone, harry = Phone(), registry.system("facility").example[0]
    id = phone.app.repository.save_character("facility", harry).id
    phone.open(f"#/build/facility/{id}").tap("Energy: more")
    phone.app.repository.save_character("facility", harry.with_wear({"constitution": 2}), id)
    phone = phone.reloaded()
    assert "outdated" not in phone.screen.keys
    sheet = phone.tap("Save").app.repository.character(id).sheet
    assert (sheet.stats["energy"], sheet.constitution_lost) == (harry.stats["energy"] + 1, 2)


@pytest.mark.parametrize("system_id", ["besm", "combo"])
def test_a_wound_stays_on_screen_while_it_is_healed_to_nothing(system_id):
    phone, sheet = Phone(), registry.system(system_id).example[0]
    record = phone.app.repository.save_character(system_id, dict(sheet) | {"health_lost": 5})
    phone.open(f"#/build/{system_id}/{record.id}")
    for text in ("", "0", "3"):
        assert phone.type("health_lost", text).screen.fields["health_lost"] == text
