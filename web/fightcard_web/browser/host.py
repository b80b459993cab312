"""`Host`, on a real browser."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property

import js
from pyodide.ffi import JsException, to_js

from fightcard_web.browser.bridge import JsObject, Tasks, later, options
from fightcard_web.browser.canvas import png_of
from fightcard_web.browser.history import History
from fightcard_web.browser.skipping import skip_reveal
from fightcard_web.browser.wake_lock import WakeLock
from fightcard_web.saved.storage import SCREEN_KEY
from fightcard_web.shell.host.camera import Camera
from fightcard_web.shell.host.crypto import AsyncCrypto
from fightcard_web.shell.host.device import Device
from fightcard_web.shell.host.peers import Peers
from fightcard_web.shell.host.pictures import Picture

_LARGEST_KEPT_SCREEN = 100_000
_KEEP_SCREEN_MS = 400
"""Several draws often follow one tap, and only the last is worth storing."""
_DOWNLOAD_GRACE_MS = 60_000
_PNG = "image/png"


class BrowserHost:
    def __init__(self) -> None:
        # Each lookup in JavaScript makes a proxy, so what every tap needs is looked up once.
        self._document, self._morph = js.document, js.fightcard.morph
        self._by_id, self._nearest = self._document.getElementById, options(block="nearest")
        self.root = self._by_id("app")
        self._wake_lock = WakeLock()
        self._tasks = Tasks()
        self._screen, self._is_screen_stored = {"hash": "", "html": ""}, True
        self.history = History()
        self.device = _device()

    @property
    def address(self) -> str:
        return str(js.location.href).partition("#")[0].partition("?")[0]

    @property
    def can_share(self) -> bool:
        return hasattr(js.navigator, "share") and self.device.confirms_sharing

    @property
    def trail(self) -> Sequence[str]:
        return self.history.trail

    @cached_property
    def camera(self) -> Camera:
        from fightcard_web.browser.camera import BrowserCamera  # Few visits need it.

        return BrowserCamera()

    @cached_property
    def crypto(self) -> AsyncCrypto:
        from fightcard_web.browser.crypto import BrowserCrypto

        return BrowserCrypto()

    @cached_property
    def peers(self) -> Peers:
        from fightcard_web.browser.peers import BrowserPeers

        return BrowserPeers()

    def draw(self, html: str, title: str, *, new_screen: bool) -> None:
        self._tasks.hold_until_painted()
        if new_screen:
            self.root.innerHTML = html
            # A result is revealed when it happens, and not each time its screen is opened.
            skip_reveal()
            self._document.title = title if title == "Fightcard" else f"{title} · Fightcard"
            js.scrollTo(0, self.history.take_scroll())
            self._focus("h1")
            return
        focused = self._document.activeElement
        had_focus = self.root.contains(focused)
        is_writing = had_focus and focused.matches("textarea")
        with _held_in_place(focused) if is_writing else nullcontext():
            self._morph(self.root, html)
        if had_focus and not self.root.contains(self._document.activeElement):
            self._focus("[data-focus]", ".bar .primary", "h1")

    def keep_screen(self, route: str, html: str) -> None:
        if route != self._screen["hash"]:
            later(self._store_screen)
        elif self._is_screen_stored:
            later(self._store_screen, _KEEP_SCREEN_MS)
        self._screen, self._is_screen_stored = {"hash": route, "html": html}, False

    def go(self, route: str, *, replace: bool) -> None:
        self.history.go(route, replace=replace)

    def back(self, steps: int, stuck: Callable[[], None]) -> None:
        self.history.back(steps, stuck)

    def announce(self, text: str) -> None:
        self._by_id("announcer").textContent = text

    def bring_into_view(self, element_id: str) -> None:
        if element := self._by_id(element_id):
            element.scrollIntoView(self._nearest)

    def select_text(self, element_id: str) -> None:
        if element := self._by_id(element_id):
            element.focus()
            element.select()

    def stay_awake(self, wanted: bool) -> None:
        self._wake_lock.want(wanted)

    def later(self, callback: Callable[[], None], milliseconds: int = 0) -> None:
        later(callback, milliseconds)

    def soon(self, callback: Callable[[], None]) -> None:
        self._tasks.add(callback)

    def copy(self, text: str, done: Callable[[bool], None]) -> None:
        _attempt(
            lambda: js.navigator.clipboard.writeText(text),
            lambda _: done(True),
            lambda _: done(False),
        )

    def paste(self, done: Callable[[str], None]) -> None:
        _attempt(lambda: js.navigator.clipboard.readText(), done, lambda _: done(""))

    def share(
        self, text: str, done: Callable[[bool], None], cancelled: Callable[[], None] = lambda: None
    ) -> None:
        _share(options(text=text), done, cancelled)

    def share_file(
        self,
        file_name: str,
        text: str,
        media_type: str,
        done: Callable[[bool], None],
        cancelled: Callable[[], None] = lambda: None,
    ) -> None:
        _share(options(files=[_file(file_name, text, media_type)]), done, cancelled)

    def download(self, file_name: str, text: str, media_type: str) -> None:
        _download(_file(file_name, text, media_type))

    def share_picture(self, file_name: str, picture: Picture, done: Callable[[bool], None]) -> None:
        _share(options(files=[_file(file_name, png_of(picture), _PNG)]), done, lambda: None)

    def download_picture(self, file_name: str, picture: Picture) -> None:
        _download(_file(file_name, png_of(picture), _PNG))

    def ask_worker(self, request: bytes, done: Callable[[bytes | None], None]) -> bool:
        asked = js.fightcard.askWorker(to_js(request))
        asked.then(lambda reply: done(reply.to_bytes()), lambda _error: done(None))
        return True

    def load_bundle(self, name: str, done: Callable[[], None]) -> None:
        js.fightcard.loadBundle(name).then(lambda _: done())

    def ask_to_persist(self, done: Callable[[bool], None]) -> None:
        _attempt(lambda: js.navigator.storage.persist(), done, lambda _: done(False))

    def print(self) -> None:
        later(lambda: js.window.print())

    def report(self, trace: str) -> None:
        js.console.error(trace)

    def _focus(self, *selectors: str) -> None:
        for selector in selectors:
            if element := self.root.querySelector(selector):
                element.focus(options(preventScroll=True))
                return

    def _store_screen(self) -> None:
        text, self._is_screen_stored = json.dumps(self._screen), True
        # Only a head start: full or blocked storage can do without it.
        with suppress(JsException, AttributeError):
            js.localStorage.removeItem(SCREEN_KEY)
            if len(text) <= _LARGEST_KEPT_SCREEN:
                js.localStorage.setItem(SCREEN_KEY, text)


def _device() -> Device:
    navigator = js.navigator
    is_installed = js.matchMedia("(display-mode: standalone)").matches
    return Device(
        navigator.userAgent,
        navigator.maxTouchPoints,
        is_installed or getattr(navigator, "standalone", False) is True,
        hasattr(navigator, "wakeLock"),
    )


@contextmanager
def _held_in_place(box: JsObject) -> Iterator[None]:
    """What arrives above a box, such as the odds, must not push it from under its writer."""
    before = box.getBoundingClientRect()
    yield
    if box.isConnected and before.bottom > 0 and before.top < js.innerHeight:
        js.scrollBy(0, box.getBoundingClientRect().top - before.top)


def _file(name: str, content: str | bytes, media_type: str) -> JsObject:
    return js.File.new(to_js([content]), name, options(type=media_type))


def _download(file: JsObject) -> None:
    url, link = js.URL.createObjectURL(file), js.document.createElement("a")
    link.href, link.download = url, file.name
    link.click()
    later(lambda: js.URL.revokeObjectURL(url), _DOWNLOAD_GRACE_MS)


def _share(data: JsObject, done: Callable[[bool], None], cancelled: Callable[[], None]) -> None:
    def failed(error: JsObject) -> None:
        if "AbortError" in str(error):
            cancelled()
        else:
            done(False)

    _attempt(lambda: js.navigator.share(data), lambda _: done(True), failed)


def _attempt(
    promise: Callable[[], JsObject],
    succeeded: Callable[[JsObject], None],
    failed: Callable[[JsObject], None],
) -> None:
    """A missing API and a refusal come to the same thing."""
    try:
        promise().then(succeeded, failed)
    except (AttributeError, JsException):
        later(lambda: failed(None))
