"""A text, compressed and written in base 32, for places that hold only letters and digits."""

import zlib
from base64 import b32decode, b32encode


def as_letters(text: str) -> str:
    return b32encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def from_letters(letters: str, most_bytes: int) -> tuple[bytes, bool]:
    """The text's bytes, and whether they reach its end. Damage raises a `ValueError`."""
    packed = b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
    inflater = zlib.decompressobj()
    try:
        return inflater.decompress(packed, most_bytes), inflater.eof
    except zlib.error as error:
        raise ValueError(error) from None
