"""Comparing a fight that arrives with the one that is stored, and taking in what is new."""

from enum import StrEnum

from fightcard.core.protocol import Seat
from fightcard.errors import Refusal
from fightcard.fight.events import Ended, Intervened, Picked, Revealed, Rolled, Sealed
from fightcard.fight.fight import Fight
from fightcard.table import joining
from fightcard.table.briefing import Briefing
from fightcard.table.by_post import PostTable
from fightcard.table.table import Table
from fightcard.text.transcript import round_title


class Relation(StrEnum):
    """How an incoming fight stands to a stored one, the closest first."""

    SAME = "same"
    CONTINUES = "continues"
    PRECEDES = "precedes"
    CROSSED = "crossed"
    """Each log has something that the other lacks, and the two fit together."""
    DIFFERS = "differs"


def compare(stored: Fight, incoming: Fight) -> Relation:
    if joining.joined(stored, incoming) is None:
        return Relation.DIFFERS
    has_news = joining.lacking(stored, incoming) or joining.lacks_narration(stored, incoming)
    if joining.lacking(incoming, stored):
        return Relation.CROSSED if has_news else Relation.PRECEDES
    return Relation.CONTINUES if has_news else Relation.SAME


def arrived(incoming: Fight, briefing: Briefing | None = None) -> PostTable:
    """A table for a fight that arrives. It plays nobody yet, and has no secret to open a seal."""
    table = PostTable(incoming)
    table.play_as(())
    table.private.seating.undecided = True
    # Until a link says otherwise, its sender is whoever moved last, or else the first fighter.
    table.sender = (next(reversed(movers_so_far(incoming)), 0),)
    table.private.history.undo_floor = table.outbox.turn_start = len(incoming.events)
    if briefing:
        briefing.set_up(table)
    return table


def advance(table: Table, incoming: Fight) -> None:
    """Take in a fight that continues or crossed the table's, then do what follows by itself.

    The table may adopt `incoming` itself and add to it, so read what you need of it first.
    """
    stored, private = table.fight, table.private
    joined = joining.joined(stored, incoming)
    if joined is None:
        raise Refusal("These two versions of the fight disagree, so they cannot be joined.")
    table.fight = fight = joining.with_narration(joined, (incoming, stored))

    private.seals.opened_elsewhere(stored.now, fight)
    if joining.lacking(stored, incoming):
        private.picks.release()
    table.forget_redo(stored.now)
    private.history.forget_from(agreed(stored, fight))
    private.history.undo_floor = 0
    outbox = private.outbox
    outbox.unsent = bool(joining.lacking(incoming, stored)) or (
        outbox.unsent and joining.lacks_narration(incoming, stored)
    )
    outbox.offered = False
    outbox.turn_start = joining.first_lacking(incoming, fight)
    post = PostTable(fight, private, table.random)
    post.bind_arrivals()
    post.open_due_seals()


def movers_so_far(fight: Fight) -> list[Seat]:
    """Whose each pick was, in order."""
    return [event.seat for event in fight.events if isinstance(event, Picked | Sealed)]


def fighters_moved(stored: Fight, incoming: Fight) -> set[Seat]:
    """The seats for which the incoming fight newly picks, seals or rolls."""
    news = (incoming.events[place] for place in joining.lacking(stored, incoming))
    return {
        event.seat
        for event in news
        if isinstance(event, Picked | Sealed)
        or (isinstance(event, Rolled) and event.source != "sealed")
    }


def overreach(table: Table, incoming: Fight) -> list[Seat]:
    """The fighters played here for whom the incoming fight decides something.

    Amending a number is the GM's business, unless it takes the fighter out.
    """
    seats, fate = fighters_moved(table.fight, incoming), incoming.rules.fate
    ours = table.private.seating.plays or ()
    for place in joining.lacking(table.fight, incoming):
        event, (before, after) = incoming.events[place], incoming.moments[place : place + 2]
        if isinstance(event, Ended):
            seats.update(ours)
        elif isinstance(event, Intervened) and (
            event.action != "amend"
            or fate(before.state, event.seat) is not fate(after.state, event.seat)
        ):
            seats.add(event.seat)
    return [seat for seat in ours if seat in seats]


def disagreement(stored: Fight, incoming: Fight) -> str:
    """Say in plain words where two fights that differ went their own ways."""
    if stored.header != incoming.header:
        return "Its character sheets or house rules are not the ones that this fight began with."
    place = (joining.lacking(incoming, stored) or joining.after_parting(stored, incoming))[0]
    event, when = stored.events[place], round_title(stored, stored.moments[place].round).lower()
    if isinstance(event, Sealed):
        return (
            f"{stored.rules.names[event.seat]}’s secret pick for {when} "
            "is not the one that this device stored."
        )
    answered_seal = bool(stored.moments[place].seals)
    if answered_seal and any(isinstance(it, Revealed) for it in stored.events[place:]):
        return (
            f"It answers {when} differently, after that round’s reveal. "
            "Whoever made it could have known the secret pick and the dice."
        )
    return f"They agree up to {when}, and then each has a different move."


def agreed(first: Fight, second: Fight) -> int:
    """How many events the two logs have in common from the start."""
    pairs = enumerate(zip(first.events, second.events, strict=False))
    shorter = min(len(first.events), len(second.events))
    return next((place for place, (one, other) in pairs if one != other), shorter)
