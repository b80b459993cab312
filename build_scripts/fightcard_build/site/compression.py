"""Compressing the site's large files, which the page unpacks itself."""

from functools import partial

from fightcard.errors import Refusal
from fightcard_build.site.cache import cached_bytes, digest


def compressed(data: bytes) -> bytes:
    """Compress with xz, which leaves bytecode and wasm a third smaller than a host's gzip."""
    try:
        import lzma
    except ImportError:
        raise Refusal(
            "The build needs the lzma module, and this Python was built without."
        ) from None
    # Neither bytecode nor wasm is aligned, which `pb` would assume.
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6 | lzma.PRESET_EXTREME, "pb": 0}]
    compress = partial(lzma.compress, data, check=lzma.CHECK_CRC32, filters=filters)
    return cached_bytes(digest(repr(filters), data), compress)
