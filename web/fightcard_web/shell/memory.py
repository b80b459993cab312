"""What a screen keeps between taps, besides its fields."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Generic, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from fightcard.errors import Refusal

T = TypeVar("T")


class Slot(Generic[T]):
    """Names one thing to keep, and fixes its type. Make each once, at the top of a module."""


class DraftSlot(Slot[T]):
    """A slot that is stored with its screen's draft, and so survives a reload.

    `shape` is any type that pydantic can check. A stored value that no longer has that shape
    counts as absent. An `incidental` value only describes the rest, and is never stored alone.
    Any other is stored while it `is_work`.
    """

    def __init__(
        self,
        name: str,
        shape: type[T],
        *,
        incidental: bool = False,
        is_work: Callable[[T], bool] = bool,
    ) -> None:
        self.name = name
        self.incidental = incidental
        self.is_work = is_work
        self._shape = shape

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self._shape)


class Memory:
    def __init__(self, stored: Mapping[str, object] | None = None) -> None:
        self._kept: dict[object, object] = {}
        self._unread = dict(stored or {})

    def __contains__(self, slot: Slot[T]) -> bool:
        if isinstance(slot, DraftSlot) and slot.name in self._unread:
            with suppress(ValidationError, Refusal):
                self._kept.setdefault(
                    slot, slot.adapter.validate_python(self._unread.pop(slot.name))
                )
        return slot in self._kept

    def __getitem__(self, slot: Slot[T]) -> T:
        if slot not in self._kept and slot not in self:
            raise KeyError(slot)
        return cast(T, self._kept[slot])

    def __setitem__(self, slot: Slot[T], value: T) -> None:
        if isinstance(slot, DraftSlot):
            self._unread.pop(slot.name, None)
        self._kept[slot] = value

    def get(self, slot: Slot[T]) -> T | None:
        return cast(T, self._kept[slot]) if slot in self._kept or slot in self else None

    def ensure(self, slot: Slot[T], make: Callable[[], T]) -> T:
        if slot not in self:
            self[slot] = make()
        return self[slot]

    def pop(self, slot: Slot[T]) -> T | None:
        return cast(T, self._kept.pop(slot)) if slot in self else None

    @property
    def holds_work(self) -> bool:
        """Whether any draft slot is worth storing for its own sake."""
        return bool(self._unread) or any(
            isinstance(slot, DraftSlot) and not slot.incidental and slot.is_work(value)
            for slot, value in self._kept.items()
        )

    def stored(self) -> dict[str, object]:
        """The draft slots by name, as JSON data."""
        return self._unread | {
            slot.name: slot.adapter.dump_python(value, mode="json")
            for slot, value in self._kept.items()
            if isinstance(slot, DraftSlot)
        }
