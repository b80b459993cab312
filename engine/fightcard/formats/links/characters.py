"""A character as a code."""

from fightcard.core import registry
from fightcard.core.models import Sheet, checked
from fightcard.formats.links.envelope import Kind, unwrap, wrap
from fightcard.formats.links.packing import Reader, Writer


def encode_character(system_id: str, sheet: Sheet) -> str:
    inner, outer = Writer(), Writer()
    inner.system(system_id)
    inner.value(sheet.model_dump(mode="json"))
    outer.deflate(inner)
    return wrap(Kind.CHARACTER, bytes(outer.data))


def decode_character(text: str) -> tuple[str, Sheet]:
    """The system's id and the sheet."""
    inner = Reader(unwrap(Kind.CHARACTER, text)).inflate()
    system_id, sheet = inner.system(), inner.value()
    inner.end()
    return system_id, checked(registry.system(system_id).sheet, sheet)
