"""One fight, as a screen sees it."""

from dataclasses import dataclass
from typing import Any, TypeVar

from fightcard.by_post import PostTable
from fightcard.choices import Choice
from fightcard.errors import Refusal
from fightcard.events import Picked, Revealed, Rolled
from fightcard.facts import Fact
from fightcard.fight import Fight
from fightcard.log import Die, shown_dice
from fightcard.moment import Moment
from fightcard.protocol import Seat
from fightcard_web.app import App
from fightcard_web.form import Form

FactT = TypeVar("FactT", bound=Fact)
_LOOK_BACK = 200


@dataclass(frozen=True, slots=True)
class View:
    app: App
    id: str
    """The stored record's id, as routes hold it."""
    table: PostTable

    @classmethod
    def of(cls, app: App, record_id: str) -> "View":
        table = app.store.table(record_id)
        if table is None:
            raise Refusal("That fight is not on this device. Open its link, or a backup.")
        return cls(app, record_id, table)

    @property
    def form(self) -> Form:
        return self.app.form

    @property
    def fight(self) -> Fight:
        return self.table.fight

    @property
    def system(self) -> str:
        return self.fight.header.system

    @property
    def rules(self) -> Any:
        return self.fight.rules

    @property
    def names(self) -> tuple[str, ...]:
        return self.fight.names

    @property
    def now(self) -> Moment:
        return self.fight.now

    @property
    def state(self) -> Any:
        return self.now.state

    def plays(self, seat: Seat) -> bool:
        """Whether a person at this device moves for this fighter."""
        return self.table.plays(seat) and seat not in self.table.private.bots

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
