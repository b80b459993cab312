"""Which numbers and triggers one system has, and its words for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from fightcard.core.facts import isolated, listed
from fightcard.core.powers.models import NUMBERS, Changes, Condition, Number, Power, Trigger
from fightcard.core.powers.status import Active
from fightcard.errors import Refusal

WHEN: Mapping[Trigger, str] = {
    "start": "When the fight starts",
    "called": "When I call it",
    "won": "When I win a round",
    "lost": "When I lose a round",
    "behind": "When a round leaves me behind",
    "hurt": "When a round leaves me at half health or less",
}
"""The usual opening of a power's sentence."""


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "\N{MINUS SIGN}")


@dataclass(frozen=True, slots=True)
class Meaning:
    """What one of a condition's numbers changes in one system."""

    label: str
    """The label of its field in a form."""
    unit: str
    """The unit that follows an amount, as in "+2 dice"."""
    unit_of_one: str = ""

    def told(self, amount: int) -> str:
        return f"{signed(amount)} {(abs(amount) == 1 and self.unit_of_one) or self.unit}"


DICE = Meaning("Dice", "dice", "die")
DAMAGE = Meaning("Damage", "damage")
ARMOUR = Meaning("Armour", "armour")


@dataclass(frozen=True, eq=False)
class Scope:
    game: str
    numbers: Mapping[Number, Meaning]
    triggers: Mapping[Trigger, str]
    """The system's triggers, each with the opening of its sentence."""
    round_name: str = "round"
    examples: Sequence[Mapping[str, object]] = field(default=(), repr=False)
    """Conditions and powers that are ours and not the author's. They are checked on first use."""

    @cached_property
    def example_conditions(self) -> tuple[Condition, ...]:
        return tuple(Condition.model_validate(it) for it in self.examples if "when" not in it)

    @cached_property
    def example_powers(self) -> tuple[Power, ...]:
        return tuple(Power.model_validate(it) for it in self.examples if "when" in it)

    def check(self, changes: Changes, name: str, path: str = "") -> None:
        """Refuse a number or a trigger that this system lacks. `path` goes before the field."""
        for number in NUMBERS:
            if getattr(changes, number) and number not in self.numbers:
                known = listed([f"“{it}”" for it in self.numbers])
                raise Refusal(
                    f"{isolated(name)} changes “{number}”, which {self.game} does not have. "
                    f"Here a condition can change {known}.",
                    path + number,
                )
        if isinstance(changes, Power) and changes.when not in self.triggers:
            known = listed([f"“{it}”" for it in self.triggers], "or")
            raise Refusal(
                f"{isolated(name)} fires when “{changes.when}”, which {self.game} does not have. "
                f"Here a power can fire when {known}.",
                path + "when",
            )

    def effect(self, changes: Changes | Active) -> str:
        """The changes in words, such as "+2 dice, −1 damage". It is empty for a mere reminder."""
        amounts = ((it, getattr(changes, number)) for number, it in self.numbers.items())
        return ", ".join(meaning.told(amount) for meaning, amount in amounts if amount)

    def rounds(self, count: int) -> str:
        return f"{count} {self.round_name}{'s' * (count != 1)}"

    def lasting(self, rounds: int | None) -> str:
        return f"for {self.rounds(rounds)}" if rounds else "for the rest of the fight"

    def summary(self, condition: Condition | Active) -> str:
        """A condition in words, without its name: "−1 die for 2 rounds"."""
        return f"{self.effect(condition)} {self.lasting(condition.rounds)}".lstrip()

    def told(self, condition: Condition | Active) -> str:
        """A condition in words, such as "Dazed (−1 die) for 2 rounds"."""
        effect = self.effect(condition)
        named = f"{isolated(condition.name)} ({effect})" if effect else isolated(condition.name)
        return f"{named} {self.lasting(condition.rounds)}"

    def sentence(self, power: Power) -> str:
        """A power in words: "When I win a round, my target gets Dazed (−1 die) for 2 rounds."."""
        who = "my target gets" if power.on == "target" else "I get"
        times = {1: "Once", 2: "Twice"}.get(power.uses or 0, f"{power.uses} times")
        limit = f" {times} a fight." if power.uses else ""
        return f"{self.triggers[power.when]}, {who} {self.told(power)}.{limit}"
