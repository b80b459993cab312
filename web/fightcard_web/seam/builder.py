"""What a system supplies so that its characters can be built, shown and put in a fight."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic

from markupsafe import Markup

from fightcard.core.editions import Edition
from fightcard.core.protocol import SheetT
from fightcard.formats.records import CharacterRecord
from fightcard_web.shell.form import Form
from fightcard_web.shell.page import NOTHING


class Builder(ABC, Generic[SheetT]):
    """Name each field after its path in the sheet, and its errors will land beside it."""

    def __init__(self, system_id: str, edition: Edition) -> None:
        self.system_id = system_id
        self.edition = edition

    @abstractmethod
    def values(self, sheet: SheetT | None) -> dict[str, str]:
        """A form's values, apart from the name, for this sheet or for a new character."""

    @abstractmethod
    def data(self, form: Form) -> dict[str, object]:
        """The form, apart from the name, as unchecked data for the sheet's model."""

    @abstractmethod
    def fields(self, form: Form, sheet: SheetT | None) -> Markup:
        """The form. `sheet` is what it amounts to, while that is valid."""

    @abstractmethod
    def card(self, sheet: SheetT) -> Markup:
        """The sheet, to read or print."""

    @abstractmethod
    def summary(self, sheet: SheetT) -> str:
        """One short line for lists."""

    def field_of(self, form: Form, path: str) -> str:
        """The field that stands for a path in the sheet, where the two differ."""
        return path

    def role_fields(self, form: Form, key: str, line_up: Mapping[str, SheetT]) -> Markup:
        """At set-up: controls for the part that `line_up[key]` plays, such as a side."""
        return NOTHING

    def in_role(self, form: Form, key: str, line_up: Mapping[str, SheetT]) -> SheetT:
        """The fight's copy of `line_up[key]`, with that part filled in."""
        return line_up[key]

    def on_side(self, sheet: SheetT, *, is_party: bool) -> SheetT:
        """The fight's copy of a sheet, as one of a campaign's party or as one of its foes."""
        return sheet

    def shortcuts(self) -> Mapping[str, Sequence[tuple[SheetT, int]]]:
        """At set-up: labelled buttons that each add presets, so many of each."""
        return {}

    def tools(self, character: CharacterRecord) -> Markup:
        """Anything more to offer on a stored character's page."""
        return NOTHING
