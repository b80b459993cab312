"""Comparing two versions of JSON data for a player to read, and merging them by a third."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from fightcard.core.facts import capitalised
from fightcard.formats.records.versions import Json

UNKNOWN = object()
"""Stands for the value that two versions both came from, when nobody remembers it."""

_LONGEST_TOLD = 300


@dataclass(frozen=True, slots=True)
class Change:
    key: str
    """The dotted path of what changed."""
    label: str
    before: str = ""
    after: str = ""
    """The new value. It is blank, as is `before`, where the label says it all."""


def changes(key: str, label: str, before: object, after: object) -> Iterator[Change]:
    """One for each entry that differs, in a value that has named entries."""
    if before == after:
        return
    entries = _entries_of_both(before, after)
    if entries is None:
        yield Change(key, label, told(before), told(after))
        return
    old, new = entries
    for name in old | new:
        if old.get(name) == new.get(name):
            continue
        path, first, second = f"{key}.{name}", old.get(name), new.get(name)
        if isinstance(first, dict) and isinstance(second, dict):
            differing = [it for it in first | second if first.get(it) != second.get(it)]
            first, second = ({it: side.get(it) for it in differing} for side in (first, second))
        yield Change(path, f"{label}: {capitalised(name)}", told(first), told(second))


def merged(
    key: str, base: object, ours: object, theirs: object, taken: Collection[str]
) -> tuple[object, set[str]]:
    """Each side's changes to `base`, and the paths at which they clash.

    Ours stands at a clash, unless its path is among `taken`.
    """
    entries = _entries_of_both(ours, theirs)
    if ours == theirs or base in (ours, theirs) or entries is None:
        return chosen(key, base, ours, theirs, taken)
    (mine, other), old = entries, _entries(base) or {}
    kept, clashes = {}, set[str]()
    for name in mine | other:
        first = UNKNOWN if base is UNKNOWN else old.get(name)
        value, clash = chosen(f"{key}.{name}", first, mine.get(name), other.get(name), taken)
        clashes |= clash
        if value is not None:
            kept[name] = value
    if isinstance(ours or theirs, dict):
        return kept, clashes
    return [name if value is True else value for name, value in kept.items()], clashes


def told(value: object) -> str:
    match value:
        case _ if value in (None, "", [], {}):
            text = "none"
        case bool():
            text = "yes" if value else "no"
        case list():
            text = ", ".join(map(told, value))
        case dict():
            named = (f"{key.replace('_', ' ')} {told(it)}" for key, it in _but_name(value).items())
            text = ", ".join(named) or "yes"
        case _:
            text = str(value)
    return text if len(text) <= _LONGEST_TOLD else text[:_LONGEST_TOLD] + "…"


def chosen(
    key: str, base: object, ours: object, theirs: object, taken: Collection[str]
) -> tuple[object, set[str]]:
    """Merge a value that is taken whole. It returns what `merged` does."""
    if theirs in (ours, base):
        return ours, set()
    if ours == base:
        return theirs, set()
    return theirs if key in taken else ours, {key}


def _entries_of_both(first: object, second: object) -> tuple[Json, Json] | None:
    one, other = _entries(first), _entries(second)
    return None if one is None or other is None or not (one or other) else (one, other)


def _entries(value: object) -> Json | None:
    """The entries, by name, of an object or of a list of distinct names or named things."""
    if value is None or isinstance(value, dict):
        return value or {}
    if not isinstance(value, list):
        return None
    named = {}
    for item in value:
        name = item.get("name") if isinstance(item, dict) else item
        if not isinstance(name, str) or name in named:
            return None
        named[name] = item if isinstance(item, dict) else True
    return named


def _but_name(fields: Mapping[str, object]) -> Json:
    return {key: it for key, it in fields.items() if key != "name"}
