"""Making an edition's next version, and moving a character from one edition to another."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from fightcard.core.editions.edition import Edition
from fightcard.core.editions.lineage import (
    MAX_FOLLOWED,
    MAX_REMEMBERED,
    MAX_VERSION,
    Lineage,
    Renames,
    renamed,
    route,
)
from fightcard.core.models import Sheet, checked
from fightcard.errors import Refusal

EditionT = TypeVar("EditionT", bound=Edition)


def first_version(edition: EditionT, source: Edition, renames: Renames = ()) -> EditionT:
    """`edition` with an identity of its own. It was made from `source` by these renames."""
    lineage = Lineage(id=os.urandom(8).hex(), renames=_history(source, renames))
    return edition.model_copy(update={"lineage": lineage})


def next_version(
    edition: EditionT, latest: EditionT, renames: Renames = (), source: Edition | None = None
) -> EditionT:
    """`edition` as the version after `latest`, unless it changes nothing.

    It was made by these renames from `source`, which is `latest` unless given.
    """
    if not renames and edition.model_copy(update={"lineage": latest.lineage}) == latest:
        return latest
    history = _history(source or latest, renames)
    lineage = Lineage(
        id=latest.identity,
        version=min(latest.version + 1, MAX_VERSION),
        renames=history,
        removed=_removed(edition, history, latest),
        follows=_followed(latest),
    )
    return edition.model_copy(update={"lineage": lineage})


def chosen_over(chosen: EditionT, other: Edition, identity: str) -> EditionT:
    """`chosen` as a version that follows both, where an edition was changed in two places."""
    history = _history(chosen)
    lineage = Lineage(
        id=identity,
        version=min(max(chosen.version, other.version) + 1, MAX_VERSION),
        renames=history,
        removed=_removed(chosen, history, chosen, other),
        follows=_followed(chosen, other),
    )
    return chosen.model_copy(update={"lineage": lineage})


def is_known_to_follow(later: Edition, earlier: Edition) -> bool:
    return _mark(earlier) in _follows(later)


def have_parted(earlier: Edition, later: Edition) -> bool:
    """Whether `later` is known to come from another version that has the number of `earlier`."""
    return earlier.version in map(_number, _follows(later)) and not is_known_to_follow(
        later, earlier
    )


def is_outdated(edition: Edition, latest: Edition) -> bool:
    """Whether `latest` is a later version of `edition`.

    A rival version from another device is not. An edition from before there were versions is
    known only by its name.
    """
    if edition == latest or edition.is_authors:
        return False
    if edition.identity == latest.identity:
        return edition.version < latest.version and not have_parted(edition, latest)
    return edition.lineage is None and edition.name == latest.name


def renames_between(old: Edition, new: Edition) -> list[Renames]:
    """An edition without a lineage may have renamed anything, so nothing is assumed of it."""
    steps = route(_history(old), _history(new))
    are_known = not steps or all(it.lineage or it.is_authors for it in (old, new))
    return steps if are_known or old.identity == new.identity else []


@dataclass(frozen=True, slots=True)
class Move:
    """What becomes of one character under other rules. No rating is lost."""

    sheet: Sheet
    renamed: Sequence[tuple[str, str]]
    """The old and the new name of each rating that has followed a rename."""
    set_aside: Sequence[str]
    """The names that the new rules have removed. They stay on the sheet, and play no part."""
    misfits: Sequence[Refusal]


def moved(sheet: Sheet, old: Edition, new: Edition) -> Move:
    steps = renames_between(old, new)
    if not steps:
        return Move(sheet, [], new.set_aside(sheet), new.misfits(sheet))
    after, followed = _with_names(sheet, lambda it: renamed(old.name_meant(it, sheet), steps))
    return Move(after, list(followed.items()), new.set_aside(after), new.misfits(after))


def sheet_renamed(sheet: Sheet, steps: Sequence[Renames]) -> Sheet:
    return _with_names(sheet, lambda it: renamed(it, steps))[0]


def _with_names(sheet: Sheet, new_name: Callable[[str], str]) -> tuple[Sheet, dict[str, str]]:
    """The sheet under other names, and the new name of each rating that has one."""
    data = sheet.model_dump(mode="json")
    followed: dict[str, str] = {}
    for field in filter(data.get, sheet.named_by_edition):
        held = data[field]
        ratings = held if isinstance(held, dict) else dict.fromkeys(held, 1)
        names = _each_apart(map(new_name, held))
        data[field] = dict(zip(names, ratings.values(), strict=True)) if held is ratings else names
        pairs = zip(held, names, strict=True)
        followed |= {was: now for was, now in pairs if ratings[was] and was.lower() != now.lower()}
    return checked(type(sheet), data), followed


def _each_apart(names: Iterable[str]) -> list[str]:
    """A name that has made way twice would otherwise overwrite the first one."""
    apart: list[str] = []
    for name in names:
        taken = {it.lower() for it in apart}
        numbered = (f"{name[:50]} {n}" for n in range(2, len(apart) + 3))
        apart.append(next(it for it in (name, *numbered) if it.lower() not in taken))
    return apart


def _removed(edition: Edition, history: tuple[Renames, ...], *earlier: Edition) -> tuple[str, ...]:
    """The names that earlier versions have had, and that `edition` lacks."""
    now_listed = {name.lower() for name in edition.listed_names}
    names = dict.fromkeys(
        renamed(name, steps).lower()
        for it in earlier
        for steps in [route(_history(it), history)]
        for name in (*(it.lineage.removed if it.lineage else ()), *it.listed_names)
    )
    return tuple(name for name in names if name not in now_listed)[-MAX_REMEMBERED:]


def _followed(*versions: Edition) -> tuple[str, ...]:
    """What a version follows that is made from these. They themselves are never forgotten."""
    own = [_mark(it) for it in versions]
    earlier = sorted({mark for it in versions for mark in _follows(it)} - set(own))
    return (*sorted(earlier, key=_number), *own)[-MAX_FOLLOWED:]


def _follows(edition: Edition) -> tuple[str, ...]:
    return edition.lineage.follows if edition.lineage else ()


def _mark(edition: Edition) -> str:
    return f"{edition.version}:{edition.digest[:4]}"


def _number(mark: str) -> int:
    return int(mark.partition(":")[0])


def _history(source: Edition, renames: Renames = ()) -> tuple[Renames, ...]:
    earlier = source.lineage.renames if source.lineage else ()
    return (*earlier, renames)[-MAX_REMEMBERED:] if renames else earlier
