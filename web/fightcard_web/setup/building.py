"""A character in the making: the builder's form, and the ways into it from other screens."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from pydantic import ValidationError

from fightcard.core import registry
from fightcard.core.editions import Edition
from fightcard.core.models import Sheet, checked, refusals
from fightcard.errors import Refusal
from fightcard.formats.files import parse_json
from fightcard_web.seam.builder import Builder
from fightcard_web.seam.manifest import builder_of
from fightcard_web.setup.edition_choice import chosen_edition, edition_values
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form, typed
from fightcard_web.shell.memory import DraftSlot

_SOURCE = DraftSlot("source", str, incidental=True)
"""The sheet that the form was last filled from, as JSON. Empty for a new character."""
_HANDED_OVER = DraftSlot("handed_over", bool)
"""Another screen set this form up, so a reload could not."""


@dataclass(frozen=True, slots=True)
class CharacterForm:
    form: Form
    system_id: str

    @property
    def is_started(self) -> bool:
        return _SOURCE in self.form.memory

    @property
    def edition(self) -> Edition:
        return chosen_edition(self.form, self.system_id)

    @property
    def builder(self) -> Builder[Sheet]:
        return builder_of(self.system_id, self.edition)

    def start(
        self, sheet: Sheet | None, edition: Edition, details: Mapping[str, str] | None = None
    ) -> None:
        self.form.values = dict(details or {})
        self.fill(sheet, edition, sheet.name if sheet else "")
        self.form.start_with(self.form.values)

    def start_blank(self, edition: Edition) -> None:
        self.start(None, edition)
        self.form.memory[_HANDED_OVER] = not edition.is_authors

    def fill(self, sheet: Sheet | None, edition: Edition, name: str) -> None:
        self.form.values = self._values(sheet, edition, name)
        self.form.memory[_SOURCE] = sheet.model_dump_json() if sheet else ""

    def change_rules(self, edition: Edition) -> None:
        """Every number is carried over, whether or not the new rules have a use for it."""
        if edition == self.edition:
            return
        sheet, name = self._source, self.form.text("name")
        # Going by the source, a mere look at other rules leaves none of their blanks behind.
        if typed(self.form.values) != typed(self._values(sheet, self.edition, name)):
            sheet = self.required_sheet(self.name_or_stand_in)
        self.fill(sheet, edition, name)

    @property
    def name_or_stand_in(self) -> str:
        """A name that is still to be typed is no mistake yet."""
        return self.form.text("name").strip() or "Unnamed"

    def check(self, name: str) -> tuple[Sheet | None, dict[str, str]]:
        """The sheet that the form amounts to, or else what is wrong, by field.

        A misfit that came from other rules may stay. One that is typed here may not.
        """
        builder = self.builder
        try:
            data = builder.data(self.form) | {"name": name}
            sheet = registry.system(self.system_id).sheet.model_validate(data)
        except Refusal as refusal:
            return None, {refusal.field: str(refusal)}
        except ValidationError as error:
            faults = refusals(error)
        else:
            source = self._source
            inherited = [it.field for it in self.edition.misfits(source)] if source else []
            faults = [it for it in self.edition.misfits(sheet) if it.field not in inherited]
            if not faults:
                return sheet, {}
        return None, {builder.field_of(self.form, fault.field): str(fault) for fault in faults}

    def required_sheet(self, name: str) -> Sheet:
        sheet, problems = self.check(name)
        if sheet is None:
            field, message = next(iter(problems.items()))
            raise Refusal(message, field)
        return sheet

    @property
    def _source(self) -> Sheet | None:
        text = self.form.memory[_SOURCE]
        return read_sheet(self.system_id, text) if text else None

    def _values(self, sheet: Sheet | None, edition: Edition, name: str) -> dict[str, str]:
        values = builder_of(self.system_id, edition).values(sheet)
        details = {key: it for key, it in self.form.values.items() if key.startswith("details.")}
        return values | details | edition_values(edition) | {"name": name}


@lru_cache(maxsize=64)
def read_sheet(system_id: str, text: str) -> Sheet:
    """From the JSON in which a draft holds it."""
    return checked(registry.system(system_id).sheet, parse_json(text))


def build_under(app: App, system_id: str, edition: Edition) -> None:
    """Open the builder for a new character. One that was left half built is still there."""
    app.go(f"#/build/{system_id}")
    character = CharacterForm(app.form, system_id)
    if character.is_started and app.form.is_edited:
        # Numbers that make no sheet yet stay under the rules that they were typed for.
        with suppress(Refusal):
            character.change_rules(edition)
    else:
        character.start_blank(edition)


def adjust(app: App, system_id: str, sheet: Sheet, edition: Edition) -> None:
    """Open the builder on a copy of a sheet, to fit it to other rules."""
    app.go(f"#/adjust/{system_id}")
    CharacterForm(app.form, system_id).start(sheet, edition)
    app.form.memory[_HANDED_OVER] = True
