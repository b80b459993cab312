"""What a stored record becomes when another copy of it arrives."""

from collections.abc import Collection
from datetime import datetime
from typing import Generic, TypeVar

from fightcard.formats.records.base import Editable
from fightcard.formats.records.changes import Change

E = TypeVar("E", bound=Editable)


class Merge(Generic[E]):
    """A newer copy replaces the stored record whole, and an older one changes nothing."""

    def __init__(self, copy: E, stored: E, now: datetime) -> None:
        self.copy = copy
        self.stored = stored
        self.now = now
        self.age = copy.age_beside(stored)

    @property
    def clashes(self) -> list[Change]:
        """What both sides have changed, each from our value to theirs."""
        return []

    @property
    def changes(self) -> list[Change]:
        """What the copy changes in the stored record, apart from the clashes, if it can be told."""
        return []

    def result(self, taken: Collection[str] = ()) -> E | None:
        """The merged record, or nothing if both must be kept.

        `taken` has the keys of the clashes that the copy wins.
        """
        return self.copy.merged_into(self.stored)

    def apart(self) -> E | None:
        """The copy as a record of its own, if an import may offer to keep both."""
        return None
