"""What it takes to tie, to win and to end it quickly.

These read the state alone, which holds no pick until all are revealed, so they cannot leak one.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from fightcard.core.powers.calls import with_call
from fightcard.core.protocol import Seat
from fightcard.rulesets.besm.play.state import Fighter, State
from fightcard.rulesets.besm.rules import ACCEPT, Besm


class Assumption(StrEnum):
    """What the other side does. Either way it uses its best weapon and facing."""

    HOLDS = "spends nothing more"
    ALL_OUT = "goes all out"


@dataclass(frozen=True, slots=True)
class BreakEvens:
    """The least Energy to burn for each result or a better one; None where it is out of reach."""

    tie: int | None
    win: int | None
    quick: int | None
    """A win by more than a long combat's margin, which leaves no time to answer or flee."""

    def told(self) -> str:
        if self.tie is None:
            return "cannot win, or even tie"
        if self.win is None:
            return f"{self.tie} Energy to tie, but cannot win"
        quick = "cannot" if self.quick is None else f"{self.quick} to"
        return f"{self.tie} Energy to tie, {self.win} to win, {quick} end it quickly"


class Spend(NamedTuple):
    energy: int
    rerolls: int


def lead(rules: Besm, state: State, seat: Seat, against: Seat | None = None) -> int:
    """How far ahead a fighter is of one opponent, or else in their worst pairing."""
    pairings = rules.comparisons.pairings(state, seat)
    return min(it.lead(seat) for it in pairings if against is None or against in it.seats)


def best_stance(
    rules: Besm, state: State, seat: Seat, against: Seat | None = None
) -> dict[str, int]:
    """The weapon and facing that give the greatest lead, where there is a choice."""
    stances, best = rules.stances(state, seat), {}
    if "weapon" in stances:
        best["weapon"] = max(
            stances["weapon"],
            key=lambda w: lead(rules, state.with_fighter(seat, weapon=w), seat, against),
        )
        state = state.with_fighter(seat, weapon=best["weapon"])
    if "facing" in stances and (clash := state.clash_of(seat)):
        best["facing"] = rules.comparisons.faced(state, clash)
    return best


def best_call(rules: Besm, state: State, seat: Seat, against: Seat | None = None) -> str:
    """The power that gives the greatest lead in this exchange, if calling any gives more."""
    names = state.statuses and rules.powers.callable(state.statuses, seat)
    if not (names and (clash := state.clash_of(seat)) and state.opponents(seat)):
        return ""
    # A defender turns to face someone before seeing any call, so that is worked out once.
    state = state.with_clash(clash, replace(clash, facing=rules.comparisons.faced(state, clash)))

    def lead_after(name: str) -> int:
        called, _ = rules.after_calls(state, {seat: with_call(ACCEPT, name)})
        return lead(rules, called, seat, against)

    return max(("", *names), key=lead_after)


def assuming(rules: Besm, state: State, seat: Seat, assumption: Assumption) -> State:
    """The state once this fighter's opponents have done as assumed."""
    for other in state.opponents(seat):
        spent = rules.all_out(state, other) if assumption is Assumption.ALL_OUT else (0, 0)
        pick = rules.spend(state, other, *spent, **best_stance(rules, state, other, seat))
        state = rules.after_pick(state, other, pick)
        if state.statuses and assumption is Assumption.ALL_OUT:
            state = rules.calling(state, other, best_call(rules, state, other, seat))
    return state


def break_evens(
    rules: Besm, state: State, seat: Seat, assumption: Assumption, rerolls: int = 0, **stance: int
) -> BreakEvens:
    """The break-evens of a fighter who applies `rerolls` now, in the given or the best stance."""
    return break_evens_from(rules, _poised(rules, state, seat, assumption, rerolls, stance), seat)


def least_spends(
    rules: Besm, state: State, seat: Seat, assumption: Assumption, rerolls: int = 0, **stance: int
) -> list[Spend | None]:
    """The least to spend to tie, to win and to end it quickly. Energy goes before more re-rolls."""
    state = _poised(rules, state, seat, assumption, rerolls, stance)
    ahead, fighter = lead(rules, state, seat), state.fighters[seat]

    def spends(margin: int) -> Iterator[Spend]:
        for more in range(fighter.rerolls + 1):
            short = margin - ahead - more * rules.edition.reroll_bonus
            if (energy := _energy_for(rules, fighter, short)) is not None:
                yield Spend(energy, rerolls + more)

    return [next(spends(margin), None) for margin in _aims(rules)]


def safe_spend(rules: Besm, state: State, seat: Seat) -> Spend:
    """What makes a quick win certain, or else everything."""
    most, stance = Spend(*rules.all_out(state, seat)), best_stance(rules, state, seat)
    for rerolls in (0, most.rerolls):
        evens = break_evens(rules, state, seat, Assumption.ALL_OUT, rerolls, **stance)
        if evens.quick is not None:
            return Spend(evens.quick, rerolls)
    return most


def break_evens_from(rules: Besm, state: State, seat: Seat) -> BreakEvens:
    """The break-evens in a state in which all but this fighter's Energy has been decided."""
    ahead, fighter = lead(rules, state, seat), state.fighters[seat]
    return BreakEvens(*(_energy_for(rules, fighter, margin - ahead) for margin in _aims(rules)))


def _poised(
    rules: Besm,
    state: State,
    seat: Seat,
    assumption: Assumption,
    rerolls: int,
    stance: dict[str, int],
) -> State:
    state = assuming(rules, state, seat, assumption)
    pick = rules.spend(state, seat, 0, rerolls, **best_stance(rules, state, seat) | stance)
    return rules.after_pick(state, seat, pick)


def _aims(rules: Besm) -> tuple[int, int, int]:
    return 0, 1, rules.rulings.long_margin + 1


def _energy_for(rules: Besm, fighter: Fighter, points: int) -> int | None:
    energy = max(0, points) * rules.edition.energy_per_point
    return energy if energy <= fighter.energy else None
