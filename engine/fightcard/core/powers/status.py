"""What conditions and powers add to a state. Named tuples, since the odds make millions."""

from typing import NamedTuple

from fightcard.core.powers.models import MOST, Condition, Number, Trigger


class Active(NamedTuple):
    """A condition that is on a fighter."""

    name: str
    roll: int = 0
    damage: int = 0
    armour: int = 0
    health: int = 0
    rounds: int | None = None
    """How many are left, counting this one. Nothing, if it lasts the whole fight."""

    @classmethod
    def of(cls, condition: Condition) -> "Active":
        return cls._make(getattr(condition, field) for field in cls._fields)

    @property
    def key(self) -> str:
        """A fighter has at most one condition with each key."""
        return self.name.casefold()

    def amount(self, number: Number) -> int:
        amount: int = getattr(self, number)
        return amount


Conditions = tuple[Active, ...]


class Status(NamedTuple):
    """One fighter's conditions, and what their powers need to remember."""

    conditions: Conditions = ()
    """The conditions, sorted by key so that the order in which they came makes no new state."""
    uses: tuple[int | None, ...] = ()
    """How many each of their powers has left."""
    aimed: tuple[int, ...] = ()
    """The seats that they last aimed at, if they have a power that needs them."""
    earned: frozenset[Trigger] = frozenset()
    """The triggers that this round has met so far, among those of their powers."""

    def has(self, key: str) -> bool:
        return any(it.key == key for it in self.conditions)

    def without(self, key: str) -> "Status":
        return self._replace(conditions=tuple(it for it in self.conditions if it.key != key))

    def with_condition(self, condition: Active) -> "Status":
        conditions = (*self.without(condition.key).conditions, condition)
        return self._replace(conditions=tuple(sorted(conditions, key=lambda it: it.key)))


Statuses = tuple[Status, ...]
"""Each seat's status.

It is empty in a fight with no powers and no conditions, which then pays nothing.
"""


def conditions_of(statuses: Statuses, seat: int) -> Conditions:
    return statuses[seat].conditions if statuses else ()


def total(conditions: Conditions, number: Number) -> int:
    """What these conditions add to one number."""
    if not conditions:
        return 0
    most = MOST[number]
    return max(-most, min(sum([it.amount(number) for it in conditions]), most))


def with_status(statuses: Statuses, seat: int, status: Status) -> Statuses:
    return (*statuses[:seat], status, *statuses[seat + 1 :])
