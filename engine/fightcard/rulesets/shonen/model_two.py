"""Model Two: a pool from two Styles, Successes by a third, and two triangles."""

from fightcard.core.choices import Choice, Option
from fightcard.core.dice import Pool, Successes
from fightcard.core.facts import Fact
from fightcard.core.protocol import Seat
from fightcard.rulesets.shonen.duel import (
    SEATS,
    Duel,
    Pair,
    Picks,
    RoundDecided,
    State,
    TriangleLost,
    leader,
)
from fightcard.rulesets.shonen.rulings import ModelTwoRulings
from fightcard.rulesets.shonen.sheets import BEATS, GROUPS, ModelTwoSheet

_ANY_STYLES = Option.of("styles", **GROUPS)


def lost_triangles(picks: Picks) -> tuple[TriangleLost, ...]:
    lost = []
    for group in ("tactical", "physical"):
        styles = picks[0].text(group), picks[1].text(group)
        for seat in SEATS:
            if BEATS[styles[1 - seat]] == styles[seat]:
                lost.append(TriangleLost(seat, styles[seat], styles[1 - seat]))
    return tuple(lost)


def pool_of(sheet: ModelTwoSheet, seat: Seat, pick: Choice) -> Pool:
    tactical, physical, weapon = (sheet.styles[pick.text(group)] for group in GROUPS)
    return Pool(seat, (6,) * (tactical + physical), Successes(1, weapon))


class ModelTwo(Duel[ModelTwoSheet, ModelTwoRulings]):
    def option(self, seat: Seat) -> Option:
        return _ANY_STYLES

    def pool(self, seat: Seat, pick: Choice) -> Pool:
        return pool_of(self.sheets[seat], seat, pick)

    def judge(self, picks: Picks, rolled: Pair) -> tuple[RoundDecided, tuple[Fact, ...]]:
        lost = lost_triangles(picks)
        costs = [0, 0]
        for triangle in lost:
            costs[triangle.seat] += 1
        scores = (rolled[0] - costs[0], rolled[1] - costs[1])
        if not self.rulings.negative_successes:
            scores = (max(0, scores[0]), max(0, scores[1]))
        winner = leader(*scores)
        if winner is None and self.rulings.ties == "advantage":
            winner = leader(-costs[0], -costs[1])
        return RoundDecided(picks, rolled, scores, winner), lost

    def describe(self, state: State, seat: Seat, choice: Choice) -> str:
        ratings = self.sheets[seat].styles
        styles = (choice.text(group) for group in GROUPS)
        return "picks " + ", ".join(f"{style.title()} {ratings[style]}" for style in styles)
