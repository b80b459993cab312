"""From a file or a paste to the text that is read, within the limits."""

import re
import unicodedata
from dataclasses import dataclass

from fightcard.errors import Refusal
from fightcard.formats.files import read_text

MAX_BYTES = 2**20
MAX_LINES = 20_000
MAX_WORKBOOK_BYTES = 20 * 2**20
"""The most bytes in a workbook, packed or unpacked."""

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TOO_LARGE = f"The file is too large for a spreadsheet: the limit is {MAX_BYTES >> 20} MB."


@dataclass(frozen=True, slots=True)
class Worksheet:
    name: str
    """The sheet's name. It is blank for a paste or a text file, which is one sheet."""
    text: str
    is_hidden: bool = False


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def worksheets_in(content: bytes | str) -> list[Worksheet]:
    """Each sheet of a workbook that holds anything, as CSV, or else the one text."""
    if isinstance(content, str) or not is_workbook(content):
        return [Worksheet("", text_in(content))]
    if content.startswith(_OLD_OFFICE):
        raise Refusal("This is an old .xls file, or has a password. Save it as plain .xlsx or CSV.")
    from fightcard.formats.spreadsheets.workbooks import sheets_as_csv

    found = sheets_as_csv(content, MAX_WORKBOOK_BYTES)
    return [Worksheet(name, _tidied(read_text(text)), hidden) for name, text, hidden in found]


def only_worksheet(worksheets: list[Worksheet]) -> Worksheet | None:
    """The one to read without asking: the only one that the spreadsheet's owner sees."""
    shown = [it for it in worksheets if not it.is_hidden] or worksheets
    return shown[0] if len(shown) == 1 else None


def text_in(content: bytes | str) -> str:
    if len(content) > MAX_BYTES:
        raise Refusal(_TOO_LARGE)
    text = _tidied(read_text(content))
    if re.match(r'\s*[\[{]\s*["{]', text):
        raise Refusal("This is JSON, not a spreadsheet. A backup is imported on the Backup screen.")
    return text


def check_length(text: str) -> None:
    if len(text) > MAX_BYTES:
        raise Refusal(_TOO_LARGE)
    if text.count("\n") > MAX_LINES:
        raise Refusal(f"The file has too many lines: the limit is {MAX_LINES:,}.")


def _tidied(text: str) -> str:
    # Zero-width marks come along with text that is copied from a web page.
    return re.sub(r"[\u200b\ufeff]", "", unicodedata.normalize("NFC", text))
