"""A home-made edition as a record: its latest version, and those before it."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from pydantic import Field

from fightcard.core.editions.edition import Edition
from fightcard.core.editions.versions import have_parted, is_known_to_follow
from fightcard.core.models import checked
from fightcard.formats.files import system_named
from fightcard.formats.json_text import compact
from fightcard.formats.records.ancestry import Age, last_shared
from fightcard.formats.records.base import Editable, EditableFields
from fightcard.formats.records.versions import Json, upgraded

MOST_EARLIER = 20
LONGEST_EARLIER = 100_000
"""The most characters of text in all of one edition's earlier versions. The oldest go first."""


class _EditionFields(EditableFields):
    system: str
    edition: Json
    earlier: list[Json] = Field(default_factory=list, max_length=MOST_EARLIER)


@dataclass(frozen=True, slots=True, kw_only=True)
class EditionRecord(Editable):
    format: ClassVar = "edition"

    edition: Edition
    earlier: tuple[Edition, ...] = ()
    """The versions that it has replaced on this device, the oldest first."""

    @classmethod
    def read(cls, data: object) -> "EditionRecord":
        it = checked(_EditionFields, upgraded("edition", data))
        system = system_named(it.system)
        return cls(
            id=it.id,
            updated=it.updated,
            ancestry=it.ancestry,
            system=system.id,
            edition=checked(system.edition, it.edition),
            earlier=tuple(checked(system.edition, written) for written in it.earlier),
        )

    @property
    def name(self) -> str:
        return self.edition.name

    @property
    def alias(self) -> str:
        return f"{self.system}:{self.edition.identity}"

    @property
    def content(self) -> Json:
        return {"system": self.system, "edition": self.edition.written()}

    def fields(self) -> Json:
        earlier = [it.written() for it in self.earlier]
        return self.content | ({"earlier": earlier} if earlier else {})

    def succeeding(self, earlier: Self | None) -> Self:
        return Editable.succeeding(self.after(earlier) if earlier else self, earlier)

    def age_beside(self, stored: Self) -> Age:
        """A copy that came by link shares no marks with its original, so the versions decide."""
        ours, theirs = stored.edition, self.edition
        is_version = ours != theirs and ours.identity == theirs.identity
        if not is_version or last_shared(stored.marks, self.marks):
            return Editable.age_beside(self, stored)
        age = stored.age_of(theirs)
        # A higher number does not prove that it has had our changes.
        has_had_ours = ours in self.earlier or is_known_to_follow(theirs, ours)
        return Age.DIVERGED if age is Age.NEWER and not has_had_ours else age

    def age_of(self, other: Edition) -> Age:
        """How another version stands to this one, as far as their lineages tell."""
        if other in self.earlier or is_known_to_follow(self.edition, other):
            return Age.OLDER
        if have_parted(self.edition, other) or have_parted(other, self.edition):
            return Age.DIVERGED
        if other.version > self.edition.version:
            return Age.NEWER
        is_taken = any(it.version == other.version for it in (*self.earlier, self.edition))
        return Age.DIVERGED if is_taken else Age.OLDER

    def merged_into(self, stored: Self) -> Self | None:
        merged = Editable.merged_into(self, stored)
        return merged if merged is None or merged is stored else merged.after(stored)

    def after(self, stored: Self) -> Self:
        """This record with all of another's versions among its earlier ones."""
        versions = {it.digest: it for it in (*self.earlier, *stored.earlier, stored.edition)}
        versions.pop(self.edition.digest, None)
        kept = sorted(versions.values(), key=lambda it: it.version)[-MOST_EARLIER:]
        while len(kept) > 1 and len(compact([it.written() for it in kept])) > LONGEST_EARLIER:
            del kept[0]
        return replace(self, earlier=tuple(kept))
