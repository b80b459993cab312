"""A character's recent changes, each with what it replaced."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from fightcard.core.models import Model
from fightcard.formats.json_text import compact
from fightcard.formats.records.base import Time
from fightcard.formats.records.versions import Json, time_text

MOST_OF_EACH = 10
"""How many entries are kept that change the character, and how many that change only wounds."""
LONGEST_HISTORY = 10_000
"""The most characters that a history may take. The latest entry is kept whatever its length."""

Cause = Literal["edit", "play", "arrival", "return"]


class HistoryEntry(Model):
    time: Time
    cause: Cause = "edit"
    title: str = Field("", max_length=200)
    """The name of the fight or the rest, in an entry for play."""
    before: Json = Field(default_factory=dict)
    """The earlier value of each trait that changed. It is null for one that was not there."""
    wear_before: dict[str, int] | None = None
    """The earlier wounds, if they changed."""
    copy_had: Json = Field(default_factory=dict)
    """Where an arriving copy differed from the result. That copy's successors descend from it."""

    def written(self) -> Json:
        return self.model_dump(exclude_defaults=True) | {"time": time_text(self.time)}


History = Annotated[tuple[HistoryEntry, ...], Field(max_length=2 * MOST_OF_EACH)]
"""A character's history, the oldest entry first."""


def extended(history: History, entry: HistoryEntry) -> History:
    """Wounds never crowd out an edit, which a merge may need as its base."""
    entries = [*history, entry]
    for is_edit in (True, False):
        alike = [it for it in entries if bool(it.before or it.copy_had) is is_edit]
        for oldest in alike[:-MOST_OF_EACH]:
            entries.remove(oldest)
    while entries[1:] and len(compact([it.written() for it in entries])) > LONGEST_HISTORY:
        del entries[0]
    return tuple(entries)


def differing(traits: Json, other: Json) -> Json:
    """The values in `traits` that `other` does not have."""
    return {key: traits.get(key) for key in traits | other if traits.get(key) != other.get(key)}


def traits_before(
    history: Sequence[HistoryEntry], now: Json
) -> Iterator[tuple[HistoryEntry, Json]]:
    """Each entry, from the latest back, with the traits as they were before it."""
    for entry in reversed(history):
        now = now | entry.before
        yield entry, now


def wounds_changed(history: History) -> HistoryEntry | None:
    """The latest entry that changed them."""
    return next((it for it in reversed(history) if it.wear_before is not None), None)
