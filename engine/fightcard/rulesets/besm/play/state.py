"""The state of a diceless BESM fight."""

from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import Any

from fightcard.core.facts import isolated
from fightcard.core.powers.status import Statuses
from fightcard.core.protocol import Fate, Seat
from fightcard.rulesets.besm.sheet import BesmSheet

MAX_MODIFIERS = 20


class Source(IntEnum):
    """What gives a term, in the order in which a total lists them."""

    COMBAT_VALUE = auto()
    COMBAT_MASTERY = auto()
    MELEE_COMBAT = auto()
    RANGED_COMBAT = auto()
    DAMAGE = auto()
    HEALTH = auto()
    EXTRA_ATTACKS = auto()
    REROLLS = auto()
    ENERGY = auto()
    OUTNUMBERED = auto()
    MODIFIER = auto()
    CONDITION = auto()


_LABELS = {
    Source.COMBAT_VALUE: "Combat Value",
    Source.COMBAT_MASTERY: "Combat Mastery",
    Source.MELEE_COMBAT: "Melee Combat",
    Source.RANGED_COMBAT: "Ranged Combat",
    Source.DAMAGE: "Damage",
    Source.HEALTH: "Health",
    Source.EXTRA_ATTACKS: "Extra Attacks",
    Source.REROLLS: "Re-rolls",
    Source.ENERGY: "Energy",
    Source.OUTNUMBERED: "Outnumbered",
}


@dataclass(frozen=True, slots=True)
class Term:
    source: Source
    value: int
    working: str = ""
    """Where the value comes from, such as "60 HP"."""
    name: str = ""
    """What the table called it, if it is a modifier or a condition."""

    @property
    def key(self) -> tuple[Source, str]:
        """A total has one term for each key."""
        return self.source, self.name.casefold()

    @property
    def label(self) -> str:
        return isolated(self.name) or _LABELS[self.source]


@dataclass(frozen=True, slots=True)
class Total:
    terms: tuple[Term, ...]

    @property
    def value(self) -> int:
        return sum(term.value for term in self.terms)


@dataclass(frozen=True, slots=True)
class Pairing:
    """One attacker's total against the defender's."""

    attacker: Seat
    defender: Seat
    attack: Total
    defence: Total
    final: bool = False
    """Whether the pairing was fought to its end, and is neither still going nor broken off."""

    @property
    def seats(self) -> tuple[Seat, Seat]:
        return self.attacker, self.defender

    def total(self, seat: Seat) -> Total:
        return self.attack if seat == self.attacker else self.defence

    def lead(self, seat: Seat) -> int:
        """How far one of the two is ahead; negative when behind."""
        lead = self.attack.value - self.defence.value
        return lead if seat == self.attacker else -lead

    @property
    def margin(self) -> int:
        return abs(self.lead(self.attacker))

    @property
    def leader(self) -> Seat | None:
        return next((s for s in self.seats if self.lead(s) > 0), None)

    @property
    def trailer(self) -> Seat | None:
        return next((s for s in self.seats if self.lead(s) < 0), None)


@dataclass(frozen=True, slots=True)
class Fighter:
    health: int
    energy: int
    rerolls: int
    """The re-rolls that are left to spend, as `energy` is the Energy."""
    energy_burned: int = 0
    rerolls_applied: int = 0
    weapon: int = 0
    modifiers: tuple[Term, ...] = ()
    fate: Fate = Fate.STANDING
    is_npc: bool = False
    has_committed: bool = False
    """Whether the fighter has been through the first exchange of their clash."""
    has_stirred: bool = False
    """Whether, since the last comparison, the fighter has done what others may want to answer."""
    called: frozenset[str] = frozenset()
    """The powers that they have called in this clash. Calling one again is no news to answer."""

    @classmethod
    def of(cls, sheet: BesmSheet, is_npc: bool = False) -> "Fighter":
        return cls(sheet.health_left, sheet.energy_left, sheet.rerolls_left, is_npc=is_npc)

    @property
    def standing(self) -> bool:
        return self.fate is Fate.STANDING

    def spending(self, energy: int, rerolls: int) -> "Fighter":
        return replace(
            self,
            energy=self.energy - energy,
            rerolls=self.rerolls - rerolls,
            energy_burned=self.energy_burned + energy,
            rerolls_applied=self.rerolls_applied + rerolls,
        )

    def disengaged(self) -> "Fighter":
        return replace(
            self, energy_burned=0, rerolls_applied=0, has_committed=False, called=frozenset()
        )


@dataclass(frozen=True, slots=True)
class Clash:
    """A clash of one fighter against one or several."""

    defender: Seat
    attackers: tuple[Seat, ...]
    facing: Seat | None = None
    pairings: tuple[Pairing, ...] = ()
    """Each attacker's latest comparison; none until the first exchange is revealed."""
    is_settled: bool = False

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.defender, *self.attackers

    def without(self, attacker: Seat) -> "Clash":
        attackers = tuple(seat for seat in self.attackers if seat != attacker)
        pairings = tuple(it for it in self.pairings if it.attacker != attacker)
        return replace(self, attackers=attackers, pairings=pairings)

    def turned(self, attacker: Seat) -> "Clash":
        """The same two, with the last attacker left as the defender."""
        theirs = (it for it in self.pairings if it.attacker == attacker)
        pairings = tuple(Pairing(it.defender, attacker, it.defence, it.attack) for it in theirs)
        return Clash(attacker, (self.defender,), pairings=pairings)


@dataclass(frozen=True, slots=True)
class State:
    fighters: tuple[Fighter, ...]
    clashes: tuple[Clash, ...] = ()
    earlier: tuple[Pairing, ...] = ()
    """How the clashes before these ended."""
    standstills: int = 0
    """How many times running the clashes have ended with everyone still in them."""
    is_drawn: bool = False
    statuses: Statuses = ()

    @property
    def standing(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, fighter in enumerate(self.fighters) if fighter.standing)

    @property
    def pairings(self) -> tuple[Pairing, ...]:
        return tuple(pairing for clash in self.clashes for pairing in clash.pairings)

    @property
    def fighting(self) -> tuple[Seat, ...]:
        """The seats that have a part in the next exchange."""
        live = {seat for clash in filter(self.is_live, self.clashes) for seat in clash.seats}
        return tuple(seat for seat in self.standing if seat in live)

    @property
    def has_gm(self) -> bool:
        return any(fighter.is_npc for fighter in self.fighters)

    def clash_of(self, seat: Seat) -> Clash | None:
        return next((clash for clash in self.clashes if seat in clash.seats), None)

    def opponents(self, seat: Seat) -> tuple[Seat, ...]:
        """The seats that still stand against a fighter in their clash."""
        clash = self.clash_of(seat)
        if clash is None:
            return ()
        others = clash.attackers if seat == clash.defender else (clash.defender,)
        return tuple(other for other in others if self.fighters[other].standing)

    def is_live(self, clash: Clash) -> bool:
        is_defended = self.fighters[clash.defender].standing
        return is_defended and not clash.is_settled and bool(self.opponents(clash.defender))

    def with_clash(self, old: Clash, new: Clash) -> "State":
        clashes = (new if it.defender == old.defender else it for it in self.clashes)
        return replace(self, clashes=tuple(clashes))

    def with_fighter(self, seat: Seat, fighter: Fighter | None = None, **changes: Any) -> "State":
        fighters = list(self.fighters)
        fighters[seat] = replace(fighter or fighters[seat], **changes)
        return replace(self, fighters=tuple(fighters))
