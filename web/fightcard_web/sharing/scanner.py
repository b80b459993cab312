"""The camera scanner, for any screen. It gathers numbered frames into the text that they hold."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from markupsafe import Markup

from fightcard.links.encoding.frames import Gatherer
from fightcard_web.shell.app import App
from fightcard_web.shell.host.camera import CameraFault
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

_TEMPLATE = "sharing/scanner.html"
_VIDEO = "camera"


@dataclass(slots=True)
class _Scan:
    frames: Gatherer = field(default_factory=Gatherer)
    fault: CameraFault | None = None


_SCAN = Slot[_Scan]()


def scanner(app: App, found: Callable[[str], None]) -> Markup:
    """The camera runs for as long as this is drawn. `found` is run like a button's action."""
    scan, route = app.form.memory.ensure(_SCAN, _Scan), app.route
    if scan.fault:
        return macro(_TEMPLATE, "failed", scan.fault)

    def see(scanned: str) -> None:
        app.form.clear_problems()
        if (text := scan.frames.add(scanned)) is not None:
            found(text)

    def fail(fault: CameraFault) -> None:
        scan.fault = fault

    def run(work: Callable[[], None]) -> None:
        if app.route == route:
            app.run(work)

    seen, failed = (lambda it: run(partial(see, it))), (lambda it: run(partial(fail, it)))
    app.after_draw(partial(app.host.camera.watch, _VIDEO, seen, failed))
    return macro(_TEMPLATE, "watching", _VIDEO, scan.frames)


def has_failed(app: App) -> bool:
    """Whether scanning has failed, so that the screen should offer another way."""
    scan = app.form.memory.get(_SCAN)
    return bool(scan and scan.fault)


@action
def reset(app: App) -> None:
    """Forget any frames and any fault, so that the camera is tried again."""
    app.form.memory.pop(_SCAN)
