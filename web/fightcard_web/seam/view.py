"""One fight, as a screen sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, Self, TypeVar, cast

from fightcard.core.choices import Choice
from fightcard.core.facts import Fact
from fightcard.core.powers.models import Power
from fightcard.core.powers.rules import PoweredRuleset, conditions_on
from fightcard.core.powers.scope import Scope
from fightcard.core.powers.status import Conditions
from fightcard.core.protocol import AnyRuleset, Gauge, Seat, SomeRules, SomeState
from fightcard.errors import Refusal
from fightcard.fight.events import Picked, Revealed, Rolled
from fightcard.fight.fight import Fight
from fightcard.fight.moment import Moment
from fightcard.formats.records import CharacterRecord
from fightcard.table.by_post import PostTable
from fightcard.text.transcript import Die, shown_dice
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.memory import Slot

FactT = TypeVar("FactT", bound=Fact)
_LOOK_BACK = 200
TARGET = Slot[Seat | None]()
"""Whom the pick form aims at, as the board was last drawn."""
ACTING_FOR = Slot[tuple[Seat, int]]()
"""A fighter on a player's phone whom the host plays for one round, and that round."""


@dataclass(frozen=True, slots=True)
class View(Generic[SomeRules, SomeState]):
    """A system names its own, such as `View[Combo, State]`, so that mypy knows its rules."""

    app: App
    id: str
    """The stored record's id, as routes hold it."""
    table: PostTable
    intervening: ClassVar[str] = "fight.moves.intervene"
    """The action by which a button makes an intervention."""

    @classmethod
    def of(cls, app: App, record_id: str) -> Self:
        table = app.repository.table(record_id)
        if table is None:
            raise Refusal("That fight is not on this device. Open its link, or a backup.")
        return cls(app, record_id, table)

    @property
    def form(self) -> Form:
        return self.app.form

    @property
    def fight(self) -> Fight[SomeRules, SomeState]:
        return cast("Fight[SomeRules, SomeState]", self.table.fight)

    @property
    def system(self) -> str:
        return self.fight.header.system

    @property
    def rules(self) -> SomeRules:
        return self.fight.rules

    @property
    def names(self) -> tuple[str, ...]:
        return self.rules.names

    @property
    def now(self) -> Moment[SomeState]:
        return self.fight.now

    @property
    def state(self) -> SomeState:
        return self.now.state

    @property
    def is_in_play(self) -> bool:
        """Whether this is the running fight's own screen, and not a replay or a view of it."""
        return self.app.route == f"#/fight/{self.id}" and not self.fight.ending

    @property
    def target(self) -> Seat | None:
        return self.form.memory.get(TARGET)

    def character(self, seat: Seat) -> CharacterRecord | None:
        """The roster's character that this fighter is a copy of, if it is still there."""
        origin = self.table.roster_ids.get(seat)
        return self.app.repository.character(origin) if origin else None

    def health(self, seat: Seat) -> Gauge | None:
        return next((it for it in self.rules.gauges(self.state, seat) if it.full is not None), None)

    @property
    def scope(self) -> Scope | None:
        """The system's words for conditions and powers, if it has them."""
        return self.rules.powers.scope if isinstance(self.rules, PoweredRuleset) else None

    def conditions(self, seat: Seat) -> Conditions:
        return conditions_on(self.rules, self.state, seat)

    def powers(self, seat: Seat) -> list[tuple[Power, int | None]]:
        """Each of a fighter's powers, with the uses that it has left."""
        rules: AnyRuleset = self.rules
        if not (isinstance(rules, PoweredRuleset) and rules.powers.held[seat]):
            return []
        return list(
            zip(rules.powers.held[seat], rules.statuses(self.state)[seat].uses, strict=True)
        )

    def plays(self, seat: Seat) -> bool:
        """Whether a person at this device moves for this fighter."""
        table = self.table
        if (night := table.night) and seat in night.held and seat in table.fit_for_phones:
            return self.form.memory.get(ACTING_FOR) == (seat, self.now.round)
        return table.plays(seat) and seat not in table.bots

    def knows(self, *seats: Seat) -> bool:
        """Whether this device has these fighters' numbers. A player's phone may have blanks."""
        return True

    def in_sight(self, seats: Sequence[Seat]) -> Sequence[Seat]:
        """The seats that may be a default target: nobody hidden, while there is anyone else."""
        hidden = self.table.hidden
        return [seat for seat in seats if seat not in hidden] or seats

    def last_pick(self, seat: Seat, action: str) -> Choice | None:
        for event in reversed(self.fight.events[-_LOOK_BACK:]):
            if isinstance(event, Picked | Revealed) and (event.seat, event.action) == (
                seat,
                action,
            ):
                return event.choice
        return None

    def latest(self, fact_type: type[FactT], after: int = 0) -> tuple[int, FactT | None]:
        """An event's number and the latest fact of a type, if that is recent and past `after`."""
        moments = self.fight.moments
        for number in range(len(moments) - 1, max(after, len(moments) - _LOOK_BACK), -1):
            for fact in reversed(moments[number].facts):
                if isinstance(fact, fact_type):
                    return number, fact
        return 0, None

    def round_dice(self, number: int) -> dict[Seat, tuple[Die, ...]]:
        """Each fighter's last dice in the round of an event, up to that event."""
        moments = self.fight.moments
        dice: dict[Seat, tuple[Die, ...]] = {}
        round_number = moments[number - 1].round
        while number > 0 and (before := moments[number - 1]).round == round_number:
            event = moments[number].event
            if isinstance(event, Rolled) and (pool := before.pool(event.seat)):
                dice.setdefault(event.seat, shown_dice(pool, event.faces))
            number -= 1
        return dice
