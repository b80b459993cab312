"""Long work pauses often, however large the pools. Steps are counted, not timed."""

import sys
from itertools import islice

import pytest

from fightcard.analysis import pools
from fightcard.analysis.questions.live_odds import live_odds
from fightcard.core import registry
from fightcard.core.dice import Pool, Total
from fightcard.core.work import finish
from fightcard.rulesets.combo.analysis.forecast import forecast
from fightcard.rulesets.combo.play.state import Attempt
from fightcard.rulesets.combo.sheet import ABILITIES
from fightcard.rulesets.shonen.analysis import rounds
from support.combo import adversary, hero, staged
from support.odds import analyst_of

MOST_CALLS = 15_000
"""About ten milliseconds of Python."""


def calls_between_pauses(work):
    counts = [0]

    def count(frame, event, argument):
        counts[-1] += event == "call"

    sys.setprofile(count)
    try:
        for _ in work:
            counts.append(0)
    finally:
        sys.setprofile(None)
    return counts


@pytest.mark.parametrize("rival", ["10d999", "d4"])
@pytest.mark.parametrize("asked", ["glance", "report", "heat map"])
def test_a_duel_of_huge_pools_pauses(asked, rival):
    sheets = [{"name": "A", "styles": {"X": rival}}, {"name": "B", "styles": {"X": "12d1000+50"}}]
    analyst = analyst_of("shonen-classic", sheets, any_dice=True)
    rules = analyst.rules
    work = {
        "glance": live_odds(analyst, rules.start(), 0, patient=True),
        "report": analyst.report(),
        "heat map": rounds.table(rules, *(rounds.table_picks(rules, seat) for seat in (0, 1))),
    }[asked]
    assert max(calls_between_pauses(work)) < MOST_CALLS


def test_a_facility_duel_pauses_from_its_first_round():
    analyst = analyst_of("facility", list(registry.system("facility").example))
    work = live_odds(analyst, analyst.rules.start(), None, patient=True)
    assert max(calls_between_pauses(islice(work, 1_000))) < MOST_CALLS // 5


def test_a_huge_pool_is_counted_a_die_at_a_time_and_not_kept_for_ever(monkeypatch):
    monkeypatch.setattr(pools, "MOST_SCORES_KEPT", 7_000)
    first, second = (Pool(0, (sides,) * 10, Total()) for sides in (500, 501))
    assert len(list(pools.counting(first))) >= 10
    assert list(pools.counting(first)) == []
    finish(pools.counting(second))
    assert list(pools.counting(first))


def test_picking_from_the_largest_pool_is_one_short_step():
    giant = hero(abilities=dict.fromkeys(ABILITIES, 20), weapon="2d4")
    turns = staged(giant, adversary(), pick_a_die=True).fight.rules.turns

    def work():
        yield forecast(turns, Attempt(0, "overpower", 1))

    assert max(calls_between_pauses(work())) < MOST_CALLS
