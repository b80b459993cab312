from random import Random

import pytest
from scipy.optimize import linprog

from fightcard.analysis.duels import advice, round_split
from fightcard.analysis.forecast import forecast
from fightcard.analysis.questions.matchup import matchup_of, play
from fightcard.analysis.solver.game import Game
from fightcard.analysis.solver.matrix import equilibrium, regret
from fightcard.analysis.solver.solver import Solver
from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.core.work import finish
from fightcard.rulesets.facility.analysis.duel import FacilityDuel
from fightcard.rulesets.shonen.analysis.rounds import Rounds
from fightcard.rulesets.shonen.sheets import STYLES
from fightcard_build.benchmark import by_icepool
from support.line_ups import random_line_up, random_rulings
from support.odds import analyst_of, brawler, matchup, outlook_of

HARRY_AND_ELECTRONINJA = list(registry.system("facility").example)


def value_by_scipy(payoffs):
    height, width = len(payoffs), len(payoffs[0])
    result = linprog(
        [0] * height + [-1],
        A_ub=[[-row[j] for row in payoffs] + [1] for j in range(width)],
        b_ub=[0] * width,
        A_eq=[[1] * height + [0]],
        b_eq=[1],
        bounds=[(0, None)] * height + [(None, None)],
    )
    return -result.fun


@pytest.mark.parametrize("seed", range(40))
def test_matrix_games_agree_with_scipy(seed):
    random = Random(seed)
    entry = random.random if seed % 2 else lambda: random.randint(0, 2) / 2
    width = random.randint(1, 9)
    payoffs = [[entry() for _ in range(width)] for _ in range(random.randint(1, 9))]
    rows, columns = equilibrium(payoffs)
    value = sum(p * q * payoffs[i][j] for i, p in rows for j, q in columns)
    assert value == pytest.approx(value_by_scipy(payoffs), abs=1e-8)
    assert regret(payoffs, (rows, columns)) < 1e-10


@pytest.mark.parametrize("seed", range(6))
def test_shonen_with_ties_replayed_agrees_with_scipy(seed):
    sheets = random_line_up("shonen", {}, Random(seed))
    table = by_icepool.shonen_table(*(sheet["styles"] for sheet in sheets))
    low, high = 0, 1
    for _ in range(30):
        guess = (low + high) / 2
        value = value_by_scipy([[win + tie * guess for win, tie, _ in row] for row in table])
        low, high = (guess, high) if value > guess else (low, guess)
    two_of_three = low**2 * (3 - 2 * low)
    assert outlook_of(analyst_of("shonen", sheets)).win == pytest.approx(two_of_three, abs=1e-6)


def weak_line_up(random):
    """Low ratings make for many ties, and for picks that can never score."""
    return [{"name": n, "styles": {s: random.choice([0, 0, 1, 2]) for s in STYLES}} for n in "AB"]


# From 95 on, these are match-ups in which the weaker fighter would like to stall.
@pytest.mark.parametrize("seed", [*range(20), 95, 201, 431, 591])
def test_no_fixed_reply_beats_the_shonen_mix(seed):
    random = Random(seed)
    sheets = weak_line_up(random) if seed % 2 else random_line_up("shonen", {}, random)
    rulings = random_rulings("shonen", random) | {"picks": "secret", "wins_needed": 1}
    analyst = analyst_of("shonen", sheets, **rulings)
    rules, start = analyst.rules, analyst.rules.start()
    worth = outlook_of(analyst).worth
    for seat in (0, 1):
        mix = finish(analyst.solver(start).mix(start, seat))
        assert sum(mix.values()) == pytest.approx(1)
        for reply in rules.option(1 - seat).choices():
            win = loss = 0
            for pick, chance in mix.items():
                split = finish(Rounds(rules).split((reply, pick) if seat else (pick, reply)))
                win, loss = win + chance * split.win, loss + chance * split.loss
            held_to = win / (win + loss) if win + loss else 0.5
            assert (worth - held_to if seat == 0 else held_to - worth) < 1e-6


def test_a_stand_off_is_reported_and_still_played_out():
    """Whoever strikes first may be countered, so waiting longer is always a little better."""
    random = Random(495)
    written = matchup("shonen", weak_line_up(random), **random_rulings("shonen", random))
    written["rulings"] |= {"picks": "secret", "wins_needed": 1}
    assert "stand-off" in finish(forecast(matchup_of(written).analyst)).warning
    assert finish(play(matchup_of(written), Random(0))).ending


def test_with_open_picks_whoever_declares_first_is_countered():
    twins = [{"name": "Twin", "styles": dict.fromkeys(STYLES, 3)}] * 2
    assert outlook_of(analyst_of("shonen", twins, wins_needed=1)).win == pytest.approx(0.5)
    analyst = analyst_of("shonen", twins, wins_needed=1, picks="open")
    split = finish(round_split(analyst, analyst.rules.start()))
    assert outlook_of(analyst).win == pytest.approx(split.win / (split.win + split.loss))
    assert split.win < 0.1


def assert_same(analyst, game, state=None):
    state = state or analyst.rules.start()
    assert outlook_of(analyst, state).worth == pytest.approx(
        finish(Solver(game).outlook(state)).worth, abs=1e-9
    )


@pytest.mark.parametrize("picks", ["secret", "open"])
def test_classic_shortcuts_equal_the_plain_walk(picks):
    sheets = [
        {"name": "A", "styles": {"X": "d8", "Y": "2d4", "Z": "d6", "W": "d2+2"}},
        {"name": "B", "styles": {"X": "d10", "Y": "d4+1", "Z": 0}},
    ]
    analyst = analyst_of("shonen-classic", sheets, any_dice=True, picks=picks)
    assert_same(analyst, Game(analyst.rules, analyst.by_plan))


@pytest.mark.parametrize("mode", ["rounds", "single_roll"])
def test_facility_shortcuts_equal_the_plain_walk(mode):
    sheets = [brawler("A", 2, 3, 4, 8), brawler("B", 1, 7, 1, 5)]
    analyst = analyst_of("facility", sheets, consequences=False, mode=mode)
    assert_same(analyst, Game(analyst.rules, analyst.by_plan))


class Unpruned(FacilityDuel):
    candidates = Game.candidates


@pytest.mark.parametrize(
    ("plans", "rulings", "orders"),
    [
        (None, {}, ""),
        (None, {"consequence_at_five": "zero", "average": "up"}, "physical"),
        ([None, {"stats": ["energy", "intelligence"]}], {}, ""),
    ],
)
def test_consequences_equal_a_walk_that_weighs_every_pick(plans, rulings, orders):
    sheets = [brawler("A", 2, 5, 0, 7), brawler("B", 1, 0, 6, 0)]
    analyst = analyst_of("facility", sheets, plans, **rulings)
    rules = analyst.rules
    standing_order = Choice.of("orders", always_pull=0, last_resort=orders)
    state, _ = rules.intervene(rules.start(), 0, standing_order)
    assert_same(analyst, Unpruned(rules, analyst.by_plan, analyst.plans), state)


def after_round(analyst, stats, dice):
    rules = analyst.rules
    picks = {seat: rules.attack_choice(seat, [stats[seat]], 1 - seat) for seat in (0, 1)}
    return rules.apply(rules.apply(rules.start(), picks)[0], dict(enumerate(dice)))[0]


def test_the_coach_takes_a_consequence_rather_than_drop():
    analyst = analyst_of("facility", HARRY_AND_ELECTRONINJA)
    state = after_round(analyst, ("energy", "energy"), (1, 10))
    best, *_, worst = finish(advice(analyst, state, 0))
    assert (best.choice, best.chance) == (Choice.of("consequence", stat="physical"), 1)
    assert (worst.choice, worst.worth) == (Choice("endure"), 0)
    assert finish(advice(analyst, state, 1)) == []


def test_the_coach_escapes_from_a_losing_fight_and_presses_in_a_winning_one():
    for strength, action in ((1, "escape"), (12, "press")):
        sheets = [brawler("A", 3, strength, 0, 9), brawler("B", 3, 8, 8, 8)]
        analyst = analyst_of("facility", sheets, consequences=False)
        state = after_round(analyst, ("intelligence", "energy"), (5, 1))
        weighed = finish(advice(analyst, state, 0))
        assert weighed[0].choice.action == action
        assert [one.worth for one in weighed if one.choice.action == "escape"] == [0.5]


def test_cancelled_work_leaves_the_solver_sound():
    sheets = [brawler("A", 4, 5, 0, 7), brawler("B", 4, 0, 6, 3)]
    analyst, fresh = (analyst_of("facility", sheets, consequences=False) for _ in range(2))
    start = analyst.rules.start()
    dropped, resumed = (analyst.solver(start).outlook(start) for _ in range(2))
    for _ in range(60):
        assert 0 <= next(dropped) < 1
        next(resumed)
    assert outlook_of(analyst) == pytest.approx(outlook_of(fresh))
    assert finish(resumed) == pytest.approx(outlook_of(fresh))
