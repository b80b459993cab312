"""`KeyValue`, on localStorage. static/js/page/mirror.js keeps a safer copy of each write."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import js
from pyodide.ffi import JsException, to_js

from fightcard_web.saved.storage import StorageBlocked, StorageFull

_LONG_TEXT = 8000
"""From this length, static/js/page/long-text.js spares a text the way back into Python."""


@contextmanager
def _storage_errors() -> Iterator[None]:
    try:
        yield
    except JsException as error:
        # Not by `name`: Pyodide wraps a DOMException that has no stack in a plain Error.
        raise (StorageFull if "QuotaExceededError" in str(error) else StorageBlocked) from None
    except AttributeError:
        # Where storage is switched off, some browsers give null in its place.
        raise StorageBlocked from None


class LocalStorage:
    def __init__(self) -> None:
        self._last_long_text = ""
        # Each lookup in JavaScript makes a proxy, which costs as much as the call.
        self._read, self._write = js.fightcard.read, js.fightcard.write

    def get(self, key: str) -> str | None:
        with _storage_errors():
            text = self._read(key)
        if text is True:
            return self._last_long_text
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        with _storage_errors():
            if len(text) < _LONG_TEXT:
                self._write(key, text)
            else:
                js.fightcard.writeLong(key, text)
                self._last_long_text = text

    def remove(self, key: str) -> None:
        with _storage_errors():
            self._write(key)

    # One string crosses from JavaScript far faster than hundreds do, so these go by JSON.

    def keys(self, prefix: str) -> list[str]:
        with _storage_errors():
            every_key = json.loads(js.JSON.stringify(js.Object.keys(js.localStorage)))
        return [key for key in every_key if key.startswith(prefix)]

    def items(self, prefix: str) -> dict[str, str]:
        keys = to_js(self.keys(prefix))
        with _storage_errors():
            found: dict[str, str] = json.loads(js.JSON.stringify(js.localStorage, keys))
        return found

    def beginnings(self, prefix: str, length: int) -> dict[str, str]:
        # Matched against "key,text" on the other side, so that the rest of a text never crosses.
        pattern = js.RegExp.new(f"^({prefix}[^,]*),(.{{0,{length}}})", "su")
        with _storage_errors():
            matches = js.Object.entries(js.localStorage).map(pattern.exec.bind(pattern))
        return {match[1]: match[2] for match in json.loads(js.JSON.stringify(matches)) if match}
