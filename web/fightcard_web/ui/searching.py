"""Long lists: narrowed by a search field, and drawn a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from fightcard_web.shell.form import Form

Item = TypeVar("Item")
_PAGE = 30
_WORTH_SEARCHING = 8


@dataclass(frozen=True, slots=True)
class Found(Generic[Item]):
    form: Form
    shown: Sequence[Item]
    searchable: bool
    longer: int
    """How many to show next; 0 when this is all."""


def search(form: Form, items: Sequence[Item], text_of: Callable[[Item], str]) -> Found[Item]:
    wanted = form.text("search").strip().casefold()
    matching = [item for item in items if wanted in text_of(item).casefold()]
    length = form.number("list_length", _PAGE)
    longer = length + _PAGE if len(matching) > length else 0
    return Found(form, matching[:length], len(items) > _WORTH_SEARCHING or bool(wanted), longer)
