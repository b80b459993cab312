"""Starts a fight between a system's example characters."""

from fightcard import registry
from fightcard.by_post import PostTable
from fightcard.fight import Fight
from fightcard.header import Header
from fightcard_web.app import App
from fightcard_web.page import Redirect


def show(app: App, system_id: str) -> Redirect:
    header = Header.new(system_id, registry.system(system_id).example)
    return Redirect(f"#/fight/{app.store.add_table(PostTable(Fight(header)))}")
