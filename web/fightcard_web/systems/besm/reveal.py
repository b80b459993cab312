"""The revealed totals, laid side by side."""

from dataclasses import dataclass

from fightcard.core.powers.facts import ConditionFact
from fightcard.core.protocol import Seat
from fightcard.rulesets.besm.play.facts import Compared, Scene
from fightcard.rulesets.besm.play.state import Pairing, Source, Term
from fightcard_web.systems.besm.view import BesmView, corner

_VERBS = {"final": "wins", "broken-off": "led", "open": "leads"}


@dataclass(frozen=True, slots=True)
class Result:
    pairing: Pairing
    seats: tuple[Seat, Seat]
    """The fighters on the left and the right, as on the board."""
    rows: list[tuple[str, list[Term | None]]]
    """Each label, with the left and the right term that bear it."""
    outcome: str
    """How the pairing ended: "even", or a key of `_VERBS`."""
    verdict: str
    length: str
    scene: str
    """The sentence that tells how the scene goes. It is empty if the fight broke off."""


def results(view: BesmView) -> list[Result]:
    return [_result(view, pairing) for pairing in view.state.pairings or view.state.earlier]


def featured(view: BesmView, found: list[Result]) -> Result:
    """The pairing that was tapped, or else the one that is going worst for the defender."""
    tapped = [it for it in found if it.pairing.attacker == view.form.number("pairing", -1)]
    fought_out = [it for it in found if it.scene]
    return min(tapped or fought_out or found, key=lambda it: it.pairing.lead(it.pairing.defender))


def conditions_told(view: BesmView) -> list[ConditionFact]:
    """What fired, ended or changed a Damage term in the last exchange."""
    number, _ = view.latest(Compared)
    facts = view.fight.moments[number].facts if number else ()
    return [it for it in facts if isinstance(it, ConditionFact)]


def _result(view: BesmView, pairing: Pairing) -> Result:
    state, rules = view.state, view.rules
    left = min(pairing.seats, key=lambda seat: corner(view, seat))
    seats = left, next(seat for seat in pairing.seats if seat != left)
    final = pairing.final
    is_past = view.fight.ending or not state.pairings
    broke_off = rules.is_broken_off(state, pairing) or bool(is_past and not final)
    outcome, verdict = "even", "Dead even"
    if pairing.leader is not None:
        outcome = "final" if final else "broken-off" if broke_off else "open"
        verdict = f"{view.names[pairing.leader]} {_VERBS[outcome]} by {pairing.margin}"
    length = rules.length(pairing)
    if broke_off:
        return Result(pairing, seats, _rows(pairing, seats), outcome, verdict, "broken off", "")
    scene = Scene(pairing, length).tell(view.names)
    scene = scene if final else f"If nothing changes… {scene}"
    return Result(pairing, seats, _rows(pairing, seats), outcome, verdict, length.name, scene)


def _rows(pairing: Pairing, seats: tuple[Seat, Seat]) -> list[tuple[str, list[Term | None]]]:
    rows: dict[tuple[Source, str], tuple[str, list[Term | None]]] = {}
    for side, seat in enumerate(seats):
        for term in pairing.total(seat).terms:
            rows.setdefault(term.key, (term.label, [None, None]))[1][side] = term
    return [rows[key] for key in sorted(rows)]
