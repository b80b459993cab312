"""The searching bot: it tries each pick by playing the fight out between sensible bots.

A few play-outs are so noisy that the luckiest pick is usually worse than the sensible one. So all
picks meet the same dice, an ending counts by its margin, the worse picks are dropped early, and
the sensible pick stands unless another is clearly better.
"""

from collections.abc import Hashable
from itertools import islice
from math import ceil, log2, sqrt
from random import Random
from typing import TYPE_CHECKING

from fightcard.core.choices import Choice, Option
from fightcard.core.dice import Pool
from fightcard.core.facts import ROUND_OVER
from fightcard.core.protocol import Choose, Done, Offer, Roll, Seat
from fightcard.core.work import Work

if TYPE_CHECKING:
    from fightcard.analysis.analyst import AnyAnalyst

BUDGET = 3_000
"""The picks and rolls that one decision may play out. It bounds the time that a move takes."""
_MOST_PICKS = 16
_FEWEST_TRIALS = 3
_CLEARLY = 1.0
"""How many standard errors make a difference clear."""


class _Luck:
    """One trial's dice. A fighter's roll in a round is the same whatever was picked before it."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._draw = Random(seed).random
        self._drawn: dict[tuple[int, Seat, str], list[float]] = {}

    def score(self, pool: Pool, round_number: int) -> object:
        drawn = self._drawn.setdefault((round_number, pool.seat, pool.key), [])
        while len(drawn) < len(pool.dice):
            drawn.append(self._draw())
        score, add = pool.scoring.start, pool.scoring.add
        for sides, luck in zip(pool.dice, drawn, strict=False):
            score = add(score, int(luck * sides) + 1)
        return score


class _Search:
    def __init__(self, analyst: "AnyAnalyst", state: Hashable, seat: Seat, budget: int) -> None:
        self._analyst, self._state, self._seat, self._budget = analyst, state, seat, budget
        self._random = Random(0)
        self._spent = 0

    def best(self, picks: list[Choice]) -> Work[Choice]:
        """The first of `picks` is the sensible one. Each stage drops half of the others."""
        usual, *rivals = picks
        gains: dict[Choice, list[float]] = {pick: [] for pick in rivals}
        stages, trials = ceil(log2(len(picks))), 0
        for stage in range(1, stages + 1):
            while self._spent < self._budget * stage / stages:
                luck, trials = _Luck(trials), trials + 1
                baseline = yield from self._play_out(usual, luck)
                for pick in rivals:
                    gains[pick].append((yield from self._play_out(pick, luck)) - baseline)
                if self._spent >= 2 * self._budget:
                    return usual  # The fight is too long to see the end of.
            rivals.sort(key=lambda pick: -sum(gains[pick]))
            del rivals[ceil(len(rivals) / 2) :]
        return rivals[0] if _is_clear(gains[rivals[0]]) else usual

    def _play_out(self, first: Choice, luck: _Luck) -> Work[float]:
        analyst, rules, state = self._analyst, self._analyst.rules, self._state
        pending, round_number = {self._seat: first}, 0
        while self._spent < 2 * self._budget:
            question = rules.ask(state)
            answer: dict[Seat, object] = {}
            if isinstance(question, Roll):
                for pool in question.pools:
                    answer[pool.seat] = luck.score(pool, round_number)
            elif isinstance(question, Done):
                return self._worth(state, question)
            else:
                for offer in _answering(question, pending):
                    answer[offer.seat] = (
                        pending.pop(offer.seat, None)
                        or analyst.by_plan(state, offer)
                        or analyst.sensible(state, offer, self._random)
                    )
                yield min(1.0, self._spent / self._budget)
            state, facts = rules.apply(state, answer)
            for fact in facts:
                round_number += fact is ROUND_OVER
            self._spent += len(answer)
        return 0.0

    def _worth(self, state: Hashable, done: Done) -> float:
        """Score an ending: 1 to 2 for a win, by the winners' health, and negative for a loss."""
        gauges = (it for seat in done.winners for it in self._analyst.rules.gauges(state, seat))
        health = [(max(0, it.value), it.full) for it in gauges if it.full]
        margin = sum(left for left, _ in health) / sum(full for _, full in health) if health else 0
        if not done.winners:
            return 0.0
        return 1 + margin if self._seat in done.winners else -1 - margin


_found: dict[tuple["AnyAnalyst", Hashable, Seat], Choice] = {}
"""The latest answer, since a table thinks in the background and then moves at once."""


def searched(
    analyst: "AnyAnalyst", state: Hashable, offer: Offer, budget: int = BUDGET
) -> Work[Choice]:
    """The best pick that a search finds, with dice of its own. It expects sensible rivals."""
    key = analyst, state, offer.seat
    if (pick := _found.get(key)) is None:
        picks = _picks(offer, analyst.sensible(state, offer, Random(0)))
        pick = picks[0]
        if len(picks) > 1:
            pick = yield from _Search(analyst, state, offer.seat, budget).best(picks)
        _found.clear()
        _found[key] = pick
    return pick


def _picks(offer: Offer, usual: Choice) -> list[Choice]:
    """The sensible one, then a fair sample of the rest. Of an amount, only the most is tried."""
    found = {usual: None}
    for option in offer.options:
        params = tuple((n, it[-1:] if isinstance(it, range) else it) for n, it in option.params)
        found |= dict.fromkeys(islice(Option(option.action, params).choices(), _MOST_PICKS))
    rest = list(found)[1:]
    return [usual, *Random(0).sample(rest, min(len(rest), _MOST_PICKS - 1))]


def _answering(question: Choose, pending: dict[Seat, Choice]) -> list[Offer]:
    if not question.any_one:
        return list(question.offers)
    return [it for it in question.offers if it.seat in pending] or [question.offers[0]]


def _is_clear(gains: list[float]) -> bool:
    if len(gains) < _FEWEST_TRIALS:
        return False
    mean = sum(gains) / len(gains)
    variance = sum((gain - mean) ** 2 for gain in gains) / (len(gains) - 1)
    return mean > _CLEARLY * sqrt(variance / len(gains))
