from random import Random

import pytest
from scipy.stats import binomtest

from fightcard.analysis import simulation
from fightcard.analysis.analysts import shared_analyst
from fightcard.analysis.forecast import Share, forecast
from fightcard.analysis.simulation import Estimate, estimate, simulate
from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.core.work import finish
from fightcard.fight.header import Header
from fightcard.rulesets.facility.analysis.duel import is_lethal
from fightcard.rulesets.shonen.sheets import STYLES
from support.facts import gist
from support.line_ups import random_line_up, random_rulings
from support.odds import analyst_of, answer, brawler, outlook_of

IDLERS = [{"name": "A", "styles": {"rash": 5}}, {"name": "B", "styles": {}}]
BRAWL = [
    brawler("A", 6, 7, side="red"),
    brawler("B", 5, 5, side="red"),
    brawler("C", 9, 8),
    brawler("D", 4, 6, 0, 9),
]


def test_a_fight_that_never_ends_is_reported_as_such():
    report = finish(analyst_of("shonen", IDLERS).report())
    fight = report.as_json()["fight"]
    assert (fight["never_ends"], fight["win"], fight["loss"], fight["rounds"]) == (1, 0, 0, None)
    assert finish(forecast(analyst_of("shonen", IDLERS))).warning in set(report.lines) - {""}


def test_only_a_certain_win_is_1():
    giant = {"name": "Giant", "styles": {"Hax": 100}}
    for dice, certain in ((16, True), (17, False)):
        mouse = {"name": "Mouse", "styles": {"Hax": dice}}
        fight = answer("shonen-classic", [giant, mouse], wins_needed=5)["fight"]
        assert (fight["win"] == 1, fight["loss"] == 0) == (certain, certain)


def test_the_odds_follow_an_amendment():
    analyst = analyst_of("facility", [brawler("A", 2, 5), brawler("B", 4, 5)], consequences=False)
    amend = Choice.of("amend", gauge="constitution", value=4)
    assert outlook_of(analyst).worth < 0.45
    state, _ = analyst.rules.intervene(analyst.rules.start(), 0, amend)
    assert outlook_of(analyst, state).worth == pytest.approx(0.5)


def test_a_question_too_large_is_simulated_and_says_so():
    analyst = analyst_of("facility", [brawler("A", 60, 6, 2, 1), brawler("B", 60, 5, 2, 1)])
    found = finish(forecast(analyst, moves=2_000))
    assert 1 < found.fights < 50
    assert found.assumption.startswith("Simulated")
    assert found.as_report().as_json()["method"] == "simulated"


def test_a_group_is_simulated_by_side_and_reproducibly():
    first, again = (finish(forecast(analyst_of("facility", BRAWL), fights=100)) for _ in range(2))
    assert first == again
    assert [(it.seats, gist(it.label, *"ABCD")) for it in first.shares][:2] == [
        ((0, 1), "A B"),
        ((2,), "C"),
    ]
    assert sum(share.chance for share in first.shares) == pytest.approx(1)
    assert all(share.interval[0] <= share.chance <= share.interval[1] for share in first.shares)


def test_a_simulated_fight_that_goes_on_is_given_up(monkeypatch):
    monkeypatch.setattr(simulation, "MOST_STEPS", 50)
    (bout,) = finish(simulate(analyst_of("shonen", IDLERS), fights=1))
    assert (bout.ending, bout.rounds) == (None, 25)


@pytest.mark.parametrize("system", ["shonen", "facility"])
def test_simulated_best_play_agrees_with_the_solver(system):
    analyst = analyst_of(system, list(registry.system(system).example))
    bouts = finish(simulate(analyst, levels=["best", "best"], fights=1_000))
    outlook = outlook_of(analyst)
    seen = {
        "win": estimate(bout.winners == (0,) for bout in bouts),
        "draw": estimate(not bout.winners for bout in bouts),
        "tallied": estimate(is_lethal(bout.facts) for bout in bouts),
    }
    for name, found in seen.items():
        assert found.chance == pytest.approx(getattr(outlook, name), abs=0.05)
    assert sum(bout.rounds for bout in bouts) / 1_000 == pytest.approx(outlook.rounds, rel=0.07)


@pytest.mark.parametrize(("hits", "trials"), [(0, 20), (7, 20), (20, 20), (1_234, 2_000)])
def test_intervals_are_wilsons(hits, trials):
    expected = binomtest(hits, trials).proportion_ci(method="wilson")
    assert Estimate(hits, trials).interval == pytest.approx(tuple(expected), abs=1e-6)


def test_a_sample_never_claims_certainty():
    def told(hits, trials):
        seen = Estimate(hits, trials)
        return Share("", seen.chance, interval=seen.interval).text

    assert [told(0, 2_000), told(2_000, 2_000), told(10, 10)] == ["≈0%", "≈100%", "≈100%"]


@pytest.mark.parametrize("system", registry.listings())
@pytest.mark.parametrize("seed", range(2))
def test_any_line_up_has_a_forecast(system, seed):
    random = Random(seed)
    rulings = random_rulings(system, random)
    analyst = analyst_of(system, random_line_up(system, rulings, random), **rulings)
    found = finish(forecast(analyst, fights=5))
    assert sum(share.chance for share in found.shares) == pytest.approx(1)


def test_a_rematch_shares_what_was_solved():
    twins = [{"name": "Twin", "styles": dict.fromkeys(STYLES, 3)}] * 2
    first, rematch = (shared_analyst(Header.new("shonen", twins)) for _ in range(2))
    assert first is rematch
    assert shared_analyst(Header.new("shonen", twins, {"wins_needed": 3})) is not first


def test_a_samples_bound_is_rounded_outwards():
    assert Share("", 0.0, interval=(0.0, 0.014)).text == "≈0%"
    assert Share("", 1.0, interval=(0.986, 1.0)).text == "≈100%"
