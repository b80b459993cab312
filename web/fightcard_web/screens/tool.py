"""A system's own tools: `#/tool/SYSTEM/NAME` is `show` in that system's module NAME."""

from fightcard.errors import Refusal
from fightcard_web.app import App
from fightcard_web.builder import builder_of
from fightcard_web.page import Page
from fightcard_web.systems import module_of


def show(app: App, system_id: str, name: str) -> Page:
    if f"#/tool/{system_id}/{name}" not in builder_of(system_id).links().values():
        raise Refusal("There is no page at this address.")
    page: Page = module_of(system_id, name.replace("-", "_")).show(app)
    return page
