"""An edition: a system's numbers and lists as data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

from pydantic import model_validator

from fightcard.core.facts import isolated
from fightcard.core.models import Model, Name, Prose, Sheet, field_label
from fightcard.errors import Refusal

AUTHORS_NAME = "The author’s rules"
UNNAMED = "An unnamed edition"


@dataclass(frozen=True, slots=True)
class Difference:
    field: str
    """Its dotted path in the edition."""
    text: str


class Edition(Model):
    """Each system's subclass has the author's rules as its defaults."""

    name: Name = AUTHORS_NAME
    notes: Prose | None = None

    @property
    def is_authors(self) -> bool:
        return not (self.model_fields_set and self.written())

    def written(self) -> dict[str, object]:
        """Only what differs from the author's rules. Checking it gives this edition again."""
        authors = _authors_fields(type(self))
        mine = self.model_dump(mode="json")
        return {key: value for key, value in mine.items() if value != authors[key]}

    def changes(self, field: str) -> bool:
        """Whether this field differs from the author's rules."""
        return field in self.written()

    def differences(self, before: Self) -> Iterator[Difference]:
        """How these rules differ from others of the system, a sentence each."""
        for key in type(self).model_fields:
            if key not in Edition.model_fields and getattr(self, key) != getattr(before, key):
                yield from self.tell_difference(key, before)

    def tell_difference(self, key: str, before: Self) -> Iterator[Difference]:
        """Override it for a field that is neither a single value nor a list of names."""
        label, old, new = field_label(type(self), key), getattr(before, key), getattr(self, key)
        yield Difference(key, f"{label}: {_told(old)} → {_told(new)}.")

    def misfits(self, sheet: Sheet) -> Sequence[Refusal]:
        """What these rules cannot play on a sheet, each by its field. The sheet is left alone."""
        return ()

    def fitted(self, sheet: Sheet) -> Sheet:
        """A fight's copy of a sheet with no misfits, with whatever it leaves out filled in."""
        return sheet

    def adapted(self, sheet: Sheet) -> Sheet:
        """A ready-made character, changed as little as it takes to have no misfits.

        It is never applied to a player's own character.
        """
        return sheet

    def warnings(self) -> Sequence[str]:
        """What can be played but makes no sense."""
        return ()

    @model_validator(mode="after")
    def _never_passes_for_the_authors(self) -> Self:
        if self.name == AUTHORS_NAME and not self.is_authors:
            self.__dict__["name"] = UNNAMED  # The model is frozen, and is still being made.
        return self


@cache
def _authors_fields(model: type[Edition]) -> dict[str, object]:
    return model().model_dump(mode="json")


def _told(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_told, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else isolated(str(value))
