from random import Random

import pytest

from fightcard.core.work import finish
from fightcard.errors import Refusal
from fightcard.rulesets.besm.analysis.analyst import BesmAnalyst
from fightcard.rulesets.besm.rules import FLEE
from support import causes
from support.besm import SAMURAI, TABITHA, commit, exchange, fighter
from support.facts import gist, holding
from support.line_ups import random_line_up, random_rulings
from support.play import random_choice, table_of


def report(fighters, plans=()):
    return finish(BesmAnalyst(table_of("besm", fighters).fight.rules, plans).report())


def test_the_report_follows_the_plans():
    found = report(None, [{"energy": 60, "rerolls": 1}, {"energy": 40}])
    assert found.figures == {
        "totals": [20, 13],
        "margin": 7,
        "length": "very quick",
        "winners": [0],
        "break_evens": {"tie": 0, "win": 0, "quick": 40},
    }
    assert gist(found.lines[-1], "Tabitha") == "Tabitha 0 0 40"


def test_without_plans_everyone_goes_all_out():
    found = report([TABITHA, SAMURAI])
    assert (found.figures["totals"], found.figures["margin"]) == ([20, 30], -10)
    assert found.figures["break_evens"] == {"tie": None, "win": None, "quick": None}
    assert gist(found.lines[-1], "Tabitha") == "Tabitha"


def test_a_plan_is_spent_once_even_in_a_long_combat():
    found = report([fighter(name) for name in "ABC"], [{"energy": 30}, {"energy": 10}, {}])
    assert (found.figures["totals"], found.figures["winners"]) == ([12, 11, 10], [0])


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ({"energy": 70}, holding("Plan", 1, "Tabitha", 65, "Energy", 70)),
        ({"weapon": 3}, "takes no weapon"),
        ({"stats": []}, holding("Stats", causes.UNKNOWN_FIELD)),
    ],
)
def test_a_plan_that_cannot_be_followed_is_refused(plan, message):
    with pytest.raises(Refusal, match=message):
        report(None, [plan, {}])


def sensible(table, seat):
    rules, state = table.fight.rules, table.fight.now.state
    return BesmAnalyst(rules).sensible(state, table.fight.now.question.offer(seat), Random(0))


def test_the_sensible_bot_spends_no_more_than_it_needs_and_flees_a_lost_fight():
    assert sensible(table_of("besm", [SAMURAI, TABITHA]), 0) == commit(40)
    table = table_of("besm", [fighter("A", energy=20), fighter("B", 13)])
    assert sensible(exchange(table, commit(), commit()), 0) == FLEE


def test_the_sensible_bot_beats_random_play():
    wins = {"sensible": 0, "random": 0}
    for seed in range(100):
        for level in wins:
            random = Random(seed)
            rulings = random_rulings("besm", random)
            table = table_of("besm", random_line_up("besm", rulings, random), **rulings)
            while not table.fight.ending:
                offer = table.to_pick[0]
                clever = level == "sensible" and offer.seat == 0
                pick = sensible(table, 0) if clever else random_choice(offer.options, random)
                table.pick(offer.seat, pick)
            wins[level] += 0 in table.fight.ending.winners
    assert wins["sensible"] > wins["random"]
