"""Text under keys, as in localStorage."""

from collections.abc import Mapping
from typing import Protocol

SCREEN_KEY = "fightcard:screen"
"""A copy of the last screen. It is the first thing to go when room is short."""

SMALLEST_QUOTA = 5 * 2**20 // 2
"""Safari's 5 MB, at two bytes a character. Chromium and Firefox hold twice as much."""


class StorageError(Exception):
    trouble: str


class StorageFull(StorageError):
    trouble = "Not saved: storage is full. Export, then delete old fights."


class StorageBlocked(StorageError):
    trouble = "Not saved: storage is blocked, so nothing will be kept."


class KeyValue(Protocol):
    """A store of texts. Any method may raise `StorageBlocked`, and `set` also `StorageFull`."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def keys(self, prefix: str) -> list[str]: ...

    def items(self, prefix: str) -> dict[str, str]: ...

    def beginnings(self, prefix: str, length: int) -> dict[str, str]:
        """Like `items`, but it fetches no more than the first `length` characters of each text."""


def size_of(items: Mapping[str, str]) -> int:
    """The size of these items in UTF-16 code units, as browsers count."""
    return sum(
        len((key + text).encode("utf-16-le", "surrogatepass")) // 2 for key, text in items.items()
    )


class MemoryStorage:
    """A `KeyValue` for running outside a browser."""

    def __init__(self, quota: int | None = None) -> None:
        self.texts: dict[str, str] = {}
        self.quota = quota

    def get(self, key: str) -> str | None:
        return self.texts.get(key)

    def set(self, key: str, text: str) -> None:
        if self.quota is not None and size_of(self.texts | {key: text}) > self.quota:
            raise StorageFull
        self.texts[key] = text

    def remove(self, key: str) -> None:
        self.texts.pop(key, None)

    def keys(self, prefix: str) -> list[str]:
        return list(self.items(prefix))

    def items(self, prefix: str) -> dict[str, str]:
        return {key: text for key, text in self.texts.items() if key.startswith(prefix)}

    def beginnings(self, prefix: str, length: int) -> dict[str, str]:
        return {key: text[:length] for key, text in self.items(prefix).items()}
