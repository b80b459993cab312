"""A system's own tools: `#/tool/SYSTEM/NAME` is `show` in that system's module NAME."""

from importlib import import_module

from fightcard import registry
from fightcard.errors import Refusal
from fightcard_web.app import App
from fightcard_web.builder import builder_of
from fightcard_web.page import Page


def show(app: App, system_id: str, name: str) -> Page:
    if f"#/tool/{system_id}/{name}" not in builder_of(system_id).links().values():
        raise Refusal("There is no page at this address.")
    folder = registry.listing(system_id).folder
    page: Page = import_module(f"fightcard_web.systems.{folder}.{name.replace('-', '_')}").show(app)
    return page
