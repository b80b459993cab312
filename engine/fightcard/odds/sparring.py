"""Bots at a table: when they move, and how undo and redo pass over their moves."""

from fightcard import hindsight
from fightcard.choices import Choice, allows
from fightcard.events import Event, Picked, Rolled
from fightcard.odds import bots
from fightcard.odds.analyst import AnyAnalyst
from fightcard.odds.work import Work
from fightcard.protocol import Choose, Offer, Seat
from fightcard.table import Table


def is_due(table: Table) -> bool:
    """Whether the next move is a bot's."""
    return bool(_due_offer(table) or _due_rolls(table))


def move(table: Table, analyst: AnyAnalyst) -> Work[None]:
    """Make the one move that is due. The table changes only in the last step of the work."""
    if offer := _due_offer(table):
        level, state = table.private.bots[offer.seat], table.fight.now.state
        choice = yield from bots.choose(analyst, level, state, offer, table.random)
        table.pick(offer.seat, _as_before(table, offer, choice))
    elif seats := _due_rolls(table):
        table.roll(seats)


def undo(table: Table) -> None:
    """Take back the players' last action, with the bots' moves since then."""
    private = table.private
    only_bots = len(private.bots) == len(table.fight.names)
    while True:
        held, events = private.held[-1:], list(table.fight.events)
        table.undo()
        taken_back = held or events[len(table.fight.events) :]
        by_bots = all(_is_a_bots(table, event) for event in taken_back)
        if only_bots or not (by_bots and table.can_undo):
            return


def redo(table: Table) -> None:
    """Bring back the players' next action, with the bots' moves that followed it."""
    table.redo()
    while table.can_redo and all(_is_a_bots(table, event) for event in table.private.undone[-1]):
        table.redo()


def _is_a_bots(table: Table, event: Event) -> bool:
    return isinstance(event, Picked | Rolled) and event.seat in table.private.bots


def _due_offer(table: Table) -> Offer | None:
    """Bots pick after the players who pick at the same time, so that nobody answers their dice."""
    offers, question = table.to_pick, table.fight.now.question
    if not isinstance(question, Choose):
        return None
    mine = [offer for offer in offers if offer.seat in table.private.bots]
    if len(mine) < len(offers) and not question.any_one:
        return None
    return mine[0] if mine else None


def _due_rolls(table: Table) -> list[Seat]:
    """And they roll last, so that a player's one tap on Roll can roll for everyone."""
    here = table.private.plays
    seats = [pool.seat for pool in table.fight.now.to_roll if here is None or pool.seat in here]
    return seats if not table.to_pick and table.private.bots.keys() >= set(seats) else []


def _as_before(table: Table, offer: Offer, fresh: Choice) -> Choice:
    """Undo buys no fresh blind pick from a bot, just as it buys no fresh roll."""
    if not (offer.secret or offer.early_roll):
        return fresh
    seen = (pick.choice for pick in table.private.seen_picks.values() if pick.seat == offer.seat)
    for choice in (fresh, *seen):
        event = hindsight.pick_event(table.private, table.fight.now, offer.seat, choice)
        if not event.changed and allows(offer.options, choice):
            return choice
    return fresh
