"""A fighter's chance to take the coming round, for each pick that they might make."""

from collections.abc import Sequence

from fightcard.analysis.analyst import AnyAnalyst
from fightcard.analysis.solver.solver import Solver
from fightcard.core.choices import Choice
from fightcard.core.protocol import Seat
from fightcard.core.work import Work
from fightcard.rulesets.shonen.duel import State

_MOST_POSITIONS = 5_000
"""The largest game that is solved for these odds. Nobody asks for them, so they must be cheap."""


def pick_odds(
    analyst: AnyAnalyst, state: State, seat: Seat, picks: Sequence[Choice]
) -> Work[dict[Choice, float]]:
    """Each pick's chance against the declared pick, or else best play. Empty if that takes long."""
    solver = analyst.solver(state)
    if solver is None or solver.game.size(state) > _MOST_POSITIONS:
        return {}
    odds = dict.fromkeys(picks, 0.0)
    for pick in picks:
        for reply, chance in (yield from _replies(solver, state, seat, pick)).items():
            rolling, _ = analyst.rules.apply(state, {seat: pick, 1 - seat: reply})
            split = yield from analyst.split(rolling)
            assert split
            odds[pick] += chance * (split.loss if seat else split.win)
    return {pick: min(chance, 1.0) for pick, chance in odds.items()}


def _replies(solver: Solver, state: State, seat: Seat, pick: Choice) -> Work[dict[Choice, float]]:
    rules = solver.game.rules
    if declared := state.picks[1 - seat]:
        return {declared: 1.0}
    if rules.rulings.picks == "open":
        state, _ = rules.apply(state, {seat: pick})
    return (yield from solver.mix(state, 1 - seat))
