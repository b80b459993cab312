"""Why a pick is not allowed, in the game's own words."""

from typing import TYPE_CHECKING

from fightcard.core.choices import Choice
from fightcard.core.protocol import Seat
from fightcard.rulesets.combo.facts import IMPROVISE
from fightcard.rulesets.combo.maneuvers import Maneuver
from fightcard.rulesets.combo.state import Phase, State
from fightcard.rulesets.combo.wording import AIMS, tokens_counted

if TYPE_CHECKING:
    from fightcard.rulesets.combo.rules import Combo


def why_not(rules: "Combo", state: State, seat: Seat, choice: Choice) -> str | None:
    name = rules.names[seat]
    if state.phase is Phase.BACKLASH and seat == state.actor and choice.action == "backlash":
        tokens, count = rules.to_split(state, seat)
        kinds = rules.kinds.either(token for token, _ in rules.kinds.stacks(tokens))
        return f"{name} must take {tokens_counted(count)} in all, of {kinds}."
    if seat not in rules.up_next(state):
        return None
    target, maneuver = dict(choice.args).get("target"), rules.maneuvers.get(choice.action)
    if maneuver and choice.action not in rules.known[seat]:
        return f"{name} does not know {maneuver.label}."
    if isinstance(target, int) and target in range(len(rules.names)):
        if not state.fighters[target].standing:
            return f"{rules.names[target]} is out of the fight, and cannot be a target."
        if target not in rules.targets(state, seat, maneuver.aim if maneuver else "foe"):
            if maneuver and maneuver.aim != "foe":
                return f"{maneuver.label} aims at {AIMS[maneuver.aim]}."
            return f"{rules.names[target]} is on {name}’s own side."
        if maneuver and (reason := _why_not_spend(rules, state, seat, maneuver, choice)):
            return reason
    if choice.action != IMPROVISE and rules.turns.chooses_shed(state, seat):
        held, count = rules.to_split(state, seat)
        return f"{name} has {rules.kinds.told(held)}, and must first shed {count}."
    return None


def _why_not_spend(
    rules: "Combo", state: State, seat: Seat, maneuver: Maneuver, choice: Choice
) -> str | None:
    args, target = dict(choice.args), choice.number("target")
    held, holder = rules.spendable(state, seat, target), rules.names[target]
    if maneuver.spends and not held.only(maneuver.spends):
        return f"{maneuver.label} needs {rules.kinds.either(maneuver.spends)} on {holder}."
    for token in rules.kinds.names:
        count, label = args.get(token, 0), rules.kinds.label(token)
        if count and token not in maneuver.spends:
            return f"{maneuver.label} cannot spend {label}."
        if isinstance(count, int) and not 0 <= count <= held[token]:
            return f"{holder} has {held[token] or 'no'} {label}, not {count}."
    if maneuver.spends and not any(args.get(token) for token in maneuver.spends):
        return f"{maneuver.label} must spend at least one token."
    return None
