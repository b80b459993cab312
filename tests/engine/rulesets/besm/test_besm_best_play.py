"""The best bot in a duel, against every pick and against the sensible bot."""

from random import Random

import pytest

from fightcard.analysis.analyst import new_analyst
from fightcard.analysis.bots import bots
from fightcard.analysis.lab.subject import share_of_win
from fightcard.analysis.simulation import estimate, simulate
from fightcard.analysis.solver.game import Game
from fightcard.analysis.solver.solver import Solver
from fightcard.core.protocol import Done
from fightcard.core.work import finish
from fightcard.fight.header import Header
from support.besm import commit, fighter


def duel(random, most_energy):
    sheets = [
        fighter(
            name,
            random.randint(8, 12),
            energy=random.randint(0, most_energy),
            rerolls=random.randint(0, 1),
        )
        for name in "AB"
    ]
    return new_analyst(Header.new("besm", sheets, {"long_margin": random.choice([1, 2, 4])}))


def after_holding_back(analyst):
    return analyst.rules.apply(analyst.rules.start(), {0: commit(), 1: commit()})[0]


def share(analyst, state, seat, level):
    """Against the sensible bot."""
    levels = [level if its == seat else bots.SENSIBLE for its in (0, 1)]
    (bout,) = finish(simulate(analyst, state, levels=levels, fights=1))
    return share_of_win(bout.winners, seat)


@pytest.mark.parametrize("seed", range(20))
def test_no_pick_that_is_left_out_does_better(seed):
    analyst = duel(Random(seed), most_energy=35)
    for state in (analyst.rules.start(), after_holding_back(analyst)):
        plain = finish(Solver(Game(analyst.rules, analyst.by_plan)).outlook(state))
        assert finish(analyst.solver(state).outlook(state)).worth == pytest.approx(plain.worth)


@pytest.mark.parametrize("seat", [0, 1])
def test_it_matches_the_sensible_bot_from_the_start_and_beats_it_in_a_long_combat(seat):
    """Going all out at once is already best play. Later on, it matters when to flee."""
    shares = {bots.SENSIBLE: [], bots.BEST: []}
    for seed in range(250):
        analyst = duel(Random(seed), most_energy=120)
        start, state = analyst.rules.start(), after_holding_back(analyst)
        assert share(analyst, start, seat, bots.BEST) == share(analyst, start, seat, bots.SENSIBLE)
        if not isinstance(analyst.rules.ask(state), Done):
            for level, seen in shares.items():
                seen.append(share(analyst, state, seat, level))
    pairs = list(zip(*shares.values(), strict=True))
    assert all(best >= sensible for sensible, best in pairs)
    assert estimate(best > sensible for sensible, best in pairs).interval[0] > 0.02
    print(
        seat,
        len(pairs),
        {k: (estimate(v).chance, estimate(v).interval) for k, v in shares.items()},
        estimate(b > s for s, b in pairs).interval,
    )
