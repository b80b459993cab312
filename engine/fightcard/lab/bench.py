"""What a system tells the lab: its stats, its endings, and anything else worth studying."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

from fightcard import registry
from fightcard.fight import Fight
from fightcard.lab.findings import Chart, Finding
from fightcard.lab.gains import WINNING, Measure, gains
from fightcard.lab.outcome import outcome
from fightcard.lab.review import review
from fightcard.lab.subject import Subject
from fightcard.log import verdict
from fightcard.odds.analyst import RulesT
from fightcard.odds.work import Work
from fightcard.protocol import Done, Seat

SheetData = dict[str, Any]
Study = Callable[[Subject], Work[Finding]]


@dataclass(frozen=True, slots=True)
class Stat:
    label: str
    path: tuple[str | int, ...]
    """Where the number is in a sheet's data."""
    reach: int = 1
    """If one more point changes nothing, try up to this many."""

    def value_in(self, sheet: SheetData) -> int:
        return int(self._holder(sheet)[self.path[-1]])

    def add_to(self, sheet: SheetData, points: int) -> None:
        self._holder(sheet)[self.path[-1]] += points

    def _holder(self, data: Any) -> Any:
        for step in self.path[:-1]:
            data = data[step]
        return data


class Bench(ABC, Generic[RulesT]):
    """Each system's `lab` module has one, as `BENCH`. The defaults suit a game of chance."""

    measures: Sequence[Measure] = (WINNING,)
    telling_switch: str
    """The one to change in a comparison, until the player picks another."""

    @abstractmethod
    def stats(self, rules: RulesT, seat: Seat) -> Sequence[Stat]: ...

    def add(self, sheet: SheetData, stat: Stat, points: int) -> None:
        """Raise a stat, along with whatever follows from it."""
        stat.add_to(sheet, points)

    def ending(self, rules: RulesT, state: Any, done: Done, lethal: bool) -> str:
        """Name a kind of ending. Fights with the same name are counted together."""
        return verdict(done, rules.names)

    def outcome(self, subject: Subject) -> Work[Finding]:
        return outcome(subject, partial(self.ending, subject.rules))

    def gains(self, base: Subject, variant: Subject, seat: Seat, label: str) -> Work[list[Chart]]:
        """What a variant does for a fighter, as charts of one figure each."""
        return gains(base, variant, seat, label, self.measures)

    def studies(self) -> Mapping[str, Study]:
        """This system's own, by their one-word titles."""
        return {}

    def review(self, fight: Fight) -> Work[Finding]:
        """Of a finished duel."""
        return review(fight)


def bench_of(system_id: str) -> Bench[Any]:
    bench: Bench[Any] = registry.part(system_id, "lab").BENCH
    return bench
