"""The log in words, for the screen and for posts. Every text here is plain and unescaped."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from fightcard.core import registry
from fightcard.core.dice import Pool, Total
from fightcard.core.facts import Names, isolated, listed
from fightcard.core.powers.rules import conditions_on
from fightcard.core.protocol import AnyRuleset, Done, Fate, Seat
from fightcard.fight.events import Ended, Joined, Narrated, Picked, Revealed, Rolled, Sealed
from fightcard.fight.fight import Fight
from fightcard.fight.moment import Moment

SOURCES = {"app": "rolled by the app", "entered": "entered", "sealed": "rolled by both phones"}
_MOST_NAMED = 3
_FATES = {
    Fate.OUT: ("is out", "are out"),
    Fate.DEAD: ("is dead", "are dead"),
    Fate.ESCAPED: ("has escaped", "have escaped"),
    Fate.YIELDED: ("has yielded", "have yielded"),
}


class Die(NamedTuple):
    sides: int
    face: int
    counts: bool


class Line(NamedTuple):
    number: int
    """The event that it tells of, counted from 1. What happens as the fight opens has 0."""
    round: int
    kind: Literal["pick", "roll", "seal", "narration", "fact", "ending"]
    text: str
    seat: Seat | None = None
    dice: tuple[Die, ...] = ()
    remark: str = ""
    """Where dice came from, or that something was changed with hindsight."""


def shown_dice(pool: Pool, faces: Sequence[int]) -> tuple[Die, ...]:
    """The dice to draw. There are none for a roll that was given only as a total."""
    pairs = zip(pool.dice, faces, strict=True) if faces else ()
    return tuple(Die(sides, face, pool.scoring.counts(face)) for sides, face in pairs)


def total_text(pool: Pool, total: int) -> str:
    """What a pool's dice came to, with any flat bonus."""
    if not isinstance(pool.scoring, Total):
        return "1 success" if total == 1 else f"{total} successes"
    if flat := pool.scoring.start:
        return f"{total} {'+' if flat > 0 else '−'} {abs(flat)} = {total + flat}"
    return f"{total} in all"


def lines(fight: Fight, start: int = 0, stop: int | None = None) -> Iterator[Line]:
    """Tell `fight.events[start:stop]`. Late narration is put back in its own round."""
    return iter(sorted(_lines(fight, start, stop), key=lambda line: line.round))


def _lines(fight: Fight, start: int, stop: int | None) -> Iterator[Line]:
    moments, round_number = fight.moments, 0
    for fact in () if start else moments[0].facts:
        yield Line(0, 1, "fact", fact.tell(fight.rules.names))
    for number in range(start + 1, len(moments) if stop is None else stop + 1):
        before, after = moments[number - 1], moments[number]
        if not (round_number and isinstance(after.event, Narrated)):
            round_number = told_round(moments, number)
        if line := _event_line(before.rules, number, round_number, before, after):
            yield line
        for fact in after.facts:
            if text := fact.tell(fight.rules.names):
                yield Line(number, round_number, "fact", text)
        if isinstance(after.question, Done) and not isinstance(before.question, Done):
            yield Line(
                number, round_number, "ending", ending_text(after.question, fight.rules.names)
            )


def round_title(fight: Fight, number: int) -> str:
    return f"{registry.listing(fight.header.system).round_name} {number}"


def told_round(moments: Sequence[Moment], number: int) -> int:
    """The round that an event is told in. Narration goes with the events before it."""
    while number > 1 and isinstance(moments[number].event, Narrated):
        number -= 1
    return moments[max(number - 1, 0)].round


def _event_line(
    rules: AnyRuleset, number: int, round_number: int, before: Moment, after: Moment
) -> Line | None:
    event, names = after.event, rules.names
    match event:
        case Picked() | Revealed():
            text = f"{names[event.seat]} {rules.describe(before.state, event.seat, event.choice)}."
            remark = "was secret" if isinstance(event, Revealed) else ""
            if isinstance(event, Picked) and event.changed:
                remark = "changed after seeing how it went"
            return Line(number, round_number, "pick", text, event.seat, remark=remark)
        case Rolled() if pool := before.pool(event.seat):
            text = f"{names[event.seat]} rolls {pool.label}".rstrip()
            if event.total is not None:
                text += f": {total_text(pool, event.total)}."
            remark = SOURCES[event.source] + (", replacing an undone roll" if event.changed else "")
            dice = shown_dice(pool, event.faces)
            return Line(number, round_number, "roll", text, event.seat, dice, remark)
        case Sealed():
            text = f"{names[event.seat]} locks in a secret pick."
            return Line(number, round_number, "seal", text, event.seat)
        case Narrated():
            return Line(number, event.round or round_number, "narration", event.text, event.seat)
        case Joined():
            arrivals = after.rules.names[len(names) :]
            text = f"{listed(arrivals)} {'join' if arrivals[1:] else 'joins'} the fight."
            return Line(number, round_number, "fact", text)
        case Ended():
            return Line(number, round_number, "fact", "The GM ends the fight.")
    return None


def verdict(done: Done, names: Names) -> str:
    if not done.winners:
        return "No winner"
    winners = [names[seat] for seat in done.named_winners]
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"


def fates_text(done: Done, names: Names) -> str:
    sentences = []
    for fate, (one, several) in _FATES.items():
        if who := [name for name, its in zip(names, done.fates, strict=True) if its is fate]:
            sentences.append(f"{listed(who)} {several if len(who) > 1 else one}.")
    return " ".join(sentences)


def ending_text(done: Done, names: Names) -> str:
    return f"{verdict(done, names)}. {fates_text(done, names)}".rstrip()


def score_text(fight: Fight, seat: Seat, most_gauges: int | None = None) -> str:
    """How one fighter stands. Only the first gauge is given when it is at 0."""
    rules, state = fight.rules, fight.now.state
    gauges = rules.gauges(state, seat)[:most_gauges]
    parts = [f"{it.label} {it.value}" for it in gauges if it.value or it is gauges[0]]
    if (fate := rules.fate(state, seat)) is not Fate.STANDING or not parts:
        parts.append(fate.value)
    if fate is Fate.STANDING and most_gauges is None and not fight.ending:
        parts += (
            isolated(it.name) + (f" ({it.rounds} left)" if it.rounds else "")
            for it in conditions_on(rules, state, seat)
        )
    return ", ".join(parts)


def status(now: Moment, names: Names, movers: Sequence[Seat] | None = None) -> str:
    """Whose move it is, or how it ended."""
    if isinstance(now.question, Done):
        return verdict(now.question, names)
    verb = "reveal" if now.to_reveal else "pick" if now.to_pick else "roll"
    if now.to_pick and now.to_roll:
        verb = "move"
    waiting = [names[seat] for seat in (now.movers if movers is None else movers)]
    if now.takes_turns:
        if len(waiting) > _MOST_NAMED:
            return f"{waiting[0]} or one of {len(waiting) - 1} others to act"
        return f"{listed(waiting, 'or')} to act"
    return f"{listed(waiting)} to {verb}"


def standing(fight: Fight) -> str:
    whose_move = status(fight.now, fight.rules.names)
    when = "" if fight.ending else f"{round_title(fight, fight.now.round)}: "
    return f"{when}{whose_move}."
