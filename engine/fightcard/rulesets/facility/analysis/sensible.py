"""The sensible bot's rules of thumb."""

from fightcard.analysis.powers import Weights, with_best_call
from fightcard.core.choices import Choice
from fightcard.core.protocol import Offer, Seat
from fightcard.rulesets.facility.play.state import Phase, State
from fightcard.rulesets.facility.rules import Facility, stats_of

_OUTMATCHED_BY = 30
"""A fighter who is behind by this percentage of the die looks for a way out."""


def sensible_pick(rules: Facility, state: State, offer: Offer) -> Choice:
    if state.phase is Phase.ATTACK:
        pick = _attack(rules, state, offer.seat)
        return _with_call(rules, state, offer, pick) if state.statuses else pick
    if state.phase is Phase.CONSEQUENCE:
        return _consequence(rules, state, offer.seat)
    if state.phase is Phase.PULL:
        return Choice("pull")
    return _after_outwitting(rules, state, offer)


def weakest_enemy(rules: Facility, state: State, seat: Seat) -> Seat:
    """The weakest enemy. Among equals it is the next round the table, which spreads the blows."""
    fighters = state.fighters
    return min(
        rules.enemies(state, seat),
        key=lambda enemy: (fighters[enemy].constitution, (enemy - seat) % len(fighters)),
    )


def _hurting_stats(rules: Facility, state: State, seat: Seat) -> dict[str, int]:
    stats = rules.stats(state, seat)
    return {stat: value for stat, value in stats.items() if not rules.outwits((stat,))}


def _is_outmatched(rules: Facility, state: State, seat: Seat, enemy: Seat) -> bool:
    """A fighter with no stat that hurts can never win."""
    mine, theirs = (_hurting_stats(rules, state, one).values() for one in (seat, enemy))
    return (
        not mine or 100 * (max(theirs, default=0) - max(mine)) >= _OUTMATCHED_BY * rules.edition.die
    )


def _attack(rules: Facility, state: State, seat: Seat) -> Choice:
    """The highest stat that hurts, unless wits are higher and are the only hope."""
    target = weakest_enemy(rules, state, seat)
    stats = rules.stats(state, seat)
    stat = max(_hurting_stats(rules, state, seat) or stats, key=stats.__getitem__)
    wits = rules.edition.outwit_stat or stat
    if stats[wits] > stats[stat] and (
        rules.rulings.mode == "single_roll" or _is_outmatched(rules, state, seat, target)
    ):
        stat = wits
    return rules.attack_choice(seat, [state.fighters[seat].forced or stat], target)


def _with_call(rules: Facility, state: State, offer: Offer, pick: Choice) -> Choice:
    """Damage and armour count about every other round, and healing only for the hurt."""
    seat = offer.seat
    is_hurt = state.fighters[seat].constitution < rules.sheets[seat].constitution
    blows = 0.5 * (rules.rulings.mode == "rounds")
    hurting = blows * (not rules.outwits(stats_of(pick)))
    own: Weights = {"roll": 1, "damage": hurting, "armour": blows, "health": 2 * blows}
    target: Weights = {"roll": -1, "damage": -blows, "armour": -hurting, "health": -2 * blows}
    return with_best_call(rules.powers, state.statuses, offer, pick, own, target, is_hurt=is_hurt)


def _consequence(rules: Facility, state: State, seat: Seat) -> Choice:
    """Take a consequence only to stay standing, and on the lowest stat."""
    if state.left(seat) > 0:
        return Choice("endure")
    stats = rules.stats(state, seat)
    stat = min(rules.aftermath.expendable(state, seat), key=stats.__getitem__)
    return Choice.of("consequence", stat=stat)


def _after_outwitting(rules: Facility, state: State, offer: Offer) -> Choice:
    """Flee a stronger enemy, and force any other onto their lowest stat."""
    opening = state.openings[0]
    if opening.may_escape and _is_outmatched(rules, state, offer.seat, opening.target):
        return Choice("escape")
    stats = rules.stats(state, opening.target)
    presses = (choice for choice in offer.choices() if choice.action == "press")
    return min(presses, key=lambda press: stats.get(press.text("stat"), 0))
