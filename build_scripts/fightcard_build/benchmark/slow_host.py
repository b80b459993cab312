"""A gzipping host at the far end of a mobile connection."""

import gzip
import time
from collections.abc import Iterator
from threading import Lock

from fightcard_build.server import SiteServer
from fightcard_build.site.assemble import Site

BYTES_A_SECOND = 9_000_000 / 8
DELAY_SECONDS = 0.06
_PIECE_BYTES = 16_384


class SlowHost(SiteServer):
    """A host on mobile data: each request waits out the delay, and all responses share one line."""

    def __init__(self, site: Site) -> None:
        super().__init__({path: gzip.compress(data, 6) for path, data in site.items()})
        self.headers["Content-Encoding"] = "gzip"
        self._lock = Lock()
        self._free_at = 0.0

    def find(self, path: str) -> bytes | None:
        time.sleep(DELAY_SECONDS)
        return super().find(path)

    def pieces(self, body: bytes) -> Iterator[bytes]:
        # A piece queues from when the last was due, so that oversleeping does not slow the line.
        due = time.monotonic()
        for start in range(0, len(body), _PIECE_BYTES):
            piece = body[start : start + _PIECE_BYTES]
            with self._lock:
                due = self._free_at = max(self._free_at, due) + len(piece) / BYTES_A_SECOND
            time.sleep(max(0, due - time.monotonic()))
            yield piece
