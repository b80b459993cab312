"""On the fight screen: the line that teaches the step at hand."""

from dataclasses import replace

from markupsafe import Markup

from fightcard.core.facts import listed
from fightcard.core.protocol import Choose
from fightcard_web.fight.add_ons import AddOn
from fightcard_web.fight.stage import Stage, mover, offer_of
from fightcard_web.first_fight.lessons import ROLL, lesson_of
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import DraftSlot
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

_TEMPLATE = "first_fight/parts.html"
_START = "start"
_MOST_TIMES = 3
"""No step has more lines than this."""
_TAUGHT = DraftSlot("taught", dict[str, list[int]])
"""For each step, how long the log was each time that it came. Only a first fight has this."""


def start_teaching(view: View) -> None:
    view.app.form_of(f"#/fight/{view.id}").memory.ensure(_TAUGHT, dict)[_START] = []


class Teaching(AddOn):
    def stage(self, view: View, usual: Stage) -> Stage:
        if _TAUGHT not in view.form.memory or usual.covers or not (step := _step(view)):
            return usual
        lines = lesson_of(view.system).lines.get(step, ())
        told = [*lines[_times_before(view, step) :][:1]]
        if not _times_before(view, _START):
            yours = listed([name for seat, name in enumerate(view.names) if view.plays(seat)])
            told.insert(0, f"You play {yours}, against a bot. {view.rules.goal()}")
        return replace(usual, body=macro(_TEMPLATE, "tip", told) + usual.body) if told else usual

    def tools(self, view: View) -> Markup:
        if view.fight.ending and _TAUGHT in view.form.memory:
            return macro(_TEMPLATE, "what_next", view.system)
        return NOTHING


def _step(view: View) -> str:
    """What the newcomer is being asked for, if anything."""
    seat, question = mover(view), view.now.question
    if seat is None:
        return ""
    if isinstance(question, Choose) and offer_of(view, seat):
        return question.topic
    pool = view.now.pool(seat)
    return "damage" if pool and pool.key == "damage" else ROLL


def _times_before(view: View, step: str) -> int:
    """Undo takes a line back with its step, so that it is shown again."""
    taught, now = view.form.memory[_TAUGHT], len(view.fight.events)
    earlier = [length for length in taught.get(step, ()) if length < now][:_MOST_TIMES]
    taught[step] = [*earlier, now]
    return len(earlier)


@action
def stop(app: App) -> None:
    app.form.memory.pop(_TAUGHT)
