"""Joining two logs of one fight.

Moves made at the same time on two devices are put in an order in which each keeps its meaning:
the same dice were asked for, and all that either device was told still happens. Both devices
choose the same order. Narration is joined apart, as a link may omit it.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import takewhile

from fightcard.core.facts import ROUND_OVER, Fact
from fightcard.core.protocol import Choose, Seat
from fightcard.errors import Refusal
from fightcard.fight.events import Ended, Event, Intervened, Joined, Narrated, Rolled, Sealed
from fightcard.fight.fight import Fight


def joined(first: Fight, second: Fight) -> Fight | None:
    """A fight with the moves of both, if there is one. The second, if that has them all."""
    if first.header != second.header:
        return None
    if not lacking(second, first):
        return second if _keeps(second, first) else None
    if not lacking(first, second):
        return first if _keeps(first, second) else None
    # Where both orders will do, the one in which the moves affect each other less is taken.
    return min(_orders(first, second), key=_count_facts, default=None)


def after_parting(fight: Fight, other: Fight) -> list[int]:
    """The places of a fight's moves, from the first that the other does not have in that order."""
    ours, theirs = _places(fight), _places(other)
    pairs = zip(ours, theirs, strict=False)
    shared = takewhile(lambda pair: fight.events[pair[0]] == other.events[pair[1]], pairs)
    return ours[sum(1 for _ in shared) :]


def lacking(fight: Fight, other: Fight) -> list[int]:
    """The places, in the other's log, of the moves that this fight does not have."""
    known = Counter(_move(fight, place) for place in after_parting(fight, other))
    places = []
    for place in after_parting(other, fight):
        known[move := _move(other, place)] -= 1
        if known[move] < 0:
            places.append(place)
    return places


def lacks_narration(fight: Fight, other: Fight) -> bool:
    return bool(_narration(other) - _narration(fight))


def first_lacking(fight: Fight, other: Fight) -> int:
    """How many of the other's events come before any move or narration that this fight lacks."""
    untold = _narration(other) - _narration(fight)
    first_move = min(lacking(fight, other), default=len(other.events))
    # What a link leaves out to be shorter is old, so only narration since its last move counts.
    since = max((place for place in _places(other) if place < first_move), default=0)
    pieces = (n for n in range(since, first_move) if isinstance(other.events[n], Narrated))
    return next((place for place in pieces if other.events[place] in untold), first_move)


def with_narration(fight: Fight, sources: Sequence[Fight]) -> Fight:
    """The fight's moves, with each source's narration after the move that it followed there."""
    following: dict[int, list[Narrated]] = defaultdict(list)
    taken: Counter[Narrated] = Counter()
    for source in sources:
        known, anchor, anchors = taken.copy(), -1, iter(_places_in(fight, source))
        for event in source.events:
            if not isinstance(event, Narrated):
                anchor = next(anchors)
            elif known[event]:
                known[event] -= 1
            else:
                following[anchor].append(event)
                taken[event] += 1
    events: list[Event] = [*following[-1]]
    for place in _places(fight):
        events += [fight.events[place], *following[place]]
    return fight if events == list(fight.events) else Fight(fight.header, events)


def _orders(first: Fight, second: Fight) -> Iterator[Fight]:
    """Each log with the other's moves after it, where that keeps the meaning of both."""
    orders = [(first, _extra(first, second)), (second, _extra(second, first))]
    for base, extra in sorted(orders, key=lambda it: it[1][0].model_dump_json(), reverse=True):
        try:
            whole = Fight(base.header, (*base.events, *extra))
        except Refusal:
            continue
        if _keeps(whole, first) and _keeps(whole, second):
            yield whole


def _count_facts(fight: Fight) -> int:
    return sum(len(moment.facts) for moment in fight.moments)


def _places(fight: Fight) -> list[int]:
    return [place for place, event in enumerate(fight.events) if not isinstance(event, Narrated)]


def _places_in(whole: Fight, part: Fight) -> list[int]:
    """Where each move of the part is in the whole."""
    places, later = _places(whole), after_parting(whole, part)
    found: dict[Hashable, list[int]] = defaultdict(list)
    for place in reversed(later):
        found[_move(whole, place)].append(place)
    moved = [found[_move(part, place)].pop() for place in after_parting(part, whole)]
    return places[: len(places) - len(later)] + moved


def _narration(fight: Fight) -> Counter[Narrated]:
    return Counter(event for event in fight.events if isinstance(event, Narrated))


def _extra(fight: Fight, other: Fight) -> list[Event]:
    return [other.events[place] for place in lacking(fight, other)]


def _move(fight: Fight, place: int) -> Hashable:
    """An event with the question that it answered."""
    event, before = fight.events[place], fight.moments[place]
    if isinstance(event, Joined):
        # Later moves name fighters by seat, so a newcomer must keep theirs.
        return len(before.rules.names), event.model_dump_json()
    if isinstance(event, Intervened | Ended | Narrated):
        return event.model_dump_json()
    if isinstance(event, Rolled):
        # A die is the same die whether it came in a link or was typed in from a post.
        return before.round, before.pool(event.seat), event.faces, event.total, event.changed
    question = before.question
    topic = question.topic if isinstance(question, Choose) else ""
    if isinstance(event, Sealed):
        # Nobody could tell whether the hidden pick is among any other options.
        return before.round, event, repr([it for it in before.unanswered if it.seat == event.seat])
    return before.round, topic, event.choice, event.model_dump_json(exclude={"args"})


def _keeps(whole: Fight, part: Fight) -> bool:
    """Whether the whole has every move of the part, with the meaning that it had there."""
    ours, theirs = after_parting(whole, part), after_parting(part, whole)
    if not theirs:
        return True
    if lacking(whole, part) or _outcomes(part, theirs) - _outcomes(whole, ours):
        return False
    if len(ours) == len(theirs) and whole.now.state != part.now.state:
        return False
    answers = _answers(whole, ours)
    return all(answers[seat][: len(made)] == made for seat, made in _answers(part, theirs).items())


def _outcomes(fight: Fight, places: Sequence[int]) -> Counter[Fact]:
    facts = (fact for place in places for fact in fight.moments[place + 1].facts)
    return Counter(fact.gist() for fact in facts if fact != ROUND_OVER)


def _answers(fight: Fight, places: Sequence[int]) -> dict[Seat, list[Hashable]]:
    """Each fighter's picks and rolls. No other can be slipped in before one of them."""
    answers: dict[Seat, list[Hashable]] = defaultdict(list)
    for place in places:
        if not isinstance(event := fight.events[place], Intervened | Joined | Ended | Narrated):
            answers[event.seat].append(_move(fight, place))
    return answers
