"""The one resolver: from any maneuver’s data and a roll to what it does."""

from dataclasses import dataclass
from typing import NamedTuple

from fightcard.core.dice import Successes
from fightcard.core.notation import Dice
from fightcard.rulesets.combo.maneuvers import Effect, Maneuver, Outcome
from fightcard.rulesets.combo.sheet import ComboSheet
from fightcard.rulesets.combo.tokens import Tokens

SUCCESSES = Successes(5, 6)
_TEMPERANCE_MARGINS = {"exact": (0, 0), "near_miss": (-1, 0), "within_one": (-1, 1)}


class Hand(NamedTuple):
    """A rolled pool from which one die may be picked."""

    successes: int = 0
    faces: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class HandScoring:
    start: Hand = Hand()  # noqa: RUF009 (a named tuple is immutable)

    def add(self, score: Hand, face: int) -> Hand:
        return Hand(SUCCESSES.add(score.successes, face), score.faces | {face})

    def counts(self, face: int) -> bool:
        return SUCCESSES.counts(face)


@dataclass(frozen=True, slots=True)
class Damage:
    dice: Dice
    halved: bool = False

    def dealt(self, rolled: int) -> int:
        """The damage, given what the dice and their flat part came to."""
        return max(1, rolled // 2) if self.halved else rolled

    def __str__(self) -> str:
        if not self.dice.sides:
            return str(self.dealt(self.dice.flat))
        return f"half of {self.dice}" if self.halved else str(self.dice)


@dataclass(frozen=True, slots=True)
class Result:
    """What a maneuver will do, before its damage is rolled and immunities are counted."""

    outcome: Outcome
    damage: Damage | None
    on_target: Tokens
    on_user: Tokens
    backlash: int


def pool_size(maneuver: Maneuver, user: ComboSheet) -> int:
    return sum(user.abilities[ability] for ability in maneuver.pool)


def target_number(maneuver: Maneuver, target: ComboSheet) -> int:
    return max(target.abilities[ability] for ability in maneuver.defences)


def outcome_of(margin: int, bands: str) -> Outcome:
    lowest, highest = _TEMPERANCE_MARGINS[bands]
    if margin < lowest:
        return Outcome.JUDGMENT
    return Outcome.FORTUNE if margin > highest else Outcome.TEMPERANCE


def resolve(maneuver: Maneuver, margin: int, spent: int, weapon: Dice, bands: str) -> Result:
    """`margin` is the successes less the target number, and `spent` counts a proc’s tokens."""
    outcome = outcome_of(margin, bands)
    effect = maneuver.effect(outcome)
    steps = max(1, abs(margin) // 2)
    return Result(
        outcome,
        damage_of(effect, spent, weapon),
        effect.target + effect.target_per_step * steps,
        maneuver.cost + effect.user + effect.user_per_step * steps,
        effect.backlash,
    )


def damage_of(effect: Effect, spent: int, weapon: Dice) -> Damage | None:
    times = effect.weapons + effect.weapons_per_token * spent
    extra_dice = (effect.die_per_token,) * spent if effect.die_per_token else ()
    extra = effect.damage_per_token * spent
    if not (times or extra_dice or extra):
        return None
    weapon_dice = tuple(sides for sides in weapon.sides for _ in range(times))
    return Damage(Dice(weapon_dice + extra_dice, weapon.flat * times + extra), effect.halved)
