"""Writing JSON: tight for storage, or laid out for people."""

import json

from pydantic_core import PydanticSerializationError, to_json

_LINE_WIDTH = 100


def compact(value: object) -> str:
    try:
        return to_json(value).decode()  # Several times as fast as `json`, which a long fight needs.
    except PydanticSerializationError:  # A browser's text may hold half of a surrogate pair.
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def readable(value: object) -> str:
    """A file's text, with whatever is short on one line, so that a log reads an event a line."""
    return _laid_out(value, "", width=0) + "\n"


def _laid_out(value: object, indent: str, width: int = _LINE_WIDTH) -> str:
    line = json.dumps(value, ensure_ascii=False)
    if len(indent) + len(line) <= width or not (value and isinstance(value, dict | list)):
        return line
    inner = indent + "  "
    if isinstance(value, dict):
        parts = [f"{compact(key)}: {_laid_out(item, inner)}" for key, item in value.items()]
    else:
        parts = [_laid_out(item, inner) for item in value]
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(parts) + f"\n{indent}{line[-1]}"
