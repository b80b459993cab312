"""Crossing between Python and JavaScript without leaking proxies."""

from collections import deque
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_once_callable, create_proxy, to_js

JsObject = Any
"""A proxy of something in JavaScript, whose attributes mypy cannot know."""


def options(**values: object) -> JsObject:
    return to_js(values, dict_converter=js.Object.fromEntries)


def on(target: JsObject, event: str, handler: Callable[[JsObject], None]) -> None:
    """Listen for as long as the page lives."""
    target.addEventListener(event, create_proxy(handler))


def later(callback: Callable[[], None], milliseconds: int = 0) -> None:
    def soon(_time: float = 0) -> None:
        js.setTimeout(create_once_callable(callback), milliseconds)

    # A hidden page paints nothing, and would wait for ever.
    if js.document.hidden:
        soon()
    else:
        js.requestAnimationFrame(create_once_callable(soon))


class Tasks:
    """Runs each callback as a task of its own. A timer would idle for 4 ms between them."""

    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()
        self._is_held = False
        self._channel = js.MessageChannel.new()
        self._channel.port1.onmessage = create_proxy(self._run_next)
        self._post = self._channel.port2.postMessage

    def add(self, callback: Callable[[], None]) -> None:
        self._waiting.append(callback)
        self._post(0)

    def hold_until_painted(self) -> None:
        """A browser may put off a frame for as long as tasks keep coming."""
        if self._waiting and not self._is_held:
            self._is_held = True
            later(self._release)

    def _release(self) -> None:
        self._is_held = False
        for _ in self._waiting:
            self._post(0)

    def _run_next(self, _event: JsObject) -> None:
        if self._waiting and not self._is_held:
            self._waiting.popleft()()
