"""A study as the code in a link: its match-up, and how its controls are set."""

import zlib

from pydantic import Field

from fightcard.analysis.lab.cases import Case
from fightcard.core.models import Model, checked
from fightcard.errors import Refusal
from fightcard.formats.files import read_json
from fightcard.formats.links import base62

MAX_BYTES = 2**20
_DAMAGED = "This link is incomplete or damaged."


class LinkedStudy(Model):
    version: int = 1
    case: Case
    settings: dict[str, str] = Field(default_factory=dict, max_length=100)


def encode_study(study: LinkedStudy) -> str:
    return base62.encode(zlib.compress(study.model_dump_json().encode(), 9))


def decode_study(code: str) -> LinkedStudy:
    """zlib's own checksum tells a damaged code."""
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base62.decode(code[:MAX_BYTES].rstrip(".,)>")) or b"", MAX_BYTES)
    except zlib.error:
        raise Refusal(_DAMAGED) from None
    if not unpacker.eof:
        raise Refusal("This link holds too much." if unpacker.unconsumed_tail else _DAMAGED)
    data = read_json(text)
    if isinstance(data, dict) and data.get("version", 1) != 1:
        raise Refusal("This study comes from a newer Fightcard. Update the app to open it.")
    return checked(LinkedStudy, data)
