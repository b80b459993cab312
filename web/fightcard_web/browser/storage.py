"""`KeyValue`, on localStorage."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import js
from pyodide.ffi import JsException, to_js

from fightcard_web.storage import StorageBlocked, StorageFull


@contextmanager
def _storage_errors() -> Iterator[None]:
    try:
        yield
    except JsException as error:
        raise (StorageFull if error.name == "QuotaExceededError" else StorageBlocked) from None
    except AttributeError:
        # Where storage is switched off, some browsers give null in its place.
        raise StorageBlocked from None


class LocalStorage:
    def get(self, key: str) -> str | None:
        with _storage_errors():
            text = js.localStorage.getItem(key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        with _storage_errors():
            js.localStorage.setItem(key, text)

    def remove(self, key: str) -> None:
        with _storage_errors():
            js.localStorage.removeItem(key)

    def items(self, prefix: str) -> dict[str, str]:
        # One string crosses from JavaScript far faster than hundreds do.
        with _storage_errors():
            every_key = json.loads(js.JSON.stringify(js.Object.keys(js.localStorage)))
            keys = [key for key in every_key if key.startswith(prefix)]
            found: dict[str, str] = json.loads(js.JSON.stringify(js.localStorage, to_js(keys)))
        return found
