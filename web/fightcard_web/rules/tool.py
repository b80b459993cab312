"""A system's own tools, at `#/tool/SYSTEM/KEY`."""

from fightcard.errors import Refusal
from fightcard_web.seam.manifest import screens_of
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page


def show(app: App, system_id: str, key: str) -> Page:
    tool = screens_of(system_id).tools.get(key)
    if tool is None:
        raise Refusal("There is no page at this address.")
    return tool.show(app)
