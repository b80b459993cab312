"""What a system tells the lab: its stats, its endings, and anything else worth studying."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, Protocol, cast, runtime_checkable

from fightcard.analysis.lab.fight_lengths import Ending
from fightcard.analysis.lab.findings import Chart, Finding
from fightcard.analysis.lab.gains import WINNING, Measure, Variant, gains
from fightcard.analysis.lab.outcome import outcome
from fightcard.analysis.lab.reviews.review import review
from fightcard.analysis.lab.subject import Subject
from fightcard.analysis.lab.trials import Trials
from fightcard.analysis.questions.difficulty import Grade
from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.core.facts import Fact, capitalised, isolated
from fightcard.core.models import field_label
from fightcard.core.protocol import Done, RulesT, Seat, StateT
from fightcard.core.work import Work
from fightcard.fight.fight import Fight
from fightcard.text.transcript import verdict

SheetData = dict[str, Any]
Study = Callable[[Subject], Work[Finding]]


@dataclass(frozen=True, slots=True)
class OwnStudy:
    key: str
    """The screen and the exported file go by it."""
    label: str
    asks: str
    """The question that it answers."""
    run: Study
    """A function of a module, so that it can be sent to a worker."""


@dataclass(frozen=True, slots=True)
class Stat:
    label: str
    path: tuple[str | int, ...]
    """Where the number is in a sheet's data."""
    reach: int = 1
    """The most points to try adding, if one more point changes nothing."""

    @property
    def key(self) -> str:
        return ".".join(map(str, self.path))

    def value_in(self, sheet: SheetData) -> int:
        return int(self._holder(sheet)[self.path[-1]])

    def add_to(self, sheet: SheetData, points: int) -> None:
        self._holder(sheet)[self.path[-1]] += points

    def _holder(self, data: Any) -> Any:
        for step in self.path[:-1]:
            data = data[step]
        return data


class Bench(Generic[RulesT, StateT]):
    """The defaults suit a game of chance whose stats are the numbers at the top of its sheet."""

    measures: Sequence[Measure] = (WINNING,)
    trials: Trials[RulesT] = Trials()
    telling_switch = ""
    """The switch that a comparison changes until the player picks another; else the first."""

    def stats(self, rules: RulesT, seat: Seat) -> Sequence[Stat]:
        sheet = rules.sheets[seat]
        numbers = (key for key, value in sheet if type(value) is int)
        return [Stat(field_label(type(sheet), key), (key,)) for key in numbers]

    def add(self, sheet: SheetData, stat: Stat, points: int) -> None:
        """Raise a stat, along with whatever follows from it."""
        stat.add_to(sheet, points)

    def side_name(self, rules: RulesT, seat: Seat) -> str:
        """Who wins when this fighter does, such as “the party”."""
        return rules.names[seat]

    def pick_names(self, rules: RulesT, choice: Choice) -> Sequence[str]:
        """What a pick counts as in a tally of picks. With no names, it is not counted as a turn."""
        names = [value for _, value in choice.args if isinstance(value, str) and value]
        return [isolated(capitalised(name)) for name in names or [choice.action]]

    def ending(self, rules: RulesT, state: StateT, done: Done, facts: Sequence[Fact]) -> Ending:
        """Which kind of ending a fight had. By default, only who won tells them apart."""
        return Ending(done.winners, "", verdict(done, rules.names))

    def outcome(self, subject: Subject) -> Work[Finding]:
        return outcome(subject, partial(self.ending, cast(RulesT, subject.rules)))

    def gains(self, base: Subject, variant: Variant, seat: Seat) -> Work[list[Chart]]:
        """What a variant does for a fighter, as charts of one figure each."""
        return gains(base, variant, seat, self.measures)

    def own_studies(self) -> Sequence[OwnStudy]:
        """The studies that only this system has."""
        return ()

    def review(self, fight: Fight[RulesT, StateT]) -> Work[Finding]:
        """Explain a finished duel."""
        return review(fight)


AnyBench = Bench[Any, Any]


def outcome_of(subject: Subject) -> Work[Finding]:
    return bench_of(subject.header.system).outcome(subject)


def fitted(subject: Subject, grade: Grade) -> Work[Finding]:
    return bench_of(subject.header.system).trials.fit(subject, grade)


@runtime_checkable
class WithBench(Protocol):
    @property
    def bench(self) -> Callable[[], AnyBench] | None: ...


def bench_of(system_id: str) -> AnyBench:
    it = registry.system(system_id)
    return it.bench() if isinstance(it, WithBench) and it.bench else Bench()
