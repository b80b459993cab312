"""Where each kind of record is stored: under its prefix and then its id."""

from collections.abc import Mapping

from fightcard.errors import Refusal
from fightcard.formats.files import parse_json
from fightcard.formats.versions import Json, Kind

CHARACTERS = "fightcard:character:"
EDITIONS = "fightcard:edition:"
FIGHTS = "fightcard:fight:"
DOCUMENTS = "fightcard:document:"
PREFIXES: Mapping[Kind, str] = {
    "character": CHARACTERS,
    "edition": EDITIONS,
    "fight": FIGHTS,
    "document": DOCUMENTS,
}

# These two hold no records: they stay out of backups, and give way when room is short.
BIN = "fightcard:bin:"
DRAFTS = "fightcard:draft:"


def kind_of(key: str) -> Kind:
    return next(kind for kind, prefix in PREFIXES.items() if key.startswith(prefix))


def id_of(key: str) -> str:
    return key.rpartition(":")[2]


def record_data(key: str, text: str) -> Json:
    """A stored record, parsed. Its key has the last word on its id."""
    try:
        data = parse_json(text)
    except Refusal:
        data = None
    if not isinstance(data, dict):
        raise Refusal("This record is damaged.")
    return data | {"id": id_of(key)}
