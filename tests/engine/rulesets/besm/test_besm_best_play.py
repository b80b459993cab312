"""The best bot in a duel, against every pick and against the sensible bot."""

import pytest

from fightcard.analysis.bots.bots import BEST, SENSIBLE
from fightcard.analysis.simulation import estimate, simulate
from fightcard.analysis.solver.game import Game
from fightcard.analysis.solver.solver import Solver
from fightcard.core.work import finish
from fightcard_build.benchmark.bot_ladder import after_holding_back, close_duel, taking_over

DUELS = 250


@pytest.mark.parametrize("seed", range(20))
def test_no_pick_that_is_left_out_does_better(seed):
    analyst = close_duel(seed, most_energy=35)
    for state in (analyst.rules.start(), after_holding_back(analyst)):
        plain = finish(Solver(Game(analyst.rules, analyst.by_plan)).outlook(state))
        assert finish(analyst.solver(state).outlook(state)).worth == pytest.approx(plain.worth)


def test_from_the_start_the_sensible_bot_already_plays_its_best():
    for duel in map(close_duel, range(DUELS)):
        pairings = ([SENSIBLE, SENSIBLE], [BEST, SENSIBLE], [SENSIBLE, BEST])
        winners = {finish(simulate(duel, levels=it, fights=1))[0].winners for it in pairings}
        assert len(winners) == 1


@pytest.mark.parametrize("seat", [0, 1])
def test_in_a_long_combat_it_beats_the_sensible_bot_by_knowing_when_to_flee(seat):
    sensible, best = (taking_over(level, seat, DUELS) for level in (SENSIBLE, BEST))
    gains = [after - before for before, after in zip(sensible, best, strict=True)]
    assert min(gains) >= 0
    assert estimate(gain > 0 for gain in gains).interval[0] > 0.02
