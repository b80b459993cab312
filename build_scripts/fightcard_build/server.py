"""Serves a site from memory, on loopback only."""

import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Thread
from urllib.parse import unquote, urlsplit

from fightcard_build.site.assemble import Site

HOST = "127.0.0.1"
# Not the mimetypes module, whose answers depend on the machine.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, site: Site, port: int = 0, prefix: str = "/") -> None:
        # Elsewhere this only skips the wait after a restart. Windows would share a busy port.
        self.allow_reuse_address = sys.platform != "win32"
        super().__init__((HOST, port), _Handler)
        self.site = site
        self.prefix = prefix
        self.headers = {"Cache-Control": "no-cache"}

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_port}{self.prefix}"

    def find(self, path: str) -> bytes | None:
        return self.site.get(path)

    def pieces(self, body: bytes) -> Iterator[bytes]:
        yield body

    @contextmanager
    def in_background(self) -> Iterator[None]:
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield
        finally:
            self.shutdown()
            self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # The tab was closed in mid-download.
            super().handle()

    def do_GET(self) -> None:
        for piece in self.server.pieces(self._send_head()):
            self.wfile.write(piece)

    def do_HEAD(self) -> None:
        self._send_head()

    def _send_head(self) -> bytes:
        asked, prefix = unquote(urlsplit(self.path).path), self.server.prefix
        path = asked.removeprefix(prefix) or "index.html"
        body = self.server.find(path) if asked.startswith(prefix) else None
        if body is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        tag = f'"{zlib.crc32(body):08x}-{len(body)}"'
        unchanged = self.headers["If-None-Match"] == tag
        self.send_response(HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK)
        content_type = CONTENT_TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        for name, value in (self.server.headers | {"ETag": tag}).items():
            self.send_header(name, value)
        self.end_headers()
        return b"" if unchanged else body

    def log_message(self, format: str, *args: object) -> None:
        """Stays quiet: a line for each file would bury the address."""
