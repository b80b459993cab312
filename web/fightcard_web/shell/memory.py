"""What a screen keeps between taps, besides its fields."""

from collections.abc import Callable
from typing import Generic, TypeVar, cast

T = TypeVar("T")


class Slot(Generic[T]):
    """Names one thing to keep, and fixes its type. Make each once, at the top of a module."""


class Memory:
    def __init__(self) -> None:
        self._kept: dict[object, object] = {}

    def __contains__(self, slot: Slot[T]) -> bool:
        return slot in self._kept

    def __getitem__(self, slot: Slot[T]) -> T:
        return cast(T, self._kept[slot])

    def __setitem__(self, slot: Slot[T], value: T) -> None:
        self._kept[slot] = value

    def get(self, slot: Slot[T]) -> T | None:
        return cast("T | None", self._kept.get(slot))

    def ensure(self, slot: Slot[T], make: Callable[[], T]) -> T:
        if slot not in self:
            self[slot] = make()
        return self[slot]

    def pop(self, slot: Slot[T]) -> T | None:
        return cast("T | None", self._kept.pop(slot, None))
