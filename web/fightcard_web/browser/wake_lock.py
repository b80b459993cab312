"""Keeps the screen on during a fight."""

import js

from fightcard_web.browser.bridge import JsObject, on


class WakeLock:
    def __init__(self) -> None:
        self._wanted = False
        self._held: JsObject = None
        # The browser drops the lock whenever the page is hidden.
        on(js.document, "visibilitychange", lambda _event: self._request())
        # WebKit refuses it until it has been asked for in a gesture.
        on(js.document, "click", self._tapped)

    def want(self, wanted: bool) -> None:
        if wanted != self._wanted:
            self._wanted = wanted
            self._request()

    def _tapped(self, _event: JsObject) -> None:
        if self._held is None:
            self._request()

    def _request(self) -> None:
        self._release()
        if self._wanted and not js.document.hidden and hasattr(js.navigator, "wakeLock"):
            # A refusal, as in battery saver, only means that the screen may dim.
            js.navigator.wakeLock.request("screen").then(self._granted, lambda _error: None)

    def _granted(self, lock: JsObject) -> None:
        self._release()
        self._held = lock
        if not self._wanted:
            self._release()

    def _release(self) -> None:
        if self._held is not None:
            self._held.release()
            self._held = None
