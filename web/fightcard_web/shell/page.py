"""What a screen hands back to the app."""

from dataclasses import dataclass

from markupsafe import Markup

NOTHING = Markup()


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
    """It shows something that must not be stored for the next visit's first paint."""
    awake: bool = False


@dataclass(frozen=True, slots=True)
class Redirect:
    route: str


@dataclass(frozen=True, slots=True)
class Notice:
    """A line above the bar that lasts until the next tap, perhaps with a button."""

    text: str
    button: str = ""
    action: str = ""
    is_problem: bool = False
