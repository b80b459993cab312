"""Comparing a fight that arrives with the one that is stored, and taking in what is new.

Logs are compared as sets of moves, each tied to the situation in which it was made. So two
players who post at the same time agree, whichever order each device heard them in, while a
second answer to one question never fits. Narration is merged apart, as a link may omit it.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from enum import StrEnum

from fightcard.core.protocol import Seat
from fightcard.errors import Refusal
from fightcard.fight import seals
from fightcard.fight.events import Chosen, Event, Narrated, Revealed, Rolled, Sealed
from fightcard.fight.fight import Fight
from fightcard.fight.moment import Moment
from fightcard.table.by_post import PostTable
from fightcard.table.table import Table
from fightcard.text.transcript import round_title


class Relation(StrEnum):
    """How an incoming fight stands to a stored one, the closest first."""

    SAME = "same"
    CONTINUES = "continues"
    PRECEDES = "precedes"
    CROSSED = "crossed"
    """Each has something that the other lacks, and the two fit together."""
    DIFFERS = "differs"


def compare(stored: Fight, incoming: Fight) -> Relation:
    if stored.header != incoming.header:
        return Relation.DIFFERS
    news, missing = _lacking(stored, incoming), _lacking(incoming, stored)
    if news and missing:
        return Relation.CROSSED if _joined(stored, incoming) else Relation.DIFFERS
    new_words = _words(incoming) - _words(stored)
    if missing:
        return Relation.CROSSED if new_words else Relation.PRECEDES
    return Relation.CONTINUES if news or new_words else Relation.SAME


def arrived(incoming: Fight) -> PostTable:
    """A table that only watches, so far. It holds no secrets, so no seal can open twice."""
    table = PostTable(incoming)
    table.play_as(())
    table.bind()
    table.private.turn_start = len(incoming.events)
    return table


def advance(table: Table, incoming: Fight) -> None:
    """Take in a fight that continues or crossed the table's, then do what follows by itself."""
    stored, private = table.fight, table.private
    joined = _joined(stored, incoming) if stored.header == incoming.header else None
    if joined is None:
        raise Refusal("These two versions of the fight disagree, so they cannot be joined.")
    table.fight = fight = _with_narration(joined, (stored, incoming))

    closed = set(stored.now.seals.values())
    for seal, reveal in _opened(fight):
        if seal.digest in closed:
            private.verified.append(reveal.salt)
        # Any other secret stays, even if the fight has ended: that may yet be undone.
        private.secrets.pop(seal.digest, None)
    if _lacking(stored, incoming):
        private.held.clear()
    private.undone.clear()
    private.unsent = bool(_lacking(incoming, stored)) or (
        private.unsent and bool(_words(stored) - _words(incoming))
    )
    private.turn_start = agreed(fight, incoming) if private.unsent else len(fight.events)
    private.undo_floor = 0
    post = PostTable(fight, private, table.random)
    post.bind()
    post.open_due_seals()


def fighters_moved(stored: Fight, incoming: Fight) -> set[Seat]:
    """Those for whom the incoming fight newly picks, seals or rolls."""
    moved = set()
    for place in _lacking(stored, incoming):
        event = incoming.events[place]
        if event.kind in ("pick", "seal") or (event.kind == "roll" and event.source != "sealed"):
            moved.add(event.seat)
    return moved


def disagreement(stored: Fight, incoming: Fight) -> str:
    """In plain words, where two fights that differ went their own ways."""
    if stored.header != incoming.header:
        return "Its character sheets or switches are not the ones that this fight began with."
    place = _lacking(incoming, stored)[0]
    event, when = stored.events[place], round_title(stored, stored.moments[place].round).lower()
    if isinstance(event, Sealed):
        return (
            f"{stored.names[event.seat]}’s sealed pick for {when} "
            "is not the one that this device stored."
        )
    answered_seal = bool(stored.moments[place].seals)
    if answered_seal and any(isinstance(it, Revealed) for it in stored.events[place:]):
        return (
            f"It answers {when} differently, and its seal has been opened. "
            "Whoever made it could have known the sealed pick and the dice."
        )
    return f"They agree up to {when}, and then each has a different move."


def _move(before: Moment, event: Event) -> Hashable:
    """An event with the situation that gives it its meaning."""
    if isinstance(event, Chosen):
        plain = event.model_dump(exclude={"args"})
        return before.round, before.state, event.choice, *plain.values()
    # A roll may come before or after an opponent's pick, which changes the state but not the roll.
    return before.round, None if isinstance(event, Rolled) else before.state, event


def agreed(first: Fight, second: Fight) -> int:
    """How many events the two logs have in common from the start."""
    pairs = enumerate(zip(first.events, second.events, strict=False))
    shorter = min(len(first.events), len(second.events))
    return next((place for place, (one, other) in pairs if one != other), shorter)


def _moves(fight: Fight, start: int) -> Iterator[tuple[int, Hashable]]:
    for place in range(start, len(fight.events)):
        if not isinstance(event := fight.events[place], Narrated):
            yield place, _move(fight.moments[place], event)


def _lacking(fight: Fight, other: Fight) -> list[int]:
    """The places, in the other's log, of the moves that this fight does not have."""
    start = agreed(fight, other)
    known = Counter(move for _, move in _moves(fight, start))
    places = []
    for place, move in _moves(other, start):
        known[move] -= 1
        if known[move] < 0:
            places.append(place)
    return places


def _joined(stored: Fight, incoming: Fight) -> Fight | None:
    """A fight with the moves of both, if each still meets the situation it was made in."""
    for base, other in ((incoming, stored), (stored, incoming)):
        places = _lacking(base, other)
        if not places:
            return base
        try:
            joined = Fight(base.header, (*base.events, *(other.events[n] for n in places)))
        except Refusal:
            continue
        if not _lacking(joined, other):
            return joined
    return None


def _narration(fight: Fight) -> Iterator[tuple[int, Narrated]]:
    """Each piece, with the number of moves before it."""
    moves = 0
    for event in fight.events:
        if isinstance(event, Narrated):
            yield moves, event
        else:
            moves += 1


def _words(fight: Fight) -> Counter[Narrated]:
    return Counter(piece for _, piece in _narration(fight))


def _with_narration(fight: Fight, sources: Sequence[Fight]) -> Fight:
    """The fight's moves, with the narration of every source in its place."""
    pieces: list[tuple[int, Narrated]] = []
    for source in sources:
        known = Counter(piece for _, piece in pieces)
        for moves_before, piece in _narration(source):
            known[piece] -= 1
            if known[piece] < 0:
                pieces.append((moves_before, piece))
    moves = (event for event in fight.events if not isinstance(event, Narrated))
    placed: list[tuple[int, Event]] = [*pieces, *enumerate(moves)]
    events = [event for _, event in sorted(placed, key=lambda pair: pair[0])]
    return fight if events == list(fight.events) else Fight(fight.header, events)


def _opened(fight: Fight) -> Iterator[tuple[Sealed, Revealed]]:
    for place, reveal in seals.openings(fight.events).items():
        if isinstance(seal := fight.events[place], Sealed):
            yield seal, reveal
