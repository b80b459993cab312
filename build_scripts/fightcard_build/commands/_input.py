"""Reading a file, or standard input."""

import sys
from pathlib import Path

from fightcard.errors import Refusal

STANDARD_INPUT = "-"


def read_bytes(name: str, limit: int) -> bytes:
    """One byte past the limit is enough to refuse a huge file without reading it."""
    if name != STANDARD_INPUT:
        with Path(name).open("rb") as file:
            return file.read(limit + 1)
    if sys.stdin is None:
        raise Refusal("Standard input is closed, so there is nothing to read.")
    return sys.stdin.buffer.read(limit + 1)
