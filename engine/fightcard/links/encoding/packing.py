"""The inside of a code: numbers, words and JSON-like values as bytes, then DEFLATE."""

import zlib
from collections.abc import Mapping, Sequence
from enum import IntEnum

from fightcard.core import registry
from fightcard.errors import Refusal
from fightcard.links.encoding.envelope import WITH_EDITION, damaged, too_new, unwrap, wrap
from fightcard.links.encoding.vocabulary import vocabulary
from fightcard.links.kinds import Kind

MAX_BYTES = 1_000_000
"""The most that a code may hold once it is inflated."""
MAX_DEPTH = 12

_RAW_DEFLATE = -15
_MORE = 0x80
_NUMBER_BITS = 70


class _Type(IntEnum):
    """The first number of a value. Any higher one is a word of the vocabulary."""

    NONE = 0
    FALSE = 1
    TRUE = 2
    NATURAL = 3
    NEGATIVE = 4
    TEXT = 5
    LIST = 6
    MAP = 7


_FIRST_WORD = 16
_CONSTANTS: Mapping[int, bool | None] = {_Type.NONE: None, _Type.FALSE: False, _Type.TRUE: True}


def check_limit(count: int, most: int, what: str) -> None:
    if count > most:
        raise Refusal(f"A link can hold at most {most:,} {what}, and this one has {count:,}.")


def pack(
    kind: Kind, system_id: str, data: object, most: int = MAX_BYTES, version: int = WITH_EDITION
) -> str:
    """The code of a kind that holds one system's JSON data, which may have no fractions."""
    inner, outer = Writer(), Writer()
    inner.system(system_id)
    inner.value(data)
    outer.deflate(inner, most)
    return wrap(kind, bytes(outer.data), version)


def unpack(kind: Kind, text: str, most: int = MAX_BYTES) -> tuple[str, object]:
    """The system's id and the data, which is a stranger's and has yet to be checked."""
    inner = Reader(unwrap(kind, text)).inflate(most)
    system_id, data = inner.system(), inner.value()
    inner.end()
    return system_id, data


class Writer:
    def __init__(self) -> None:
        self.data = bytearray()
        self._codes: Mapping[str, int] = {}

    def system(self, system_id: str) -> None:
        """Name the system, and use its vocabulary from here on."""
        self.text(system_id)
        self._codes = {word: code for code, word in enumerate(vocabulary(system_id), _FIRST_WORD)}

    def number(self, *numbers: int) -> None:
        for number in numbers:
            while number >= _MORE:
                number, low = divmod(number, _MORE)
                self.data.append(_MORE + low)
            self.data.append(number)

    def numbers(self, numbers: Sequence[int]) -> None:
        self.number(len(numbers), *numbers)

    def hex(self, digits: str) -> None:
        self.data += bytes.fromhex(digits)

    def text(self, text: str) -> None:
        encoded = text.encode()
        self.number(len(encoded))
        self.data += encoded

    def value(self, value: object) -> None:
        match value:
            case None:
                self.number(_Type.NONE)
            case bool():
                self.number(_Type.TRUE if value else _Type.FALSE)
            case int():
                self.number(_Type.NEGATIVE if value < 0 else _Type.NATURAL, abs(value))
            case str() if value in self._codes:
                self.number(self._codes[value])
            case str():
                self.number(_Type.TEXT)
                self.text(value)
            case list():
                self.number(_Type.LIST, len(value))
                for item in value:
                    self.value(item)
            case dict():
                self.number(_Type.MAP, len(value))
                for key, item in value.items():
                    self.value(key)
                    self.value(item)
            case _:
                raise TypeError(f"A link cannot hold a {type(value).__name__}.")

    def deflate(self, inner: "Writer", most: int = MAX_BYTES, primer: bytes = b"") -> None:
        """End with another writer's bytes, compressed, after their true size.

        `primer` is a preset dictionary, which the reader must have too.
        """
        check_limit(len(inner.data), most, "bytes")
        self.number(len(inner.data))
        deflater = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=primer)
        self.data += deflater.compress(inner.data) + deflater.flush()


class Reader:
    """Mirrors `Writer`, on bytes from a stranger."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._position = 0
        self._words: Sequence[str] = ()

    def system(self) -> str:
        system_id = self.text()
        if system_id not in registry.listings():
            raise too_new()
        self._words = vocabulary(system_id)
        return system_id

    def number(self) -> int:
        number = 0
        for shift in range(0, _NUMBER_BITS, 7):
            byte = self._take(1)[0]
            number |= (byte % _MORE) << shift
            if byte < _MORE:
                return number
        raise damaged()

    def numbers(self) -> list[int]:
        return [self.number() for _ in range(self.number())]

    def hex(self, size: int) -> str:
        return self._take(size).hex()

    def text(self) -> str:
        try:
            return self._take(self.number()).decode()
        except UnicodeDecodeError:
            raise damaged() from None

    def value(self, depth: int = 0) -> object:
        check_limit(depth, MAX_DEPTH, "levels of nesting")
        match code := self.number():
            case _Type.NONE | _Type.FALSE | _Type.TRUE:
                return _CONSTANTS[code]
            case _Type.NATURAL:
                return self.number()
            case _Type.NEGATIVE:
                return -self.number()
            case _Type.TEXT:
                return self.text()
            case _Type.LIST:
                return [self.value(depth + 1) for _ in range(self.number())]
            case _Type.MAP:
                return {self._key(depth + 1): self.value(depth + 1) for _ in range(self.number())}
        if not 0 <= code - _FIRST_WORD < len(self._words):
            raise too_new()
        return self._words[code - _FIRST_WORD]

    def inflate(self, most: int = MAX_BYTES, primer: bytes = b"") -> "Reader":
        """The rest. It is never inflated past the size that it states."""
        size = self.number()
        check_limit(size, most, "bytes")
        inflater = zlib.decompressobj(wbits=_RAW_DEFLATE, zdict=primer)
        try:
            data = inflater.decompress(self._data[self._position :], size + 1)
        except zlib.error:
            raise damaged() from None
        if len(data) != size or not inflater.eof or inflater.unused_data:
            raise damaged()
        return Reader(data)

    def rest(self) -> bytes:
        return self._take(len(self._data) - self._position)

    def end(self) -> None:
        if self._position != len(self._data):
            raise damaged()

    def _key(self, depth: int) -> str:
        key = self.value(depth)
        if not isinstance(key, str):
            raise damaged()
        return key

    def _take(self, size: int) -> bytes:
        start = self._position
        self._position += size
        if self._position > len(self._data):
            raise damaged()
        return self._data[start : self._position]
