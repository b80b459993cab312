"""Who meets whom in a tournament, and how it stands. Entrants are numbered in seeding order."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

Pair = tuple[int, int]
"""Two entrants, the better seed first. They meet at most once."""
Results = Mapping[Pair, int | None]
"""The winner of each bout that is over; None for a draw."""


@dataclass(frozen=True, slots=True)
class Bout:
    entrants: tuple[int, ...]
    """Fewer than two for a bye, or while an earlier bout is undecided."""
    is_bye: bool = False

    @property
    def pair(self) -> Pair | None:
        return (min(self.entrants), max(self.entrants)) if self.entrants[1:] else None

    def winner(self, results: Results) -> int | None:
        if self.is_bye:
            return self.entrants[0]
        return results.get(self.pair) if self.pair else None


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    """Those who cannot be told apart share one."""
    entrant: int
    won: int
    drawn: int
    lost: int


def knock_out(entrants: int, results: Results) -> list[list[Bout]]:
    """The best seeds get the byes, and meet as late as they can. A draw sends nobody on."""
    order = [0]
    while len(order) < entrants:
        order = [seed for it in order for seed in (it, 2 * len(order) - 1 - it)]
    pairs = zip(order[::2], order[1::2], strict=True)
    rounds = [[Bout((a, b)) if b < entrants else Bout((a,), is_bye=True) for a, b in pairs]]
    while len(rounds[-1]) > 1:
        winners = [bout.winner(results) for bout in rounds[-1]]
        halves = zip(winners[::2], winners[1::2], strict=True)
        rounds.append([Bout(tuple(it for it in half if it is not None)) for half in halves])
    return rounds


def round_robin(entrants: int) -> list[list[Bout]]:
    """Everybody meets everybody. With an odd number, each sits out one round."""
    circle, rounds = list(range(entrants + entrants % 2)), []
    for _ in circle[1:]:
        pairs = (sorted((circle[n], circle[-1 - n])) for n in range(len(circle) // 2))
        bouts = [Bout((a, b)) if b < entrants else Bout((a,), is_bye=True) for a, b in pairs]
        rounds.append(sorted(bouts, key=lambda bout: bout.is_bye))
        circle.insert(1, circle.pop())
    return rounds


def standings(entrants: int, results: Results) -> list[Standing]:
    """A draw is half a win. A tie goes by the bouts among those who are tied."""
    points = _points(results, results)
    among_equals = _points((it for it in results if points[it[0]] == points[it[1]]), results)
    scores = [(points[it], among_equals[it]) for it in range(entrants)]
    table = []
    for entrant in sorted(range(entrants), key=scores.__getitem__, reverse=True):
        winners = [winner for pair, winner in results.items() if entrant in pair]
        won, drawn = winners.count(entrant), winners.count(None)
        place = 1 + sum(score > scores[entrant] for score in scores)
        table.append(Standing(place, entrant, won, drawn, len(winners) - won - drawn))
    return table


def _points(pairs: Iterable[Pair], results: Results) -> Counter[int]:
    points: Counter[int] = Counter()
    for pair in pairs:
        winner = results[pair]
        points.update(pair if winner is None else (winner, winner))
    return points
