"""What the host tells every phone. While seats are free, it is also the invitation.

A fighter is given by their place among those in sight.
"""

from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, StrictInt, StrictStr, model_validator

from fightcard.core.choices import FreeText, Option, Values
from fightcard.core.dice import Pool, Scoring, Successes, Total
from fightcard.core.manifest import MAX_FIGHTERS
from fightcard.core.models import MAX_PROSE, Model
from fightcard.errors import Refusal
from fightcard.fight.events import Chosen, SeatNumber
from fightcard.fight.header import Id
from fightcard.night.moves import Why
from fightcard.table.ledger import Outcome
from fightcard.table.players.view import PlayersView
from fightcard.text.transcript import Die, Line

MOST_LINES = 40
MOST_PHONES = 2 * MAX_FIGHTERS

_Text = Annotated[str, Field(max_length=2 * MAX_PROSE)]
_Places = Annotated[tuple[SeatNumber, ...], Field(max_length=MAX_FIGHTERS)]
_Sides = Annotated[int, Field(ge=1, le=10_000)]


class Told(NamedTuple):
    """A line of the log."""

    round: int
    kind: Literal["pick", "roll", "seal", "narration", "fact", "ending"]
    text: _Text
    place: SeatNumber | None
    dice: tuple[tuple[int, int, bool], ...]
    remark: _Text

    @classmethod
    def of(cls, line: Line) -> "Told":
        dice = tuple((die.sides, die.face, die.counts) for die in line.dice)
        return cls(line.round, line.kind, line.text, line.seat, dice, line.remark)

    @property
    def line(self) -> Line:
        dice = tuple(Die(*die) for die in self.dice)
        return Line(0, self.round, self.kind, self.text, self.place, dice, self.remark)


class Span(Model):
    start: int
    stop: int
    step: int = Field(1, ge=1)


class Offered(Model):
    """An `Option` as data. A parameter that is a text takes any line, and gives its example."""

    action: _Text
    label: _Text
    params: dict[str, Span | StrictStr | tuple[StrictInt | StrictStr, ...]] = Field(
        default_factory=dict
    )

    @classmethod
    def of(cls, option: Option, label: str) -> Self:
        params = {name: _written(values) for name, values in option.params}
        return cls(action=option.action, label=label, params=params)

    @property
    def option(self) -> Option:
        return Option.of(self.action, **{name: _read(it) for name, it in self.params.items()})

    @model_validator(mode="after")
    def _has_a_choice(self) -> Self:
        if not all(values for _, values in self.option.params):
            raise Refusal("This update offers a pick with nothing to choose from.")
        return self


class Due(Model):
    """A `Pool` as data."""

    dice: tuple[_Sides, ...] = Field(min_length=1)
    label: _Text = ""
    counting: tuple[int, int] | None = None
    """The lowest and the highest face that is a success, if successes are all that matters."""
    adds_up: bool = False

    @classmethod
    def of(cls, pool: Pool) -> Self:
        it = pool.scoring
        counting = (it.low, it.high) if isinstance(it, Successes) else None
        return cls(
            dice=pool.dice, label=pool.label, counting=counting, adds_up=isinstance(it, Total)
        )

    def pool(self, place: int) -> Pool:
        scoring: Scoring = Total() if self.adds_up else _EachFace()
        scoring = Successes(*self.counting) if self.counting else scoring
        return Pool(place, self.dice, scoring, label=self.label)


class Asked(Model):
    """What the fight wants of a seat that is free or on a phone: a pick, or a roll."""

    place: SeatNumber
    answers: int = Field(0, ge=0)
    """How often this fighter has answered in this round. A move says it back."""
    secret: bool = False
    options: tuple[Offered, ...] = ()
    """What may be picked. It is empty where the view's stand-in gives the options."""
    roll: Due | None = None


class StandIn(Model):
    """The fight without what is hidden, from which a phone draws its system's own controls."""

    sheets: tuple[dict[str, object], ...] = Field(max_length=MAX_FIGHTERS)
    masked: _Places = ()
    snapshot: Any
    picks: tuple[Chosen, ...] = Field((), max_length=MAX_FIGHTERS)
    """The open picks that have been made in answer to the question at hand."""
    faces: tuple[tuple[SeatNumber, tuple[int, ...]], ...] = Field((), max_length=MAX_FIGHTERS)


class Cost(Model):
    """What a finished fight did to one of a phone's fighters."""

    fight: Id
    name: _Text
    outcome: Outcome
    told: _Text = ""
    """The cost in words."""
    character: Id | None = None


class Receipt(Model):
    """One phone's seats, and what has become of its moves."""

    phone: _Text
    places: _Places = ()
    heard: int = 0
    waiting: tuple[int, ...] = ()
    refused: tuple[tuple[int, Why], ...] = ()
    costs: tuple[Cost, ...] = Field((), max_length=MAX_FIGHTERS)


class HostedView(Model):
    serial: int = Field(0, ge=0)
    """A number that rises with every change that players can see, through a night's fights."""
    fight: Id
    record: Id | None = None
    """Where the host keeps the fight, if that is not under the fight's own id."""
    revision: int = 1
    rulings: dict[str, object] = Field(default_factory=dict)
    edition: dict[str, object] = Field(default_factory=dict)
    shows_odds: bool = True
    round: int = Field(ge=1)
    is_over: bool = False
    board: PlayersView
    ids: tuple[Annotated[int, Field(ge=0)], ...] = Field(max_length=MAX_FIGHTERS)
    """Each fighter's id. A place shifts when an ambusher is shown, but an id never does."""
    lines: tuple[Told, ...] = Field((), max_length=MOST_LINES)
    free: _Places = ()
    welcomes: bool = False
    """Whether a player can join now with a character of their own."""
    locked_in: _Places = ()
    asked: tuple[Asked, ...] = Field((), max_length=MAX_FIGHTERS)
    stand_in: StandIn | None = None
    receipts: tuple[Receipt, ...] = Field((), max_length=MOST_PHONES)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(card.name for card in self.board.cards)

    def receipt(self, phone: str) -> Receipt:
        return next((it for it in self.receipts if it.phone == phone), None) or Receipt(phone=phone)

    @model_validator(mode="after")
    def _names_only_its_fighters(self) -> Self:
        places = [*self.free, *self.locked_in, *(it.place for it in self.asked)]
        places += [it.place for it in self.lines if it.place is not None]
        places += [place for it in self.receipts for place in it.places]
        if len(self.ids) != len(self.board.cards) or max(places, default=-1) >= len(self.ids):
            raise Refusal("This update speaks of a fighter who is not in it.")
        return self


class _EachFace:
    """The scoring of a roll whose rules need every face, so that no total can be entered for it."""

    start = 0

    def add(self, score: int, face: int) -> int:
        return score

    def counts(self, face: int) -> bool:
        return True


def _written(values: Values) -> Span | str | tuple[int | str, ...]:
    if isinstance(values, range):
        return Span(start=values.start, stop=values.stop, step=values.step)
    return values.example if isinstance(values, FreeText) else tuple(values)


def _read(values: Span | str | tuple[int | str, ...]) -> Values:
    if isinstance(values, Span):
        return range(values.start, values.stop, values.step)
    return FreeText(values) if isinstance(values, str) else values
