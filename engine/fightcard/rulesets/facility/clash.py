"""The dice are in: who beat whom."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from fightcard.core.facts import Fact
from fightcard.core.protocol import Answer, Fate, Step
from fightcard.rulesets.facility.facts import Beat, HighestTotal, NothingLanded, Totalled
from fightcard.rulesets.facility.state import Blow, Opening, Phase, State


def _totalled(state: State, dice: Answer) -> list[Totalled]:
    return [
        Totalled(a.seat, a.target, a.rating, dice[a.seat], state.fighters[a.seat].bonus)
        for a in state.attacks
        if a.seat in dice
    ]


def trade_blows(state: State, dice: Answer) -> Step[State]:
    rolls = _totalled(state, dice)
    totals = {roll.seat: roll.total for roll in rolls}
    wins = [
        Beat(a.seat, a.target, totals[a.seat], totals[a.target], a.clever)
        for a in state.attacks
        if a.seat in totals and a.target in totals and totals[a.seat] > totals[a.target]
    ]
    blows = tuple(Blow(w.seat, w.target, w.total - w.against) for w in wins if not w.outwits)
    openings = tuple(
        Opening(w.seat, w.target, all(w.total > r.total for r in rolls if r.target == w.seat))
        for w in sorted(wins, key=lambda win: win.against - win.total)
        if w.outwits
    )
    fighters = tuple(
        replace(fighter, bonus=0, forced="") if fighter.bonus or fighter.forced else fighter
        for fighter in state.fighters
    )
    outcome: Sequence[Fact] = wins or (NothingLanded(),)
    return State(fighters, Phase.CONSEQUENCE, (), blows, openings), (*rolls, *outcome)


def single_roll(state: State, dice: Answer, sides: Sequence[Hashable]) -> Step[State]:
    """Every side without the highest total is out. Tied sides go again."""
    rolls = _totalled(state, dice)
    highest = max(roll.total for roll in rolls)
    leaders = tuple(roll.seat for roll in rolls if roll.total == highest)
    leading_sides = {sides[seat] for seat in leaders}
    after = State(state.fighters, Phase.CONSEQUENCE)
    for seat in state.standing:
        if sides[seat] not in leading_sides:
            after = after.with_fighter(seat, fate=Fate.OUT)
    return after, (*rolls, HighestTotal(leaders, highest, tied=len(leading_sides) > 1))
