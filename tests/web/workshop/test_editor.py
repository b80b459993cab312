"""The editor that every system gets from its edition's model."""

from random import Random
from typing import Annotated

import pydantic
import pytest

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.models import Name, checked
from fightcard_web.seam.editor import Editor
from fightcard_web.shell.form import Form
from fightcard_web.ui.drafting.field import Field
from support import causes
from support.app import Phone, Screen
from support.facts import gist
from support.line_ups import random_edition
from support.workshop import changes_in, editing, only_edition, saved, with_edition


class Darts(Edition):
    goal: int = pydantic.Field(501, ge=1, le=1_001)
    most_turns: Annotated[int, pydantic.Field(ge=30, le=60)] | None = None
    ends_on_double: bool = True
    rings: tuple[Name, ...] = pydantic.Field(("double", "treble"), max_length=3)
    best_ring: str = pydantic.Field("treble", json_schema_extra={"among": "rings"})


def test_a_model_alone_gives_a_working_editor():
    editor, form = Editor(Darts), Form()
    form.start_with({}, editor.shape.tree(Darts().model_dump(mode="json")))
    assert Field.whole(form, editor.shape).check(Darts) == (Darts(), {})
    typed = {"name": "Pub", "has_most_turns": "1", "ends_on_double": "0", "rings.1": "Triple"}
    for name, text in typed.items():
        form.put(name, text)
    draft = Field.whole(form, editor.shape)
    assert draft.check(Darts)[0].written() == {
        "name": "Pub",
        "most_turns": 30,
        "ends_on_double": False,
        "rings": ["double", "Triple"],
        "best_ring": "Triple",
    }
    fields = Screen(editor.fields(draft, None)).fields
    assert set(fields) == {"goal", "most_turns", "rings.0", "rings.1"}
    form.draft.put("rings.1", None)
    assert list(draft.check(Darts)[1]) == ["best_ring"]


@pytest.mark.parametrize("system_id", registry.listings())
def test_an_untouched_copy_changes_no_rule(system_id):
    assert changes_in(saved(editing(system_id))) == {"name": "Draft 1"}
    for place, shipped in enumerate(registry.system(system_id).editions):
        copy = saved(Phone(f"#/edition/{system_id}/ours-{place}").tap("Change a copy"))
        assert copy.name == f"{shipped.name} 2"
        assert not list(copy.differences(shipped))


def test_numbers_are_stepped_and_the_authors_stay_in_sight():
    phone = editing("besm").tap("Health for +1: more").type("attack_bonus", "3")
    assert gist(phone.screen.around["health_per_point"]).endswith("20")
    assert phone.tap("Changes so far").gist("difference.health_per_point") == "+1 20 21"
    assert changes_in(saved(phone)) == {
        "name": "Draft 1",
        "health_per_point": 21,
        "attack_bonus": 3,
    }


def test_a_budget_is_set_and_taken_off_again():
    phone = editing("shonen-classic").tap("A number", "Budget: more")
    assert saved(phone).budget == 21
    assert saved(phone.tap("Edit", "None")).budget is None
    assert len(phone.app.repository.editions()) == 1


def test_a_renamed_stat_still_outwits_and_a_removed_one_does_not():
    phone = editing("facility").type("stats.2", "Wits").tap("Add stat").type("stats.3", "Luck")
    edition = saved(phone)
    assert (edition.stats, edition.outwit_stat) == (("physical", "energy", "wits", "luck"), "wits")
    assert saved(phone.tap("Edit", "Remove Wits")).outwit_stat is None


def test_a_removal_can_be_undone():
    phone = editing("facility").tap("Remove Intelligence", "Undo")
    assert changes_in(saved(phone)) == {"name": "Draft 1"}


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("die", "", causes.NOT_WHOLE),
        ("die", "2.5", causes.NOT_WHOLE),
        ("die", "9999999", "at most 100"),
        ("name", " ", causes.BLANK),
        ("stats.2", "", causes.BLANK),
        ("stats.2", "ENERGY", causes.TWICE),
        ("stats.2", "x" * 500, "at most 60"),
    ],
)
def test_what_cannot_run_is_refused_beside_its_field_and_nothing_is_lost(field, typed, cause):
    phone = editing("facility").tap("Remove Physical").type("notes", "Kept").type(field, typed)
    for each in (phone.tap("Save"), phone.reloaded()):
        assert cause in each.app.form.problems[field]
        assert f'id="problem-{field}"' in each.host.html
        assert each.screen.fields[field] == typed
        assert "Kept" in each.text
    assert not phone.app.repository.editions()


def test_a_list_stops_growing_at_its_limit():
    phone = editing("facility").tap(*["Add stat"] * 8)
    (add,) = phone.screen.offers("ui.drafting.actions.add", rows="stats")
    assert not phone.press(add).screen.offers("ui.drafting.actions.add", rows="stats")
    assert len(saved(phone).stats) == 12


def test_what_makes_no_sense_is_warned_of_and_can_be_saved():
    phone = editing("besm").type("reroll_bonus", "0")
    assert phone.shows("warnings")
    assert saved(phone).reroll_bonus == 0
    assert phone.shows("warnings")


def test_a_draft_comes_back_after_a_reload_and_is_gone_once_saved():
    phone = editing("shonen").type("name", "Half done").tap("Die: more").reloaded()
    assert phone.shows("resumed")
    assert changes_in(saved(phone)) == {"name": "Half done", "die": 7}
    assert phone.open("#/workshop/shonen").tap("Change a rule").screen.fields["die"] == "6"


@pytest.mark.parametrize(
    ("taps", "latest", "earlier"),
    [
        ([], {(2, 7)}, {(2, 2)}),
        (["Save"], {(5, 2)}, {(2, 2), (2, 7)}),
        (["Keep both"], {(5, 2), (2, 7)}, {(2, 2)}),
        (["Drop my edits", "Save"], {(2, 7)}, {(2, 2)}),
    ],
)
def test_an_edit_in_another_tab_is_never_replaced_or_doubled_unasked(taps, latest, earlier):
    first = with_edition("besm").tap("Edit")
    second, idle = first.reloaded(), first.reloaded()
    first.type("attack_bonus", "5")
    saved(second.type("reroll_bonus", "7"))
    assert idle.open(idle.app.route).screen.fields["reroll_bonus"] == "7"
    assert not idle.shows("outdated")
    assert first.tap("Save").shows("outdated")
    records = first.tap(*taps).app.repository.editions()
    assert {(it.edition.attack_bonus, it.edition.reroll_bonus) for it in records} == latest
    assert {(old.attack_bonus, old.reroll_bonus) for it in records for old in it.earlier} == earlier


def test_a_copy_leaves_its_original_alone():
    phone = with_edition("besm", name="Draft 2", notes="Why", attack_bonus=3)
    original = only_edition(phone)
    copy = saved(phone.tap("Change a copy").type("attack_bonus", "4"))
    assert (copy.name, copy.notes) == ("Draft 3", "Why")
    assert [it.edition for it in phone.app.repository.editions()] == [original, copy]


@pytest.mark.parametrize("system_id", registry.listings())
def test_any_edition_passes_through_the_editor_unchanged(system_id):
    for seed in range(25):
        written = random_edition(system_id, Random(seed))
        edition = checked(registry.system(system_id).edition, written)
        phone = with_edition(system_id, **edition.written())
        before = only_edition(phone)
        assert saved(phone.tap("Edit")) == before


def test_a_refused_number_is_named_by_its_label():
    phone = editing("besm").type("damage_per_point", "two")
    label = registry.system("besm").edition.model_fields["damage_per_point"].title
    assert phone.screen.problems["damage_per_point"].startswith(f"{label} ")
