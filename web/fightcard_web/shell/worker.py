"""A second Python's side of a long job. static/js/job-worker.js runs it, without a page.

The page asks for one stretch of work at a time, so a job stops when the page stops asking.
Requests and replies are pickles, and pass only between a page and its own worker.
"""

import pickle
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import Generic, TypeVar

from fightcard.core.work import Work
from fightcard.errors import Refusal

T = TypeVar("T")
Task = Callable[[Callable[[T], None]], Work[T]]
"""A job that takes a function for showing partial results. It and its results must pickle."""

STRETCH_SECONDS = 0.005
"""Short, so that the worker can give way even to a key, which comes without warning."""
_PAUSED_JOBS_KEPT = 4


@dataclass(slots=True)
class Reply(Generic[T]):
    progress: float = 0.0
    result: T | None = None
    """The task's result so far, if there is a new one."""
    done: bool = False
    refusal: tuple[str, str] | None = None
    """The message and the field of a refusal that ended the job."""
    trace: str = ""


class _Running(Generic[T]):
    def __init__(self, task: Task[T]) -> None:
        self._reply = Reply[T]()
        self._work = task(self._show)

    def stretch(self, may_go_on: bool) -> Reply[T] | None:
        pause_at = monotonic() + STRETCH_SECONDS
        try:
            self._reply.progress = next(self._work)
            while monotonic() < pause_at:
                self._reply.progress = next(self._work)
        except StopIteration as stop:
            return Reply(1.0, stop.value, done=True)
        if may_go_on:
            return None
        reply, self._reply = self._reply, Reply()
        return reply

    def _show(self, result: T) -> None:
        self._reply.result = result


_jobs: dict[int, _Running[object]] = {}


def request(number: int, task: bytes) -> bytes:
    """A request to the worker. It holds the whole task, so a forgotten job starts again."""
    return pickle.dumps((number, task))


def answer(asked: bytes, may_go_on: bool = False) -> bytes:
    """Work for a stretch. If it `may_go_on`, the answer is empty until the job ends."""
    try:
        number, task = pickle.loads(asked)
        job = _jobs.pop(number, None) or _Running(pickle.loads(task))
        reply = job.stretch(may_go_on)
        if not (reply and reply.done):
            _jobs[number] = job
            if len(_jobs) > _PAUSED_JOBS_KEPT:
                del _jobs[next(iter(_jobs))]
        return pickle.dumps(reply) if reply else b""
    except Refusal as refusal:
        return pickle.dumps(Reply(refusal=(str(refusal), refusal.field)))
    except Exception:
        return pickle.dumps(Reply(trace=traceback.format_exc()))
