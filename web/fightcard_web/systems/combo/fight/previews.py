"""What a maneuver would do, put into words before it is declared."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from fightcard.core.facts import listed
from fightcard.rulesets.combo.analysis.forecast import aftermath, odds_of
from fightcard.rulesets.combo.maneuvers.model import Outcome
from fightcard.rulesets.combo.maneuvers.wording import backlash_told
from fightcard.rulesets.combo.play.results import Result
from fightcard.rulesets.combo.play.state import Attempt, Fighters, State
from fightcard.rulesets.combo.rules import Combo
from fightcard.rulesets.combo.tokens import Tokens


@dataclass(frozen=True, slots=True)
class Prospect:
    outcome: Outcome
    successes: str
    effect: str


def prospects(rules: Combo, fighters: Fighters, attempt: Attempt) -> list[Prospect]:
    """Each outcome that this pool can reach. `fighters` are as they stand once it is declared."""
    results = odds_of(rules.resolver, attempt).results
    found = []
    for outcome, run in groupby(sorted(results), key=lambda count: results[count].outcome):
        band = list(run)
        effect = effect_text(rules, fighters, attempt, [results[count] for count in band])
        found.append(Prospect(outcome, _span(band), effect))
    return found


def effect_text(
    rules: Combo, fighters: Fighters, attempt: Attempt, results: Sequence[Result]
) -> str:
    """Results of one outcome, which differ only in what they do for each step."""
    first = results[0]
    after = [aftermath(rules.turns, fighters, attempt, result) for result in results]
    parts = [f"{first.damage} damage"] if first.damage else []
    if first.healing:
        parts.append(_healing(rules, fighters, attempt, results))
    parts += _changes(rules, [it.on_target for it in after], "places", "removes")
    costs = _changes(rules, [it.on_user for it in after], "take", "lose")
    if any(it.backlash for it in after):
        backlash = backlash_told(first.backlash, rules.maneuvers[attempt.maneuver], rules.kinds)
        costs.append(f"then take {backlash}" if costs else f"take {backlash}")
    text = ", ".join(parts) or "no effect"
    return f"{text}; you {', '.join(costs)}" if costs else text


def immunity_warning(rules: Combo, attempt: Attempt) -> str:
    immune = rules.sheets[attempt.target].immunities
    wasted = [
        rules.kinds.label(it) for it in immune if it in rules.maneuvers[attempt.maneuver].places
    ]
    return f"{rules.names[attempt.target]} is immune to {listed(wasted)}." if wasted else ""


def opening_hint(rules: Combo, state: State, attempt: Attempt) -> str:
    """Which procs a setup feeds, and which allies could use them before the target sheds."""
    maneuver, side = rules.maneuvers[attempt.maneuver], rules.side(attempt.seat)
    placed = maneuver.places.difference(rules.sheets[attempt.target].immunities)
    fed = [
        key
        for key, proc in rules.maneuvers.items()
        if proc.is_hostile and maneuver.is_hostile and placed.intersection(proc.spends)
    ]

    def opened_for(seats: Sequence[int]) -> str:
        keys = (key for key in fed if any(key in rules.known[seat] for seat in seats))
        return listed([rules.maneuvers[key].label for key in keys])

    waiting = (seat for seat in state.order.up if seat != attempt.seat)
    if allies := [seat for seat in waiting if opened_for([seat])]:
        return f"Opens {opened_for(allies)} for {listed([rules.names[it] for it in allies])}."
    if procs := opened_for([seat for seat in side if state.fighters[seat].standing]):
        shed = rules.turns.shed_rates[attempt.target]
        first = f", once {rules.names[attempt.target]} has shed {shed}" if shed else ""
        return f"Opens {procs} next round{first}."
    return ""


def _healing(rules: Combo, fighters: Fighters, attempt: Attempt, results: Sequence[Result]) -> str:
    if results[0].damage:
        # How much there is to heal depends on the damage roll.
        return f"heals up to {max(result.healing for result in results)}"
    healed = (rules.turns.on_target(fighters, attempt, result)[0] for result in results)
    gains = [it[attempt.target].health - fighters[attempt.target].health for it in healed]
    return f"heals {_span(gains)}" if any(gains) else "nothing to heal"


def _changes(rules: Combo, changes: Sequence[Tokens], gain: str, loss: str) -> list[str]:
    told = []
    for verb, sign in ((gain, 1), (loss, -1)):
        amounts = [
            f"{_span(counts)} {rules.kinds.label(token)}"
            for token in rules.kinds.names
            if any(counts := [max(0, change[token] * sign) for change in changes])
        ]
        if amounts:
            told.append(f"{verb} {listed(amounts)}")
    return told


def _span(numbers: Sequence[int]) -> str:
    low, high = min(numbers), max(numbers)
    return str(low) if low == high else f"{low} {'or' if high == low + 1 else 'to'} {high}"
