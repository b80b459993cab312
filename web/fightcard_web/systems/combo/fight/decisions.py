"""The questions in the middle of a turn: which die to pick, and how to split a backlash."""

from dataclasses import dataclass

from fightcard.core.choices import Choice
from fightcard.core.protocol import Offer
from fightcard.rulesets.combo.analysis.sensible import sensible_bot
from fightcard.rulesets.combo.maneuvers.wording import successes_told
from fightcard.rulesets.combo.play.state import Attempt
from fightcard_web.seam.tracker import PickForm
from fightcard_web.shell.rendering import macro
from fightcard_web.systems.combo.fight.draft import TokenField
from fightcard_web.systems.combo.fight.previews import effect_text
from fightcard_web.systems.combo.fight.view import ComboView

_MOST_SPLITS_LISTED = 6


@dataclass(frozen=True, slots=True)
class Alternative:
    label: str
    detail: str = ""


def pick_form(view: ComboView, offer: Offer, attempt: Attempt) -> PickForm:
    rules, name, kinds = view.rules, view.names[offer.seat], view.rules.kinds
    heading = f"{name} may pick a die" if attempt.hand else f"{name} takes the backlash"
    if field := _steppers(view, offer):
        most, count = rules.turns.to_split(view.state, offer.seat)
        fields = macro("systems/combo/fight/turn.html", "backlash", view, field, most, count)
        return PickForm(heading, fields, "Confirm")
    if attempt.hand:
        counting = successes_told(rules.edition.success_from, rules.edition.die)
        hint = f"Its face stands in for the weapon’s damage, but a {counting} stops counting."
        options = [_die(view, attempt, attempt.hand.successes, c) for c in offer.choices()]
    else:
        hint = "Choose the tokens."
        options = [Alternative(kinds.told(kinds.named_in(choice))) for choice in offer.choices()]
    fields = macro("ui/fight.html", "decision", hint, options, _place(view, offer))
    return PickForm(heading, fields, "Confirm")


def chosen(view: ComboView, offer: Offer) -> Choice:
    if field := _steppers(view, offer):
        return view.rules.split_pick("backlash", field.required())
    return list(offer.choices())[_place(view, offer)]


def _steppers(view: ComboView, offer: Offer) -> TokenField | None:
    """Steppers for a backlash that has too many splits to list."""
    if len(offer.options) <= _MOST_SPLITS_LISTED:
        return None
    return TokenField(view, "backlash", sensible_bot(view.rules).backlash(view.state, offer.seat))


def _place(view: ComboView, offer: Offer) -> int:
    choices = list(offer.choices())
    usual = choices.index(sensible_bot(view.rules).pick(view.state, offer.seat))
    place = view.form.number("decision", usual)
    return place if place in range(len(choices)) else usual


def _die(view: ComboView, attempt: Attempt, successes: int, choice: Choice) -> Alternative:
    face, resolver = (
        choice.number("face") if choice.action == "take_die" else None,
        view.rules.resolver,
    )
    result = resolver.result(attempt, resolver.counted(successes, face), face)
    label = "Use the weapon" if face is None else f"Pick the {face}"
    if not view.knows(attempt.target):
        return Alternative(label)
    detail = effect_text(view.rules, view.state.fighters, attempt, [result])
    if view.table.shows_odds and result.damage and result.damage.runs:
        detail += f" (mean damage {result.damage.mean:.1f})"
    return Alternative(f"{label}: {result.outcome.title()}", detail)
