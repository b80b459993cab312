"""The GM's tools: amend the fight, add a note, take a yield or end it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fightcard.core import registry
from fightcard.core.choices import Choice, allows
from fightcard.core.models import checked
from fightcard.core.protocol import YIELD, Done, Fate, Gauge, Seat
from fightcard.errors import Refusal
from fightcard.fight.events import Event, Intervened, Narrated
from fightcard.text.transcript import round_title
from fightcard_web.fight.moves import catch_up, move
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import DraftSlot
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render

_GAUGES_UNFOLDED = 8
_NOTE, _PRIVATE = "text", "private"
_TAKEN_BACK = DraftSlot("taken_back", list[Narrated], incidental=True)
"""The private notes that are in the box, as they were."""


@dataclass(frozen=True, slots=True)
class Dial:
    """One gauge's stepper."""

    seat: Seat
    gauge: Gauge
    typed: str

    @property
    def field(self) -> str:
        return _field(self.seat, self.gauge)

    @property
    def is_changed(self) -> bool:
        return self.typed.strip() != str(self.gauge.value)


@dataclass(frozen=True, slots=True)
class Card:
    seat: Seat
    name: str
    summary: str
    dials: Sequence[Dial]
    may_yield: bool


def show(app: App, record_id: str) -> Page:
    view = View.of(app, record_id)
    catch_up(view)
    cards = [] if view.fight.ending else [_card(view, seat) for seat in range(len(view.names))]
    dials = [dial for card in cards for dial in card.dials]
    # A number that is back where it stood must follow the fight again.
    for dial in dials:
        if not dial.is_changed:
            view.form.values.pop(dial.field, None)
    body = render(
        "fight/pages/gm.html",
        view=view,
        cards=cards,
        unfolded=len(dials) <= _GAUGES_UNFOLDED,
        winners=_winners(view),
        round_title=round_title,
        may_grow=not view.fight.ending
        and len(view.names) + 1 in registry.system(view.system).fighters,
    )
    is_pending = any(dial.is_changed for dial in dials) or view.form.text(_NOTE).strip()
    bar = macro("fight/frame.html", "apply_bar" if is_pending else "return_bar", view)
    return Page(
        "GM’s tools", body, bar, parent=f"#/fight/{view.id}", system=view.system, awake=True
    )


def _field(seat: Seat, gauge: Gauge) -> str:
    return f"gauge.{seat}.{gauge.key}"


def _dials(view: View, seat: Seat) -> list[Dial]:
    gauges = view.rules.gauges(view.state, seat)
    return [Dial(seat, it, view.form.text(_field(seat, it), it.value)) for it in gauges]


def _card(view: View, seat: Seat) -> Card:
    rules, state, dials = view.rules, view.state, _dials(view, seat)
    summary = " · ".join(f"{it.gauge.label} {it.gauge.value}" for it in dials if it.gauge.value)
    if (fate := rules.fate(state, seat)) is not Fate.STANDING:
        summary = fate.value.title()
    if any(dial.is_changed for dial in dials):
        summary += " · a change is not set yet"
    may_yield = allows(rules.interventions(state, seat), YIELD) and seat not in view.now.yielding
    return Card(seat, view.names[seat], summary, dials, may_yield)


def _winners(view: View) -> list[int]:
    return [seat for seat in range(len(view.names)) if view.form.flag(f"winner.{seat}")]


def _confirm(view: View, start: int) -> None:
    facts = (fact for moment in view.fight.moments[start + 1 :] for fact in moment.facts)
    told = " ".join(filter(None, (fact.tell(view.names) for fact in facts)))
    view.app.tell(told or "The note is in the log.", "Undo", "fight.moves.undo")


def _amendment(view: View, dial: Dial) -> Intervened:
    value = view.form.required_number(dial.field, dial.gauge.label, dial.gauge.value)
    choice = Choice.of("amend", gauge=dial.gauge.key, value=value)
    rules, state = view.rules, view.state
    try:
        rules.check(state, dial.seat, rules.interventions(state, dial.seat), choice)
    except Refusal as refusal:
        raise Refusal(str(refusal), dial.field) from None
    return Intervened.of(dial.seat, choice)


def _in_playable_order(view: View, by_field: Mapping[str, Intervened]) -> list[Intervened]:
    """Order the amendments so that one that ends the fight goes last: nothing can follow it."""
    now, waiting, ordered = view.now, dict(by_field), []
    while len(waiting) > 1:
        after = ((field, view.fight.referee.after(now, it)) for field, it in waiting.items())
        step = next((it for it in after if not isinstance(it[1].question, Done)), None)
        if step is None:
            reason = "More than one of these changes would end the fight. Set one of them alone."
            raise Refusal(reason, list(waiting)[-1])
        field, now = step
        ordered.append(waiting.pop(field))
    return [*ordered, *waiting.values()]


def _apply(view: View, dials: Sequence[Dial], *, with_note: bool) -> None:
    """Apply all of the changes or, if any is refused, none."""
    form, start = view.form, len(view.fight.events)
    events: list[Event] = []
    notes: list[Narrated] = []
    if with_note and form.flag(_PRIVATE):
        notes.append(checked(Narrated, {"text": form.text(_NOTE), "round": view.now.round}))
    elif with_note:
        events.append(checked(Narrated, {"text": form.text(_NOTE)}))
    events += _in_playable_order(view, {dial.field: _amendment(view, dial) for dial in dials})
    if events:
        view.table.record(*events)
    view.table.gm_notes.extend(notes)
    for name in [dial.field for dial in dials] + [_NOTE] * with_note:
        form.values.pop(name, None)
    if with_note:
        form.memory.pop(_TAKEN_BACK)
    if events:
        _confirm(view, start)
    else:
        view.app.tell_saved("The note is kept on this device alone.")


@move
def take_note_back(view: View, place: int, text: str) -> None:
    """Move a private note back to the box, to be edited or cleared there."""
    notes = view.table.gm_notes
    if place < len(notes) and notes[place].text == text:
        typed = view.form.text(_NOTE).strip()
        earlier = view.form.memory.get(_TAKEN_BACK) if typed else None
        view.form.memory[_TAKEN_BACK] = [*(earlier or ()), notes.pop(place)]
        view.form.values |= {_NOTE: f"{typed}\n{text}".strip(), _PRIVATE: "1"}


@move
def amend(view: View, seat: Seat, key: str) -> None:
    _apply(view, [dial for dial in _dials(view, seat) if dial.gauge.key == key], with_note=False)


@move
def note(view: View) -> None:
    _apply(view, (), with_note=True)


@move
def apply_all(view: View) -> None:
    seats = () if view.fight.ending else range(len(view.names))
    changed = [dial for seat in seats for dial in _dials(view, seat) if dial.is_changed]
    _apply(view, changed, with_note=bool(view.form.text(_NOTE).strip()))
    view.app.back(f"#/fight/{view.id}")


@move
def discard(view: View) -> None:
    """A note that was being edited goes back as it was, unless its box was cleared."""
    form = view.form
    if (notes := form.memory.pop(_TAKEN_BACK)) and form.text(_NOTE).strip():
        view.table.gm_notes.extend(notes)
    form.values = {name: it for name, it in form.values.items() if name.startswith("fold.")}


def _log_typed_note(view: View) -> None:
    """Whatever leaves this screen for good takes the note along."""
    if view.form.text(_NOTE).strip() and not view.fight.ending:
        _apply(view, (), with_note=True)


@move
def give_up(view: View, seat: Seat) -> None:
    view.table.copy().intervene(seat, YIELD)  # A refused yield must leave the note in its box.
    _log_typed_note(view)
    start = len(view.fight.events)
    view.table.intervene(seat, YIELD)
    if view.fight.ending:
        view.app.back(f"#/fight/{view.id}")
    else:
        _confirm(view, start)


@move
def end(view: View) -> None:
    _log_typed_note(view)
    view.table.end(_winners(view))
    view.app.back(f"#/fight/{view.id}")
