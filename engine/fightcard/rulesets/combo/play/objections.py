"""Why a pick is not allowed, in the game's own words."""

from fightcard.core.choices import Choice
from fightcard.core.facts import Names
from fightcard.core.protocol import Seat
from fightcard.rulesets.combo.maneuvers.model import Maneuver
from fightcard.rulesets.combo.maneuvers.wording import AIMS, tokens_counted
from fightcard.rulesets.combo.play.facts import IMPROVISE
from fightcard.rulesets.combo.play.state import Phase, State
from fightcard.rulesets.combo.play.turn import Turns


def why_not(turns: Turns, names: Names, state: State, seat: Seat, choice: Choice) -> str | None:
    name = names[seat]
    if state.phase is Phase.BACKLASH and seat == state.actor and choice.action == "backlash":
        tokens, count = turns.to_split(state, seat)
        kinds = turns.kinds.either(token for token, _ in turns.kinds.stacks(tokens))
        return f"{name} must take {tokens_counted(count)} in all, of {kinds}."
    if seat not in state.up_next:
        return None
    target, maneuver = dict(choice.args).get("target"), turns.resolver.maneuvers.get(choice.action)
    if maneuver and not turns.sheets[seat].knows(choice.action):
        return f"{name} does not know {maneuver.label}."
    if maneuver and maneuver.aims_at_all and not state.order.reach[seat][maneuver.aim]:
        return f"{maneuver.label} aims at {AIMS[maneuver.aim]}, and there are none."
    if isinstance(target, int) and target in range(len(names)):
        if not state.fighters[target].standing:
            return f"{names[target]} is out of the fight, and cannot be a target."
        if target not in state.order.reach[seat][maneuver.aim if maneuver else "foe"]:
            if maneuver and maneuver.aim != "foe":
                return f"{maneuver.label} aims at {AIMS[maneuver.aim]}."
            return f"{names[target]} is on {name}’s own side."
        if maneuver and (reason := _why_not_spend(turns, names, state, seat, maneuver, choice)):
            return reason
    if choice.action != IMPROVISE and turns.chooses_shed(state, seat):
        held, count = turns.to_split(state, seat)
        return f"{name} has {turns.kinds.told(held)}, and must first shed {count}."
    return None


def _why_not_spend(
    turns: Turns, names: Names, state: State, seat: Seat, maneuver: Maneuver, choice: Choice
) -> str | None:
    args, target = dict(choice.args), choice.number("target")
    held, holder = turns.spendable(state, seat, target), names[target]
    if maneuver.spends and not held.only(maneuver.spends):
        return f"{maneuver.label} needs {turns.kinds.either(maneuver.spends)} on {holder}."
    for token in turns.kinds.names:
        count, label = args.get(token, 0), turns.kinds.label(token)
        if count and token not in maneuver.spends:
            return f"{maneuver.label} cannot spend {label}."
        if isinstance(count, int) and not 0 <= count <= held[token]:
            return f"{holder} has {held[token] or 'no'} {label}, not {count}."
    if maneuver.spends and not any(args.get(token) for token in maneuver.spends):
        return f"{maneuver.label} must spend at least one token."
    return None
