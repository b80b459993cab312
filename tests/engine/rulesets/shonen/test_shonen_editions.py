from itertools import product
from random import Random

import pytest

from fightcard.core import registry
from fightcard.core.models import checked
from fightcard.errors import Refusal
from fightcard.fight.header import Header
from fightcard.rulesets.shonen.editions import ModelOneEdition, ModelTwoEdition
from fightcard.rulesets.shonen.sheets import STYLES, ModelTwoSheet
from support import causes
from support.facts import gist, holding
from support.line_ups import random_edition, random_header, random_rulings
from support.shonen import rated, rings

SHONEN = registry.system("shonen")
NORIKO, ZEN = SHONEN.example


def edition(**written):
    return checked(ModelTwoEdition, written)


def differences(rules):
    return [difference.text for difference in rules.differences(type(rules)())]


@pytest.mark.parametrize(
    ("written", "field", "message"),
    [
        ({"die": 1}, "die", holding(causes.AT_LEAST, 2)),
        ({"die": 101}, "die", holding(causes.AT_MOST, 100)),
        ({"max_rating": 51}, "max_rating", holding(causes.AT_MOST, 50)),
        ({"penalty": -1}, "penalty", holding(causes.AT_LEAST, 0)),
        ({"weapon": []}, "weapon", holding(causes.AT_LEAST, 1)),
        ({"weapon": list("abcdefghijklm")}, "weapon", holding(causes.AT_MOST, 12)),
        ({"weapon": ["a", " "]}, "weapon.1", causes.BLANK),
        ({"weapon": ["Fan", "FAN"]}, "weapon.1", "Two Styles are called “FAN”"),
        ({"weapon": ["Rash"]}, "weapon.0", "Two Styles are called “Rash”"),
        ({"tactical": ["blade"]}, "weapon.0", "Two Styles are called “Blade”"),
        ({"beats": {"rash": ["rsh"]}}, "beats.rash", "“rsh”, which is not a Style"),
        ({"beats": {"rsh": []}}, "beats.rsh", "“rsh”, which is not a Style"),
        ({"beats": {"rash": ["quick"]}}, "beats.rash", "Rash cannot beat Quick"),
        ({"beats": {"rash": ["Rash"]}}, "beats.rash", "Rash cannot beat itself"),
        ({"beats": {"rash": [], "Rash": []}}, "beats.rash", causes.TWICE),
    ],
)
def test_what_cannot_run_is_refused_by_its_field(written, field, message):
    with pytest.raises(Refusal, match=message) as refused:
        edition(**written)
    assert refused.value.field == field


def test_the_authors_rules_in_other_spelling_and_order_are_no_change():
    beats = {key.upper(): beaten for key, beaten in reversed(ModelTwoEdition().beats.items())}
    assert edition(
        tactical=["Cunning", " Rash", "Cautious"], beats=beats | {"Blade": []}
    ).is_authors


def test_names_show_as_typed_and_are_matched_in_any_case():
    rules = edition(weapon=["fan", "iron WILL"], beats={"Iron Will": ["FAN"]})
    assert (rules.labels["fan"], rules.labels["iron will"]) == ("Fan", "iron WILL")
    assert rules.beats == {"iron will": ("fan",)}


def test_the_authors_triangles_hold_among_the_styles_that_are_kept():
    rules = edition(tactical=["cunning", "rash"], physical=["tall"])
    assert rules.beats == {"cunning": ("rash",)}


@pytest.mark.parametrize("system_id", ["shonen", "shonen-classic"])
def test_any_edition_reads_back_and_the_examples_can_be_adapted_to_it(system_id):
    system = registry.system(system_id)
    assert [system.edition().adapted(sheet) for sheet in system.presets] == list(system.presets)
    for seed in range(50):
        rules = checked(system.edition, random_edition(system_id, Random(seed)))
        assert checked(system.edition, rules.written()) == rules
        fighters = [rules.adapted(sheet) for sheet in system.presets]
        assert Header.new(system_id, fighters, None, rules).fighters == tuple(fighters)


def test_a_renamed_style_keeps_an_examples_rating():
    rules = edition(weapon=["sword", "magic"], max_rating=3)
    assert rules.adapted(NORIKO).styles.items() >= {("sword", 3), ("magic", 0), ("rash", 3)}


def test_differences_read_as_sentences():
    beats = ModelTwoEdition().beats | {"cautious": ["feral"], "feral": ["cunning", "rash"]}
    rules = edition(
        budget=18,
        tactical=["cunning", "rash", "cautious", "feral"],
        weapon=["blade", "Fan"],
        beats=beats | {"quick": []},
    )
    assert differences(rules) == [
        "Budget: none → 18.",
        "Tactical Styles: adds Feral.",
        "Weapon Styles: adds Fan; drops Projectile, Unarmed, Magic and Weird.",
        "Cautious beats Feral instead of Cunning.",
        "Quick beats nothing instead of Evasive.",
        "Feral beats Cunning and Rash.",
    ]
    assert differences(ModelOneEdition(die=8)) == ["Die: 6 → 8."]


def test_a_renamed_style_does_not_change_the_triangles_of_the_others():
    assert differences(edition(weapon=["BLADE", *STYLES[7:]])) == [
        "Weapon Styles: adds BLADE; drops Blade."
    ]


def test_a_sheet_says_what_does_not_fit_and_loses_nothing():
    sheet = ModelTwoSheet(name="A", styles={"Feral": 2, "rash": 7, "fan": 0})
    misfits = ModelTwoEdition().misfits(sheet)
    told = [(it.field, gist(str(it), "feral", "Rash")) for it in misfits]
    assert told == [("styles.feral", "feral"), ("styles.rash", "Rash 5")]
    assert sheet.styles == {"feral": 2, "rash": 7, "fan": 0}
    assert not edition(tactical=["feral", "rash"], max_rating=7).misfits(sheet)


def test_a_fights_copy_lists_every_style_in_order():
    header = Header.new("shonen", [{"name": "A", "styles": {"Weird": 1}}, {"name": "B"}])
    assert list(header.fighters[0].styles.items()) == [(s, int(s == "weird")) for s in STYLES]


def test_going_over_a_budget_warns_and_does_not_refuse():
    rules = Header.new("shonen", SHONEN.example, None, {"budget": 15}).rules()
    assert [gist(it, "Noriko") for it in rules.warnings()] == ["Noriko 2 15"]


def test_the_worked_edition_is_marked_as_ours_and_suits_the_examples():
    (worked,) = SHONEN.editions
    assert worked.notes.startswith("Ours")
    assert worked.budget
    assert worked.beats["blade"]
    assert not worked.warnings()
    assert not Header.new("shonen", SHONEN.example, None, worked).rules().warnings()


@pytest.mark.parametrize(
    ("written", "warning"),
    [
        ({"budget": 1}, "a fight cannot end"),
        ({"budget": 55}, "limits nobody"),
        ({"max_rating": 6}, "cannot miss on a d6"),
        ({"penalty": 0}, "costs nothing"),
        ({"penalty": 10}, "takes every Success"),
        ({"beats": {"cunning": ["rash"], "rash": ["cautious"]}}, "Cautious is never worth picking"),
        ({"tactical": ["a", "b"], "beats": {"a": ["b"], "b": ["a"]}}, "A and B beat each other"),
    ],
)
def test_what_makes_no_sense_is_warned_of(written, warning):
    (found,) = edition(**written).warnings()
    assert warning in found


def test_the_authors_rules_bring_no_warning():
    assert not ModelTwoEdition().warnings()
    assert not ModelOneEdition().warnings()
    assert "cannot end" in ModelOneEdition(budget=0).warnings()[0]


def can_be_won(rules):
    for picks in product(rules.option(0).choices(), repeat=2):
        pools = [rules.pool(seat, pick) for seat, pick in enumerate(picks)]
        ends = [(pool.score(pool.dice), pool.score([1] * len(pool.dice))) for pool in pools]
        if any(rules.judge(picks, rolled)[0].winner is not None for rolled in product(*ends)):
            return True
    return False


def test_the_warning_of_an_endless_fight_agrees_with_trying_every_pair_of_picks():
    endless = 0
    for seed in range(300):
        random = Random(seed)
        written = random_edition("shonen", random) | {"die": 2, "max_rating": 2, "budget": None}
        ratings = random.choice([[0], [2], [0, 0, 0, 1], [0, 2], [2, 2, 2, 1]])
        sheets = rated(written, lambda: random.choice(ratings))  # noqa: B023
        rules = Header.new("shonen", sheets, random_rulings("shonen", random), written).rules()
        assert bool(rules.warnings()) != can_be_won(rules), seed
        endless += bool(rules.warnings())
    assert endless > 20


def test_that_warning_tries_few_of_the_largest_editions_three_million_pairs():
    written = rings(12, 12, 12)
    rules = Header.new("shonen", rated(written, lambda: 0), None, written).rules()
    assert "never end" in rules.warnings()[0]
    assert len(list(rules.trial_picks())) < 1_000


@pytest.mark.parametrize(
    ("rating", "die", "allowed"), [("3d6", 6, True), ("3W8", 8, True), ("3d6", 8, False)]
)
def test_classic_takes_the_usual_dice_as_a_rating(rating, die, allowed):
    sheets = [{"name": name, "styles": {"X": rating}} for name in "AB"]
    header = Header.new("shonen-classic", sheets, None, {"die": die})
    if allowed:
        assert header.rules().dice[0]["X"].sides == (die,) * 3
    else:
        with pytest.raises(Refusal, match=holding("d8")) as refused:
            header.rules()
        assert "any_dice" not in str(refused.value)


def test_classic_gives_a_blank_sheet_the_editions_styles():
    written = {"styles": ["Fan", "Glare"]}
    header = Header.new("shonen-classic", [{"name": "A"}, {"name": "B"}], None, written)
    assert header.fighters[0].styles == {"Fan": 0, "Glare": 0}


def test_the_goal_follows_the_switches():
    rules = random_header("shonen", Random(0)).varied(rulings={"wins_needed": 3}).rules()
    assert "3" in gist(rules.goal()).split()
