"""Turns the page's events into calls on the app."""

import json
from collections.abc import Callable
from functools import partial

import js

from fightcard.formats.files import MAX_FILE_BYTES
from fightcard_web.browser.bridge import JsObject, on
from fightcard_web.browser.host import BrowserHost
from fightcard_web.browser.skipping import skip_reveal
from fightcard_web.browser.tap_guard import TapGuard
from fightcard_web.saved.keys import PREFIXES
from fightcard_web.shell.app import App
from fightcard_web.shell.taps import Control, needs_guard

_CONTROLS = "button, a, label.button"
_RECEIVE = "receive.screen.take"


def listen(app: App, host: BrowserHost) -> None:
    guard = TapGuard()
    on(host.root, "click", partial(_clicked, app, guard))
    for touch in ("pointerdown", "keydown"):
        on(host.root, touch, lambda _event: skip_reveal())
    on(host.root, "input", partial(_typed, app))
    on(host.root, "keydown", partial(_pressed, app))
    on(host.root, "change", partial(_chose_file, app))
    # Unlike hashchange, this also comes when Back leads to an entry with the same address.
    on(js.window, "popstate", partial(_arrived, app, host, guard))
    on(js.window, "storage", partial(_stored_elsewhere, app))
    host.root.removeAttribute("inert")
    app.open(js.location.hash)
    if app.route == "#/receive":  # Where the service worker sends a share.
        js.fightcard.takeShared().then(partial(_take_shared, app))
    js.document.documentElement.setAttribute("data-ready", "")


def _act(app: App, element: JsObject, **more: object) -> None:
    args = json.loads(element.getAttribute("data-args") or "{}")
    app.act(element.getAttribute("data-do"), **args, **more)


def _clicked(app: App, guard: TapGuard, event: JsObject) -> None:
    element = event.target.closest(_CONTROLS)
    if not element or element.getAttribute("aria-disabled") == "true":
        return
    tapped = _control(app, element)
    if element.matches("button[data-do]"):
        _act(app, element)
    # A click that comes from a key has no place, and counts no presses.
    if event.detail:
        x, y = event.clientX, event.clientY
        if needs_guard(tapped, _control_at(app, x, y) if tapped.series else None):
            guard.cover(x, y)


def _control(app: App, element: JsObject) -> Control:
    return Control(app.route, element.getAttribute("data-series") or "")


def _control_at(app: App, x: float, y: float) -> Control | None:
    element = js.document.elementFromPoint(x, y)
    element = element and element.closest(_CONTROLS)
    return _control(app, element) if element else None


def _typed(app: App, event: JsObject) -> None:
    field = event.target
    if field.name and field.type != "file":
        # A lone surrogate cannot be stored or hashed.
        app.edit(field.name, field.value.encode(errors="replace").decode())


def _pressed(app: App, event: JsObject) -> None:
    if getattr(event, "key", "") == "Enter" and event.target.matches("input[data-enter]"):
        app.act(event.target.getAttribute("data-enter"))


def _chose_file(app: App, event: JsObject) -> None:
    field = event.target
    if not field.matches("input[type=file][data-do]"):
        return

    def take(data: bytes, name: str) -> None:
        _act(app, field, data=data, **{"name": name} if field.multiple else {})

    _read_files(app, list(field.files), take, done=partial(setattr, field, "value", ""))


def _take_shared(app: App, shared: JsObject) -> None:
    """Show on Receive what another app has shared with this one, if anything."""
    if files := list(shared.files):
        _read_files(app, files, lambda data, name: app.act(_RECEIVE, data=data, name=name))
    elif shared.text:
        app.act(_RECEIVE, text=shared.text)


def _read_files(
    app: App,
    files: list[JsObject],
    take: Callable[[bytes, str], None],
    done: Callable[[], None] = lambda: None,
) -> None:
    """Read files one after another, so that they are taken in the order chosen."""
    if not files:
        done()
        return
    file, *rest = files

    def read(buffer: JsObject) -> None:
        take(buffer.to_bytes(), file.name)
        _read_files(app, rest, take, done)

    def unreadable(_error: JsObject) -> None:
        app.run(lambda: app.tell(f"The browser could not read {file.name}."))
        _read_files(app, rest, take, done)

    # One byte past the limit is enough to refuse a huge file without loading it.
    file.slice(0, MAX_FILE_BYTES + 1).arrayBuffer().then(read, unreadable)


def _arrived(app: App, host: BrowserHost, guard: TapGuard, _event: JsObject) -> None:
    was_tapped = guard.is_up
    app.open(js.location.hash, backwards=host.history.arrive())
    if was_tapped:
        guard.renew()


def _stored_elsewhere(app: App, event: JsObject) -> None:
    app.stored_elsewhere(a_record=not event.key or event.key.startswith(tuple(PREFIXES.values())))
