"""Maneuvers as data, and the author's five. `resolver` gives them their meaning."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from fightcard.core.facts import isolated
from fightcard.core.models import Model, Name
from fightcard.rulesets.combo.sheet import ABILITIES, MAX_ABILITY, Ability, each_once
from fightcard.rulesets.combo.tokens import MAX_STACK, MAX_TOKENS, Token, spelled

MAX_DIE = 100
MAX_WEAPONS = 20
MAX_POINTS = 999
MAX_BACKLASH = 20
MAX_AGAINST = 2 * MAX_ABILITY

Aim = Literal["foe", "ally", "self", "ally_or_self", "all_foes", "all_allies"]
Counts = Annotated[
    dict[Name, Annotated[int, Field(ge=-MAX_STACK, le=MAX_STACK)]],
    Field(max_length=MAX_TOKENS),
    AfterValidator(lambda counts: {token: n for token, n in counts.items() if n}),
]
"""A count for each token. A negative number takes tokens away."""
COUNT_FIELDS = ("target", "target_per_step", "user", "user_per_step")


class Outcome(StrEnum):
    JUDGMENT = "judgment"
    TEMPERANCE = "temperance"
    FORTUNE = "fortune"


def _number(title: str, description: str, most: int) -> int:
    return Field(0, ge=0, le=most, title=title, description=description)


def _counts(title: str, description: str) -> dict[Token, int]:
    return Field(default_factory=dict, title=title, description=description)


class Effect(Model):
    """One outcome of one maneuver."""

    weapons: int = _number("Weapon rolls", "How many times the weapon is rolled.", MAX_WEAPONS)
    halved: bool = Field(False, title="Half damage", description="It rounds down, to at least 1.")
    weapons_per_token: int = _number(
        "Weapon rolls a token", "More rolls of the weapon for each token spent.", MAX_WEAPONS
    )
    die_per_token: int = _number(
        "Die a token", "The sides of a damage die that each spent token adds.", MAX_DIE
    )
    damage_per_token: int = _number(
        "Damage a token", "Flat damage for each token spent.", MAX_POINTS
    )
    heal: int = _number("Healing", "Health that the target regains.", MAX_POINTS)
    heal_per_step: int = _number("Healing a step", "More health for each step.", MAX_POINTS)
    heal_per_token: int = _number(
        "Healing a token", "More health for each token spent.", MAX_POINTS
    )
    clear: int = _number(
        "Tokens cleared", "The target loses this many, from the largest stacks.", MAX_STACK
    )
    target: Counts = _counts("On the target", "Tokens that the target gains or loses.")
    target_per_step: Counts = _counts("On the target, a step", "The same, for each step.")
    user: Counts = _counts("On the user", "Tokens that the user gains or loses.")
    user_per_step: Counts = _counts("On the user, a step", "The same, for each step.")
    backlash: int = _number(
        "Backlash",
        "Tokens for the user, split as they like among the kinds that the proc spends.",
        MAX_BACKLASH,
    )

    @property
    def uses_weapon(self) -> bool:
        return bool(self.weapons or self.weapons_per_token)

    @property
    def damage_grows(self) -> bool:
        """Whether each spent token adds damage."""
        return bool(self.weapons_per_token or self.die_per_token or self.damage_per_token)


NO_EFFECT = Effect()


def _outcome(title: str, description: str) -> Effect:
    return Field(default_factory=Effect, title=title, description=description)


class Maneuver(Model):
    """An edition holds it under a key, which is the action that stored fights and links hold."""

    title: Name = Field(title="Name")
    aim: Aim = Field("foe", title="Aims at", description="Who its target may be.")
    pool: tuple[Ability, ...] = Field(
        min_length=1,
        max_length=2,
        title="Pool",
        description="One or two of the user’s abilities, added up.",
    )
    defences: tuple[Ability, ...] = Field(
        (),
        max_length=len(ABILITIES),
        title="Defences",
        description="The target’s abilities, of which the highest counts.",
    )
    against: int | None = Field(
        None,
        ge=0,
        le=MAX_AGAINST,
        title="Fixed number",
        description="The successes to meet, in place of the target’s defences.",
    )
    spends: Annotated[tuple[Name, ...], AfterValidator(each_once)] = Field(
        (),
        max_length=MAX_TOKENS,
        title="Spends",
        description="A proc spends these from its target, in any mix. A setup spends none.",
    )
    cost: Counts = _counts("Cost", "Tokens that the user takes whatever the outcome.")
    judgment: Effect = _outcome("Judgment", "A roll that falls short.")
    temperance: Effect = _outcome("Temperance", "A roll that meets the number.")
    fortune: Effect = _outcome("Fortune", "A roll that beats it.")

    @property
    def label(self) -> str:
        """The maneuver's title, fit for use in a sentence."""
        return isolated(self.title)

    @property
    def is_hostile(self) -> bool:
        return self.aim in ("foe", "all_foes")

    @property
    def aims_at_all(self) -> bool:
        """Whether it has no one target: one roll is judged against everyone in its reach."""
        return self.aim in ("all_foes", "all_allies")

    def effect(self, outcome: Outcome) -> Effect:
        effect: Effect = getattr(self, outcome)
        return effect

    @property
    def effects(self) -> tuple[Effect, ...]:
        return self.judgment, self.temperance, self.fortune

    @property
    def uses_weapon(self) -> bool:
        return any(effect.uses_weapon for effect in self.effects)

    @property
    def deals_damage(self) -> bool:
        return any(it.weapons or (self.spends and it.damage_grows) for it in self.effects)

    @property
    def heals(self) -> bool:
        return any(
            it.heal or it.heal_per_step or (self.spends and it.heal_per_token)
            for it in self.effects
        )

    @property
    def places(self) -> set[Token]:
        """The tokens that some outcome puts on the target."""
        return _gained(
            *(counts for it in self.effects for counts in (it.target, it.target_per_step))
        )

    @property
    def costs(self) -> set[Token]:
        """The tokens that some outcome puts on the user."""
        taken = _gained(self.cost, *(c for it in self.effects for c in (it.user, it.user_per_step)))
        return taken.union(self.spends) if any(it.backlash for it in self.effects) else taken

    def tokens_named(self) -> Iterator[tuple[str, Token]]:
        """Every mention of a token, after the dotted path of its field."""
        yield from (("spends", token) for token in self.spends)
        yield from (("cost", token) for token in self.cost)
        for outcome in Outcome:
            for field in COUNT_FIELDS:
                for token in getattr(self.effect(outcome), field):
                    yield f"{outcome}.{field}", token

    def respelled(self, tokens: Sequence[Token]) -> "Maneuver":
        """A copy that spells its tokens as this list does."""

        def renamed(counts: Mapping[Token, int]) -> dict[Token, int]:
            return {spelled(token, tokens): n for token, n in counts.items()}

        changes: dict[str, object] = {
            "spends": tuple(renamed(dict.fromkeys(self.spends, 1))),
            "cost": renamed(self.cost),
        }
        for outcome, effect in zip(Outcome, self.effects, strict=True):
            counts = {field: renamed(getattr(effect, field)) for field in COUNT_FIELDS}
            changes[outcome.value] = effect.model_copy(update=counts)
        return self.model_copy(update=changes)


def _gained(*counts: Mapping[Token, int]) -> set[Token]:
    return {token for each in counts for token, n in each.items() if n > 0}


AUTHORS_MANEUVERS: Mapping[str, Maneuver] = {
    "overpower": Maneuver(
        title="Overpower",
        pool=("str", "con"),
        defences=("def", "con"),
        cost={"vulnerable": 1},
        judgment=Effect(weapons=1, target_per_step={"strain": -1}),
        temperance=Effect(weapons=1, target={"strain": 1}),
        fortune=Effect(weapons=2, target_per_step={"strain": 1}),
    ),
    "expose": Maneuver(
        title="Expose",
        pool=("dex", "cha"),
        defences=("wis", "dex"),
        judgment=Effect(weapons=1, halved=True, target={"vulnerable": 1}, user={"vulnerable": 1}),
        temperance=Effect(weapons=1, halved=True, target={"vulnerable": 1}),
        fortune=Effect(weapons=1, target_per_step={"vulnerable": 1}),
    ),
    "mockery": Maneuver(
        title="Vicious Mockery",
        pool=("wis", "cha"),
        defences=("wis", "int"),
        judgment=Effect(target={"torment": 1}, user={"vulnerable": 1}),
        temperance=Effect(target={"torment": 2}),
        fortune=Effect(target={"torment": 1}, target_per_step={"torment": 1}),
    ),
    "feint": Maneuver(
        title="Feint",
        pool=("cha", "int"),
        defences=("wis", "dex"),
        spends=("vulnerable", "torment"),
        judgment=Effect(weapons=1, die_per_token=4),
        temperance=Effect(weapons=1, die_per_token=6),
        fortune=Effect(weapons=1, die_per_token=8),
    ),
    "pummel": Maneuver(
        title="Relentless Pummel",
        pool=("str", "con"),
        defences=("def", "con"),
        spends=("vulnerable", "strain"),
        cost={"vulnerable": 1, "strain": 1},
        judgment=Effect(weapons_per_token=1, backlash=2),
        temperance=Effect(weapons_per_token=1, backlash=1),
        fortune=Effect(weapons_per_token=1, damage_per_token=1),
    ),
}
