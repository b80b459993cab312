"""The questions in the middle of a turn: which die to pick, and how to split a backlash."""

from dataclasses import dataclass

from fightcard.core.choices import Choice
from fightcard.core.protocol import Offer
from fightcard.rulesets.combo.analysis.forecast import mean_damage
from fightcard.rulesets.combo.state import Attempt
from fightcard.rulesets.combo.tokens import Tokens
from fightcard_web.seam.tracker import PickForm
from fightcard_web.shell.rendering import macro
from fightcard_web.systems.combo.previews import effect_text
from fightcard_web.systems.combo.view import ComboView


@dataclass(frozen=True, slots=True)
class Alternative:
    label: str
    detail: str = ""


def pick_form(view: ComboView, offer: Offer, attempt: Attempt) -> PickForm:
    rules, name = view.rules, view.names[offer.seat]
    if attempt.hand:
        heading = f"{name} may pick a die"
        hint = "Its face stands in for the weapon’s damage, but a 5 or 6 stops counting."
        options = [_die(view, attempt, attempt.hand.successes, c) for c in offer.choices()]
    else:
        heading, hint = f"{name} takes the backlash", "Choose the tokens."
        splits = (Tokens.named_in(choice) for choice in offer.choices())
        options = [Alternative(split.told(rules.rulings.torment_name)) for split in splits]
    fields = macro("ui/fight.html", "decision", hint, options, _place(view))
    return PickForm(heading, fields, "Confirm")


def chosen(view: ComboView, offer: Offer) -> Choice:
    return list(offer.choices())[_place(view)]


def _place(view: ComboView) -> int:
    return view.form.number("decision")


def _die(view: ComboView, attempt: Attempt, successes: int, choice: Choice) -> Alternative:
    face = choice.number("face") if choice.action == "take_die" else None
    result = view.rules.turns.result(attempt, successes, face)
    label = "Use the weapon" if face is None else f"Pick the {face}"
    detail = effect_text(view.rules, attempt, [result])
    if view.table.private.show_odds and result.damage and result.damage.dice.sides:
        detail += f" (mean damage {mean_damage(result.damage):.1f})"
    return Alternative(f"{label}: {result.outcome.title()}", detail)
