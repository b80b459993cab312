"""The best answers to one opponent."""

from dataclasses import dataclass

from fightcard.analysis.builds.search import Search
from fightcard.analysis.builds.space import Build, space_of, too_large
from fightcard.core.work import Work
from fightcard.errors import Refusal
from fightcard.fight.header import Header


@dataclass(frozen=True, slots=True)
class Ranking:
    best: tuple[Build, ...]
    """The best builds, the best first."""
    exhaustive: bool
    """Whether no other build does better. If not, these are the best that were found."""
    candidates: int
    """How many builds were looked at."""
    solved: int
    """How many of those had to be solved."""


def best_answers(header: Header, budget: int, count: int = 5) -> Work[Ranking]:
    """The best builds for the first fighter's place against the second, under best play."""
    space = space_of(header, budget)
    if len(header.fighters) != 2:
        raise Refusal("Builds are searched for a duel. Give two fighters.", "fighters")
    search = Search(space, [(space.rival(header.fighters[1]), 1.0)], count)
    yield from search.run()
    if not search.best:
        raise too_large()
    best = tuple(space.build(points, win) for win, points in search.best)
    return Ranking(best, search.exhaustive, len(search.seen), search.solved)
