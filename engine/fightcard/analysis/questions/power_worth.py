"""What one power is worth: the chance to win with it, and without."""

from dataclasses import dataclass
from typing import cast

from fightcard.analysis.analysts import new_analyst
from fightcard.analysis.simulation import estimate, simulate
from fightcard.core.powers.holders import PoweredEdition, PoweredSheet
from fightcard.core.protocol import Seat
from fightcard.core.work import Work, portion
from fightcard.fight.header import Header

_MOST_POSITIONS = 50_000
"""The largest duel that is solved exactly. Nobody waits long beside a form."""
_FIGHTS, _MOVES = 400, 30_000


@dataclass(frozen=True, slots=True)
class Worth:
    """Two chances to win. A fight with no winner is half a win, since best play may be to flee."""

    with_it: float
    without: float
    is_exact: bool
    is_lead: bool = False
    """A game without dice is won or lost for certain, so these are leads in its first exchange."""


def without_power(header: Header, seat: Seat | None, place: int) -> Header:
    """The same fight, less one of a sheet's powers or, with no seat, of the edition's."""
    holder = header.edition if seat is None else header.fighters[seat]
    assert isinstance(holder, PoweredEdition | PoweredSheet)
    less = holder.model_copy(update={"powers": holder.powers[:place] + holder.powers[place + 1 :]})
    if seat is None:
        return header.model_copy(update={"edition": less})
    fighters = (*header.fighters[:seat], less, *header.fighters[seat + 1 :])
    return header.model_copy(update={"fighters": fighters})


def worth(header: Header, seat: Seat | None, place: int) -> Work[Worth]:
    """What a power is worth to its holder. An edition's power is weighed for the first fighter.

    Both chances come by one method: best play if both can be solved, and otherwise sensible bots.
    """
    yield 0.0
    analysts = [new_analyst(it) for it in (header, without_power(header, seat, place))]
    if not analysts[0].has_dice:
        leads = []
        for analyst in analysts:
            margin = cast(int, (yield from analyst.report()).figures["margin"])
            leads.append(-margin if seat else margin)
        return Worth(leads[0], leads[1], is_exact=True, is_lead=True)
    solvers = [it.solver(it.rules.start()) for it in analysts]
    is_solved = all(it and it.game.size(it.game.rules.start()) <= _MOST_POSITIONS for it in solvers)
    side, chances = seat or 0, []
    for done, (analyst, solver) in enumerate(zip(analysts, solvers, strict=True)):
        span = done / 2, (done + 1) / 2
        if solver and is_solved:
            outlook = yield from portion(solver.outlook(analyst.rules.start()), *span)
            chances.append(1 - outlook.worth if side else outlook.worth)
        else:
            playing = simulate(analyst, fights=_FIGHTS, moves=_MOVES)
            bouts = yield from portion(playing, *span)
            wins = (side in bout.winners if bout.winners else 0.5 for bout in bouts)
            chances.append(estimate(wins).chance)
    return Worth(chances[0], chances[1], is_solved)
