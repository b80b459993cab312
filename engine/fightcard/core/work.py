"""Long work that can pause, so that a single-threaded page stays live."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Work = Generator[float, None, T]
"""Yields its progress, from 0 to 1, every few milliseconds, then returns its result.

To cancel it, stop asking.
"""


def finish(work: Work[T]) -> T:
    """Run to the end without a pause."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result


def ready(result: T) -> Work[T]:
    """Work that is already done."""
    yield 1.0
    return result


def portion(work: Work[T], start: float, stop: float) -> Work[T]:
    """One stretch of a longer job: its progress runs from `start` to `stop`."""
    while True:
        try:
            progress = next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        yield start + progress * (stop - start)
