"""Choosing fighters, rules and switches, for a fight's set-up and for the lab."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count

from markupsafe import Markup

from fightcard.core import registry
from fightcard.core.editions import Edition
from fightcard.core.facts import isolated
from fightcard.core.models import Model, Rulings, Sheet
from fightcard.core.switches import Setting, Switch, switches
from fightcard.errors import Refusal
from fightcard.fight.header import Header
from fightcard.formats.records import CharacterRecord
from fightcard_web.seam.manifest import builder_of
from fightcard_web.setup import building
from fightcard_web.setup.edition_choice import (
    chosen_edition,
    edition_options,
    edition_values,
    other_versions,
    rules_route,
)
from fightcard_web.shell import routing
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form, typed
from fightcard_web.shell.memory import DraftSlot
from fightcard_web.shell.rendering import render
from fightcard_web.ui.searching import search


class Entry(Model):
    key: str
    """Prefixes the names of this entry's fields."""
    character_id: str = ""
    sheet: str = ""
    """One that is not in the roster, as JSON."""
    is_example: bool = False
    """It is ready-made, and so may be adapted to whichever rules are chosen."""


_ENTRIES = DraftSlot("entries", list[Entry])
_ADJUSTING = DraftSlot("adjusting", str, incidental=True)
"""The key of the entry whose place the next new character takes."""
_SCREENS = ("new", "lab")


class LineUp:
    """It lives in the form of `#/SCREEN/SYSTEM`."""

    def __init__(self, app: App, system_id: str, screen: str = "new") -> None:
        self._app = app
        self.screen = screen
        self.system = registry.system(system_id)
        self.form = app.form_of(f"#/{screen}/{system_id}")
        self._entries = self.form.memory.ensure(_ENTRIES, list)

    @classmethod
    def shown(cls, app: App) -> "LineUp":
        screen, (system_id, *_) = routing.split(app.route)
        return cls(app, system_id, screen)

    @property
    def is_duel(self) -> bool:
        return self.system.fighters[-1] == 2

    @property
    def edition(self) -> Edition:
        return chosen_edition(self.form, self.system.id)

    def use(self, edition: Edition) -> None:
        self.form.values |= edition_values(edition)

    def built_for(self, key: str) -> Edition:
        character = self._app.repository.character(self.character_id(key))
        return (character and character.edition) or self.system.edition()

    def sheets(self) -> dict[str, Sheet]:
        """By key, as the roster has them now. A character deleted meanwhile drops out."""
        sheets = {}
        for entry in self._entries:
            if entry.sheet:
                sheet = building.read_sheet(self.system.id, entry.sheet)
                sheets[entry.key] = self.edition.adapted(sheet) if entry.is_example else sheet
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

    def add(
        self,
        character_id: str = "",
        preset: Sheet | None = None,
        copies: int = 1,
        *,
        is_example: bool = True,
    ) -> None:
        if self.is_full:
            raise Refusal(f"This fight takes {self.system.fighters[-1]} at most. Remove one first.")
        # A removed entry's fields stay behind, so its key is never used again.
        key = next(f"fighter{n}" for n in count() if f"fighter{n}.copies" not in self.form.values)
        text = preset.model_dump_json() if preset else ""
        entry = Entry(key=key, character_id=character_id, sheet=text, is_example=is_example)
        self._entries.append(entry)
        self.form.values[f"{key}.copies"] = str(copies)

    def expect_in_place_of(self, key: str) -> None:
        self.form.memory[_ADJUSTING] = key

    def admit(self, character_id: str) -> None:
        """Take in a new character: for the entry that it was adjusted from, or if there is room."""
        adjusted = self.form.memory.pop(_ADJUSTING)
        for place, entry in enumerate(self._entries):
            if entry.key == adjusted:
                self._entries[place] = Entry(key=entry.key, character_id=character_id)
                return
        if not self.is_full:
            self.add(character_id)

    def remove(self, key: str) -> None:
        self._entries[:] = [entry for entry in self._entries if entry.key != key]

    def load(self, header: Header) -> None:
        """Start again from a match-up that exists already."""
        self._entries.clear()
        self.form.values.clear()
        for sheet in header.fighters:
            self.add(preset=sheet, is_example=False)
        self.form.values |= {f"switch.{key}": str(value) for key, value in header.rulings}
        self.form.values["keep_roles"] = "1"
        self.use(header.edition)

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
        edition, sheets = self.edition, self.sheets()
        for key, sheet in sheets.items():
            if edition.misfits(sheet):
                raise Refusal(
                    f"{isolated(sheet.name)} cannot fight under these rules yet.", f"{key}.fit"
                )
        if not self.keeps_roles:
            builder = builder_of(self.system.id, edition)
            sheets = {key: builder.in_role(self.form, key, sheets) for key in sheets}
        fighters = [sheets[key] for key in self.keys()]
        return Header.new(self.system.id, fighters, self.rulings(), edition)

    def draw(self, heading: str, add_ons: Sequence[object] = ()) -> Markup:
        """Each of `add_ons` adds its `role_fields` to every fighter."""
        self.form.memory.pop(_ADJUSTING)
        system_id, rulings, edition = self.system.id, self.rulings(), self.edition
        roster = [it for it in self._app.repository.characters() if it.system == system_id]
        choosable = choosable_switches(self.system.rulings)
        editions = edition_options(self._app.repository, system_id, edition)
        return render(
            "setup/line_up.html",
            heading=heading,
            last=self._last_names(),
            form=self.form,
            line_up=self,
            sheets=self.sheets(),
            listing=registry.listing(system_id),
            builder=builder_of(system_id, edition),
            edition=edition,
            rules_route=rules_route(self._app.repository, system_id, edition),
            editions=editions,
            other_versions=other_versions(editions),
            found=search(self.form, roster, lambda character: character.sheet.name),
            switches=choosable,
            changed=sum(rulings[switch.key] != switch.default for switch in choosable),
            add_ons=add_ons,
            warnings=self._warnings(),
        )

    @property
    def last(self) -> "LineUp":
        """The line-up of this system's last fight. It has no screen, only a draft."""
        return LineUp(self._app, self.system.id, "last-line-up")

    def copy_from(self, other: "LineUp") -> None:
        self._entries[:] = other._entries
        self.form.values = typed(other.form.values)
        self.form.values.pop("search", None)

    def _last_names(self) -> list[str]:
        """Offered only while there is nothing to overwrite."""
        with suppress(Refusal):
            last = self.last
            if not self.sheets() and (self.edition.is_authors or self.edition == last.edition):
                return [isolated(sheet.name) for sheet in last.sheets().values()]
        return []

    def _warnings(self) -> tuple[str, ...]:
        if len(self.sheets()) < self.system.fighters[0]:
            return ()
        try:
            return self.header().rules().warnings()
        except Refusal as refusal:
            # A misfit is told on its own fighter's card.
            return () if refusal.field.endswith(".fit") else (str(refusal),)


def welcome(app: App, character: CharacterRecord) -> None:
    """A character who was built from a line-up's screen joins that line-up."""
    for route in app.host.trail[-1:]:
        screen, args = routing.split(route)
        # Other features have line-ups too. An empty one is not stored, so a reload forgets it.
        if args == [character.system] and (
            screen in _SCREENS or _ENTRIES in app.form_of(route).memory
        ):
            with suppress(Refusal):
                LineUp(app, character.system, screen).admit(character.id)


def choosable_switches(rulings: type[Rulings]) -> list[Switch]:
    return [switch for switch in switches(rulings) if len(switch.settings) > 1]


def chosen_rulings(form: Form, prefix: str, defaults: Rulings) -> dict[str, Setting]:
    """What the fields named `prefix.KEY` are set to."""
    rulings = {}
    for switch in switches(type(defaults)):
        settings = {str(value): value for value, _ in switch.settings}
        chosen = form.text(f"{prefix}.{switch.key}")
        rulings[switch.key] = settings.get(chosen, getattr(defaults, switch.key))
    return rulings
