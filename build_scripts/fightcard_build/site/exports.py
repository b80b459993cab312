"""Drops the interpreter's exports that nothing asks for, since every start links each one.

Pyodide exports over 7,000 functions, for whatever extension may come. Only one ever does here.
"""

import re
from collections import Counter
from collections.abc import Callable
from io import BytesIO

_HEADER_BYTES = 8
_EXPORT_SECTION = 7
_FUNCTION = 0
# How Emscripten's script takes each export, whether it uses it or not.
_TAKING = re.compile(r'(_\w+)=Module\["\1"\]=wasmExports\d?\["\w+"\];')


def without_unused_exports(wasm: bytes, script: str, extension: bytes) -> bytes:
    """The module with only the functions that `script` calls or `extension` names exported."""
    is_used, source = _test_of_use(script, extension), BytesIO(wasm)
    result = source.read(_HEADER_BYTES)
    while kind := source.read(1):
        section = source.read(_read_number(source))
        if kind[0] == _EXPORT_SECTION:
            section = _kept_exports(BytesIO(section), is_used)
        result += kind + _number(len(section)) + section
    return result


def without_unused_takings(taking: bytes, script: str, extension: bytes) -> bytes:
    """Emscripten's script without the variables that would hold the dropped exports."""
    is_used, taker = _test_of_use(script, extension), taking.decode()
    unused = {name for name in _TAKING.findall(taker) if not is_used(name[1:].encode())}
    taker = _TAKING.sub(lambda it: "" if it[1] in unused else it[0], taker)
    return re.sub(r",(_\w+)(?=[,;])", lambda it: "" if it[1] in unused else it[0], taker).encode()


def _test_of_use(script: str, extension: bytes) -> Callable[[bytes], bool]:
    mentions = Counter(re.findall(r"\w+", _TAKING.sub("", script)))

    def is_used(name: bytes) -> bool:
        by_name, by_variable = mentions[name.decode()], mentions[f"_{name.decode()}"]
        return by_name > 0 or by_variable > 1 or name in extension  # One mention declares it.

    return is_used


def _kept_exports(section: BytesIO, is_used: Callable[[bytes], bool]) -> bytes:
    kept = []
    for _ in range(_read_number(section)):
        name = section.read(_read_number(section))
        kind, index = section.read(1), _read_number(section)
        if kind[0] != _FUNCTION or is_used(name):
            kept.append(_number(len(name)) + name + kind + _number(index))
    return _number(len(kept)) + b"".join(kept)


def _read_number(source: BytesIO) -> int:
    """Wasm writes seven bits a byte, the lowest first, and sets the eighth while more follow."""
    (byte,) = source.read(1)
    return byte if byte < 0x80 else byte - 0x80 + (_read_number(source) << 7)


def _number(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _number(value >> 7)
