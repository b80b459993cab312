"""What was left half edited under the last release."""

import json
from pathlib import Path

import pytest

from fightcard.core import registry
from fightcard.core.models import checked
from fightcard_web.lab.results import CASE
from fightcard_web.saved.models.campaign import Encounter
from fightcard_web.saved.models.tournament import Tournament
from fightcard_web.saved.storage import MemoryStorage
from support.app import Phone
from support.campaign import campaign_of
from support.posting import route_of
from support.workshop import changes_in, saved

SAMPLES = Path(__file__).parents[2] / "samples"
CASES = json.loads((SAMPLES / "model-drafts-v1.json").read_text("utf-8"))
CASES |= json.loads((SAMPLES / "flat-drafts-v1.json").read_text("utf-8"))


def opened(name):
    storage = MemoryStorage()
    for key, text in CASES[name]["storage"].items():
        storage.set(key, text)
    return Phone(CASES[name]["route"], storage)


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "saved" in case])
def test_a_draft_saves_what_that_release_would_have_saved(name):
    case, phone = CASES[name], opened(name)
    assert 'id="resumed"' in phone.host.html
    phone = phone.reloaded()
    system = registry.system(phone.app.route_args[0])
    if name.endswith("edition"):
        assert changes_in(saved(phone)) == case["saved"]
        assert len(phone.app.repository.editions()) == 1
    else:
        (record,) = phone.tap("Save").app.repository.characters()
        assert record.sheet == checked(system.sheet, case["saved"])
        assert record.details.player == case["player"]
        assert (record.edition and record.edition.name) == case["rules"]


@pytest.mark.parametrize(
    ("name", "field", "typed"),
    [
        ("shonen-half-typed", "styles.rash", "3x"),
        ("besm-edition-half-typed", "attack_bonus", "two"),
    ],
)
def test_a_half_typed_number_comes_back_as_it_was(name, field, typed):
    screen = opened(name).screen
    assert (screen.fields[field], list(screen.problems)) == (typed, [field])


def test_a_set_up_keeps_its_switches():
    header = opened("set-up").reloaded().tap("Fight!").table.fight.header
    assert header.rulings.model_dump() == CASES["set-up"]["rulings"]


def test_the_last_line_up_keeps_its_switches():
    phone = opened("last-line-up").tap("Start from the last").reloaded().tap("Fight!")
    assert phone.table.fight.header.rulings.model_dump() == CASES["last-line-up"]["rulings"]


def test_the_labs_match_up_keeps_its_switches():
    header = opened("lab").reloaded().tap("Study it").app.form.memory[CASE].header
    assert header.rulings.model_dump() == CASES["lab"]["rulings"]


def side_b(phone):
    if "b.ties" not in phone.screen.keys:
        phone.tap("House rules to try")
    chips = (it for it in phone.screen.controls if '"b.' in it[1].get("data-args", ""))
    return [label for label, it in chips if it["aria-pressed"] == "true"]


def test_side_b_keeps_its_switches_in_a_draft_and_in_a_link():
    case = CASES["lab-b"]
    assert side_b(opened("lab-b").reloaded()) == side_b(Phone(case["link"])) == case["pressed"]
    sent = opened("lab-b").wait().tap("Send this study", "Copy the link").wait().host.copied
    assert side_b(Phone(route_of(sent))) == case["pressed"]


def test_a_new_tournament_keeps_all_that_was_chosen():
    phone = opened("tournament").reloaded().tap("Draw the bouts")
    it = phone.app.repository.documents.all(Tournament)[0].document
    assert (it.name, it.format) == ("Spring cup", "round-robin")
    assert [entrant.sheet["name"] for entrant in it.entrants] == ["Zen", "Noriko"]
    assert (it.rulings["wins_needed"], it.rulings["negative_successes"]) == (4, True)


@pytest.mark.parametrize("name", ["new-encounter", "edited-encounter"])
def test_an_encounter_keeps_its_foes_and_not_those_that_were_removed(name):
    wanted, phone = checked(Encounter, CASES[name]["encounter"]), opened(name)
    assert phone.shows("resumed")
    saved = campaign_of(phone.reloaded().tap("Save")).encounter(wanted.key)
    assert saved.model_dump(exclude={"id"}) == wanted.model_dump(exclude={"id"})


def test_a_character_keeps_its_details():
    (record,) = opened("details").reloaded().tap("Save").app.repository.characters()
    assert record.details.model_dump(exclude={"tags"}) == CASES["details"]["details"]
