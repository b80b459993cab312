"""The players' view: a projection of a fight that holds nothing that the GM keeps hidden.

Screens and links are made from the projection alone, so what is not in it cannot show.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from fightcard.core.facts import isolated
from fightcard.core.manifest import MAX_FIGHTERS
from fightcard.core.masking import SomeMasking
from fightcard.core.models import MAX_PROSE, Model
from fightcard.core.protocol import Fate, Gauge, Seat
from fightcard.table.players.log import seen_lines, seen_verdict
from fightcard.table.players.sight import masking_of
from fightcard.table.table import Table
from fightcard.text.transcript import Die, Line, round_title, status

LINES_SHOWN = 6
_MOST_COUNTS = 100
_MOST_DICE = 60
"""The most dice that are drawn. A larger roll is told in figures."""
_WORDS = ((1, "unhurt"), (1 / 2, "hurt"), (1 / 4, "badly hurt"), (0, "barely standing"))
"""The words for health, each with the share of full health from which it applies."""

_Text = Annotated[str, Field(max_length=2 * MAX_PROSE)]


class Count(Model):
    label: _Text
    value: int
    full: int | None = Field(None, ge=1)


class Card(Model):
    name: _Text
    corner: int = Field(ge=0, lt=MAX_FIGHTERS)
    counts: tuple[Count, ...] = Field((), max_length=_MOST_COUNTS)
    word: _Text = ""
    """How hurt they are, or their fate."""
    conditions: tuple[tuple[_Text, int | None], ...] = Field((), max_length=_MOST_COUNTS)
    """Each one's name, and how many rounds it has left unless it lasts the fight."""
    is_standing: bool = True
    is_marked: bool = False
    """Whether it is this fighter's move or, once the fight is over, they won."""


class SeenRoll(Model):
    """A line of the log that has dice to draw."""

    text: _Text
    corner: int = Field(ge=0, lt=MAX_FIGHTERS)
    dice: tuple[tuple[int, int, bool], ...] = Field(max_length=_MOST_DICE)
    """Each die's sides and face, and whether it counts."""

    @property
    def shown(self) -> list[Die]:
        return [Die(*die) for die in self.dice]


class PlayersView(Model):
    system: str
    title: _Text
    status: _Text
    cards: tuple[Card, ...] = Field(max_length=MAX_FIGHTERS)
    told: tuple[_Text | SeenRoll, ...] = Field(max_length=LINES_SHOWN)


def players_view(table: Table, corners: Sequence[int]) -> PlayersView:
    """`corners` has each fighter's colour."""
    masking = masking_of(table)
    board = players_board(table, corners, masking)
    told = (_told(line, board.cards) for line in seen_lines(table, LINES_SHOWN, masking))
    return board.model_copy(update={"told": tuple(told)})


def players_board(table: Table, corners: Sequence[int], masking: SomeMasking) -> PlayersView:
    """The view without its log."""
    fight, sight = table.fight, masking.sight
    # A gap among the colours would give away a hidden fighter.
    colours = sorted({corners[seat] for seat in sight.seats})
    to_mark = fight.ending.named_winners if fight.ending else table.movers
    marked = [seat for seat in to_mark if seat in sight.seats]
    start, cards = fight.rules.start(), []
    for seat in sight.seats:
        at_start, fate = fight.rules.gauges(start, seat), fight.rules.fate(fight.now.state, seat)
        gauges = _with_health(fight.rules.gauges(fight.now.state, seat), at_start)
        word = "" if fate is Fate.STANDING else fate.value
        if seat in sight.masked:
            word, gauges = word or _how_hurt(gauges), _gained_in_play(gauges, at_start)
        cards.append(
            Card(
                name=masking.names[seat],
                corner=colours.index(corners[seat]),
                counts=tuple(_counts(gauges, always=seat not in sight.masked)),
                word=word,
                conditions=tuple(
                    (it.name, it.rounds) for it in masking.conditions(fight.now.state, seat)
                ),
                is_standing=fate is Fate.STANDING,
                is_marked=seat in marked,
            )
        )
    return PlayersView(
        system=fight.header.system,
        title="Final" if fight.ending else round_title(fight, fight.now.round),
        status=_status(table, marked, masking),
        cards=tuple(cards),
        told=(),
    )


def sentence(line: Line, cards: Sequence[Card]) -> str:
    """One of `seen_lines` as plain text, with its teller or its dice."""
    if line.seat is not None and line.kind == "narration":
        return f"{cards[line.seat].name}: {isolated(line.text)}"
    faces = " ".join(str(die.face) for die in line.dice)
    return f"{line.text}: {faces}." if faces else line.text


def _told(line: Line, cards: Sequence[Card]) -> str | SeenRoll:
    if line.seat is None or not 0 < len(line.dice) <= _MOST_DICE:
        return sentence(line, cards)
    dice = tuple((die.sides, die.face, die.counts) for die in line.dice)
    return SeenRoll(text=line.text, corner=cards[line.seat].corner, dice=dice)


def _with_health(gauges: tuple[Gauge, ...], at_start: Sequence[Gauge]) -> tuple[Gauge, ...]:
    """The gauges with one marked as health: by default the first, taken as full at the start."""
    if not (gauges and at_start) or any(gauge.full for gauge in gauges):
        return gauges
    return (replace(gauges[0], full=at_start[0].value or None), *gauges[1:])


def _how_hurt(gauges: Sequence[Gauge]) -> str:
    shares = (gauge.value / gauge.full for gauge in gauges if gauge.full)
    share = next(shares, None)
    return "" if share is None else next(word for least, word in _WORDS if share >= least)


def _gained_in_play(gauges: Sequence[Gauge], at_start: Sequence[Gauge]) -> tuple[Gauge, ...]:
    """Tokens and round wins start from nothing, in plain sight. The rest tell of the sheet."""
    blank = {gauge.key for gauge in at_start if not gauge.value and gauge.full is None}
    return tuple(gauge for gauge in gauges if gauge.key in blank)


def _counts(gauges: Sequence[Gauge], *, always: bool) -> Iterator[Count]:
    for place, gauge in enumerate(gauges):
        if gauge.value or (always and not place):
            yield Count(label=gauge.label, value=gauge.value, full=gauge.full or None)


def _status(table: Table, marked: Sequence[Seat], masking: SomeMasking) -> str:
    if done := table.fight.ending:
        return seen_verdict(done, masking)
    return status(table.fight.now, masking.names, marked) if marked else "The GM to move"
