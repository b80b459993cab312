"""The one state machine. The tracker, replays, odds and bots are each written once over it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic

from typing_extensions import TypeVar

from fightcard.core.choices import Choice, Option, allows, refusal_of
from fightcard.core.dice import Pool
from fightcard.core.editions.edition import Edition
from fightcard.core.facts import Amended, Fact, isolated
from fightcard.core.models import Rulings, Sheet
from fightcard.errors import Refusal

Seat = int
"""A fighter's place in the fight's list of sheets."""


YIELD = Choice("yield")
YIELD_AFTER_BLOW = Choice.of("yield", after="blow")
"""What a yield is logged as while a blow is undecided. The referee holds it until then."""


class Fate(StrEnum):
    STANDING = "standing"
    OUT = "out"
    DEAD = "dead"
    ESCAPED = "escaped"
    YIELDED = "yielded"


@dataclass(frozen=True, slots=True)
class Offer:
    """One fighter's legal options."""

    seat: Seat
    options: tuple[Option, ...]
    secret: bool = False
    """Nobody may see this pick until all are in."""
    stage: int = 0
    """Offers at a lower stage must be answered first."""
    early_roll: Pool | None = None
    """The pool that the next `Roll` will ask of this fighter, if it may be rolled at once."""

    def choices(self) -> Iterator[Choice]:
        for option in self.options:
            yield from option.choices()


@dataclass(frozen=True, slots=True)
class Choose:
    """Fighters pick at the same time; the rules get the picks once all are in."""

    topic: str
    offers: tuple[Offer, ...]
    any_one: bool = False
    """Instead, whichever of them goes next answers alone."""

    def offer(self, seat: Seat) -> Offer | None:
        return next((offer for offer in self.offers if offer.seat == seat), None)


@dataclass(frozen=True, slots=True)
class Roll:
    """A question for the dice. It has at most one pool a fighter, and the rules get the scores."""

    pools: tuple[Pool, ...]


@dataclass(frozen=True, slots=True)
class Done:
    winners: tuple[Seat, ...]
    """The whole winning side, or nobody."""
    fates: tuple[Fate, ...]

    @property
    def named_winners(self) -> tuple[Seat, ...]:
        """The seats that are said to win: the winners still standing, if there are any."""
        return tuple(it for it in self.winners if self.fates[it] is Fate.STANDING) or self.winners


Question = Choose | Roll | Done
Answer = Mapping[Seat, Any]
"""Each seat's answer: a `Choice` for a `Choose`, a pool's score for a `Roll`."""


@dataclass(frozen=True, slots=True)
class Gauge:
    """A number that shows how a fighter stands, and that the GM may amend."""

    key: str
    label: str
    value: int
    allowed: range
    full: int | None = None
    """The gauge's value when unhurt. Only the gauge that is the fighter's health has one."""

    def amended(self, seat: Seat, value: int) -> Amended:
        return Amended(seat, self.label, self.value, value)


SheetT = TypeVar("SheetT", bound=Sheet)
RulingsT = TypeVar("RulingsT", bound=Rulings)
StateT = TypeVar("StateT", bound=Hashable)
Step = tuple[StateT, tuple[Fact, ...]]


class Ruleset(ABC, Generic[SheetT, RulingsT, StateT]):
    """One match-up's rules: immutable, with pure methods that trust their arguments.

    `Fight` is the checked door. A state is a frozen dataclass without names or history.
    """

    def __init__(
        self, sheets: Sequence[SheetT], rulings: RulingsT, revision: int, edition: Edition
    ) -> None:
        self.sheets = tuple(sheets)
        self.rulings = rulings
        self.revision = revision
        """The fight's own, which may be older than the system's."""
        self.edition = edition
        self.names = tuple(isolated(sheet.name) for sheet in sheets)
        """The fighters' names, isolated for use in sentences.

        The sheets have the names as they were typed.
        """
        self.set_up()

    def set_up(self) -> None:
        """Work out what holds for the whole fight. Refuse a line-up that cannot be played."""

    @abstractmethod
    def start(self) -> StateT: ...

    @abstractmethod
    def ask(self, state: StateT) -> Question: ...

    @abstractmethod
    def apply(self, state: StateT, answer: Answer) -> Step[StateT]: ...

    @abstractmethod
    def intervene(self, state: StateT, seat: Seat, choice: Choice) -> Step[StateT]:
        """Apply one of `interventions`: something that nobody asked for."""

    @abstractmethod
    def gauges(self, state: StateT, seat: Seat) -> tuple[Gauge, ...]: ...

    @abstractmethod
    def fate(self, state: StateT, seat: Seat) -> Fate: ...

    @abstractmethod
    def describe(self, state: StateT, seat: Seat, choice: Choice) -> str:
        """A legal pick as the log tells it after the fighter's name: "picks Cunning"."""

    def entrance(self, seats: Sequence[Seat]) -> tuple[Fact, ...]:
        """What happens as these fighters enter the fight, at its start or later."""
        return ()

    def interventions(self, state: StateT, seat: Seat) -> tuple[Option, ...]:
        options = [
            Option.of("amend", gauge=(gauge.key,), value=gauge.allowed)
            for gauge in self.gauges(state, seat)
        ]
        if self.fate(state, seat) is Fate.STANDING:
            options.append(Option("yield"))
        return tuple(options)

    def is_blow_undecided(self, state: StateT) -> bool:
        """Whether somebody has been hit, and what it costs them is still to be settled."""
        return False

    def why_not(self, state: StateT, seat: Seat, choice: Choice) -> str | None:
        """The game's own reason for refusing a choice, where it beats the generic one.

        The choice is unchecked: its arguments may be missing or of any type.
        """
        return None

    def why_not_after_picking(self, state: StateT, seat: Seat, choice: Choice) -> str | None:
        """Why a fighter who has answered the question at hand should not intervene like this."""
        return None

    def check(self, state: StateT, seat: Seat, options: Sequence[Option], choice: Choice) -> None:
        """Refuse a choice that is not among the options, in the game's own words if it has any."""
        if not allows(options, choice):
            generic = self._out_of_range(state, seat, choice) or refusal_of(options, choice)
            raise Refusal(self.why_not(state, seat, choice) or str(generic), generic.field)

    def _out_of_range(self, state: StateT, seat: Seat, choice: Choice) -> Refusal | None:
        """The refusal of an amendment, in the gauge's own name."""
        args = dict(choice.args)
        if choice.action != "amend" or "value" not in args:
            return None
        for gauge in self.gauges(state, seat):
            if gauge.key == args.get("gauge") and args["value"] not in gauge.allowed:
                allowed = f"from {gauge.allowed[0]} to {gauge.allowed[-1]}"
                return Refusal(f"{gauge.label} must be {allowed}, not {args['value']}.", "value")
        return None

    def why_not_join(self, state: StateT) -> str | None:
        """Why nobody can join the fight in this state. Override it with `welcome`."""
        return "Nobody can join a fight of this game once it has begun."

    def welcome(self, state: StateT, seat: Seat) -> StateT:
        """The state with one more fighter. These rules are made anew, and know their sheet."""
        raise NotImplementedError

    def goal(self) -> str:
        """How this fight is won, in a sentence or two for someone who has never played."""
        return "The last side standing wins."

    def warnings(self) -> tuple[str, ...]:
        """What players should know before they start this match-up."""
        return ()


AnyRuleset = Ruleset[Any, Any, Any]
RulesT = TypeVar("RulesT", bound=AnyRuleset)

# For what only reads a fight. Left out, they mean any system's rules and state.
SomeRules = TypeVar("SomeRules", bound=AnyRuleset, covariant=True, default=AnyRuleset)
SomeState = TypeVar("SomeState", bound=Hashable, covariant=True, default=Hashable)
