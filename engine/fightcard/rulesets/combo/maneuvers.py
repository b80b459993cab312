"""The maneuvers, as data. `resolver` gives them their meaning."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from fightcard.core.choices import Choice
from fightcard.core.protocol import Seat
from fightcard.rulesets.combo.rulings import ComboRulings
from fightcard.rulesets.combo.sheet import Ability
from fightcard.rulesets.combo.tokens import NO_TOKENS, Token, Tokens


class Outcome(StrEnum):
    JUDGMENT = "judgment"
    TEMPERANCE = "temperance"
    FORTUNE = "fortune"


@dataclass(frozen=True, slots=True)
class Effect:
    """One outcome of one maneuver. A step is half of the roll’s margin, and at least 1."""

    weapons: int = 0
    """How many times the weapon is rolled."""
    halved: bool = False
    weapons_per_token: int = 0
    die_per_token: int = 0
    """The sides of the extra die that each spent token adds."""
    damage_per_token: int = 0
    target: Tokens = NO_TOKENS
    target_per_step: Tokens = NO_TOKENS
    user: Tokens = NO_TOKENS
    user_per_step: Tokens = NO_TOKENS
    backlash: int = 0
    """Tokens for the user, split as they like among the kinds that the maneuver spends."""

    @property
    def uses_weapon(self) -> bool:
        return bool(self.weapons or self.weapons_per_token)


@dataclass(frozen=True, slots=True)
class Maneuver:
    key: str
    """The action that stored fights and links hold."""
    title: str
    pool: tuple[Ability, ...]
    """The user’s abilities, added up."""
    defences: tuple[Ability, ...]
    """The target’s abilities, of which the highest counts."""
    judgment: Effect
    temperance: Effect
    fortune: Effect
    spends: tuple[Token, ...] = ()
    """A proc spends these from its target, in any mix. A setup spends none."""
    cost: Tokens = NO_TOKENS
    """What the user takes whatever the outcome."""

    def effect(self, outcome: Outcome) -> Effect:
        effect: Effect = getattr(self, outcome)
        return effect

    def on(self, target: Seat, spent: Tokens = NO_TOKENS) -> Choice:
        """The pick that declares it."""
        return Choice.of(self.key, target=target, **spent.as_args(self.spends))

    @property
    def uses_weapon(self) -> bool:
        return any(self.effect(outcome).uses_weapon for outcome in Outcome)

    @property
    def places(self) -> tuple[Token, ...]:
        """The tokens that some outcome puts on the target."""
        effects = [self.effect(outcome) for outcome in Outcome]
        gains = [(effect.target + effect.target_per_step).clamped() for effect in effects]
        return tuple(token for token, _ in sum(gains, NO_TOKENS).items())


_VULNERABLE, _STRAIN, _TORMENT = Tokens(vulnerable=1), Tokens(strain=1), Tokens(torment=1)

_OVERPOWER_JUDGMENTS = {
    "target_loses": Effect(weapons=1, target_per_step=_STRAIN * -1),
    "target_gains": Effect(weapons=1, target_per_step=_STRAIN),
    "user_gains": Effect(weapons=1, user_per_step=_STRAIN),
}
_OVERPOWER = Maneuver(
    "overpower",
    "Overpower",
    pool=("str", "con"),
    defences=("def", "con"),
    cost=_VULNERABLE,
    judgment=_OVERPOWER_JUDGMENTS["target_loses"],
    temperance=Effect(weapons=1, target=_STRAIN),
    fortune=Effect(weapons=2, target_per_step=_STRAIN),
)
_EXPOSE = Maneuver(
    "expose",
    "Expose",
    pool=("dex", "cha"),
    defences=("wis", "dex"),
    judgment=Effect(weapons=1, halved=True, target=_VULNERABLE, user=_VULNERABLE),
    temperance=Effect(weapons=1, halved=True, target=_VULNERABLE),
    fortune=Effect(weapons=1, target_per_step=_VULNERABLE),
)
_MOCKERY = Maneuver(
    "mockery",
    "Vicious Mockery",
    pool=("wis", "cha"),
    defences=("wis", "int"),
    judgment=Effect(target=_TORMENT, user=_VULNERABLE),
    temperance=Effect(target=_TORMENT * 2),
    fortune=Effect(target=_TORMENT, target_per_step=_TORMENT),
)
_FEINT = Maneuver(
    "feint",
    "Feint",
    pool=("cha", "int"),
    defences=("wis", "dex"),
    spends=("vulnerable", "torment"),
    judgment=Effect(weapons=1, die_per_token=4),
    temperance=Effect(weapons=1, die_per_token=6),
    fortune=Effect(weapons=1, die_per_token=8),
)
_PUMMEL = Maneuver(
    "pummel",
    "Relentless Pummel",
    pool=("str", "con"),
    defences=("def", "con"),
    spends=("vulnerable", "strain"),
    cost=_VULNERABLE + _STRAIN,
    judgment=Effect(weapons_per_token=1, backlash=2),
    temperance=Effect(weapons_per_token=1, backlash=1),
    fortune=Effect(weapons_per_token=1, damage_per_token=1),
)


def maneuvers(rulings: ComboRulings) -> Mapping[str, Maneuver]:
    """By key, as this table plays them: the setups, then the procs."""
    overpower = replace(_OVERPOWER, judgment=_OVERPOWER_JUDGMENTS[rulings.overpower_judgment])
    return {m.key: m for m in (overpower, _EXPOSE, _MOCKERY, _FEINT, _PUMMEL)}
