"""On the fight screen: the line that teaches the step at hand."""

from dataclasses import replace

from markupsafe import Markup

from fightcard.core.facts import listed
from fightcard_web.fight.add_ons import AddOn
from fightcard_web.fight.stage import Stage, mover
from fightcard_web.first_fight.lessons import due_tip, has_moved
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import DraftSlot
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

_TEMPLATE = "first_fight/parts.html"
_TAUGHT = DraftSlot("taught", object)
"""Marks a first fight, until its tips are turned off. What the slot holds does not matter."""


def start_teaching(view: View) -> None:
    view.app.form_of(f"#/fight/{view.id}").memory[_TAUGHT] = True


class Teaching(AddOn):
    def stage(self, view: View, usual: Stage) -> Stage:
        if _TAUGHT not in view.form.memory or usual.covers or mover(view) is None:
            return usual
        told = list(filter(None, [due_tip(view.fight, view.table.bots)]))
        if not has_moved(view.fight, view.table.bots):
            yours = listed([name for seat, name in enumerate(view.names) if view.plays(seat)])
            told.insert(0, f"You play {yours}, against a bot. {view.rules.goal()}")
        return replace(usual, body=macro(_TEMPLATE, "tip", told) + usual.body) if told else usual

    def tools(self, view: View) -> Markup:
        if view.fight.ending and _TAUGHT in view.form.memory:
            return macro(_TEMPLATE, "what_next", view.system)
        return NOTHING


@action
def stop(app: App) -> None:
    app.form.memory.pop(_TAUGHT)
