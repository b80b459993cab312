"""What conditions and powers can do in a fight. Each fact's `seat` holds the condition."""

from dataclasses import dataclass, field, replace

from fightcard.core.facts import Fact, Names, isolated
from fightcard.core.powers.models import Number
from fightcard.core.powers.scope import Scope, signed
from fightcard.core.powers.status import Active, Conditions


@dataclass(frozen=True, slots=True)
class ConditionFact(Fact):
    seat: int
    scope: Scope = field(repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Fired(ConditionFact):
    by: int
    """The seat whose power it is."""
    condition: Active

    def tell(self, names: Names) -> str:
        power = f"{names[self.by]}’s {isolated(self.condition.name)}"
        where = "" if self.by == self.seat else f" on {names[self.seat]}"
        return f"{power} fires{where}: {self.scope.summary(self.condition)}."


@dataclass(frozen=True, slots=True)
class Fizzled(ConditionFact):
    """A power was called, but could not fire on anyone. Here `seat` is the caller."""

    name: str

    def tell(self, names: Names) -> str:
        return (
            f"{names[self.seat]}’s {isolated(self.name)} has nobody new to take hold of, "
            "so it is not spent."
        )


@dataclass(frozen=True, slots=True)
class PutOn(ConditionFact):
    condition: Active

    def tell(self, names: Names) -> str:
        name, summary = isolated(self.condition.name), self.scope.summary(self.condition)
        colon = ":" if self.scope.effect(self.condition) else ""
        return f"The GM puts {name} on {names[self.seat]}{colon} {summary}."


@dataclass(frozen=True, slots=True)
class Lifted(ConditionFact):
    name: str

    def tell(self, names: Names) -> str:
        return f"The GM takes {isolated(self.name)} off {names[self.seat]}."


@dataclass(frozen=True, slots=True)
class WoreOff(ConditionFact):
    name: str

    def tell(self, names: Names) -> str:
        return f"{isolated(self.name)} ends for {names[self.seat]}."


@dataclass(frozen=True, slots=True)
class Applied(ConditionFact):
    """A condition changed the result that follows."""

    name: str
    number: Number
    amount: int

    def tell(self, names: Names) -> str:
        change = self.scope.numbers[self.number].told(self.amount)
        return f"{isolated(self.name)}: {names[self.seat]} {change}."


@dataclass(frozen=True, slots=True)
class HealthChanged(ConditionFact):
    """Conditions changed a fighter's health at the end of a round."""

    causes: Conditions
    before: int
    after: int

    def tell(self, names: Names) -> str:
        causes = ", ".join(f"{isolated(it.name)}: {signed(it.health)}" for it in self.causes)
        if self.after == self.before:
            return f"{causes}. {names[self.seat]} stays at {self.after}."
        verb = "rises" if self.after > self.before else "falls"
        return f"{causes}. {names[self.seat]} {verb} from {self.before} to {self.after}."

    def gist(self) -> Fact:
        return replace(self, before=0, after=0)


def applied(scope: Scope, seat: int, conditions: Conditions, number: Number) -> tuple[Fact, ...]:
    """A fact for each of a fighter's conditions that changes this number."""
    return tuple(
        Applied(seat, scope, it.name, number, amount)
        for it in conditions
        if (amount := it.amount(number))
    )
