"""The sensible bot: gang up on the weakest foe, and weigh tokens against damage now."""

from collections.abc import Iterator

from fightcard.core.choices import Choice
from fightcard.core.protocol import Offer, Seat
from fightcard.rulesets.combo.analysis.forecast import best_die, forecast
from fightcard.rulesets.combo.rules import Combo
from fightcard.rulesets.combo.state import Attempt, Phase, State
from fightcard.rulesets.combo.tokens import Tokens

# In points of damage. A token is placed for what a proc will make of it, but it is cheap to
# spend, or the bot would hoard tokens until they were shed.
_TOKEN_PLACED = 3.0
_TOKEN_SPENT = 1.5
_TOKEN_ON_SELF = 0.5
_FELLING = 4.0


def sensible_pick(rules: Combo, state: State, offer: Offer) -> Choice:
    seat, turns = offer.seat, rules.turns
    if state.attempt and state.attempt.hand:
        die = best_die(turns, state.attempt, state.attempt.hand)
        return Choice("use_weapon") if die is None else Choice.of("take_die", face=die)
    if state.phase is Phase.BACKLASH:
        # Both procs can spend Vulnerable, so it is the worst to hold.
        return min(offer.choices(), key=lambda split: split.number("vulnerable"))
    if turns.chooses_shed(state, seat):
        return Choice.of("shed", **turns.usual_shed(state, seat).as_args())
    attempt, spent = max(
        _candidates(rules, state, seat), key=lambda pair: _worth(rules, state, pair[0])
    )
    return rules.maneuvers[attempt.maneuver].on(attempt.target, spent)


def _candidates(rules: Combo, state: State, seat: Seat) -> Iterator[tuple[Attempt, Tokens]]:
    """Each setup on the weakest foe, and each proc with all that it can spend on any foe."""
    targets = rules.targets(state, seat)
    weakest = min(targets, key=lambda target: state.fighters[target].health)
    for maneuver in rules.maneuvers.values():
        for target in targets if maneuver.spends else (weakest,):
            spent = state.fighters[target].tokens.only(maneuver.spends)
            if spent or not maneuver.spends:
                yield Attempt(seat, maneuver.key, target, spent.total), spent


def _worth(rules: Combo, state: State, attempt: Attempt) -> float:
    odds, target = forecast(rules.turns, attempt), state.fighters[attempt.target]
    cost = odds.mean_cost * _TOKEN_ON_SELF
    if odds.mean_damage >= target.health:
        return target.health + _FELLING - cost
    # The last of a side to act sees the target shed before any ally can spend.
    is_last = len(rules.yet_to_act(state, rules.side(attempt.seat))) == 1
    shed = rules.turns.shed_rate(attempt.target) if is_last else 0
    before = target.tokens.total - shed
    kept = max(before, 0)
    gained = max(before + odds.mean_placed - attempt.spent, 0) - kept
    if gained <= 0:
        return odds.mean_damage + gained * _TOKEN_SPENT - cost
    # More tokens than would fell the target are of no use.
    wanted = max(target.health / _TOKEN_PLACED - kept, 0)
    return odds.mean_damage + min(gained, wanted) * _TOKEN_PLACED - cost
