"""`#/receive`: paste anything, open any file or scan a code, and see what it is.

`#/receive/ID` is the same for somebody who is waiting for a reply in that fight, and
`#/receive/SYSTEM` for somebody who wants characters for that game.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from fightcard.errors import Refusal
from fightcard.formats.files import read_text, whole_characters
from fightcard_web.receive import files
from fightcard_web.receive.findings import Finding, Findings, Source, findings
from fightcard_web.seam.view import View
from fightcard_web.sharing import scanner
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.page import NOTHING, Page
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

_ROUTE = "#/receive"
_TEMPLATE = "receive/screen.html"
_BOX = "pasted"
_SCANNING = Slot[bool]()
_FILE = Slot[Source]()
"""A file that was opened. It is put aside by typing in the box."""
_IS_SHOWN = Slot[bool]()
"""Receive is drawn at this route, which may be that of a damaged link."""
_FOUND = Slot[tuple[Source, Findings]]()


def show(app: App, _context: str = "") -> Page:
    return page(app)


def arrive(app: App, _context: str = "") -> None:
    """The camera never comes on by itself, and what was found may be out of date."""
    app.form.memory.pop(_SCANNING)
    app.form.memory.pop(_FOUND)
    # In drafts of version 1, a fight and `#/open` have paste boxes of their own.
    fight = _fight(app)
    old = app.form_of(f"#/fight/{fight.id}" if fight else "#/open").values
    if left := [old.pop(name) for name in ("pasted", "tag") if name in old]:
        app.form.values[_BOX] = "\n\n".join([app.form.text(_BOX), *left]).strip()


def page(app: App, fault: str = "") -> Page:
    """`fault` is why the link in the address could not be opened."""
    app.form.memory[_IS_SHOWN] = True
    source, found = _source(app), _findings(app)
    is_scanning = bool(app.form.memory.get(_SCANNING))
    camera = scanner.scanner(app, partial(_scanned, app)) if is_scanning else NOTHING
    is_scanning = is_scanning and not scanner.has_failed(app)
    faults = found.faults if source else [fault] if fault else []
    fight = _fight(app)
    return Page(
        "Receive",
        macro(_TEMPLATE, "body", app.form, source, found, faults, camera, is_scanning),
        macro(_TEMPLATE, "bar", found, is_scanning),
        parent=f"#/fight/{fight.id}" if fight else "#/",
        system=fight.system if fight else "",
        secret=bool(source or fault or camera),
        harmless=(_BOX,),
        awake=is_scanning,
    )


def _source(app: App) -> Source | None:
    text = app.form.text(_BOX).strip()
    return Source(text) if text else app.form.memory.get(_FILE)


def _fight(app: App) -> View | None:
    record_id = app.route.removeprefix(f"{_ROUTE}/")
    table = app.repository.table(record_id) if record_id.isalnum() else None
    return View(app, record_id, table) if table else None


def _findings(app: App) -> Findings:
    source, memory = _source(app), app.form.memory
    if source is None:
        return Findings([], [])
    if _FOUND not in memory or memory[_FOUND][0] != source:
        memory[_FOUND] = source, findings(app, source, _fight(app))
    return memory[_FOUND][1]


@action
def take(app: App, text: str = "", data: bytes | None = None, name: str = "The file") -> None:
    """Show a text or a file on Receive, or on its own screen if that previews it."""
    if not app.route.startswith(_ROUTE):
        app.go(_ROUTE)
    app.form.memory[_IS_SHOWN] = True
    if data is None:
        _put(app, Source(whole_characters(text).strip()))
    else:
        open_file(app, data, name)


@action
def open_file(app: App, data: bytes, name: str = "The file") -> None:
    """Open one chosen file. By a later one's turn, the first may have led to another screen."""
    if files.is_picture(data) and _IS_SHOWN in app.form.memory:
        route = app.route
        app.host.camera.read_picture(
            data, lambda codes: _if_still_at(app, route, partial(_pictured, app, name, codes))
        )
        return
    try:
        source = Source("" if files.is_workbook(data) else read_text(data), name, data)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}", "file") from None
    if _IS_SHOWN in app.form.memory:
        _put(app, source)
    elif files.is_showing_sheets(app) and (sheets := _as_sheets(app, source)):
        sheets.open()
    else:
        raise Refusal(f"{name} was not opened. Only spreadsheets can be opened together.")


@action
def paste(app: App) -> None:
    _from_clipboard(app, partial(_take_paste, app))


@action
def paste_here(app: App) -> None:
    """Go to Receive from another screen, and paste."""

    def pasted(text: str) -> None:
        app.go(_ROUTE)
        _take_paste(app, text)

    _from_clipboard(app, pasted)


@action
def paste_reply(app: App) -> None:
    """Paste into a fight that waits.

    The reply that it waits for is opened without stopping here.
    """
    view = View.of(app, app.route_args[0])

    def pasted(text: str) -> None:
        source = Source(whole_characters(text).strip())
        it = findings(app, source, view) if source.text else Findings([], [])
        if it.found and it.found[0].is_awaited and not it.faults:
            with suppress(Refusal):  # Receive says why, and keeps the text.
                it.found[0].open()
                return
        app.go(f"{_ROUTE}/{view.id}")
        _take_paste(app, text)

    _from_clipboard(app, pasted)


@action
def scan(app: App, on: bool) -> None:
    scanner.reset(app)
    app.form.memory[_SCANNING] = on


@action
def scan_here(app: App) -> None:
    """Go to Receive from another screen, and scan."""
    app.go(_ROUTE)
    app.after_draw(partial(app.act, "receive.screen.scan", on=True))


@action
def open_found(app: App, place: int = 0) -> None:
    for finding in _findings(app).found[place : place + 1]:
        _open(app, finding)


@action
def read_as_sheets(app: App) -> None:
    if finding := _findings(app).last_resort:
        _open(app, finding)


@action
def clear(app: App) -> None:
    app.forget_form()


def _from_clipboard(app: App, pasted: Callable[[str], None]) -> None:
    """The browser may first ask the player, who may leave the screen meanwhile."""
    route = app.route
    app.host.paste(lambda text: _if_still_at(app, route, partial(pasted, text)))


def _if_still_at(app: App, route: str, work: Callable[[], None]) -> None:
    if app.route == route:
        app.run(work)


def _as_sheets(app: App, source: Source) -> Finding | None:
    return next((it for it in findings(app, source).found if it.key == "sheets"), None)


def _pictured(app: App, name: str, codes: list[str]) -> None:
    if not codes:
        raise Refusal(f"{name} is a picture, and no QR code could be read in it.", "file")
    _put(app, Source("\n".join(codes)))


def _take_paste(app: App, text: str) -> None:
    if not text.strip():
        app.after_draw(partial(app.host.select_text, f"field-{_BOX}"))
        raise Refusal("Paste it into this box.", _BOX)
    _put(app, Source(whole_characters(text).strip()))


def _scanned(app: App, text: str) -> None:
    app.form.memory.pop(_SCANNING)
    _put(app, Source(text.strip()))


def _put(app: App, source: Source) -> None:
    app.form.memory.pop(_FILE)
    app.form.values.pop(_BOX, None)
    if source.name is None:
        app.form.values[_BOX] = source.text
    else:
        app.form.memory[_FILE] = source
    it = _findings(app)
    if len(it.found) == 1 and it.found[0].shows_first and not it.faults:
        _open(app, it.found[0])
    else:
        app.host.announce(" ".join(it.faults) or f"Found {len(it.found)}. Nothing is saved yet.")
        app.after_draw(partial(app.host.bring_into_view, "found"))


def _open(app: App, finding: Finding) -> None:
    """What was pasted stays here if it is refused, or if there is more in it to open."""
    route, form = app.route, app.form
    has_more = finding.links and sum(bool(it.links) for it in _findings(app).found) > 1
    if has_more:
        app.go(route)
    try:
        finding.open()
    except Refusal as refusal:
        if app.route != route:
            app.go(route, replace=True)
        raise Refusal(str(refusal), _BOX) from None
    form.memory.pop(_FOUND)
    if not has_more:
        form.values.pop(_BOX, None)
        form.memory.pop(_FILE)
