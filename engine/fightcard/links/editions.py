"""An edition as a code."""

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.models import checked
from fightcard.links.encoding.envelope import WITH_EDITION, lowest_version
from fightcard.links.encoding.packing import pack, unpack
from fightcard.links.kinds import Kind

MAX_EDITION_BYTES = 250_000
"""The most that an edition's code may hold once it is inflated."""


def encode_edition(system_id: str, edition: Edition) -> str:
    written = edition.written()
    version = max(WITH_EDITION, lowest_version(written))
    return pack(Kind.EDITION, system_id, written, MAX_EDITION_BYTES, version)


def decode_edition(text: str) -> tuple[str, Edition]:
    """The system's id and the edition."""
    system_id, edition = unpack(Kind.EDITION, text, MAX_EDITION_BYTES)
    return system_id, checked(registry.system(system_id).edition, edition)
