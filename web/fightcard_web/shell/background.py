"""Long work, run in short slices after the paint, so that a tap never waits for it."""

from collections.abc import Callable
from time import monotonic
from typing import Any, Generic, TypeVar

from fightcard.core.work import Work
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot

T = TypeVar("T")

SLICE_SECONDS = 0.012
_SECONDS_BETWEEN_DRAWS = 0.5


class Job(Generic[T]):
    """It runs while its screen is shown. Leaving pauses it, and asking again carries on."""

    def __init__(self, app: App, key: object, work: Work[T]) -> None:
        self.key = key
        self.progress = 0.0
        self.done = False
        self.result: T | None = None
        """Until `done`, the result of the job that this one replaced, if any."""
        self.slow = False
        """It has run long enough for its progress to be worth showing."""
        self._app, self._route = app, app.route
        self._work: Work[T] | None = work
        self._scheduled = False
        self._next_draw: float | None = None
        self._then: Callable[[], None] = lambda: None

    def cancel(self) -> None:
        self._work = None

    def resume(self, then: Callable[[], None] | None, delay_ms: int) -> None:
        self._then = then or self._then
        if self._work and not self._scheduled:
            self._scheduled = True
            self._app.after_draw(lambda: self._app.host.later(self._slice, delay_ms))

    def _slice(self) -> None:
        if self._work is None or self._app.route != self._route:
            self._scheduled = False
            return
        pause_at = monotonic() + SLICE_SECONDS
        try:
            self.progress = next(self._work)
            while monotonic() < pause_at:
                self.progress = next(self._work)
        except StopIteration as stop:
            self.result, self.progress, self.done, self._work = stop.value, 1.0, True, None
            self._app.run(self._then)
        except Exception as error:
            self.cancel()
            self._app.run(_raising(error))
        else:
            self._show_progress()
            self._app.host.later(self._slice)

    def _show_progress(self) -> None:
        due = self._next_draw is not None and monotonic() > self._next_draw
        if due:
            self.slow = True
            self._app.run(lambda: None)
        if due or self._next_draw is None:
            self._next_draw = monotonic() + _SECONDS_BETWEEN_DRAWS


_JOBS = Slot[dict[str, Job[Any]]]()


def job(
    app: App,
    slot: str,
    key: object,
    start: Callable[[], Work[T]],
    *,
    then: Callable[[], None] | None = None,
    delay_ms: int = 0,
) -> Job[T]:
    """This screen's job in `slot`. Ask at each draw: a new `key` replaces it with `start()`.

    The screen is redrawn as it goes, and once more at its end, after `then`.
    """
    jobs = app.form.memory.ensure(_JOBS, dict)
    old = jobs.get(slot)
    if old is None or old.key != key:
        jobs[slot] = Job(app, key, start())
        if old:
            old.cancel()
            jobs[slot].result = old.result
    jobs[slot].resume(then, delay_ms)
    return jobs[slot]


def drop(app: App, slot: str) -> None:
    """Cancel this screen's job in `slot`, if there is one, and forget its result."""
    if old := app.form.memory.ensure(_JOBS, dict).pop(slot, None):
        old.cancel()


def _raising(error: Exception) -> Callable[[], None]:
    def fail() -> None:
        raise error

    return fail
