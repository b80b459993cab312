"""What to call a stored record of any kind, without checking it or loading its system."""

import json
from contextlib import suppress
from dataclasses import dataclass

from fightcard.core import registry
from fightcard.formats.files import whole_characters
from fightcard.formats.records import FightSummary
from fightcard.formats.records.base import name_in
from fightcard_web.saved.keys import id_of
from fightcard_web.saved.kinds import FIGHT, kind_of


@dataclass(frozen=True, slots=True)
class Label:
    kind: str
    title: str = ""
    """The record's name. It is blank, like the system, if the record is too damaged to tell."""
    system: str = ""
    summary: FightSummary | None = None


def label_of(key: str, text: str) -> Label:
    kind = kind_of(key, text)
    if kind is FIGHT and (summary := FightSummary.read(id_of(key), text)):
        return Label(kind.name, summary.caption, summary.system, summary)
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        data = json.loads(text)
        body = data["content"] if kind.format == "document" else data
        return Label(
            kind.name, whole_characters(name_in(data)), registry.listing(body["system"]).id
        )
    return Label(kind.name)
