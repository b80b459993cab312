"""What makes an edition the same one from version to version, and what became of its names."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from fightcard.core.models import MAX_NAME, Model, Name

MAX_VERSION = 1_000_000
MAX_REMEMBERED = 100
"""The most saves with renames, and the most removed names, that an edition remembers."""
MAX_FOLLOWED = 6
"""The most earlier versions that one names. Each lengthens every link that holds it."""
DISPLACED = " (old)"

Renames = Annotated[tuple[tuple[Name, Name], ...], Field(max_length=MAX_REMEMBERED)]
"""The old and the new name of everything that one save renamed. Two names may swap."""
VersionMark = Annotated[str, Field(pattern=r"^[0-9]{1,7}:[0-9a-f]{4}$")]
"""A version's number and the start of its digest. Two devices may each make a version 2."""


class Lineage(Model):
    id: str = Field(pattern=r"^[0-9a-f]{16}$")
    version: int = Field(1, ge=1, le=MAX_VERSION, exclude_if=lambda it: it == 1)
    renames: tuple[Renames, ...] = Field(
        (), max_length=MAX_REMEMBERED, exclude_if=lambda it: not it
    )
    """The oldest first. A copy of an edition goes on from its original's."""
    removed: tuple[Name, ...] = Field((), max_length=MAX_REMEMBERED, exclude_if=lambda it: not it)
    """The names, in lower case, that an earlier version had and that a sheet may still hold."""
    follows: tuple[VersionMark, ...] = Field(
        (), max_length=MAX_FOLLOWED, exclude_if=lambda it: not it
    )
    """The latest versions that it was made from or chosen over, the oldest first."""


def route(old: tuple[Renames, ...], new: tuple[Renames, ...]) -> list[Renames]:
    """The renames between two editions: back to where their histories part, and then forward."""
    shared = 0
    while shared < min(len(old), len(new)) and old[shared] == new[shared]:
        shared += 1
    undone = [tuple((after, before) for before, after in step) for step in old[shared:]]
    return [*reversed(undone), *new[shared:]]


def renamed(name: str, steps: Iterable[Renames]) -> str:
    """What a name comes to. One that is given to something else makes way, as "Rash (old)"."""
    for step in steps:
        new_names = {before.lower(): after for before, after in step}
        if name.lower() in new_names:
            name = new_names[name.lower()]
        elif name.lower() in map(str.lower, new_names.values()):
            name = name[: MAX_NAME - len(DISPLACED)] + DISPLACED
    return name
