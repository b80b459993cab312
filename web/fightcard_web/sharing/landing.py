"""What the app does with one kind of link. `receive/kinds.py` lists them all."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from fightcard.links.kinds import route_to
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page, Redirect

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Caption:
    """How Receive lists something that it has found."""

    kicker: str
    """What kind of thing it is, in a word or two."""
    title: str
    detail: str = ""
    system: str = ""


class Landing(ABC, Generic[T]):
    """`T` is what such a link holds. Each `route` is `#/LETTER/CODE`, with anything after it."""

    saves_on_arrival: ClassVar[bool] = False
    """Whether opening the link saves. If so, Receive shows its caption and waits for a tap."""

    @abstractmethod
    def decode(self, route: str) -> T:
        """A `Refusal` is shown on Receive, above the box for trying again."""

    @abstractmethod
    def caption(self, app: App, it: T) -> Caption: ...

    def arrive(self, app: App, it: T) -> None:
        """Runs once as the link is opened. It may store things, and go on to another screen."""

    def show(self, app: App, it: T) -> Page | Redirect:
        """The link's own screen, if `arrive` has not left it. It only reads."""
        return Redirect("#/")

    def subject(self, route: str) -> str:
        """The links in one paste that share a subject are listed as one, and opened together."""
        return route.split("/")[2]

    def choose(self, routes: Sequence[str]) -> str:
        """The one of a subject's links that stands for them all. They are in the paste's order."""
        return routes[-1]

    def open_all(self, app: App, routes: Sequence[str]) -> None:
        """Open one subject's links, in the place of Receive."""
        app.go(self.choose(routes), replace=True)


def link_to(app: App, code: str) -> str:
    return app.host.address + route_to(code)
