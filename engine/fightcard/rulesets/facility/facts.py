"""What can happen in a Facility round."""

from dataclasses import dataclass

from fightcard.core.facts import Fact, Names, isolated, listed
from fightcard.core.protocol import Seat


@dataclass(frozen=True, slots=True)
class Totalled(Fact):
    seat: Seat
    target: Seat | None
    rating: int
    die: int
    bonus: int

    @property
    def total(self) -> int:
        return self.rating + self.die + self.bonus

    def tell(self, names: Names) -> str:
        bonus = f" + {self.bonus} for outwitting" if self.bonus else ""
        return f"{names[self.seat]}: stat {self.rating} + die {self.die}{bonus} = {self.total}."


@dataclass(frozen=True, slots=True)
class Beat(Fact):
    seat: Seat
    target: Seat
    total: int
    against: int
    outwits: bool

    def tell(self, names: Names) -> str:
        verb = "outwits" if self.outwits else "hits"
        harm = "no damage" if self.outwits else f"{self.total - self.against} damage"
        return (
            f"{names[self.seat]} {verb} {names[self.target]} {self.total}-{self.against}: {harm}."
        )


@dataclass(frozen=True, slots=True)
class NothingLanded(Fact):
    def tell(self, names: Names) -> str:
        return "Nobody beats their target, so nothing happens."


@dataclass(frozen=True, slots=True)
class HighestTotal(Fact):
    seats: tuple[Seat, ...]
    total: int
    tied: bool

    def tell(self, names: Names) -> str:
        who = listed([names[seat] for seat in self.seats])
        if self.tied:
            return f"{who} tie at {self.total}: roll again."
        return f"The highest total is {self.total}, by {who}."


@dataclass(frozen=True, slots=True)
class Hurt(Fact):
    seat: Seat
    damage: int
    left: int
    pulled: bool = False

    def tell(self, names: Names) -> str:
        name = names[self.seat]
        if self.pulled:
            return f"The blow is pulled: {name} is left at 0 Constitution."
        return f"{name} loses {self.damage} Constitution ({self.left} left)."


@dataclass(frozen=True, slots=True)
class Injured(Fact):
    seat: Seat
    stat: str
    before: int
    after: int
    cancelled: int
    by_order: bool

    def tell(self, names: Names) -> str:
        order = " (a standing order)" if self.by_order else ""
        return (
            f"{names[self.seat]}’s {isolated(self.stat)} falls from {self.before} to {self.after} "
            f"in place of {self.cancelled} damage{order}."
        )


@dataclass(frozen=True, slots=True)
class Pressed(Fact):
    seat: Seat
    target: Seat
    stat: str
    bonus: int

    def tell(self, names: Names) -> str:
        gains = [f"{names[self.seat]} has +{self.bonus}"] if self.bonus else []
        if self.stat:
            gains.append(f"{names[self.target]} must roll {isolated(self.stat)}")
        return f"Next round {', and '.join(gains)}." if gains else ""


@dataclass(frozen=True, slots=True)
class Ordered(Fact):
    seat: Seat
    always_pulls: bool
    last_resort: str

    def tell(self, names: Names) -> str:
        orders = ["always pull a lethal blow"] if self.always_pulls else []
        if self.last_resort:
            orders.append(f"take a consequence on {isolated(self.last_resort)} rather than drop")
        return f"{names[self.seat]}’s standing orders: {listed(orders) or 'none'}."
