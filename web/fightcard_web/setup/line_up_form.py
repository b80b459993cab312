"""A line-up in the making: fighters, rules and switches, for a fight's set-up and for the lab."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from operator import itemgetter

from markupsafe import Markup

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.facts import isolated
from fightcard.core.models import Model, Sheet
from fightcard.core.switches import Setting
from fightcard.core.wear import WornSheet
from fightcard.errors import Refusal
from fightcard.fight.header import Header
from fightcard_web.seam.editions import newer_version, sheet_under
from fightcard_web.seam.manifest import builder_of
from fightcard_web.setup.fighters import building
from fightcard_web.setup.fighters.edition_choice import (
    chosen_edition,
    edition_options,
    edition_values,
    rules_route,
)
from fightcard_web.setup.fighters.picker import Candidate, Picker, times
from fightcard_web.setup.line_up import Fighter, LineUp, likeness
from fightcard_web.setup.switches import switches_in
from fightcard_web.shell import routing
from fightcard_web.shell.app import App
from fightcard_web.shell.form import typed
from fightcard_web.shell.memory import DraftSlot
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro, render
from fightcard_web.ui.drafting.field import Field


class Entry(Model):
    key: str
    """Prefixes the names of this entry's fields."""
    character_id: str = ""
    sheet: str = ""
    """The sheet as JSON. Blank where it is the character's, as the roster has it now."""
    is_example: bool = False
    """Whether the fighter is ready-made, and so may be adapted to whichever rules are chosen."""


_ENTRIES = DraftSlot("entries", list[Entry])
_ADJUSTING = DraftSlot("adjusting", str, incidental=True)
"""The key of the entry whose place the next new character takes."""


class LineUpForm:
    """The fighters and rules that have been chosen so far, kept in `#/SCREEN/SYSTEM`'s form."""

    def __init__(self, app: App, system_id: str, screen: str = "new") -> None:
        self._app = app
        self.screen, self.route = screen, f"#/{screen}/{system_id}"
        self.system = registry.system(system_id)
        self.form = app.form_of(self.route)
        self._entries = self.form.memory.ensure(_ENTRIES, list)

    @classmethod
    def shown(cls, app: App) -> "LineUpForm":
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
        return (character and character.edition) or self.system.edition.authors()

    def sheets(self) -> dict[str, Sheet]:
        """Each entry's sheet by its key. A character who was deleted meanwhile drops out."""
        sheets = {}
        for entry in self._entries:
            if entry.sheet:
                sheet = building.read_sheet(self.system.id, entry.sheet)
                sheets[entry.key] = self.edition.adapted(sheet) if entry.is_example else sheet
            elif character := self._app.repository.character(entry.character_id):
                sheets[entry.key] = sheet_under(character, self.edition)
        return sheets

    def character_id(self, key: str) -> str:
        return next(entry.character_id for entry in self._entries if entry.key == key)

    def copies(self, key: str) -> int:
        field, most = f"{key}.copies", self.system.fighters[-1]
        copies = self.form.required_number(field, "The number of copies", 1)
        if not 1 <= copies <= most:
            raise Refusal(f"The number of copies must be from 1 to {most}.", field)
        return copies

    @property
    def picker(self) -> Picker:
        return _Adding(self._app, self)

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

    def admit(self, candidate: Candidate) -> None:
        """Add a candidate, in place of the entry that it is an adjusted copy of, if any."""
        adjusted = self.form.memory.pop(_ADJUSTING)
        for place, entry in enumerate(self._entries):
            if entry.key == adjusted:
                self._entries[place] = Entry(key=entry.key, character_id=candidate.roster_id)
                return
        if candidate.origin == "one-off":
            self.add(preset=candidate.sheet, is_example=False)
        else:
            self.add(candidate.roster_id, candidate.preset)

    def remove(self, key: str) -> None:
        self._entries[:] = [entry for entry in self._entries if entry.key != key]

    def load(self, line_up: LineUp) -> None:
        """Start again from a match-up that exists already."""
        header = line_up.header
        self._entries.clear()
        self.form.values.clear()
        for fighter, sheet in zip(line_up.fighters, header.fighters, strict=True):
            self.add(fighter.roster_id, sheet, is_example=False)
        self.switches.fill(dict(header.rulings))
        self.form.values["keep_roles"] = "1"
        self.use(header.edition)

    @property
    def keeps_roles(self) -> bool:
        """Loaded sheets come with their sides and parts, which the controls would overwrite."""
        return self.form.flag("keep_roles")

    def keys(self) -> list[str]:
        """The key of each seat's entry, so one with copies is there several times."""
        return [key for key in self.sheets() for _ in range(self.copies(key))]

    @property
    def switches(self) -> Field:
        return switches_in(self.form, self.system.rulings())

    def rulings(self) -> dict[str, Setting]:
        return dict(self.switches.read())

    def line_up(self) -> LineUp:
        """The chosen fighters, with no bots and nobody hidden. `players.Seating` adds those."""
        edition, sheets = self.edition, self.sheets()
        for key, sheet in sheets.items():
            if edition.misfits(sheet):
                raise Refusal(
                    f"{isolated(sheet.name)} cannot fight under these rules yet.", f"{key}.fit"
                )
        if not self.keeps_roles:
            builder = builder_of(self.system.id, edition)
            sheets = {key: builder.in_role(self.form, key, sheets) for key in sheets}
        fighters = [Fighter(sheets[key], self.character_id(key)) for key in self.keys()]
        return LineUp.new(self.system.id, fighters, self.rulings(), edition)

    def recast(self, header: Header) -> LineUp:
        """A match-up that came of this one, in which whoever is unchanged keeps their roster id.

        A study of the whole roster may also bring in characters who are not in this line-up.
        """
        edition, builder = header.edition, builder_of(self.system.id, header.edition)

        def build(sheet: Sheet) -> str:
            rested = sheet.rested() if isinstance(sheet, WornSheet) else sheet
            sideless = builder.on_side(edition.fitted(rested), is_party=True)
            return likeness(sideless)

        roster = [(it.sheet, it.roster_id) for it in self.picker.candidates() if it.roster_id]
        chosen = [(sheet, self.character_id(key)) for key, sheet in self.sheets().items()]
        known = [(it, build(it), id) for it, id in (*chosen, *roster) if not edition.misfits(it)]
        fighters = []
        for sheet in header.fighters:
            wanted = build(sheet)
            alike = [(it.name != sheet.name, id) for it, theirs, id in known if theirs == wanted]
            fighters.append(Fighter(sheet, min(alike, key=itemgetter(0), default=(0, ""))[1]))
        return LineUp(header, tuple(fighters))

    def draw(
        self, heading: str, controls: Mapping[str, Markup] | None = None, settings: Markup = NOTHING
    ) -> Markup:
        """`controls` has further ones by entry, and `settings` goes above the house rules."""
        self.form.memory.pop(_ADJUSTING)
        system_id, switches, edition = self.system.id, self.switches, self.edition
        editions = edition_options(self._app.repository, system_id, edition)
        return render(
            "setup/line_up_form.html",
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
            newer=newer_version(self._app.repository, system_id, edition),
            picker="" if self.is_full else self.picker.draw(),
            changed=sum(it.read() != it.shape.default for _, it in switches.parts),
            controls=controls or {},
            settings=settings,
            warnings=self._warnings(),
        )

    @property
    def last(self) -> "LineUpForm":
        """The line-up of this system's last fight. It has no screen, only a draft."""
        return LineUpForm(self._app, self.system.id, "last-line-up")

    def copy_from(self, other: "LineUpForm") -> None:
        self._entries[:] = other._entries
        self.switches.fill(other.rulings())
        self.form.values = typed(other.form.values)
        self.form.values.pop("search", None)

    def _last_names(self) -> list[str]:
        """The names in the last line-up, which is offered only while this one is empty."""
        with suppress(Refusal):
            last = self.last
            if not self.sheets() and (self.edition.is_authors or self.edition == last.edition):
                return [isolated(sheet.name) for sheet in last.sheets().values()]
        return []

    def _warnings(self) -> tuple[str, ...]:
        if len(self.sheets()) < self.system.fighters[0]:
            return ()
        try:
            return self.line_up().header.rules().warnings()
        except Refusal as refusal:
            # A misfit is told on its own fighter's card.
            return () if refusal.field.endswith(".fit") else (str(refusal),)


class _Adding(Picker):
    takes_one_offs = True

    def __init__(self, app: App, chosen: LineUpForm) -> None:
        super().__init__(app, chosen.route, chosen.system.id, chosen.edition)
        self._chosen, self._sheets = chosen, chosen.sheets()

    def take(self, candidate: Candidate) -> None:
        self._chosen.admit(candidate)

    def buttons(self) -> list[Markup]:
        return [
            macro("ui/controls.html", "button", label, "setup.choosing.add_shortcut", place=place)
            for place, label in enumerate(builder_of(self.system.id, self.edition).shortcuts())
        ]

    def mark(self, candidate: Candidate) -> str:
        keys = (key for key, sheet in self._sheets.items() if sheet == candidate.sheet)
        return times(sum(self.form.number(f"{key}.copies", 1) for key in keys))
