"""What a screen and an action are, and how a route or a button finds its own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from inspect import signature
from typing import TypeVar

from fightcard.errors import Refusal
from fightcard_web.shell.page import Page, Redirect

Action = TypeVar("Action", bound=Callable[..., None])

DRAFTED = """
    build adjust new fight gm open receive lab edit-edition new-tournament sheets last-line-up
    campaigns encounter join one-off seat
""".split()
"""The screens whose forms are stored as drafts."""
_actions: set[Callable[..., None]] = set()


@dataclass(frozen=True, slots=True)
class Screen:
    """The functions behind `#/NAME/ARG`. Each is called with the app and then ARG."""

    show: Callable[..., Page | Redirect]
    """Draws the screen, and only reads."""
    arrive: Callable[..., None] | None = None
    """Makes any change that opening the screen must make. It runs once, before `show`."""
    picker: Callable[..., object] | None = None
    """Gives the screen's `Picker` of fighters. The shell only passes it on."""


Routes = Callable[[str], Screen | None]
"""Gives the screen that has a name. See `routes.py`."""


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


def keeps_draft(route: str) -> bool:
    return split(route)[0] in DRAFTED


def find_screen(routes: Routes, route: str) -> Screen:
    name, args = split(route)
    screen = routes(name)
    if screen is None or not _takes(screen.show, 1 + len(args)):
        raise Refusal("There is no page at this address.")
    return screen


@cache
def _takes(function: Callable[..., object], arguments: int) -> bool:
    try:
        signature(function).bind(*[None] * arguments)
    except TypeError:
        return False
    return True
