"""What a screen hands back to the app."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

NOTHING = Markup()


class StillArriving(Exception):
    """Raised by importing a module that is in a bundle not yet loaded. See docs/performance.md."""

    def __init__(self, bundle: str) -> None:
        super().__init__(bundle)
        self.bundle = bundle


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    body: Markup
    bar: Markup = NOTHING
    """The one next action, at the bottom."""
    tools: Markup = NOTHING
    """Icon buttons beside the title."""
    parent: str | None = "#/"
    """Where the back arrow leads when there is no history. Home has none."""
    system: str = ""
    """Whose accent colour to wear."""
    wide: bool = False
    secret: bool = False
    """Whether it shows something that must not be stored, for a first paint or in a draft."""
    harmless: Collection[str] = ()
    """The fields of a secret page that its draft may hold all the same."""
    passing: bool = False
    """Whether it only leads to the screens under its route. Back from any other skips it."""
    awake: bool = False
    saved_as_typed: Mapping[str, str] = field(default_factory=dict)
    """The action of each field that needs no Save button. It gets the field's name and value."""


@dataclass(frozen=True, slots=True)
class Redirect:
    route: str


@dataclass(frozen=True, slots=True)
class Notice:
    """A line above the bar that lasts until the next tap, perhaps with a button."""

    text: str
    button: str = ""
    action: str = ""
    args: Mapping[str, object] = field(default_factory=dict)
    is_problem: bool = False
