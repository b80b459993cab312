"""The narration box. Once typing has begun, it keeps its teller and round as play goes on."""

from fightcard.core.models import Model
from fightcard.core.protocol import Seat
from fightcard.fight.events import Narrated
from fightcard.text.narration import in_parts
from fightcard.text.transcript import round_title, told_round
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.view import View
from fightcard_web.shell.form import Form
from fightcard_web.shell.memory import DraftSlot

BOX = "narration"


class Topic(Model):
    seat: Seat | None
    round: int
    prompt: str


_TOPIC = DraftSlot("narration", Topic, incidental=True)


def prompt(view: View) -> str:
    """The box's label. Call it at each draw: an empty box follows the fight."""
    form, current = view.form, _current_topic(view)
    if not form.text(BOX).strip():
        form.memory[_TOPIC] = current
    topic = _topic(view, form)
    if topic.round == current.round:
        return topic.prompt
    return f"{topic.prompt} ({round_title(view.fight, topic.round).lower()})"


def drafted(view: View) -> list[Narrated]:
    """What is typed on the fight screen, as the events that would record it."""
    form = _form(view)
    if not form.text(BOX).strip():
        return []
    topic, last = _topic(view, form), told_round(view.fight.moments, len(view.fight.events))
    return list(in_parts(form.text(BOX), topic.seat, topic.round if topic.round < last else None))


def add_draft(view: View) -> None:
    """Add the narration that is typed to the log. The caller saves the table."""
    if events := drafted(view):
        view.table.record(*events)
    _form(view).values.pop(BOX, None)


def move_draft(old: View, new: View) -> None:
    if text := _form(old).values.pop(BOX, ""):
        _form(new).values[BOX] = text


def _form(view: View) -> Form:
    return view.app.form_of(f"#/fight/{view.id}")


def _current_topic(view: View) -> Topic:
    tracker = tracker_of(view.system)
    seat, words = tracker.narrator(view)
    told = told_round(view.fight.moments, tracker.narrated_event(view))
    return Topic(seat=seat, round=told, prompt=words)


def _topic(view: View, form: Form) -> Topic:
    """What is typed here is never put in the mouth of a fighter who is played elsewhere."""
    topic, own = form.memory.ensure(_TOPIC, lambda: _current_topic(view)), view.table.played_here
    if own is None or topic.seat in own:
        return topic
    seat = own[0] if len(own) == 1 else None
    return Topic(seat=seat, round=topic.round, prompt="Tell what happens")
