"""From a route to its screen, and from a button's name to its action. Both load on first use."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from inspect import signature
from typing import TypeVar

from fightcard.errors import Refusal
from fightcard_web.page import Page, Redirect

Action = TypeVar("Action", bound=Callable[..., None])
Screen = Callable[..., Page | Redirect]

_SHORT_NAMES = {"": "home", "f": "incoming", "c": "incoming_character"}
_actions: set[Callable[..., None]] = set()


def action(function: Action) -> Action:
    """Let buttons name this function, by its dotted path within the app."""
    _actions.add(function)
    return function


def find_action(path: str) -> Callable[..., None]:
    module, _, name = path.rpartition(".")
    function: Callable[..., None] = getattr(import_module(f"fightcard_web.{module}"), name)
    if function not in _actions:
        raise LookupError(f"{path} is not an action")
    return function


def split(route: str) -> tuple[str, list[str]]:
    name, *args = route.removeprefix("#").strip("/").split("/")
    return name, args


def find_screen(route: str) -> tuple[Screen, list[str]]:
    name, args = split(route)
    name = _SHORT_NAMES.get(name, name).replace("-", "_")
    module = f"fightcard_web.screens.{name}"
    if name.isidentifier() and not name.startswith("_") and find_spec(module):
        show: Screen = import_module(module).show
        if _takes(show, 1 + len(args)):
            return show, args
    raise Refusal("There is no page at this address.")


def _takes(function: Screen, arguments: int) -> bool:
    try:
        signature(function).bind(*[None] * arguments)
    except TypeError:
        return False
    return True
