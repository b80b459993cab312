"""Long work, in short slices after the paint or in a worker, so that a tap never waits for it."""

import pickle
from collections.abc import Callable
from functools import partial
from itertools import count
from time import monotonic
from typing import Any, Generic, TypeVar

from fightcard.core.work import Work
from fightcard.errors import Refusal
from fightcard_web.shell import worker
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.page import StillArriving
from fightcard_web.shell.worker import Reply, Task

T = TypeVar("T")

SLICE_SECONDS = 0.004
"""How long a job runs without a pause, and so how long a tap may have to wait."""
_SECONDS_BEFORE_DRAWING = 0.5
_SLICES_BEFORE_WORKER = 48
"""A worker takes a second to start, so a job first gets a chance to finish without one."""
_job_numbers = count()


class Job(Generic[T]):
    """Work that runs while its screen is shown. Leaving pauses it, and asking again resumes it."""

    def __init__(self, app: App, key: object, work: Work[T]) -> None:
        self.key = key
        self.progress = 0.0
        self.done = False
        self.result: T | None = None
        """The result. Until `done`, the result so far or that of the job that this replaced."""
        self.slow = False
        """Whether it has run long enough for its progress to be worth showing."""
        self.shown_as_pending = True
        """Clear it if the screen shows only the result: the same one again then needs no draw."""
        self._app, self._route = app, app.route
        self._work: Work[T] | None = work
        self._scheduled = False
        self._drawn_at: float | None = None
        self._rest = _SECONDS_BEFORE_DRAWING
        self._then: Callable[[], None] | None = None

    def cancel(self) -> None:
        self._work = None

    def resume(self, then: Callable[[], None] | None, delay_ms: int) -> None:
        """Called at each draw. One that a tap caused shows the progress as well as any."""
        self._then = then or self._then
        if self.slow:
            self._drawn_at = monotonic()
        if self._work and not self._scheduled:
            self._scheduled = True
            self._app.after_draw(lambda: self._app.host.later(self._go_on, delay_ms))

    def try_at_once(self) -> None:
        """Run one slice within this draw. If that is enough, no second draw has to follow."""
        assert self._work
        try:
            self._run_slice(self._work)
        except StopIteration as stop:
            self._keep(stop.value)
        except Exception as error:
            self._app.after_draw(partial(self._fail, error))

    def _go_on(self) -> None:
        if self._work is None or self._app.route != self._route:
            self._scheduled = False
        else:
            self._step(self._work)

    def _step(self, work: Work[T]) -> None:
        try:
            self._run_slice(work)
        except StopIteration as stop:
            self._finish(stop.value)
        except Exception as error:
            self._fail(error)
        else:
            self._show_progress()
            self._app.host.soon(self._go_on)

    def _run_slice(self, work: Work[T]) -> None:
        pause_at = monotonic() + SLICE_SECONDS
        self.progress = next(work)
        while monotonic() < pause_at:
            self.progress = next(work)

    def _keep(self, result: T | None) -> None:
        self.result, self.progress, self.done, self._work = result, 1.0, True, None

    def _finish(self, result: T | None) -> None:
        is_news = self.shown_as_pending or self.slow or result != self.result
        self._keep(result)
        if is_news and self._then:
            self._app.run(self._then)
        elif is_news:
            self._app.draw_later()

    def _fail(self, error: Exception) -> None:
        def fail() -> None:
            raise error

        self.cancel()
        if isinstance(error, StillArriving):
            self._app.host.load_bundle(error.bundle, self._ask_again)
        else:
            self._app.run(fail)

    def _ask_again(self) -> None:
        """Work cannot go on after it has raised, so the next draw must replace this job."""
        self.key = object()
        if self._app.route == self._route:
            self._app.draw_later()

    def _show_progress(self) -> None:
        if self._drawn_at is None:
            self._drawn_at = monotonic()
        elif (start := monotonic()) > self._drawn_at + self._rest:
            self.slow = True
            self._app.run(lambda: None)
            self._drawn_at = monotonic()
            self._rest = self._rest_after_draw(self._drawn_at - start)

    def _rest_after_draw(self, seconds: float) -> float:
        return _SECONDS_BEFORE_DRAWING


class _LongJob(Job[T]):
    """A job that starts in slices, then again in the worker. If that fails, the slices go on."""

    def __init__(self, app: App, key: object, task: Task[T]) -> None:
        pickled = pickle.dumps(task)
        super().__init__(app, key, pickle.loads(pickled)(self._show))
        self._request: bytes | None = worker.request(next(_job_numbers), pickled)
        self._slices = 0

    def _rest_after_draw(self, seconds: float) -> float:
        """Drawing is all that a tap may still have to wait for, so it gets 3% of the time."""
        return min(max(1.0, seconds / 0.03), 5.0)

    def _show(self, result: T) -> None:
        self.result = result

    def _step(self, work: Work[T]) -> None:
        self._slices += 1
        if self._request and self._slices > _SLICES_BEFORE_WORKER:
            if not self.slow:  # The worker's first reply may be some time in coming.
                self.slow = True
                self._app.run(lambda: None)
            if self._app.host.ask_worker(self._request, self._hear):
                return
            self._request = None
        super()._step(work)

    def _hear(self, answer: bytes | None) -> None:
        # A reply that comes after leaving is dropped. If it was the last, the job starts again.
        if answer is None:
            self._request = None
        elif self._work and self._app.route == self._route:
            self._take(pickle.loads(answer))
        self._go_on()

    def _take(self, reply: Reply[T]) -> None:
        if reply.done:
            self._finish(reply.result)
        elif reply.refusal:
            self._fail(Refusal(*reply.refusal))
        elif reply.trace:
            self._fail(RuntimeError(f"In the worker:\n{reply.trace}"))
        else:
            self.progress = max(self.progress, reply.progress)
            if reply.result is not None:
                self.result = reply.result
            self._show_progress()


_JOBS = Slot[dict[str, Job[Any]]]()


def job(
    app: App,
    slot: str,
    key: object,
    start: Callable[[], Work[T]],
    *,
    then: Callable[[], None] | None = None,
    delay_ms: int = 0,
    is_quick_again: bool = False,
) -> Job[T]:
    """This screen's job in `slot`. Ask at each draw: a new `key` replaces it with `start()`.

    The screen is redrawn as it goes, and once more at its end, after `then`. Work that keeps
    what it has solved `is_quick_again`: after a finished job it is tried at once, with no `then`.
    """
    found = _in_slot(app, slot, key, lambda: Job(app, key, start()), is_quick_again)
    found.resume(then, delay_ms)
    return found


def long_job(
    app: App, slot: str, key: object, task: Task[T], *, then: Callable[[], None] | None = None
) -> Job[T]:
    """Start or find a job as `job` does, but run it in a worker where there can be one.

    `task` is data: a `partial` of a module's function, which is called with one more argument.
    """
    found = _in_slot(app, slot, key, partial(_LongJob, app, key, task))
    found.resume(then, 0)
    return found


def drop(app: App, slot: str) -> None:
    """Cancel this screen's job in `slot`, if there is one, and forget its result."""
    if old := app.form.memory.ensure(_JOBS, dict).pop(slot, None):
        old.cancel()


def _in_slot(
    app: App, slot: str, key: object, make: Callable[[], Job[T]], is_quick_again: bool = False
) -> Job[T]:
    jobs = app.form.memory.ensure(_JOBS, dict)
    old = jobs.get(slot)
    if old is None or old.key != key:
        jobs[slot] = make()
        if old:
            old.cancel()
            jobs[slot].result = old.result
            if is_quick_again and old.done and old.shown_as_pending:
                jobs[slot].try_at_once()
    return jobs[slot]
