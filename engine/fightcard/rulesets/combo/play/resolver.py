"""The one resolver: from any maneuver’s data and a roll to what it does."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby

from fightcard.core.dice import Pool, Successes, Total
from fightcard.core.typed.notation import Dice, parse_dice
from fightcard.rulesets.combo.edition import ComboEdition
from fightcard.rulesets.combo.maneuvers.model import Effect, Maneuver, Outcome
from fightcard.rulesets.combo.play.results import Damage, HandScoring, Result
from fightcard.rulesets.combo.play.state import Attempt
from fightcard.rulesets.combo.rulings import ComboRulings
from fightcard.rulesets.combo.sheet import ComboSheet
from fightcard.rulesets.combo.tokens import MAX_STACK, Token, Tokens

MAX_DAMAGE_DICE = 4_000
"""The most damage dice rolled. More count as their average. The author's most is 3,960."""
TEMPERANCE_MARGINS = {"exact": (0, 0), "near_miss": (-1, 0), "within_one": (-1, 1)}


class Resolver:
    """One match-up's rolls. Nothing here depends on the state of the fight."""

    def __init__(
        self, sheets: Sequence[ComboSheet], rulings: ComboRulings, edition: ComboEdition
    ) -> None:
        self.sheets = sheets
        self.rulings = rulings
        self.edition = edition
        self.maneuvers = maneuvers(edition, rulings)
        self.successes = Successes(edition.success_from, edition.die)
        self._weapons = tuple(parse_dice(sheet.weapon) for sheet in sheets)
        self._result = lru_cache(maxsize=64)(self._resolve)
        self._needed = cache(self._target_number)

    def pool(self, attempt: Attempt) -> Pool:
        maneuver = self.maneuvers[attempt.maneuver]
        dice = (self.edition.die,) * max(
            0, pool_size(maneuver, self.sheets[attempt.seat]) + attempt.dice
        )
        may_pick = self.rulings.pick_a_die and maneuver.uses_weapon and dice
        scoring = HandScoring(self.successes) if may_pick else self.successes
        # The key names no maneuver: undoing and picking another must not buy fresh dice.
        return Pool(attempt.seat, dice, scoring, key="for successes", label="for successes")

    def needed(self, attempt: Attempt) -> int:
        return self._needed(attempt.maneuver, attempt.target)

    def _target_number(self, key: str, target: int) -> int:
        return target_number(self.maneuvers[key], self.sheets[target])

    def counted(self, successes: int, die: int | None) -> int:
        """The successes that are left once `die`, if any, is picked from the pool."""
        return successes - (die is not None and self.successes.counts(die))

    def outcome(self, attempt: Attempt, counted: int) -> Outcome:
        return outcome_of(counted - self.needed(attempt), self.rulings.bands)

    def result(self, attempt: Attempt, counted: int, die: int | None = None) -> Result:
        """What these successes do, with `die` as the face that stands in for the weapon."""
        steps = max(1, abs(counted - self.needed(attempt)) // self.edition.step)
        return self._result(attempt, self.outcome(attempt, counted), steps, die)

    def _resolve(self, attempt: Attempt, outcome: Outcome, steps: int, die: int | None) -> Result:
        maneuver = self.maneuvers[attempt.maneuver]
        effect = maneuver.effect(outcome)
        # Against many, the cost is paid once, after the last of them.
        cost = {} if attempt.sweep and attempt.sweep.waiting else maneuver.cost
        return Result(
            outcome,
            self.damage(attempt, outcome, die),
            effect.heal + effect.heal_per_step * steps + effect.heal_per_token * attempt.spent,
            effect.clear,
            _stepped(effect.target, effect.target_per_step, steps),
            Tokens(cost) + _stepped(effect.user, effect.user_per_step, steps),
            effect.backlash,
        )

    def damage(self, attempt: Attempt, outcome: Outcome, die: int | None) -> Damage | None:
        weapon = self._weapons[attempt.seat] if die is None else Dice((), die)
        damage = damage_of(self.maneuvers[attempt.maneuver].effect(outcome), attempt.spent, weapon)
        return damage._replace(edge=attempt.edge) if damage and attempt.edge else damage

    def hardest(self, seat: int, key: str, edge: int) -> int:
        """The most that a maneuver can deal, with every token there could be to spend."""
        spent = MAX_STACK * len(self.maneuvers[key].spends)
        attempt, most = Attempt(seat, key, seat, spent, edge=edge), 0
        for die in (None, self.edition.die) if self.rulings.pick_a_die else (None,):
            for outcome in Outcome:
                if damage := self.damage(attempt, outcome, die):
                    highest = sum(count * sides for count, sides in damage.runs) + damage.flat
                    most = max(most, damage.dealt(highest))
        return most


def _stepped(flat: Mapping[Token, int], per_step: Mapping[Token, int], steps: int) -> Tokens:
    return Tokens(flat) + Tokens(per_step) * steps if per_step else Tokens(flat)


def maneuvers(edition: ComboEdition, rulings: ComboRulings) -> Mapping[str, Maneuver]:
    """The maneuvers by key, as this table's switches read them."""
    strain = doubtful_strain(edition)
    if not strain or rulings.overpower_judgment == "target_loses":
        return edition.maneuvers
    overpower = edition.maneuvers["overpower"]
    judgment, gained = overpower.judgment, Tokens(strain=strain)
    target, user = Tokens(judgment.target_per_step) + gained, Tokens(judgment.user_per_step)
    if rulings.overpower_judgment == "target_gains":
        target += gained
    else:
        user += gained
    counts = {"target_per_step": dict(target.counts), "user_per_step": dict(user.counts)}
    reread = overpower.model_copy(update={"judgment": judgment.model_copy(update=counts)})
    return edition.maneuvers | {"overpower": reread}


def doubtful_strain(edition: ComboEdition) -> int:
    """The “minus Strain” of Overpower’s Judgment that a switch rereads, if the edition kept it."""
    overpower = edition.maneuvers.get("overpower")
    return max(0, -overpower.judgment.target_per_step.get("strain", 0)) if overpower else 0


def pool_size(maneuver: Maneuver, user: ComboSheet) -> int:
    return sum(user.abilities[ability] for ability in maneuver.pool)


def target_number(maneuver: Maneuver, target: ComboSheet) -> int:
    if maneuver.against is not None:
        return maneuver.against
    return max(target.abilities[ability] for ability in maneuver.defences)


def outcome_of(margin: int, bands: str) -> Outcome:
    lowest, highest = TEMPERANCE_MARGINS[bands]
    if margin < lowest:
        return Outcome.JUDGMENT
    return Outcome.FORTUNE if margin > highest else Outcome.TEMPERANCE


def damage_of(effect: Effect, spent: int, weapon: Dice) -> Damage | None:
    times = effect.weapons + effect.weapons_per_token * spent
    extra_dice = spent if effect.die_per_token else 0
    extra = effect.damage_per_token * spent
    if not (times or extra_dice or extra):
        return None
    wanted = [(len(list(run)) * times, sides) for sides, run in groupby(weapon.sides)]
    wanted.append((extra_dice, effect.die_per_token))
    runs, room, flat = [], MAX_DAMAGE_DICE, weapon.flat * times + extra
    for count, sides in wanted:
        if rolled := min(count, room):
            runs.append((rolled, sides))
        room -= rolled
        flat += (count - rolled) * (sides + 1) // 2
    return Damage(tuple(runs), flat, effect.halved)


def damage_pool(attempt: Attempt, damage: Damage) -> Pool:
    earlier = len(attempt.sweep.totals) if attempt.sweep else 0
    key = f"damage {earlier + 1}" if earlier else "damage"
    return Pool(attempt.seat, damage.dice.sides, Total(damage.flat), key=key, label="damage")
