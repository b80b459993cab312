"""`#/LETTER/CODE`: every kind of link opens here, and is passed to its landing."""

from contextlib import suppress
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from fightcard.errors import Refusal
from fightcard.links import find_code
from fightcard_web.receive.kinds import landing_of
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page, Redirect

if TYPE_CHECKING:
    from fightcard_web.setup.fighters.picker import Picker


@runtime_checkable
class _PicksAFighter(Protocol):
    def picker(self, app: App, route: str) -> "Picker": ...


def picker(app: App, *parts: str) -> "Picker":
    """The picker of a landing that chooses a fighter. Another screen may be the one on show."""
    address = "/".join(parts)
    route = f"#/{find_code(address)[0]}/{address}"
    landing = landing_of(route)
    if not isinstance(landing, _PicksAFighter):
        raise Refusal("Nobody can be chosen on this screen.")
    return landing.picker(app, route)


def arrive(app: App, *_parts: str) -> None:
    it = None
    with suppress(Refusal):  # `show` says why.
        landing = landing_of(app.route)
        it = landing.decode(app.route)
    if it is not None:
        landing.arrive(app, it)


def show(app: App, *_parts: str) -> Page | Redirect:
    try:
        landing = landing_of(app.route)
        it = landing.decode(app.route)
    except Refusal as refusal:
        from fightcard_web.receive import screen  # A whole link opens without it.

        return screen.page(app, fault=str(refusal))
    return landing.show(app, it)
