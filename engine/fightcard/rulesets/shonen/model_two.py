"""Model Two: a pool from two Styles, Successes by a third, and triangles between them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from fightcard.core.choices import Choice, Option
from fightcard.core.dice import Pool, Successes
from fightcard.core.powers.calls import call_told
from fightcard.core.protocol import Seat
from fightcard.rulesets.shonen.duel import (
    SEATS,
    Duel,
    Pair,
    Picks,
    State,
    TriangleLost,
    leader,
)
from fightcard.rulesets.shonen.editions import GROUPS, ModelTwoEdition
from fightcard.rulesets.shonen.rulings import ModelTwoRulings
from fightcard.rulesets.shonen.sheets import ModelTwoSheet


def pool_of(
    edition: ModelTwoEdition, sheet: ModelTwoSheet, seat: Seat, pick: Choice, extra: int = 0
) -> Pool:
    tactical, physical, weapon = (sheet.styles.get(pick.text(group), 0) for group in GROUPS)
    return Pool(seat, (edition.die,) * max(0, tactical + physical + extra), Successes(1, weapon))


def best_styles(edition: ModelTwoEdition, sheet: ModelTwoSheet) -> dict[str, str]:
    """The highest rated Style of each group."""
    rating = edition.ratings(sheet).__getitem__
    return {group: max(styles, key=rating) for group, styles in edition.groups.items()}


def pick_of(styles: Mapping[str, str], **changed: str) -> Choice:
    return Choice.of("styles", **{**styles, **changed})


class ModelTwo(Duel[ModelTwoSheet, ModelTwoRulings]):
    edition: ModelTwoEdition

    def set_up(self) -> None:
        self.groups, self.labels = self.edition.groups, self.edition.labels
        self._any_styles = Option.of("styles", **self.groups)
        self._triangles = {
            (group, style, other): tuple(self._lost(style, other))
            for group, styles in self.groups.items()
            for style, other in product(styles, repeat=2)
        }

    def option(self, seat: Seat) -> Option:
        return self._any_styles

    def pool(self, seat: Seat, pick: Choice, extra: int = 0) -> Pool:
        return pool_of(self.edition, self.sheets[seat], seat, pick, extra)

    def modifiers(self, picks: Picks) -> tuple[TriangleLost, ...]:
        lost: tuple[TriangleLost, ...] = ()
        for group in GROUPS:
            lost += self._triangles[group, picks[0].text(group), picks[1].text(group)]
        return lost

    def decide(self, lost: Sequence[TriangleLost], rolled: Pair) -> tuple[Pair, Seat | None]:
        first, second = rolled
        advantage = 0
        for triangle in lost:
            if triangle.seat:
                second, advantage = second - triangle.penalty, advantage + 1
            else:
                first, advantage = first - triangle.penalty, advantage - 1
        if (first < 0 or second < 0) and not self.rulings.negative_successes:
            first, second = max(0, first), max(0, second)
        if first == second and self.rulings.ties == "advantage":
            return (first, second), leader(advantage, 0)
        return (first, second), leader(first, second)

    def trial_picks(self) -> Iterator[Picks]:
        """There may be millions of pairs, so vary each fighter's best in one group at a time."""
        for sheet in self.sheets:
            best = best_styles(self.edition, sheet)
            for group, first, second in self._triangles:
                yield pick_of(best, **{group: first}), pick_of(best, **{group: second})

    def goal(self) -> str:
        return f"Each round, both pick three Styles and roll for more Successes. {super().goal()}"

    def label(self, pick: Choice) -> str:
        return " · ".join(self.labels[pick.text(group)] for group in GROUPS) + call_told(pick)

    def describe(self, state: State, seat: Seat, choice: Choice) -> str:
        ratings = self.sheets[seat].styles
        styles = (choice.text(group) for group in GROUPS)
        told = ", ".join(f"{self.labels[style]} {ratings[style]}" for style in styles)
        return f"picks {told}{call_told(choice)}"

    def _lost(self, *styles: str) -> Iterator[TriangleLost]:
        for seat in SEATS:
            own, other = styles[seat], styles[1 - seat]
            if own in self.edition.beats.get(other, ()):
                yield TriangleLost(seat, self.labels[own], self.labels[other], self.edition.penalty)
