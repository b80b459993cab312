"""Long lists: narrowed by a search field, and drawn a page at a time."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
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
    return paged(form, matches(form, items, text_of), len(items))


def matches(form: Form, items: Iterable[Item], text_of: Callable[[Item], str]) -> list[Item]:
    """The items whose text has every word of the search field. A word may be typed as a #tag."""
    words = [word.lstrip("#") for word in _plain(form.text("search")).split()]
    return [it for it in items if all(word in _plain(text_of(it)) for word in words)]


def paged(form: Form, matching: Sequence[Item], total: int) -> Found[Item]:
    """The first pages of those that match, out of `total`."""
    length = form.number("list_length", _PAGE)
    longer = length + _PAGE if len(matching) > length else 0
    is_searchable = total > _WORTH_SEARCHING or bool(form.text("search").strip())
    return Found(form, matching[:length], is_searchable, longer)


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    """A text in lower case and without accents, so that "zoe" finds Zoë."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(it for it in letters if not unicodedata.combining(it))
