"""The post's worked examples, and each term of the total."""

import pytest

from fightcard.core.models import checked
from fightcard.core.protocol import Fate
from fightcard.errors import Refusal
from fightcard.rulesets.besm.appraisal import appraisals, points
from fightcard.rulesets.besm.edition import BesmEdition
from fightcard.rulesets.besm.play.facts import Compared
from fightcard.rulesets.besm.play.lengths import length_of
from fightcard.rulesets.besm.sheet import BesmSheet
from fightcard.rulesets.besm.taking_six import Check
from support import causes
from support.besm import DETECTIVE, SAMURAI, TABITHA, commit, exchange, fighter, scores
from support.facts import facts, gist, gists, holding
from support.play import table_of


@pytest.mark.parametrize(
    ("pick", "total"), [(commit(), 12), (commit(0, 1), 14), (commit(60, 1), 20)]
)
def test_tabithas_totals(pick, total):
    assert scores(exchange(table_of("besm"), pick, commit(40))) == [(total, 13)]


def test_tabitha_beats_the_detective_by_seven():
    table = exchange(table_of("besm", [TABITHA, DETECTIVE]), commit(60, 1), commit(40))
    assert gists(table, "Combat Value", "Damage", "Health", "Re-rolls", "Energy") == [
        "Detective 40 Energy",
        "Tabitha 60 Energy 1",
        "Tabitha Combat Value 7 Damage +2 Health +3 Re-rolls +2 Energy +6 20",
        "Detective Combat Value 6 Damage +1 Health +2 Energy +4 13",
        "Tabitha Detective 20 13 7",
        "Tabitha Detective",
        "Tabitha Detective",
    ]
    (result,) = facts(table, Compared)
    assert (result.pairing.final, result.length) == (True, length_of(7, False))
    assert table.fight.ending.fates == (Fate.STANDING, Fate.OUT)


def test_the_samurai_beats_tabitha_in_seconds():
    table = exchange(table_of("besm", [TABITHA, SAMURAI]), commit(60, 1), commit(90))
    assert scores(table) == [(20, 30)]
    assert [it.length for it in facts(table, Compared)] == [length_of(10, False)]
    assert "Samurai Tabitha 30 20 10" in gists(table)
    assert table.fight.ending.winners == (1,)


def test_each_term_rounds_down_alone_and_stops_at_zero():
    guard = fighter("Guard", 6, weapon_level=3, health=30, armour=50, extra_defences=2)
    assert scores(exchange(table_of("besm", [guard, SAMURAI]), commit(), commit())) == [(8, 15)]


@pytest.mark.parametrize(("attacks", "defences", "bonus"), [(3, 0, 6), (3, 1, 4), (1, 3, 0)])
def test_only_unanswered_extra_attacks_count(attacks, defences, bonus):
    fighters = [fighter("A", extra_attacks=attacks), fighter("B", extra_defences=defences)]
    assert scores(exchange(table_of("besm", fighters), commit(), commit())) == [(10 + bonus, 10)]


def test_armour_comes_off_before_rounding():
    fighters = [fighter("A", weapon_level=5), fighter("B", armour=6)]
    assert scores(exchange(table_of("besm", fighters), commit(), commit())) == [(11, 10)]


@pytest.mark.parametrize(("weapon", "total"), [(0, 13), (1, 15)])
def test_training_counts_only_with_a_matching_weapon(weapon, total):
    weapons = [{"level": 0, "kind": "melee"}, {"level": 0, "kind": "ranged"}]
    trained = fighter("A", weapons=weapons, combat_mastery=1, melee_combat=2, ranged_combat=4)
    table = exchange(table_of("besm", [trained, fighter("B")]), commit(weapon=weapon), commit())
    assert scores(table) == [(total, 10)]
    assert points(table.fight.header.fighters[0]) == 20 + 12 + 24


def test_lengths():
    assert [length_of(margin, False).name for margin in range(12)] == [
        "a stalemate",
        *["many minutes"] * 2,
        *["a few minutes"] * 2,
        *["about a minute"] * 2,
        *["very quick"] * 3,
        *["seconds"] * 2,
    ]
    assert [length_of(margin, True).name for margin in (2, 3)] == ["hours", "a few minutes"]


def test_values_derive_from_stats_unless_given():
    stats = {"body": 6, "mind": 8, "soul": 6}
    sheet = checked(BesmSheet, {"name": "A", "stats": stats})
    assert (sheet.combat_value, sheet.health, sheet.energy) == (6, 60, 70)
    assert sheet.damage_multiplier == 5
    assert checked(BesmSheet, {"name": "A", "stats": stats, "health": 80}).health == 80


def test_appraisal_gives_totals_and_breakpoints():
    (pistol,) = appraisals(BesmEdition(), DETECTIVE)
    assert (pistol.base.value, pistol.all_out.value) == (9, 13)
    assert [gist(it, "damage", "HP", "EP") for it in pistol.breakpoints] == [
        "5 damage +1",
        "15 HP +1",
        "10 EP +1",
    ]


def test_what_was_spent_stays_spent_until_a_rest():
    tired = TABITHA.with_spent(energy=60, rerolls=1).model_copy(update={"health_lost": 1})
    assert appraisals(BesmEdition(), tired)[0].all_out.value == 11
    assert tired.rested() == TABITHA.model_copy(update={"health_lost": 1})
    assert TABITHA.with_spent(energy=500, rerolls=-9) == TABITHA.with_spent(65, 0)


@pytest.mark.parametrize(
    ("change", "field", "message"),
    [
        ({"energy": -1}, "energy", holding("Energy", causes.AT_LEAST, 0)),
        ({"energy": ""}, "energy", holding("Energy", causes.NOT_WHOLE)),
        ({"health": 2.5}, "health", holding("Health", causes.NOT_WHOLE)),
        ({"health": 9999999}, "health", holding("Health", causes.AT_MOST, 9999)),
        ({"weapon_level": "big"}, "weapon_level", holding("Weapon level", causes.NOT_WHOLE)),
        ({"weapon_level": 1, "weapons": [{"level": 2}]}, "weapon_level", "not both"),
        ({"weapons": [{"level": -1}]}, "weapons.0.level", holding("Level", causes.AT_LEAST, 0)),
        ({"stats": {"body": 1, "mind": 1}}, "stats.soul", holding("Soul", causes.MISSING)),
        ({"energy_spent": 51}, "energy_spent", holding("Energy spent", causes.AT_MOST, 50)),
        ({"rerolls_spent": 1}, "rerolls_spent", holding("Re-rolls spent", causes.AT_MOST, 0)),
        ({"health_lost": 10}, "health_lost", holding("Health lost", 10)),
    ],
)
def test_a_bad_sheet_is_refused_by_field(change, field, message):
    with pytest.raises(Refusal, match=message) as refusal:
        checked(BesmSheet, fighter("A") | change)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        (Check(value=7, against=12), (13, 12, "Succeeds by 1")),
        (Check(value=6, against=12), (12, 12, "Just succeeds")),
        (Check(value=7, modifier=-3, against=12), (10, 12, "Fails by 2")),
        (Check(value=7, against=5, opposed=True), (13, 11, "Wins by 2")),
        (Check(value=7, against=7, opposed=True), (13, 13, "A tie")),
        (Check(value=7, against=8, opposed=True), (13, 14, "Loses by 1")),
    ],
)
def test_taking_six(check, expected):
    outcome = check.outcome()
    assert (outcome.total, outcome.against, outcome.verdict) == expected
