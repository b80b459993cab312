"""An edition: a system's numbers and lists as data."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from typing import Self, TypeVar, cast

from pydantic import Field, model_validator

from fightcard.core.editions.lineage import DISPLACED, Lineage, renamed
from fightcard.core.facts import isolated
from fightcard.core.models import Model, Name, Prose, Sheet, field_label
from fightcard.errors import Refusal

RatingT = TypeVar("RatingT")

AUTHORS_NAME = "The author’s rules"
UNNAMED = "An unnamed edition"


@dataclass(frozen=True, slots=True)
class Difference:
    field: str
    """The field's dotted path in the edition."""
    text: str


class Edition(Model):
    """A system's numbers and lists. Each system's subclass has the author's as its defaults."""

    name: Name = AUTHORS_NAME
    notes: Prose | None = None
    lineage: Lineage | None = Field(None, exclude_if=lambda it: it is None)
    """The workshop gives it one. An edition that was written by hand has none."""

    @classmethod
    def authors(cls) -> Self:
        """The author's rules. They are checked only once."""
        return cast(Self, _authors(cls))

    @property
    def identity(self) -> str:
        """What all of its versions share. Without a lineage, it follows from the contents."""
        return self.lineage.id if self.lineage else self.digest

    @property
    def version(self) -> int:
        return self.lineage.version if self.lineage else 1

    @property
    def title(self) -> str:
        """The edition's name, with its version unless that is the first."""
        return f"{isolated(self.name)}, version {self.version}" if self.version > 1 else self.name

    @property
    def digest(self) -> str:
        """Tells it from every other edition and version. Stored identities depend on it."""
        return sha256(json.dumps(self.written(), sort_keys=True).encode()).hexdigest()[:16]

    @property
    def listed_names(self) -> list[str]:
        """The names in its lists, such as Styles, stats and tokens, which sheets refer to."""
        lists = (value for _, value in self if isinstance(value, tuple))
        return [name for names in lists for name in names if isinstance(name, str)]

    def has_removed(self, name: str) -> bool:
        """Whether an earlier version had this name. A sheet may keep it, and fights without it."""
        if self.lineage is None:
            return False
        made_way = DISPLACED in name and name.lower() not in map(str.lower, self.listed_names)
        return made_way or name.lower() in self.lineage.removed

    def set_aside(self, sheet: Sheet) -> list[str]:
        """The removed names that a sheet rates or lists."""
        rated = (name for _, it in sheet if isinstance(it, dict) for name in it if it[name])
        listed = (name for _, it in sheet if isinstance(it, tuple) for name in it)
        names = dict.fromkeys(name for name in (*rated, *listed) if isinstance(name, str))
        return list(filter(self.has_removed, names))

    def name_meant(self, name: str, sheet: Sheet) -> str:
        """The listed name that a name on a sheet stands for, where a system allows short forms."""
        return name

    @property
    def is_authors(self) -> bool:
        return not (self.model_fields_set and self.written())

    def written(self) -> dict[str, object]:
        """The fields that differ from the author's rules, from which this edition can be read."""
        authors = _authors_fields(type(self))
        mine = self.model_dump(mode="json")
        return {key: value for key, value in mine.items() if value != authors.get(key)}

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

    def with_new_names(self, ratings: Mapping[str, RatingT]) -> dict[str, RatingT]:
        """The ratings, with each name that these rules have renamed replaced by the new one."""
        listed = {name.lower(): name for name in self.listed_names}
        free = listed.keys() - map(str.lower, ratings)
        steps, result = self.lineage.renames if self.lineage else (), {}
        for name, rating in ratings.items():
            new = renamed(name, steps).lower()
            is_taken_over = name.lower() not in listed and new in free
            result[(new if name.islower() else listed[new]) if is_taken_over else name] = rating
        return result

    def warnings(self) -> Sequence[str]:
        """What can be played but makes no sense."""
        return ()

    @model_validator(mode="after")
    def _never_passes_for_the_authors(self) -> Self:
        if self.name == AUTHORS_NAME and not self.is_authors:
            self.__dict__["name"] = UNNAMED  # The model is frozen, and is still being made.
        return self


@cache
def _authors(model: type[Edition]) -> Edition:
    return model()


@cache
def _authors_fields(model: type[Edition]) -> dict[str, object]:
    return model.authors().model_dump(mode="json")


def _told(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_told, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else isolated(str(value))
