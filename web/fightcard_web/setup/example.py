"""Starts a fight between a system's example characters."""

from fightcard.core import registry
from fightcard_web.setup.line_up import Fighter, LineUp
from fightcard_web.setup.starting import start_fight
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Redirect


def arrive(app: App, system_id: str) -> None:
    fighters = [Fighter(sheet) for sheet in registry.system(system_id).example]
    start_fight(app, LineUp.new(system_id, fighters))


def show(app: App, system_id: str) -> Redirect:
    """Lead to set-up. This is reached only if the fight could not start."""
    return Redirect(f"#/new/{system_id}")
