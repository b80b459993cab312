"""The builds that a budget buys. A system offers them as `builds` in its manifest."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Protocol, runtime_checkable

from fightcard.analysis.analysts import new_analyst
from fightcard.analysis.solver.solver import worth_to
from fightcard.core import registry
from fightcard.core.models import Sheet
from fightcard.core.work import Work
from fightcard.errors import Refusal
from fightcard.fight.header import Header

Points = tuple[int, ...]
"""The points that a build puts in each slot."""
MAX_BUDGET = 2_500


@dataclass(frozen=True, slots=True)
class Slot:
    """Something that points are spent on."""

    key: str
    label: str
    most: int
    least: int = 0


@dataclass(frozen=True, slots=True)
class Build:
    label: str
    fields: dict[str, object]
    """The fields of a sheet that it fills."""
    win: float
    """A fight with no winner is half a win."""


class Rival:
    """One opponent. Every build's chance against it is solved once."""

    def __init__(self, space: "Space", sheet: Sheet) -> None:
        self.space = space
        self.sheet = sheet
        self._wins: dict[Points, float | None] = {}

    def prepare(self) -> Work[None]:
        """Do beforehand whatever would make one of the ceilings slow."""
        yield from ()

    def ceilings(self, points: Points) -> Iterator[float]:
        """Upper bounds on `win`, the cheapest first. A search stops asking at a low one."""
        yield 1.0

    def win(self, points: Points) -> Work[float | None]:
        """A build's chance under best play, or None if the duel is too large to solve."""
        if points not in self._wins:
            analyst = new_analyst(self.space.header.varied([self.space.sheet(points), self.sheet]))
            start, win = analyst.rules.start(), None
            if solver := analyst.solver(start):
                win = worth_to(0, (yield from solver.outlook(start)))
                self.space.effort += solver.positions
            self.space.effort += self.space.effort_of_a_duel
            self._wins[points] = win
        return self._wins[points]


class Space(ABC):
    """The builds that a budget buys. More never does harm, so each spends all that it can."""

    has_ceilings = False
    """Whether its rivals can rule builds out without solving them."""
    effort_of_a_duel = 500
    """What setting up one duel costs, in positions solved."""

    def __init__(self, header: Header, budget: int) -> None:
        self.header = header
        own = header.fighters[0].model_dump(mode="json").get("powers")
        self._kept = {"powers": own} if own else {}
        self.has_powers = any(dict(it).get("powers") for it in (*header.fighters, header.edition))
        """A power can make any slot matter, so no shortcut may be taken. Builds keep the first
        fighter's own."""
        self.slots = self.slots_for(header)
        least = sum(slot.least for slot in self.slots)
        if not max(least, 1) <= budget <= MAX_BUDGET:
            raise Refusal(f"The budget must be from {max(least, 1)} to {MAX_BUDGET:,}.", "budget")
        self.budget = min(budget, sum(slot.most for slot in self.slots))
        self.effort = 0
        """Spent so far. It counts work and not time, so that a search always ends alike."""

    @abstractmethod
    def slots_for(self, header: Header) -> Sequence[Slot]:
        """Leave out only what is never worth more than another slot."""

    @abstractmethod
    def fields(self, points: Points) -> dict[str, object]:
        """A build as part of a sheet."""

    def rival(self, sheet: Sheet) -> Rival:
        return Rival(self, sheet)

    def standard(self, points: Points) -> Points:
        """The one that stands for all builds that play alike."""
        return points

    def sheet(self, points: Points) -> Sheet:
        sheet = registry.system(self.header.system).sheet
        return sheet.model_validate({"name": "Build", **self.fields(points), **self._kept})

    def build(self, points: Points, win: float) -> Build:
        spent = (f"{slot.label} {n}" for slot, n in zip(self.slots, points, strict=True) if n)
        return Build(", ".join(spent), self.fields(points) | self._kept, win)

    def size(self) -> int:
        """How many ways there are to spend the budget."""
        ways = [1] + [0] * self.budget
        for slot in self.slots:
            ways = [
                sum(ways[max(0, total - slot.most) : max(0, total - slot.least + 1)])
                for total in range(self.budget + 1)
            ]
        return ways[-1]

    def every_build(self) -> list[Points]:
        builds: list[tuple[Points, int]] = [((), self.budget)]
        for place, slot in enumerate(self.slots, 1):
            least = sum(it.least for it in self.slots[place:])
            most = sum(it.most for it in self.slots[place:])
            builds = [
                ((*points, n), left - n)
                for points, left in builds
                for n in range(min(slot.most, left - least), max(slot.least, left - most) - 1, -1)
            ]
        return list(dict.fromkeys(self.standard(points) for points, _ in builds))

    def openings(self) -> list[Points]:
        """The builds from which a climb starts."""
        return [self.spread(range(len(self.slots)))]

    def spread(self, places: Sequence[int]) -> Points:
        """The budget dealt out evenly to these slots, and then to the others."""
        points = [slot.least for slot in self.slots]
        left = self.budget - sum(points)
        for among in (places, range(len(points))):
            while left and (open_ := [it for it in among if points[it] < self.slots[it].most]):
                for place in open_[:left]:
                    points[place] += 1
                    left -= 1
        return self.standard(tuple(points))

    def neighbours(self, points: Points, step: int) -> Iterator[Points]:
        """The builds made by moving up to `step` points from one slot to another."""
        for giver, taker in permutations(range(len(points)), 2):
            spare = points[giver] - self.slots[giver].least
            if moved := min(step, spare, self.slots[taker].most - points[taker]):
                after = list(points)
                after[giver] -= moved
                after[taker] += moved
                yield self.standard(tuple(after))


def too_large() -> Refusal:
    return Refusal("These duels are too large to solve exactly. Try a smaller budget.", "budget")


@runtime_checkable
class WithBuilds(Protocol):
    @property
    def builds(self) -> Callable[[Header, int], Space] | None: ...


def has_builds(system_id: str) -> bool:
    return _maker(system_id) is not None


def space_of(header: Header, budget: int) -> Space:
    if (make := _maker(header.system)) is None:
        titles = (it.title for it in registry.listings().values() if has_builds(it.id))
        raise Refusal(f"Builds can be searched only in: {', '.join(titles)}.", "system")
    return make(header, budget)


def _maker(system_id: str) -> Callable[[Header, int], Space] | None:
    it = registry.system(system_id)
    return it.builds if isinstance(it, WithBuilds) else None
