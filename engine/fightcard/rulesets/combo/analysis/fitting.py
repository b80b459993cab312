"""Fitting an encounter: the adversaries' health, or their number, that gives a wanted grade."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from statistics import fmean

from fightcard.analysis.lab.findings import (
    PERCENT,
    RANGES,
    Chart,
    Figure,
    Finding,
    Kind,
    Suggestion,
)
from fightcard.analysis.lab.subject import Subject
from fightcard.analysis.questions.difficulty import GRADES, Grade, grade, health_lost
from fightcard.analysis.simulation import estimate
from fightcard.core.facts import capitalised, isolated, listed
from fightcard.core.manifest import MAX_FIGHTERS
from fightcard.core.work import Work, portion
from fightcard.fight.header import Header
from fightcard.rulesets.combo.rules import Combo
from fightcard.rulesets.combo.sheet import MAX_HEALTH, ComboSheet

_SCALES = tuple(2 ** (step / 8) for step in range(-32, 33))
"""The factors tried on the adversaries' health: from 1/16 to 16, about 9% apart."""
_SEARCH_SHARE = 3
"""The search plays a third of the fights that then check its answer."""


@dataclass(frozen=True, slots=True)
class _Trial:
    label: str
    header: Header
    wins: Figure
    lost: Figure
    grade: Grade


_Candidate = tuple[str, Sequence[ComboSheet]]


def fit(subject: Subject, wanted: Grade) -> Work[Finding]:
    rules: Combo = subject.rules
    foes = [rules.sheets[seat] for seat in rules.adversaries]
    room = MAX_FIGHTERS - len(rules.heroes)
    scaled = (_scaled(foes, scale) for scale in _SCALES)
    distinct = {tuple(foe.health for foe in it): it for it in scaled}.values()
    ladders = {
        "health": [(_healths(it), it) for it in distinct],
        "number": [(_counted(n), list(islice(cycle(foes), n))) for n in range(1, room + 1)],
    }
    trials = []
    for place, (key, ladder) in enumerate(ladders.items()):
        work = _Search(subject, key, ladder).nearest(wanted)
        trials.append((yield from portion(work, place / 2, (place + 1) / 2)))

    trials.sort(key=lambda it: it.grade != wanted)
    is_found = trials[0].grade == wanted
    summary = " ".join(f"With {it.label}, it is {it.grade.label}." for it in trials)
    fights = max(it.wins.fights for it in trials)
    how = (
        f"Simulated: a search by halving, then up to {fights:,} fresh "
        f"seeded fights for each answer, between sensible bots. {RANGES}"
    )
    caption = (
        "The grades are ours. More adversaries are copies of these in turn; fewer drop the last."
    )
    return Finding(
        f"{wanted.label}: {trials[0].label}"
        if is_found
        else f"Nothing tried came out {wanted.label}",
        summary,
        (
            Chart(
                "wins", Kind.BARS, "The party wins", tuple(it.wins for it in trials), how, caption
            ),
            Chart("cost", Kind.BARS, "Health that it loses", tuple(it.lost for it in trials), how),
        ),
        suggestions=tuple(Suggestion(f"{it.grade.label}: {it.label}", it.header) for it in trials),
    )


def _scaled(foes: Sequence[ComboSheet], scale: float) -> list[ComboSheet]:
    healths = (min(MAX_HEALTH, max(1, round(foe.health * scale))) for foe in foes)
    return [foe.model_copy(update={"health": it}) for foe, it in zip(foes, healths, strict=True)]


def _healths(foes: Sequence[ComboSheet]) -> str:
    if len({foe.health for foe in foes}) == 1:
        return f"{foes[0].health} health{' each' if foes[1:] else ''}"
    return listed([f"{isolated(foe.name)} at {foe.health}" for foe in foes]) + " health"


def _counted(count: int) -> str:
    return "1 adversary" if count == 1 else f"{count} adversaries"


class _Search:
    """A search over line-ups that are taken to grow harder in order."""

    def __init__(self, subject: Subject, key: str, ladder: Sequence[_Candidate]) -> None:
        self._subject, self._key, self._ladder = subject, key, ladder
        self._ranks: dict[int, int] = {}

    def nearest(self, wanted: Grade) -> Work[_Trial]:
        """The middle one of the line-ups that have the grade, as its edges are least sure."""
        rank, last = GRADES.index(wanted), len(self._ladder) - 1
        start = yield from portion(self._first_of(rank), 0, 0.4)
        stop = yield from portion(self._first_of(rank + 1), 0.4, 0.7)
        rung = (start + stop - 1) // 2
        if stop > last:
            rung = min(start + 1, last)
        elif start == 0:
            rung = max(stop - 2, 0)
        return (yield from portion(self._trial(rung, self._subject.fights, seed=1), 0.7, 1))

    def _first_of(self, rank: int) -> Work[int]:
        """The lowest rung that is at least this hard."""
        low, high = 0, len(self._ladder)
        while low < high:
            rung, done = (low + high) // 2, 1 - (high - low) / len(self._ladder)
            if rung not in self._ranks:
                fights = max(1, self._subject.fights // _SEARCH_SHARE)
                trial = yield from portion(self._trial(rung, fights, seed=0), done, done)
                self._ranks[rung] = GRADES.index(trial.grade)
            low, high = (low, rung) if self._ranks[rung] >= rank else (rung + 1, high)
        return low

    def _trial(self, rung: int, fights: int, seed: int) -> Work[_Trial]:
        (label, foes), base = self._ladder[rung], self._subject
        header = base.header.varied([*(base.rules.sheets[it] for it in base.rules.heroes), *foes])
        variant = Subject(header, fights=fights, seed=seed)
        bouts, heroes = (yield from variant.bouts()), variant.rules.heroes
        won = estimate(bout.winners == heroes for bout in bouts)
        lost = [health_lost(variant.rules, bout.state, heroes) for bout in bouts]
        graded, name = grade(won.chance, fmean(lost)), capitalised(label)
        wins = replace(Figure.of_estimate(self._key, name, won), note=graded.label)
        cost = Figure.of_mean(self._key, name, (100 * it for it in lost), PERCENT)
        return _Trial(label, header, wins, cost, graded)
