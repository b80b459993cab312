"""Shonen for the solver and the bots."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, partial
from random import Random

from fightcard.choices import Choice, Value, refusal_of
from fightcard.errors import Refusal
from fightcard.odds.analyst import Analyst, WrittenPlan
from fightcard.odds.duels import duel_report, round_split
from fightcard.odds.forecast import forecast
from fightcard.odds.game import ByPlan, Game, Split
from fightcard.odds.pools import mean
from fightcard.odds.report import Report
from fightcard.odds.work import Work
from fightcard.protocol import Answer, Offer, Roll, Seat
from fightcard.rulesets.shonen.duel import SEATS, State
from fightcard.rulesets.shonen.odds.rounds import AnyDuel, results, strong_picks
from fightcard.rulesets.shonen.sheets import GROUPS

_SCORES_PER_POSITION = 10
"""Judging this many scores takes about as long as solving one position."""
_NEARLY_AS_GOOD = 0.75


class ShonenGame(Game[AnyDuel]):
    def __init__(self, rules: AnyDuel, by_plan: ByPlan) -> None:
        super().__init__(rules, by_plan)
        self._strong = [strong_picks(rules, seat) for seat in SEATS]
        self._results = lru_cache(maxsize=1_024)(partial(results, rules))
        first, second = ([sum(rules.pool(s, pick).dice) for pick in self._strong[s]] for s in SEATS)
        scores = sum(first) * len(second) + sum(second) * len(first)
        self._size = rules.rulings.wins_needed**2 + scores // _SCORES_PER_POSITION

    def size(self, state: State) -> int:
        size: int = self._size
        return size

    def candidates(self, state: State, offer: Offer) -> Sequence[Choice]:
        return self._strong[offer.seat]

    def rolls(self, state: State, roll: Roll) -> Iterable[tuple[float, Answer]]:
        split, examples = self._results(state.picks)
        pairs = zip(split, examples, strict=True)
        return [(chance, dict(enumerate(rolled))) for chance, rolled in pairs if rolled]


class ShonenAnalyst(Analyst[AnyDuel, Choice]):
    def read_plan(self, seat: Seat, plan: WrittenPlan) -> Choice:
        option = self.rules.option(seat)
        known = {str(style).casefold(): style for _, styles in option.params for style in styles}
        styles: dict[str, Value] = {}
        for group, written in plan.items():
            if not isinstance(written, str):
                raise Refusal(f"The {group[:40]} must be the name of a Style.", group)
            exact = any(written in styles for _, styles in option.params)
            styles[group[:40]] = (
                written if exact else known.get(" ".join(written.split()).casefold(), written[:60])
            )
        pick = Choice.of(option.action, **styles)
        if option.misfits(pick):
            raise refusal_of([option], pick)
        return pick

    def planned(self, state: State, offer: Offer, plan: Choice) -> Choice:
        return plan

    def sensible(self, state: State, offer: Offer, random: Random) -> Choice:
        """Any pick that averages nearly as much as the best, so that it cannot be read."""
        return random.choice(self._good_picks[offer.seat])

    def game(self) -> ShonenGame:
        return ShonenGame(self.rules, self.by_plan)

    def label(self, state: State, seat: Seat, choice: Choice) -> str:
        if choice.action == "styles":
            return " · ".join(choice.text(group).title() for group in GROUPS)
        return choice.text("style")

    def split(self, state: State) -> Split | None:
        first, second = state.picks
        return results(self.rules, (first, second))[0] if first and second else None

    def report(self) -> Work[Report]:
        fight = yield from forecast(self)
        split = yield from round_split(self, self.rules.start())
        return (yield from duel_report(self, fight, split))

    @cached_property
    def _good_picks(self) -> list[list[Choice]]:
        good = []
        for seat in SEATS:
            picks = strong_picks(self.rules, seat)
            means = [mean(self.rules.pool(seat, pick)) for pick in picks]
            bar = max(means) * _NEARLY_AS_GOOD
            good.append([pick for pick, its in zip(picks, means, strict=True) if its >= bar])
        return good
