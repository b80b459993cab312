"""A character as a code."""

from dataclasses import dataclass

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.models import Sheet, checked
from fightcard.links.encoding.envelope import (
    WITH_EDITION,
    WITH_IDENTITY,
    lowest_version,
    unwrap_versioned,
    wrap,
)
from fightcard.links.encoding.packing import Reader, Writer
from fightcard.links.kinds import Kind


@dataclass(frozen=True, slots=True)
class LinkedCharacter:
    system: str
    sheet: Sheet
    edition: Edition | None
    """The changed rules that it was built for, if any."""
    identity: object = None
    """JSON data that tells which character this is, if the link has any. It is unchecked."""


def encode_character(
    system_id: str, sheet: Sheet, edition: Edition | None = None, identity: object = None
) -> str:
    changes, fields = edition.written() if edition else {}, sheet.model_dump(mode="json")
    version = lowest_version(changes, fields) if identity is None else WITH_IDENTITY
    inner, outer = Writer(), Writer()
    inner.system(system_id)
    if version >= WITH_EDITION:
        inner.value(changes)
    inner.value(fields)
    if version >= WITH_IDENTITY:
        inner.value(identity)
    outer.deflate(inner)
    return wrap(Kind.CHARACTER, bytes(outer.data), version)


def decode_character(text: str) -> tuple[str, Sheet]:
    """The system's id and the sheet."""
    return decode_character_and_edition(text)[:2]


def decode_character_and_edition(text: str) -> tuple[str, Sheet, Edition | None]:
    it = decode_linked_character(text)
    return it.system, it.sheet, it.edition


def decode_linked_character(text: str) -> LinkedCharacter:
    version, body = unwrap_versioned(Kind.CHARACTER, text)
    inner = Reader(body).inflate()
    system = registry.system(inner.system())
    changes = inner.value() if version >= WITH_EDITION else None
    sheet = inner.value()
    identity = inner.value() if version >= WITH_IDENTITY else None
    inner.end()
    edition = checked(system.edition, changes) if changes else None
    return LinkedCharacter(system.id, checked(system.sheet, sheet), edition, identity)
