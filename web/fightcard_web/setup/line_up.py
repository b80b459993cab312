"""Choosing fighters and switches, for a fight's set-up and for the lab."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from markupsafe import Markup

from fightcard.core import registry
from fightcard.core.models import Rulings, Sheet
from fightcard.core.switches import Setting, Switch, switches
from fightcard.errors import Refusal
from fightcard.fight.header import Header
from fightcard_web.seam.manifest import builder_of
from fightcard_web.shell import routing
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.memory import Memory, Slot
from fightcard_web.shell.rendering import render
from fightcard_web.shell.routing import action
from fightcard_web.ui.searching import search


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    """Prefixes the names of this entry's fields."""
    character_id: str = ""
    preset: Sheet | None = None


_ENTRIES = Slot[list[Entry]]()
_SERIALS = Slot[Iterator[int]]()
_EXPECTING = Slot[str]()
"""The screen whose line-up the next new character joins."""


class LineUp:
    """It lives in the form of `#/SCREEN/SYSTEM`."""

    def __init__(self, app: App, system_id: str, screen: str = "new") -> None:
        self._app = app
        self._screen = screen
        self.system = registry.system(system_id)
        self.form = app.form_of(f"#/{screen}/{system_id}")
        self._entries = self.form.memory.ensure(_ENTRIES, list)
        self._serials = self.form.memory.ensure(_SERIALS, count)

    @classmethod
    def shown(cls, app: App) -> "LineUp":
        screen, (system_id, *_) = routing.split(app.route)
        return cls(app, system_id, screen)

    @property
    def is_duel(self) -> bool:
        return self.system.fighters[-1] == 2

    def sheets(self) -> dict[str, Sheet]:
        """By key, as the roster has them now. A character deleted meanwhile drops out."""
        sheets = {}
        for entry in self._entries:
            if entry.preset:
                sheets[entry.key] = entry.preset
            elif character := self._app.repository.character(entry.character_id):
                sheets[entry.key] = character.sheet
        return sheets

    def character_id(self, key: str) -> str:
        return next(entry.character_id for entry in self._entries if entry.key == key)

    def copies(self, key: str) -> int:
        field, most = f"{key}.copies", self.system.fighters[-1]
        copies = self.form.required_number(field, "The number of copies", 1)
        if not 1 <= copies <= most:
            raise Refusal(f"The number of copies must be from 1 to {most}.", field)
        return copies

    def count_of(self, sheet: Sheet, sheets: Mapping[str, Sheet]) -> int:
        """How many of the fighters in `sheets` are copies of this one."""
        return sum(self.form.number(f"{key}.copies", 1) for key in sheets if sheets[key] == sheet)

    @property
    def is_full(self) -> bool:
        return len(self.sheets()) >= self.system.fighters[-1]

    def add(self, character_id: str = "", preset: Sheet | None = None, copies: int = 1) -> None:
        if self.is_full:
            raise Refusal(f"This fight takes {self.system.fighters[-1]} at most. Remove one first.")
        entry = Entry(f"fighter{next(self._serials)}", character_id, preset)
        self._entries.append(entry)
        self.form.values[f"{entry.key}.copies"] = str(copies)

    def remove(self, key: str) -> None:
        self._entries[:] = [entry for entry in self._entries if entry.key != key]

    def load(self, header: Header) -> None:
        """Start again from a match-up that exists already."""
        self._entries.clear()
        self.form.values.clear()
        for sheet in header.fighters:
            self.add(preset=sheet)
        self.form.values |= {f"switch.{key}": str(value) for key, value in header.rulings}
        self.form.values["keep_roles"] = "1"

    @property
    def keeps_roles(self) -> bool:
        """Loaded sheets come with their sides and parts, which the controls would overwrite."""
        return self.form.flag("keep_roles")

    def keys(self) -> list[str]:
        """Each seat's entry."""
        return [key for key in self.sheets() for _ in range(self.copies(key))]

    def rulings(self) -> dict[str, Setting]:
        return chosen_rulings(self.form, "switch", self.system.rulings())

    def header(self) -> Header:
        builder, sheets = builder_of(self.system.id), self.sheets()
        fighters = [
            sheets[key] if self.keeps_roles else builder.in_role(self.form, key, sheets)
            for key in self.keys()
        ]
        return Header.new(self.system.id, fighters, self.rulings())

    def draw(self, heading: str, add_ons: Sequence[object] = ()) -> Markup:
        """Each of `add_ons` adds its `role_fields` to every fighter."""
        self._waiting_room.pop(_EXPECTING)
        system_id, rulings = self.system.id, self.rulings()
        roster = [it for it in self._app.repository.characters() if it.system == system_id]
        choosable = choosable_switches(self.system.rulings)
        return render(
            "setup/line_up.html",
            heading=heading,
            form=self.form,
            line_up=self,
            sheets=self.sheets(),
            listing=registry.listing(system_id),
            builder=builder_of(system_id),
            found=search(self.form, roster, lambda character: character.sheet.name),
            switches=choosable,
            changed=sum(rulings[switch.key] != switch.default for switch in choosable),
            add_ons=add_ons,
            warnings=self._warnings(),
        )

    def expect_newcomer(self) -> None:
        self._waiting_room[_EXPECTING] = self._screen

    def welcome(self, character_id: str) -> None:
        """A character who was built from a line-up's screen joins that line-up."""
        if screen := self._waiting_room.pop(_EXPECTING):
            line_up = LineUp(self._app, self.system.id, screen)
            if not line_up.is_full:
                line_up.add(character_id)

    @property
    def _waiting_room(self) -> Memory:
        """One for all of a system's line-ups, as the builder cannot tell which it came from."""
        return self._app.form_of(f"#/new/{self.system.id}").memory

    def _warnings(self) -> tuple[str, ...]:
        if len(self.sheets()) < self.system.fighters[0]:
            return ()
        try:
            return self.header().rules().warnings()
        except Refusal as refusal:
            return (str(refusal),)


def choosable_switches(rulings: type[Rulings]) -> list[Switch]:
    return [switch for switch in switches(rulings) if len(switch.settings) > 1]


def chosen_rulings(form: Form, prefix: str, defaults: Rulings) -> dict[str, Setting]:
    """What the fields named `prefix.KEY` are set to."""
    rulings = {}
    for switch in switches(type(defaults)):
        chosen = form.text(f"{prefix}.{switch.key}", getattr(defaults, switch.key))
        rulings[switch.key] = next(value for value, _ in switch.settings if str(value) == chosen)
    return rulings


@action
def add_character(app: App, character_id: str) -> None:
    LineUp.shown(app).add(character_id)


@action
def add_preset(app: App, place: int) -> None:
    line_up = LineUp.shown(app)
    line_up.add(preset=line_up.system.presets[place])


@action
def add_shortcut(app: App, place: int) -> None:
    line_up = LineUp.shown(app)
    for preset, copies in list(builder_of(line_up.system.id).shortcuts().values())[place]:
        line_up.add(preset=preset, copies=copies)


@action
def remove(app: App, key: str) -> None:
    LineUp.shown(app).remove(key)


@action
def build(app: App) -> None:
    line_up = LineUp.shown(app)
    line_up.expect_newcomer()
    app.go(f"#/build/{line_up.system.id}")
