"""What a system supplies so that its characters can be built, shown and put in a fight."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Generic

from markupsafe import Markup

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.powers.holders import PoweredSheet
from fightcard.core.protocol import SheetT
from fightcard.formats.records import CharacterRecord
from fightcard_web.shell.form import Form
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.ui.drafting.field import Field
from fightcard_web.ui.drafting.shapes import Group
from fightcard_web.ui.drafting.walker import shape_of


class Builder(ABC, Generic[SheetT]):
    """A sheet is edited as a draft of its model. A system lays the draft's fields out."""

    def __init__(self, system_id: str, edition: Edition) -> None:
        self.system_id = system_id
        self.edition = edition

    @cached_property
    def shape(self) -> Group:
        """The shape of the draft: the sheet's own, unless the edition bears on it."""
        return shape_of(registry.system(self.system_id).sheet)

    def newcomer(self) -> dict[str, Any]:
        """The data that a new character starts with, apart from the defaults."""
        return registry.system(self.system_id).example[0].model_dump(mode="json")

    def to_draft(self, sheet: SheetT) -> dict[str, Any]:
        """A sheet as data of the draft's shape."""
        return sheet.model_dump(mode="json")

    def from_draft(self, draft: Field) -> dict[str, Any]:
        """The draft as unchecked data for the sheet's model."""
        return dict(draft.read())

    @abstractmethod
    def fields(self, draft: Field, sheet: SheetT | None) -> Markup:
        """The form below the name. `sheet` is what it amounts to, while that is valid."""

    @abstractmethod
    def numbers_card(self, sheet: SheetT) -> Markup:
        """The part of the card that is the system's own."""

    def card(self, sheet: SheetT) -> Markup:
        """The sheet, to read or print."""
        if not (isinstance(sheet, PoweredSheet) and sheet.powers):
            return self.numbers_card(sheet)
        powers = map(sheet.scope.sentence, sheet.powers)
        return self.numbers_card(sheet) + macro("seam/defaults/builder.html", "powers", powers)

    @abstractmethod
    def summary(self, sheet: SheetT) -> str:
        """One short line for lists."""

    def role_fields(self, form: Form, key: str, line_up: Mapping[str, SheetT]) -> Markup:
        """Set-up's controls for the part that `line_up[key]` plays, such as a side."""
        return NOTHING

    def in_role(self, form: Form, key: str, line_up: Mapping[str, SheetT]) -> SheetT:
        """The fight's copy of `line_up[key]`, with that part filled in."""
        return line_up[key]

    def on_side(self, sheet: SheetT, *, is_party: bool) -> SheetT:
        """The fight's copy of a sheet, as one of a campaign's party or as one of its foes."""
        return sheet

    def shortcuts(self) -> Mapping[str, Sequence[tuple[SheetT, int]]]:
        """Set-up's buttons that each add some presets, by label, with how many of each."""
        return {}

    def tools(self, character: CharacterRecord) -> Markup:
        """Anything more to offer on a stored character's page."""
        return NOTHING
