"""The one picker of fighters: from the roster, from the examples, or newly built.

A screen that draws a `Picker` lists a function `picker` beside its `show`, in `routes.py`.
"""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar, Literal

from markupsafe import Markup

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.models import Sheet
from fightcard.errors import Refusal
from fightcard.formats.records import CharacterRecord
from fightcard_web.seam.editions import sheet_under
from fightcard_web.seam.manifest import builder_of
from fightcard_web.setup.fighters import building
from fightcard_web.shell import routing
from fightcard_web.shell.app import App
from fightcard_web.shell.rendering import render
from fightcard_web.shell.routing import action
from fightcard_web.ui.character_search import find_characters

Origin = Literal["fight", "roster", "example", "one-off"]


@dataclass(frozen=True, slots=True)
class Candidate:
    key: str
    """Names the candidate in a tap. For a character of the roster, it is its id."""
    sheet: Sheet
    origin: Origin
    roster_id: str = ""
    preset: Sheet | None = None
    """An example as its author wrote it, which can be adapted again if the rules change."""

    @classmethod
    def of(cls, character: CharacterRecord, edition: Edition) -> "Candidate":
        return cls(character.id, sheet_under(character, edition), "roster", character.id)


class Picker(ABC):
    verb: ClassVar = "Add"
    """What a screen reader says before each name."""
    takes_one_offs: ClassVar = False
    """Whether a foe may be typed in who never enters the roster."""

    def __init__(self, app: App, route: str, system_id: str, edition: Edition) -> None:
        self.app = app
        self.form = app.form_of(route)
        self.system = registry.system(system_id)
        self.edition = edition

    @abstractmethod
    def take(self, candidate: Candidate) -> None:
        """Act on one who was tapped, or who has just been built. Another screen may be showing."""

    def mark(self, candidate: Candidate) -> str:
        """A badge for one who is chosen already, such as "×2"."""
        return ""

    def candidates(self) -> list[Candidate]:
        roster = (it for it in self.app.repository.characters() if it.system == self.system.id)
        return [Candidate.of(it, self.edition) for it in roster] + [
            Candidate(f"example-{place}", self.edition.adapted(sheet), "example", preset=sheet)
            for place, sheet in enumerate(self.system.presets)
        ]

    def find(self, key: str) -> Candidate | None:
        return next((it for it in self.candidates() if it.key == key), None)

    def buttons(self) -> list[Markup]:
        """Further ways to find a fighter."""
        return []

    def draw(self) -> Markup:
        candidates = self.candidates()
        roster = {it.roster_id: it for it in candidates if it.origin == "roster"}
        characters = [it for it in self.app.repository.characters() if it.id in roster]
        return render(
            "setup/fighters/picker.html",
            picker=self,
            builder=builder_of(self.system.id, self.edition),
            present=[it for it in candidates if it.origin == "fight"],
            roster=roster,
            characters=find_characters(self.form, characters),
            examples=[it for it in candidates if it.origin == "example"],
        )


def times(count: int) -> str:
    """The mark of one who is chosen so many times."""
    return f"×{count}" if count else ""


def _picker_at(app: App, route: str) -> Picker:
    make = routing.find_screen(app.routes, route).picker
    picker = make(app, *routing.split(route)[1]) if make else None
    if not isinstance(picker, Picker):
        raise Refusal("Nobody can be chosen on this screen.")
    return picker


def picker_here(app: App) -> Picker:
    return _picker_at(app, app.route)


def picker_before(app: App, system_id: str) -> Picker:
    """The picker whose screen led to this one."""
    with suppress(Refusal, IndexError):
        picker = _picker_at(app, app.host.trail[-1])
        if picker.system.id == system_id:
            return picker
    raise Refusal("Open this from where you choose the fighters.")


def welcome(app: App, character: CharacterRecord) -> None:
    """A character who was built from a picker's screen is picked there, if there is room."""
    with suppress(Refusal):
        picker = picker_before(app, character.system)
        if candidate := picker.find(character.id):
            picker.take(candidate)


@action
def choose(app: App, key: str) -> None:
    picker = picker_here(app)
    candidate = picker.find(key)
    if candidate is None:
        raise Refusal("That character can no longer be chosen here.")
    picker.take(candidate)


@action
def build(app: App) -> None:
    picker = picker_here(app)
    building.build_under(app, picker.system.id, picker.edition)
