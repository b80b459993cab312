"""Who meets whom in a tournament, and how it stands. Entrants are numbered in seeding order."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

Pair = tuple[int, int]
"""Two entrants, the better seed first. They meet at most once."""
Verdict = int | Literal["draw", "forfeit"]
"""The entrant who won a bout, or why neither did. A forfeit is by both, and both lose."""
Results = Mapping[Pair, Verdict]


@dataclass(frozen=True, slots=True)
class Bout:
    entrants: tuple[int, ...]
    """Fewer than two for a bye, or while an earlier bout is undecided."""
    is_bye: bool = False
    """Whether no second entrant will come. After forfeits a bye may have no entrant at all."""

    @property
    def pair(self) -> Pair | None:
        return (min(self.entrants), max(self.entrants)) if self.entrants[1:] else None

    def is_decided(self, results: Results) -> bool:
        """Whether a knock-out can go on from it. A drawn bout is fought again."""
        return self.is_bye or (self.pair is not None and results.get(self.pair, "draw") != "draw")

    def winner(self, results: Results) -> int | None:
        verdict = results.get(self.pair) if self.pair else None
        if self.is_bye:
            return next(iter(self.entrants), None)
        return verdict if isinstance(verdict, int) else None

    def loser(self, results: Results) -> int | None:
        """The entrant who was beaten by the other."""
        winner = self.winner(results)
        return None if winner is None or self.pair is None else sum(self.pair) - winner


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    """The entrant's rank. Entrants who cannot be told apart share one."""
    entrant: int
    won: int
    drawn: int
    lost: int


def knock_out(entrants: int, results: Results) -> list[list[Bout]]:
    """The best seeds get the byes, and meet as late as they can."""
    order = [0]
    while len(order) < entrants:
        order = [seed for it in order for seed in (it, 2 * len(order) - 1 - it)]
    pairs = zip(order[::2], order[1::2], strict=True)
    rounds = [_bouts(pairs, entrants)]
    while len(last := rounds[-1]) > 1:
        halves = zip(last[::2], last[1::2], strict=True)
        rounds.append(
            [_after(half, (it.winner(results) for it in half), results) for half in halves]
        )
    return rounds


def _bouts(pairs: Iterable[Sequence[int]], entrants: int) -> list[Bout]:
    """A pair whose second seed is past the last entrant is a bye."""
    return [Bout((a, b)) if b < entrants else Bout((a,), is_bye=True) for a, b in pairs]


def third_place(semi_finals: Sequence[Bout], results: Results) -> Bout:
    return _after(semi_finals, (it.loser(results) for it in semi_finals), results)


def _after(earlier: Sequence[Bout], sent_on: Iterable[int | None], results: Results) -> Bout:
    entrants = tuple(it for it in sent_on if it is not None)
    return Bout(entrants, len(entrants) < 2 and all(it.is_decided(results) for it in earlier))


def round_robin(entrants: int) -> list[list[Bout]]:
    """Everybody meets everybody. With an odd number, each sits out one round."""
    circle, rounds = list(range(entrants + entrants % 2)), []
    for _ in circle[1:]:
        pairs = (sorted((circle[n], circle[-1 - n])) for n in range(len(circle) // 2))
        rounds.append(sorted(_bouts(pairs, entrants), key=lambda bout: bout.is_bye))
        circle.insert(1, circle.pop())
    return rounds


def standings(entrants: int, results: Results) -> list[Standing]:
    """A draw is half a win. A tie goes by the bouts among those who are tied."""
    points = _points(results, results)
    among_equals = _points((it for it in results if points[it[0]] == points[it[1]]), results)
    scores = [(points[it], among_equals[it]) for it in range(entrants)]
    table = []
    for entrant in sorted(range(entrants), key=scores.__getitem__, reverse=True):
        verdicts = [verdict for pair, verdict in results.items() if entrant in pair]
        won, drawn = verdicts.count(entrant), verdicts.count("draw")
        place = 1 + sum(score > scores[entrant] for score in scores)
        table.append(Standing(place, entrant, won, drawn, len(verdicts) - won - drawn))
    return table


def _points(pairs: Iterable[Pair], results: Results) -> Counter[int]:
    points: Counter[int] = Counter()
    for pair in pairs:
        if isinstance(verdict := results[pair], int):
            points[verdict] += 2
        elif verdict == "draw":
            points.update(pair)
    return points
