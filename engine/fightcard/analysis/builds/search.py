"""The builds that do best against a field: branch and bound, or a climb where that is too much."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from operator import mul

from fightcard.analysis.builds.space import Points, Rival, Space
from fightcard.core.work import Work, portion

Field = Sequence[tuple[Rival, float]]
"""Opponents, each with the chance of meeting them."""

MOST_LISTED = 30_000
MOST_WITHOUT_BOUNDS = 40
"""Where nothing can be pruned, more builds than this are climbed rather than solved in turn."""
MOST_EFFORT = 400_000
TOLERANCE = 1e-9
"""A build that could be better by no more than this is not looked at."""
_CLIMBERS = 3


class Search:
    def __init__(self, space: Space, field: Field, count: int) -> None:
        self.space, self.field, self.count = space, field, count
        self.best: list[tuple[float, Points]] = []
        self.solved = 0
        self.exhaustive = True
        """Whether no build that was passed over could be among the best."""
        self.seen: set[Points] = set()

    def run(self, openings: Iterable[Points] = ()) -> Work[None]:
        """A climb also starts from `openings`."""
        for rival, _ in self.field:
            yield from rival.prepare()
        builds = self.space.every_build() if self.space.size() <= MOST_LISTED else []
        if builds and (self.space.has_ceilings or len(builds) <= MOST_WITHOUT_BOUNDS):
            yield from self._weigh(builds)
        else:
            self.exhaustive = False
            yield from self._climb([*openings, *self.space.openings()])

    def _climb(self, openings: Sequence[Points]) -> Work[None]:
        """Improve the best few builds so far, moving many points at first and then fewer."""
        yield from portion(self._weigh(openings), 0, 0.1)
        strides = [2**power for power in range((self.space.budget // 4).bit_length() or 1)]
        for done, stride in enumerate(reversed(strides)):
            span = (0.1 + 0.9 * it / len(strides) for it in (done, done + 1))
            yield from portion(self._climb_by(stride), *span)

    def _climb_by(self, stride: int) -> Work[None]:
        while not self.is_spent():
            tops = self.best[: _CLIMBERS if stride == 1 else 1]
            near = [it for _, top in tops for it in self.space.neighbours(top, stride)]
            if self.seen.issuperset(near):
                return
            yield from portion(self._weigh(near), 0, 0)

    def _weigh(self, builds: Sequence[Points]) -> Work[None]:
        """Always refine whichever build has the highest ceiling, and solve it once none is left."""
        waiting: list[tuple[float, int, Points, Iterator[float]]] = []
        for order, points in enumerate(builds):
            if points not in self.seen:
                self.seen.add(points)
                ceilings = self._ceilings(points)
                heappush(waiting, (-next(ceilings), order, points, ceilings))
            yield 0.0
        total, steps, solved = len(waiting), 0, 0
        while waiting and -waiting[0][0] > self._bar() + TOLERANCE:
            highest, order, points, ceilings = heappop(waiting)
            steps += 1
            progress = max(solved / total, min(0.9, steps / (steps + 4 * total)))
            # Among equal ceilings, the one that was refined last goes on first.
            if self.is_spent():
                self.exhaustive = False
                if not self.best:  # The most promising build so far is better than no answer.
                    yield from portion(self._solve(points), progress, progress)
                return
            if (ceiling := next(ceilings, None)) is not None:
                order = -steps if ceiling >= -highest - TOLERANCE else order
                heappush(waiting, (max(highest, -ceiling), order, points, ceilings))
                yield progress
            else:
                yield from portion(self._solve(points), progress, progress)
                solved += 1

    def _ceilings(self, points: Points) -> Iterator[float]:
        each = [rival.ceilings(points) for rival, _ in self.field]
        if len(each) == 1:
            return each[0]
        return _weighted(each, [chance for _, chance in self.field])

    def _solve(self, points: Points) -> Work[None]:
        total = 0.0
        for rival, chance in self.field:
            win = yield from rival.win(points)
            if win is None:
                self.exhaustive = False
                return
            total += chance * win
        self.solved += 1
        self.best = sorted([*self.best, (total, points)], key=lambda it: -it[0])[: self.count]

    def _bar(self) -> float:
        return self.best[-1][0] if len(self.best) == self.count else -1.0

    def is_spent(self) -> bool:
        return self.space.effort > MOST_EFFORT


def _weighted(each: Sequence[Iterator[float]], chances: Sequence[float]) -> Iterator[float]:
    lowest = [next(ceilings) for ceilings in each]
    going = list(range(len(each)))
    while going:
        yield sum(map(mul, lowest, chances))
        for place in list(going):
            if (ceiling := next(each[place], None)) is None:
                going.remove(place)
            else:
                lowest[place] = min(lowest[place], ceiling)
