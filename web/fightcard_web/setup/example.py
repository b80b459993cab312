"""Starts a fight between a system's example characters."""

from fightcard.core import registry
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.table.by_post import PostTable
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Redirect


def show(app: App, system_id: str) -> Redirect:
    header = Header.new(system_id, registry.system(system_id).example)
    return Redirect(f"#/fight/{app.repository.add_table(PostTable(Fight(header)))}")
