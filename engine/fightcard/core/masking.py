"""What a system may tell players while the GM hides fighters or their numbers.

Everything here lists what may be shown. A fact or a field that nobody has listed stays hidden.
"""

from collections.abc import Container, Hashable, Iterable
from copy import copy
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from fightcard.core.choices import Choice
from fightcard.core.facts import Amended, Escaped, Fact, Yielded, isolated
from fightcard.core.models import Sheet
from fightcard.core.powers.facts import ConditionFact, Fired, Lifted, PutOn, WoreOff
from fightcard.core.powers.holders import PoweredEdition, PoweredSheet
from fightcard.core.powers.rules import conditions_on
from fightcard.core.powers.status import Active, Conditions, Status, Statuses
from fightcard.core.protocol import AnyRuleset, RulesT, Seat, StateT

UNSEEN = "\0"
"""Stands for a hidden fighter's name, so that a sentence that names them can be left out."""


@dataclass(frozen=True, slots=True)
class Sight:
    """What the players can see of a fight's fighters."""

    seats: tuple[Seat, ...]
    """The seats in sight. A fighter's index here is their place, which is all that players know."""
    masked: frozenset[Seat]
    """The seats in sight whose numbers are hidden."""
    names: tuple[str, ...]
    """Each seat's name as players know it. A hidden fighter's is `UNSEEN`."""

    @property
    def is_whole(self) -> bool:
        return not self.masked and len(self.seats) == len(self.names)

    def knows(self, *seats: Seat) -> bool:
        """Whether players may see the numbers of all of these fighters."""
        return all(seat in self.seats and seat not in self.masked for seat in seats)

    def place(self, seat: Seat) -> int:
        return self.seats.index(seat)

    def places(self, seats: Iterable[Seat]) -> tuple[int, ...]:
        """The places of those among these fighters who are in sight."""
        return tuple(self.seats.index(seat) for seat in seats if seat in self.seats)


class Masking(Generic[RulesT, StateT]):
    """The default tells little of a masked fighter, and has a phone show offers as chips."""

    seat_args: ClassVar[tuple[str, ...]] = ("target",)
    """The arguments of a pick that are seats."""
    players_may: ClassVar[tuple[str, ...]] = ("yield",)
    """The interventions that a player may make for their own fighter."""
    snapshot_type: ClassVar[type | None] = None
    """What `snapshot` gives, as a type that pydantic can check."""

    def __init__(self, rules: RulesT, sight: Sight) -> None:
        self.rules = copy(rules)
        self.rules.names = self.names = tuple(map(isolated, sight.names))
        """The fighters' names as players know them, for use in sentences."""
        self.sight = sight

    def fact_text(self, before: StateT, fact: Fact) -> str:
        """A fact without hidden numbers, or nothing. `before` is the state that it came from."""
        if isinstance(fact, ConditionFact):
            return self._condition_text(fact)
        is_plain = isinstance(fact, Yielded | Escaped)
        is_known = isinstance(fact, Amended) and self.sight.knows(fact.seat)
        return fact.tell(self.names) if is_plain or is_known else ""

    def pick_text(self, state: StateT, seat: Seat, choice: Choice) -> str:
        """Describe a pick without hidden numbers, or give nothing. See `Ruleset.describe`."""
        return self.rules.describe(state, seat, choice) if self.sight.knows(seat) else ""

    def conditions(self, state: StateT, seat: Seat) -> Conditions:
        """The conditions on a fighter in sight. On a masked one they have no numbers."""
        on = conditions_on(self.rules, state, seat)
        if self.sight.knows(seat):
            return on
        return tuple(Active(it.name, rounds=it.rounds) for it in on if not self._is_secret(it.name))

    def statuses(self, state: StateT, statuses: Statuses) -> Statuses:
        """The statuses for a snapshot. There are none unless somebody in sight needs one."""
        edition, seen = self.rules.edition, []
        powers = edition.powers if isinstance(edition, PoweredEdition) else ()
        shared = tuple(it.uses for it in powers)
        for seat in self.sight.seats if statuses else ():
            status = statuses[seat] if self.sight.knows(seat) else Status(uses=shared)
            aimed = self.sight.places(status.aimed)
            seen.append(Status(self.conditions(state, seat), status.uses, aimed))
        return tuple(seen) if any(it.conditions or it.uses for it in seen) else ()

    def by_place(self, choice: Choice) -> Choice | None:
        """The pick with places for its seats, or nothing if it aims at somebody hidden."""
        seats = {name: int(it) for name, it in choice.args if name in self.seat_args}
        if not set(seats.values()) <= set(self.sight.seats):
            return None
        places = {name: self.sight.place(seat) for name, seat in seats.items()}
        return Choice.of(choice.action, **dict(choice.args) | places)

    def is_the_gms(self, seat: Seat) -> bool:
        """Whether the game itself gives this fighter to the GM."""
        return False

    def as_ally_of(self, sheet: Sheet, seat: Seat) -> Sheet:
        """A player's own character, put on this fighter's side."""
        return sheet

    def sheet(self, state: StateT, seat: Seat) -> Sheet:
        """A fighter's sheet for a phone. A masked one's is a blank that gives only their side."""
        raise NotImplementedError

    def snapshot(self, state: StateT) -> object:
        """Enough of a state for a pick form, by place, with blanks for masked fighters.

        Nothing, if a form would mislead without the hidden fighters.
        """
        return None

    @staticmethod
    def restored(rules: Any, snapshot: Any) -> Hashable:
        """The state of a snapshot, under the rules made from the sheets that `sheet` gave."""
        state: Hashable = snapshot
        return state

    @staticmethod
    def next_round(state: Any) -> tuple[Hashable, Container[Seat]] | None:
        """A likely opening of the next round, while this round's last decisions are due.

        From it a player can send their next pick early. It comes with those who cannot yet.
        """
        return None

    def _is_secret(self, name: str) -> bool:
        """Whether a condition has the name of a power on a sheet that players may not see."""
        return any(
            power.name.casefold() == name.casefold()
            for seat, sheet in enumerate(self.rules.sheets)
            if isinstance(sheet, PoweredSheet) and not self.sight.knows(seat)
            for power in sheet.powers
        )

    def _condition_text(self, fact: ConditionFact) -> str:
        is_known = self.sight.knows(fact.seat)
        match fact:
            case Fired() | PutOn() if not (is_known and self.sight.knows(_cause(fact))):
                name = fact.condition.name
                is_told = is_known or not self._is_secret(name)
                return f"{self.names[fact.seat]} gets {isolated(name)}." if is_told else ""
            case Lifted() | WoreOff() if not self._is_secret(fact.name):
                return fact.tell(self.names)
        return fact.tell(self.names) if is_known else ""


def _cause(fact: Fired | PutOn) -> Seat:
    return fact.by if isinstance(fact, Fired) else fact.seat


SomeMasking = Masking[AnyRuleset, Any]
