"""All that a fight's screen says of the odds in one state."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from fightcard.odds.analyst import AnyAnalyst
from fightcard.odds.duels import Advice, advice, round_split
from fightcard.odds.forecast import Forecast, forecast
from fightcard.odds.game import Split
from fightcard.odds.work import Work
from fightcard.protocol import Seat

_UNASKED_POSITIONS = 20_000
"""A larger question costs a phone enough to be worth asking first."""
_FIGHTS, _MOVES = 400, 20_000


@dataclass(frozen=True, slots=True)
class Glance:
    forecast: Forecast | None = None
    """Nothing, if it would take more patience."""
    split: Split | None = None
    pupil: Seat | None = None
    advice: Sequence[Advice] = ()


def glance(
    analyst: AnyAnalyst, state: Any, pupil: Seat | None, *, patient: bool
) -> Work[Glance | None]:
    """With the coach's advice for `pupil`. A system without dice has no odds to give."""
    if not analyst.has_dice:
        return None
    solver = analyst.solver(state)
    if not (patient or (solver and solver.game.size(state) <= _UNASKED_POSITIONS)):
        return Glance()
    fight = yield from forecast(analyst, state, fights=_FIGHTS, moves=_MOVES)
    split = yield from round_split(analyst, state)
    weighed = () if pupil is None else (yield from advice(analyst, state, pupil))
    return Glance(fight, split, pupil, weighed)
