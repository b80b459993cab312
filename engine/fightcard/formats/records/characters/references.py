"""A spreadsheet's reference cell, `ID-DIGEST-FIGHTS`: whom a row was written from, and when.

The last part is there only for a character who has been hurt. It holds the fights behind the
row's wounds, so that they count once when the character arrives again in another way.
"""

import json
import re
from contextlib import suppress
from dataclasses import replace

from fightcard.errors import Refusal
from fightcard.formats.json_text import compact
from fightcard.formats.records.characters.record import NO_FIGHTS, CharacterRecord
from fightcard.links.encoding.letters import as_letters, from_letters

_CELL = re.compile(r"([0-9a-f]{16})(?:-([0-9a-f]*)(?:-(.*))?)?")
_MOST_LETTERS = 30_000
"""Within what a cell of Excel holds."""
_MOST_BYTES = 1_000_000


def reference_to(character: CharacterRecord) -> str:
    cell = f"{character.id}-{character.digest}"
    if not (character.wear or character.ledger.settlements):
        return cell
    # In lower case, since capitals could spell the start of a link.
    fights = as_letters(compact(character.identity())).lower()
    return f"{cell}-{fights}" if len(fights) <= _MOST_LETTERS else cell


def referred(copy: CharacterRecord, cell: str) -> tuple[CharacterRecord, str]:
    """A row's character with what its cell knows of it, and the digest of that state."""
    if not (found := _CELL.fullmatch(cell)):
        return copy, ""
    id, digest, fights = found.groups("")
    # Without fights in the cell, any wounds in the row were typed.
    copy = replace(copy, id=id, ledger=copy.ledger if fights else NO_FIGHTS)
    with suppress(ValueError, RecursionError, Refusal):
        data, _ = from_letters(fights, _MOST_BYTES)
        known = copy.identified(json.loads(data))
        # A table that has lost its column for wounds does not heal them.
        if copy.wear or not known.ledger.has_wounds:
            copy = replace(copy, ledger=known.ledger, history=known.history)
    return copy, digest
