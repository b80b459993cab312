"""Playing a BESM fight forward, for the odds and the lab."""

from collections.abc import Callable, Iterator

from fightcard.core.choices import Choice
from fightcard.core.protocol import Choose, Offer, Seat, Step
from fightcard.rulesets.besm.break_evens import best_stance
from fightcard.rulesets.besm.engagement import least_engaged
from fightcard.rulesets.besm.rules import ACCEPT, ENGAGING, Besm
from fightcard.rulesets.besm.state import State

Opening = Callable[[State, Seat], Choice]
"""What a fighter commits as a clash begins."""


def engage_evenly(rules: Besm, state: State, seat: Seat) -> Choice:
    return Choice.of("engage", target=least_engaged(rules.sides, state, seat))


def paired_off(rules: Besm) -> State:
    """The start, with a brawl's fighters spread evenly."""
    state = rules.start()
    while isinstance(asked := rules.ask(state), Choose) and asked.topic == ENGAGING:
        seat = asked.offers[0].seat
        state, _ = rules.apply(state, {seat: engage_evenly(rules, state, seat)})
    return state


def spending(rules: Besm, state: State, seat: Seat, all_out: bool) -> Choice:
    """Everything or nothing, with the best weapon and facing."""
    spent = rules.all_out(state, seat) if all_out else (0, 0)
    return rules.spend(state, seat, *spent, **best_stance(rules, state, seat))


def played_out(rules: Besm, opening: Opening) -> Iterator[Step[State]]:
    """Every step of a fight in which each long combat is accepted as it stands."""

    def pick(topic: str, offer: Offer) -> Choice:
        if topic == ENGAGING:
            return engage_evenly(rules, state, offer.seat)
        return ACCEPT if state.fighters[offer.seat].has_committed else opening(state, offer.seat)

    state = rules.start()
    while isinstance(asked := rules.ask(state), Choose):
        state, facts = rules.apply(state, {it.seat: pick(asked.topic, it) for it in asked.offers})
        yield state, facts
