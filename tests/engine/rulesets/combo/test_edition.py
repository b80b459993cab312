"""Editions: how they are written, checked and told, and how they fit sheets."""

import json
from random import Random

import pytest

from fightcard.core import registry
from fightcard.core.models import checked
from fightcard.errors import Refusal
from fightcard.links import decode_fight, encode_fight
from fightcard.rulesets.combo.edition import MAX_MANEUVERS, RESERVED_KEYS, ComboEdition
from fightcard.rulesets.combo.manifest import COMBO
from fightcard.rulesets.combo.sheet import ComboSheet
from fightcard.rulesets.combo.tokens import AUTHORS_TOKENS, MAX_TOKENS
from fightcard.rulesets.combo.worked_edition import FIRE_AND_RALLY
from support import causes
from support.combo import adversary, hero, under
from support.facts import gist, holding
from support.line_ups.combo import edition as random_edition
from support.play import played_out

JAB = {"pool": ["str"], "against": 1, "temperance": {"weapons": 1}}


def edition(**fields):
    return checked(ComboEdition, {"name": "Draft"} | fields)


def test_the_authors_rules_written_out_are_the_authors_rules():
    assert checked(ComboEdition, ComboEdition().model_dump(mode="json")).is_authors
    assert not ComboEdition().warnings()


@pytest.mark.parametrize("seed", range(30))
def test_it_reads_back_from_what_differs_and_from_a_full_dump(seed):
    draft = checked(ComboEdition, random_edition("combo", Random(seed)))
    for data in (draft.written(), draft.model_dump(mode="json"), draft.model_dump()):
        again = checked(ComboEdition, json.loads(json.dumps(data)))
        assert (again, list(again.maneuvers)) == (draft, list(draft.maneuvers))


def test_maneuvers_merge_by_key_and_field_and_an_outcome_is_replaced_whole():
    changes = {"mockery": None, "overpower": {"cost": {}, "fortune": {"weapons": 3}}}
    draft = edition(maneuvers=changes | {"feint": {"title": "Feint"}})
    overpower = draft.maneuvers["overpower"]
    assert list(draft.maneuvers) == ["overpower", "expose", "feint", "pummel"]
    assert (overpower.pool, overpower.fortune.target_per_step) == (("str", "con"), {})
    assert draft.written() == {"name": "Draft", "maneuvers": changes}
    paths = ("overpower", "feint", "mockery")
    assert [draft.changes(f"maneuvers.{it}") for it in paths] == [True, False, True]


def test_names_are_matched_whatever_their_case():
    draft = edition(
        tokens=["Vulnerable", "STRAIN", "torment", "Burn"],
        maneuvers={"Mockery": None, "jab": JAB | {"pool": ["STR"], "spends": ["burn", "BURN"]}},
    )
    assert draft.tokens == (*AUTHORS_TOKENS, "Burn")
    assert (draft.maneuvers["jab"].spends, draft.maneuvers["jab"].title) == (("Burn",), "Jab")
    assert "mockery" not in draft.maneuvers


def test_differences_go_down_to_an_outcome():
    maneuvers = {
        "mockery": None,
        "feint": {"pool": ["int"], "fortune": {"weapons": 2, "die_per_token": 10}},
        "rally": FIRE_AND_RALLY.written()["maneuvers"]["rally"],
    }
    draft = edition(die=8, tokens=[*AUTHORS_TOKENS, "burn"], maneuvers=maneuvers)
    names = ("Burn", "Vicious Mockery", "Feint", "Rally", "New", "removed")
    dice = ("CHA+INT", "INT", "WIS+CHA", "Nd8", "2W", "Nd10")
    assert {it.field: gist(it.text, *names, *dice) for it in draft.differences(ComboEdition())} == {
        "die": "6 8",
        "tokens": "New Burn",
        "maneuvers.mockery": "removed Vicious Mockery",
        "maneuvers.feint.pool": "Feint CHA+INT INT",
        "maneuvers.feint.fortune": "Feint Nd8 2W Nd10",
        "maneuvers.rally": "New Rally WIS+CHA 2 2 1 4 1 4 2 2",
        "maneuvers": "",
    }


@pytest.mark.parametrize(
    ("fields", "field", "message"),
    [
        ({"die": 4}, "success_from", holding("d4", 5)),
        ({"die": 101}, "die", holding(causes.AT_MOST, 100)),
        ({"step": 0}, "step", holding(causes.AT_LEAST, 1)),
        ({"tokens": [*AUTHORS_TOKENS, "Target"]}, "tokens.3", "cannot be called “Target”"),
        ({"tokens": [*AUTHORS_TOKENS, "health"]}, "tokens.3", "cannot be called “health”"),
        ({"tokens": [*AUTHORS_TOKENS, "Strain"]}, "tokens.3", "Two tokens are called “Strain”"),
        ({"tokens": list(map(str, range(MAX_TOKENS + 1)))}, "tokens", f"at most {MAX_TOKENS}"),
        ({"tokens": ["vulnerable", "strain"]}, "maneuvers.mockery.judgment.target", "“Torment”"),
        *(({"maneuvers": {key: JAB}}, f"maneuvers.{key}", "already uses") for key in RESERVED_KEYS),
        ({"maneuvers": {"x" * 41: JAB}}, "maneuvers", holding(1, 40, "characters")),
        ({"maneuvers": {"jab": JAB, "JAB": JAB}}, "maneuvers.JAB", "Two maneuvers"),
        ({"maneuvers": {"mocking": None}}, "maneuvers.mocking", "no maneuver “mocking”"),
        ({"maneuvers": dict.fromkeys(ComboEdition().maneuvers)}, "maneuvers", causes.AT_LEAST),
        (
            {"maneuvers": {str(n): JAB for n in range(MAX_MANEUVERS)}},
            "maneuvers",
            holding(causes.AT_MOST, 40),
        ),
        ({"maneuvers": {"jab": {"pool": ["str"]}}}, "maneuvers.jab.defences", "needs a defence"),
        ({"maneuvers": {"jab": {"against": 1}}}, "maneuvers.jab.pool", causes.MISSING),
        ({"maneuvers": {"jab": 3}}, "maneuvers.jab", "set of named values"),
        ({"maneuvers": {"feint": {"spends": ["burn"]}}}, "maneuvers.feint.spends", "“Burn”"),
        (
            {"maneuvers": {"feint": {"fortune": {"weapons": 10**9}}}},
            "maneuvers.feint.fortune.weapons",
            holding(causes.AT_MOST, 20),
        ),
    ],
)
def test_what_cannot_run_is_refused_by_its_field(fields, field, message):
    with pytest.raises(Refusal, match=message) as refusal:
        edition(**fields)
    assert refusal.value.field == field


NO_SETUPS = dict.fromkeys(["overpower", "expose", "mockery"])


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"tokens": [*AUTHORS_TOKENS, "burn"]}, "Nothing places or spends Burn."),
        ({"maneuvers": {"mockery": None}}, "Nothing places Torment"),
        ({"maneuvers": {"feint": None}}, "Nothing spends Torment"),
        ({"maneuvers": NO_SETUPS}, "a fight cannot end"),
        ({"maneuvers": {"jab": JAB | {"temperance": {}}}}, "Jab does nothing"),
        ({"maneuvers": {"jab": JAB | {"fortune": {"die_per_token": 4}}}}, "never counts"),
        ({"maneuvers": {"jab": JAB | {"fortune": {"heal": 4}}}}, "heals the foe"),
        ({"maneuvers": {"jab": JAB | {"aim": "ally"}}}, "own side"),
        ({"maneuvers": {"jab": JAB | {"title": "Feint"}}}, "2 maneuvers are called Feint"),
    ],
)
def test_what_makes_no_sense_is_warned_of(fields, warning):
    assert any(warning in text for text in edition(**fields).warnings())


def test_a_sheet_from_other_rules_says_what_does_not_fit_and_is_left_alone():
    sheet = checked(ComboSheet, hero(immunities=["Burn", "strain"], maneuvers=["Rally", "feint"]))
    assert [it.field for it in ComboEdition().misfits(sheet)] == ["immunities.1", "maneuvers.0"]
    with pytest.raises(Refusal, match=holding("Hero", "immune", "Burn")):
        under(None, sheet, adversary())
    fitted = under(FIRE_AND_RALLY, sheet, adversary()).fight.rules.sheets[0]
    assert (fitted.immunities, fitted.maneuvers) == (("strain", "burn"), ("rally", "feint"))
    assert (sheet.immunities, sheet.maneuvers) == (("strain", "Burn"), ("Rally", "feint"))
    assert not ComboEdition().misfits(ComboEdition().adapted(sheet))


def test_a_sheet_that_lists_no_maneuvers_is_stored_as_it_always_was():
    assert "maneuvers" not in checked(ComboSheet, hero()).model_dump()


def test_the_worked_edition_is_sound_and_a_whole_fight_under_it_fits_a_chat_message():
    assert not FIRE_AND_RALLY.warnings()
    fight = played_out(under(FIRE_AND_RALLY, *COMBO.example), most_moves=120).fight
    code = encode_fight(fight)
    assert len(code) < 1_900
    assert decode_fight(code).now.state == fight.now.state


def test_an_example_s_immunity_follows_a_renamed_token():
    system = registry.system("combo")
    immune = next(it for it in system.presets if "torment" in it.immunities)
    written = json.loads(system.edition().model_dump_json().replace("torment", "dread"))
    assert "dread" in checked(system.edition, written).adapted(immune).immunities
