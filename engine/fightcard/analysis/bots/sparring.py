"""Bots at a table: when they move, and how undo passes over their moves."""

from random import Random
from typing import TYPE_CHECKING

from fightcard.analysis.bots import bots
from fightcard.core.choices import Choice, allows
from fightcard.core.protocol import Choose, Offer, Seat
from fightcard.core.work import Work
from fightcard.fight.events import Picked, Rolled
from fightcard.table.table import Table

if TYPE_CHECKING:
    from fightcard.analysis.analyst import AnyAnalyst


def is_due(table: Table, *, first: bool = False) -> bool:
    """Whether the next move is a bot's. With `first`, it need not wait where anyone may go."""
    return bool(table.bots and (_due_offer(table, first) or _due_rolls(table)))


def think(table: Table, analyst: "AnyAnalyst", *, first: bool = False) -> Work[None]:
    """Do the slow part of the move that is due, and change nothing."""
    if offer := _due_offer(table, first):
        level, state = table.bots[offer.seat], table.fight.now.state
        yield from bots.choose(analyst, level, state, offer, Random(0))


def move(table: Table, analyst: "AnyAnalyst", *, first: bool = False) -> Work[None]:
    """Make the one move that is due. The table changes only in the last step of the work."""
    if _undid_bots_alone(table):
        table.redo()
    elif offer := _due_offer(table, first):
        level, state = table.bots[offer.seat], table.fight.now.state
        choice = yield from bots.choose(analyst, level, state, offer, table.random)
        table.pick(offer.seat, _as_before(table, offer, choice))
    elif seats := _due_rolls(table):
        table.roll(seats)


def undo_to_a_players_move(table: Table) -> None:
    """After an undo that took back only what bots did, go on until a player's action is undone."""
    while is_due(table) and table.can_undo and (not table.can_redo or _undid_bots_alone(table)):
        table.undo()


def _undid_bots_alone(table: Table) -> bool:
    return table.can_redo and all(
        isinstance(event, Picked | Rolled) and event.seat in table.bots for event in table.to_redo
    )


def _due_offer(table: Table, first: bool) -> Offer | None:
    """Bots pick after people: so that nobody answers their dice, and people can set up for them."""
    offers, question = table.to_pick, table.fight.now.question
    if not isinstance(question, Choose):
        return None
    mine = [offer for offer in offers if offer.seat in table.bots]
    if len(mine) < len(offers) and not (first and question.any_one):
        return None
    return mine[0] if mine else None


def _due_rolls(table: Table) -> list[Seat]:
    """The bots that should roll now. Bots go last, so that one tap can roll for everyone."""
    seats = [pool.seat for pool in table.to_roll]
    return seats if not table.to_pick and table.bots.keys() >= set(seats) else []


def _as_before(table: Table, offer: Offer, fresh: Choice) -> Choice:
    """Undo buys no fresh blind pick from a bot, just as it buys no fresh roll."""
    seen = table.seen_pick(offer.seat)
    is_blind = offer.secret or offer.early_roll
    return seen if seen and is_blind and allows(offer.options, seen) else fresh
