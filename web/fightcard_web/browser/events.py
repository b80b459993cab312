"""Turns the page's events into calls on the app."""

import json
from functools import partial

import js

from fightcard.formats.files import MAX_FILE_BYTES
from fightcard_web.browser.bridge import JsObject, on
from fightcard_web.browser.host import BrowserHost
from fightcard_web.saved.repository import CHARACTERS, FIGHTS
from fightcard_web.shell.app import App


def listen(app: App, host: BrowserHost) -> None:
    on(host.root, "click", partial(_clicked, app))
    on(host.root, "input", partial(_typed, app))
    on(host.root, "keydown", partial(_pressed, app))
    on(host.root, "change", partial(_chose_file, app))
    on(js.window, "hashchange", partial(_arrived, app, host))
    on(js.window, "storage", partial(_stored_elsewhere, app))
    app.open(js.location.hash)
    host.root.removeAttribute("inert")
    js.document.documentElement.setAttribute("data-ready", "")


def _act(app: App, element: JsObject, **more: object) -> None:
    args = json.loads(element.getAttribute("data-args") or "{}")
    app.act(element.getAttribute("data-do"), **args, **more)


def _clicked(app: App, event: JsObject) -> None:
    button = event.target.closest("button[data-do]")
    if button and button.getAttribute("aria-disabled") != "true":
        _act(app, button)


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
    if not field.matches("input[type=file][data-do]") or not field.files.length:
        return

    def read(buffer: JsObject) -> None:
        field.value = ""
        _act(app, field, data=buffer.to_bytes())

    def unreadable(_error: JsObject) -> None:
        app.run(lambda: app.tell("The browser could not read that file."))

    # One byte past the limit is enough to refuse a huge file without loading it.
    field.files.item(0).slice(0, MAX_FILE_BYTES + 1).arrayBuffer().then(read, unreadable)


def _arrived(app: App, host: BrowserHost, _event: JsObject) -> None:
    host.arrived()
    app.open(js.location.hash)


def _stored_elsewhere(app: App, event: JsObject) -> None:
    if not event.key or event.key.startswith((CHARACTERS, FIGHTS)):
        app.draw()
