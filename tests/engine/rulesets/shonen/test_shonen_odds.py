"""Shonen's odds under any edition, against stored answers and against plain play."""

import json
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

import pytest

from fightcard.analysis.analysts import new_analyst
from fightcard.analysis.forecast import forecast
from fightcard.analysis.pools import chances
from fightcard.analysis.questions.matchup import matchup_of
from fightcard.analysis.solver.game import Game
from fightcard.analysis.solver.solver import Solver
from fightcard.core.work import finish
from fightcard.fight.header import Header
from fightcard.rulesets.shonen.analysis import rounds
from support import causes
from support.facts import holding
from support.line_ups import random_edition, random_header, random_line_up, random_rulings
from support.odds import outlook_of
from support.shonen import rated, rings

CASES = json.loads(Path(__file__).with_name("edition_cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["title"])
def test_stored_answers(case):
    report = finish(matchup_of(case["matchup"]).analyst.report())
    assert report.exact
    for part, expected in case["expect"].items():
        found = {key: report.figures[part][key] for key in expected}
        assert found == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("system_id", ["shonen", "shonen-classic"])
@pytest.mark.parametrize("seed", range(15))
def test_a_rounds_odds_are_those_of_playing_every_roll(system_id, seed):
    random = Random(seed)
    rules = random_header(system_id, random).rules()
    picks = [random.choice(list(rules.option(seat).choices())) for seat in (0, 1)]
    state, _ = rules.apply(rules.start(), dict(enumerate(picks)))
    played = Counter()
    for (first, p), (second, q) in product(*(chances(it).items() for it in rules.ask(state).pools)):
        played[rules.apply(state, {0: first, 1: second})[0].wins] += p * q
    expected = played[1, 0], played[0, 0], played[0, 1]
    assert finish(rounds.Rounds(rules).split(tuple(picks))) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("seed", range(25))
def test_best_play_is_that_of_the_plain_walk_over_every_pick(seed):
    """So no pick that is left out was worth weighing, whichever Styles have triangles."""
    random = Random(seed)
    written = random_edition("shonen", random) | {"max_rating": 2, "die": 3}
    while len(written["tactical"]) * len(written["physical"]) * len(written["weapon"]) > 9:
        written = random_edition("shonen", random) | {"max_rating": 2, "die": 3}
    rulings = random_rulings("shonen", random) | {"wins_needed": random.choice([1, 2])}
    sheets = random_line_up("shonen", rulings, random, written)
    analyst = new_analyst(Header.new("shonen", sheets, rulings, written))
    plain = finish(Solver(Game(analyst.rules, analyst.by_plan)).outlook(analyst.rules.start()))
    assert outlook_of(analyst).worth == pytest.approx(plain.worth, abs=1e-6)


def test_an_edition_too_large_to_solve_is_simulated_and_says_so():
    written = rings(12, 12, 12, die=100, max_rating=50)
    random = Random(0)
    analyst = new_analyst(
        Header.new("shonen", rated(written, lambda: random.randint(0, 50)), None, written)
    )
    found = finish(forecast(analyst, fights=50))
    assert found.fights == 50
    assert holding("Simulated", causes.TOO_LARGE).search(found.assumption)


def test_plans_make_even_the_largest_edition_exact():
    written = rings(12, 12, 12)
    plan = {group: f"{group.title()} 1" for group in ("tactical", "physical", "weapon")}
    file = {"system": "shonen", "edition": written, "fighters": rated(written, lambda: 3)}
    report = finish(matchup_of(file | {"plans": [plan, plan]}).analyst.report())
    assert report.exact
    assert report.figures["fight"]["win"] == pytest.approx(0.5)
