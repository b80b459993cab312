"""The log as players may read it."""

from collections.abc import Iterator

from fightcard.core.facts import listed
from fightcard.core.masking import UNSEEN, SomeMasking
from fightcard.core.powers.calls import without_call
from fightcard.core.protocol import Done
from fightcard.fight.events import Ended, Joined, Narrated, Picked, Revealed, Rolled
from fightcard.fight.fight import Fight
from fightcard.table.players.sight import masking_of
from fightcard.table.table import Table
from fightcard.text.transcript import Line, fates_text, lines, told_round, verdict


def seen_lines(table: Table, most: int, masking: SomeMasking | None = None) -> list[Line]:
    """The latest lines. Each `seat` is a place, and no `number` counts what was left out."""
    fight, masking = table.fight, masking or masking_of(table)
    sight, found = masking.sight, list[Line]()
    for number in range(len(fight.events), -1, -1):
        told = _whole(fight, number) if sight.is_whole else _told(fight, number, masking)
        found[:0] = (
            it._replace(number=0, seat=None if it.seat is None else sight.place(it.seat))
            for it in told
            if it.text and UNSEEN not in it.text
        )
        if len(found) >= most:
            break
    return found[-most:]


def seen_ending(done: Done, masking: SomeMasking) -> Done:
    """The ending, with only the fighters in sight, by place."""
    sight = masking.sight
    return Done(sight.places(done.winners), tuple(done.fates[seat] for seat in sight.seats))


def seen_verdict(done: Done, masking: SomeMasking) -> str:
    if done.winners and not masking.sight.places(done.named_winners):
        return "The fight is over"
    return verdict(seen_ending(done, masking), [masking.names[it] for it in masking.sight.seats])


def _whole(fight: Fight, number: int) -> Iterator[Line]:
    """The unfiltered lines of one event or, for 0, of what happens as the fight opens."""
    return (it for it in lines(fight, max(0, number - 1), number) if it.number == number)


def _told(fight: Fight, number: int, masking: SomeMasking) -> Iterator[Line]:
    before, after = fight.moments[max(0, number - 1)], fight.moments[number]
    sight, names, event = masking.sight, masking.names, after.event
    blank = Line(number, told_round(fight.moments, number), "fact", "")
    whole = next(_whole(fight, number), blank)
    match event:
        case Picked() | Revealed() if event.seat in sight.seats:
            choice = event.choice if sight.knows(event.seat) else without_call(event.choice)
            if text := masking.pick_text(before.state, event.seat, choice):
                yield whole._replace(text=f"{names[event.seat]} {text}.")
        case Rolled() if sight.knows(event.seat):
            rest = whole.text.removeprefix(before.rules.names[event.seat])
            yield whole._replace(text=names[event.seat] + rest)
        case Narrated() if event.seat is None or event.seat in sight.seats:
            yield whole
        case Joined():
            arrivals = range(len(before.rules.names), len(after.rules.names))
            if seen := [names[seat] for seat in arrivals if seat in sight.seats]:
                verb = "join" if seen[1:] else "joins"
                yield whole._replace(text=f"{listed(seen)} {verb} the fight.")
        case Ended():
            yield whole
    for fact in after.facts:
        yield blank._replace(text=masking.fact_text(before.state, fact))
    if isinstance(done := after.question, Done) and not isinstance(before.question, Done):
        fates = fates_text(seen_ending(done, masking), [names[seat] for seat in sight.seats])
        yield blank._replace(kind="ending", text=f"{seen_verdict(done, masking)}. {fates}".rstrip())
