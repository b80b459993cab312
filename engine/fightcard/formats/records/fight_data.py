"""A table's header, log and private part as JSON data. A tap converts only what it has changed."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from pydantic_core import to_jsonable_python

from fightcard.formats.records.event_rows import row_of
from fightcard.formats.records.versions import Json
from fightcard.table.table import Table

T = TypeVar("T")


class _ListCache(Generic[T]):
    """Converts a list of immutable entries again and again, and each of its entries only once."""

    def __init__(self, convert: Callable[[T], object] = to_jsonable_python) -> None:
        self._convert = convert
        self._entries: list[T] = []
        self._converted: list[object] = []

    def convert(self, entries: Iterable[T]) -> list[object]:
        old, new = self._entries, list(entries)
        kept = min(len(old), len(new))
        # Lists compare their entries by identity first, so the usual case takes no time.
        if old[:kept] != new[:kept]:
            kept = next(n for n in range(kept) if old[n] is not new[n] and old[n] != new[n])
        self._entries = new
        self._converted = [*self._converted[:kept], *map(self._convert, new[kept:])]
        return self._converted


class _TableCache:
    def __init__(self) -> None:
        self._header = _ListCache[object]()
        self._log = _ListCache(row_of)
        self._private = defaultdict[str, _ListCache[Any]](_ListCache)

    def convert(self, table: Table) -> Json:
        private = table.private.filled_fields()
        return {
            "header": self._header.convert([table.fight.header])[0],
            "log": self._log.convert(table.fight.events),
            "private": {name: self._field(name, value) for name, value in private.items()},
        }

    def _field(self, name: str, value: object) -> object:
        if isinstance(value, list):
            return self._private[name].convert(value)
        if isinstance(value, dict):
            converted = self._private[name].convert(value.values())
            return dict(zip(map(str, value), converted, strict=True))
        return to_jsonable_python(value)


_CACHES: WeakKeyDictionary[Table, _TableCache] = WeakKeyDictionary()


def table_data(table: Table) -> Json:
    """Later calls share its values, so they must not be changed."""
    if table not in _CACHES:
        _CACHES[table] = _TableCache()
    return _CACHES[table].convert(table)
