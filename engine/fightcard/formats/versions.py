"""What marks a record or a backup as ours, and how an older one is brought up to date."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, Literal

from fightcard.errors import Refusal

Kind = Literal["character", "edition", "fight", "document", "backup"]
Json = dict[str, Any]


def _only_additions(fields: Json) -> Json:
    """The new fields have defaults. The higher number has an older app ask for an update."""
    return fields


def _with_start(fields: Json) -> Json:
    """Version 1 did not say when a fight began, so its last save stands in."""
    return {"started": fields.get("updated")} | fields


MIGRATIONS: dict[Kind, tuple[Callable[[Json], Json], ...]] = {
    "character": (_only_additions,),
    "edition": (),
    "fight": (_with_start,),
    "document": (),
    "backup": (_only_additions,),
}
"""To change a format, append a step: step n turns version n into version n + 1."""


def version(kind: Kind) -> int:
    return len(MIGRATIONS[kind]) + 1


def time_text(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def stamp(kind: Kind, record_id: str, updated: datetime) -> Json:
    """The four fields that every record starts with."""
    return {
        "fightcard": kind,
        "version": version(kind),
        "id": record_id,
        "updated": time_text(updated),
    }


def upgraded(kind: Kind, data: object) -> Json:
    """The fields of a record of any known version, as today's version has them."""
    if not isinstance(data, dict) or data.get("fightcard") != kind:
        raise Refusal(f"This is not a Fightcard {kind}.")
    found = data.get("version")
    if type(found) is not int or found < 1:
        raise Refusal(f"This {kind}’s version must be a whole number from 1 up.")
    if found > version(kind):
        raise Refusal(f"This {kind} comes from a newer Fightcard. Update the app to open it.")
    fields = {key: value for key, value in data.items() if key not in ("fightcard", "version")}
    for step in MIGRATIONS[kind][found - 1 :]:
        fields = step(fields)
    return fields
