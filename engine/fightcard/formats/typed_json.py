"""JSON as people type it, mended into the strict kind. What is inside a string never changes."""

import re

_MOST_MENDS = 200_000
_DOUBLE = '"“”„‟«»'
_SINGLE = "'‘’‚"
_LITERALS = {"true": "true", "false": "false", "null": "null", "none": "null"}

_COMMENT = r"(?://|\#)[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
_LAST_COMMA = rf",(?=(?:\s|{_COMMENT})*+[}}\]])"
# A quote closes a string only where a string can end, so a name may hold quotes of its own.
_STRING_END = r"(?=\s*+(?:[,:}\]\#]|/[/*]|\Z))"
_IN_DOUBLE = rf"(?:[^{_DOUBLE}\\\n]|\\.|[“„«][^{_DOUBLE}\\\n]*+[”“»])*?"
_IN_SINGLE = rf"(?:[^{_SINGLE}\\\n]|\\.|[{_SINGLE}](?!\s*+[{_SINGLE}]))*?"
_PIECE = rf"""
    (?P<sound>(?:"(?:[^"\\\n]++|\\.)*+"{_STRING_END}|[-0-9.{{}}\[\]: \t\n]++|(?!{_LAST_COMMA}),)++)
  | [{_DOUBLE}](?P<double>{_IN_DOUBLE})[{_DOUBLE}]{_STRING_END}
  | [{_SINGLE}](?P<single>{_IN_SINGLE})[{_SINGLE}]{_STRING_END}
  | (?P<unclosed>[{_DOUBLE}{_SINGLE}](?s:.*))
  | (?P<blank>{_COMMENT}|{_LAST_COMMA}|[\s\u200b\ufeff]|(?<![eE])\+(?=\d))
  | (?P<word>[^\W\d]\w*+)(?P<colon>\s*+:)?
"""


def mended(text: str) -> str:
    """The text without comments, trailing commas or curly quotes. Lines keep their numbers."""
    return re.sub(_PIECE, _mend, text, count=_MOST_MENDS, flags=re.VERBOSE)


def _mend(piece: re.Match[str]) -> str:
    match piece.lastgroup:
        case "double" | "single" as quotes:
            return '"' + re.sub(r'\\.|"', _escaped, piece[quotes]) + '"'
        case "blank":
            return re.sub(r"[^\n]", " ", piece[0])
        case "colon":
            return f'"{piece["word"]}"{piece["colon"]}'
        case "word":
            return _LITERALS.get(piece[0].lower(), piece[0])
    return piece[0]


def _escaped(found: re.Match[str]) -> str:
    return {'"': r"\"", r"\'": "'"}.get(found[0], found[0])
