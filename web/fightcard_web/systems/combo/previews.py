"""What a maneuver would do, put into words before it is declared."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from fightcard.core.facts import listed
from fightcard.rulesets.combo.maneuvers import Outcome
from fightcard.rulesets.combo.resolver import Result
from fightcard.rulesets.combo.rules import Combo
from fightcard.rulesets.combo.state import Attempt, State
from fightcard.rulesets.combo.tokens import TOKENS, Token, Tokens


@dataclass(frozen=True, slots=True)
class Prospect:
    outcome: Outcome
    successes: str
    effect: str


def prospects(rules: Combo, attempt: Attempt) -> list[Prospect]:
    """Each outcome that this pool can reach."""
    counts = range(len(rules.turns.pool(attempt).dice) + 1)
    results = {successes: rules.turns.result(attempt, successes) for successes in counts}
    found = []
    for outcome, run in groupby(counts, key=lambda successes: results[successes].outcome):
        band = list(run)
        effect = effect_text(rules, attempt, [results[successes] for successes in band])
        found.append(Prospect(outcome, _span(band), effect))
    return found


def effect_text(rules: Combo, attempt: Attempt, results: Sequence[Result]) -> str:
    """Results of one outcome, which differ only in how many tokens they move."""
    first = results[0]
    immune = rules.sheets[attempt.target].immunities
    parts = [f"{first.damage} damage"] if first.damage else []
    parts += _changes(rules, [result.on_target for result in results], immune)
    text = ", ".join(parts) or "no effect"
    costs = _changes(rules, [r.on_user for r in results], rules.sheets[attempt.seat].immunities)
    if first.backlash:
        costs.append(f"{first.backlash} more of either")
    return f"{text}; you take {', '.join(costs)}" if costs else text


def immunity_warning(rules: Combo, attempt: Attempt) -> str:
    immune = rules.sheets[attempt.target].immunities
    wasted = [rules.label(t) for t in rules.maneuvers[attempt.maneuver].places if t in immune]
    return f"{rules.names[attempt.target]} is immune to {listed(wasted)}." if wasted else ""


def opening_hint(rules: Combo, state: State, attempt: Attempt) -> str:
    """Which procs a setup feeds, and which allies could use them before the target sheds."""
    placed = set(rules.maneuvers[attempt.maneuver].places)
    placed.difference_update(rules.sheets[attempt.target].immunities)
    procs = [proc.title for proc in rules.maneuvers.values() if placed.intersection(proc.spends)]
    if not procs:
        return ""
    waiting = rules.yet_to_act(state, rules.side(attempt.seat))
    if allies := [rules.names[seat] for seat in waiting if seat != attempt.seat]:
        return f"Opens {listed(procs)} for {listed(allies)}."
    shed = rules.turns.shed_rate(attempt.target)
    first = f", once {rules.names[attempt.target]} has shed {shed}" if shed else ""
    return f"Opens {listed(procs)} next round{first}."


def _changes(rules: Combo, changes: Sequence[Tokens], immune: Sequence[Token]) -> list[str]:
    told = []
    for token in TOKENS:
        counts = [change[token] for change in changes]
        if any(counts) and token not in immune:
            sign = "−" if min(counts) < 0 else "+"
            told.append(f"{sign}{_span([abs(count) for count in counts])} {rules.label(token)}")
    return told


def _span(numbers: Sequence[int]) -> str:
    low, high = min(numbers), max(numbers)
    return str(low) if low == high else f"{low}–{high}"
