"""Runs in the browser before Python's memory is saved: does the work that every start would do."""

import gc
import importlib
import json
import pkgutil
import re
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import ModuleType
from typing import cast

from markupsafe import Markup
from pydantic import BaseModel

from fightcard.core import registry
from fightcard_web.assembly import new_app
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import MemoryStorage
from fightcard_web.shell.host import Host
from fightcard_web.shell.host.device import Device
from fightcard_web.shell.page import StillArriving

# A snapshot cannot hold JavaScript objects, so modules that need these wait for a real page.
BROWSER_MODULES = ("js", "pyscript")
_TAPS_REHEARSED = 12
_SLICES_A_TAP = 10
_READS_REHEARSED = 100
_DOES = r'[^>]*data-do="([^"]+)"(?: data-args="([^"]+)")?'
_BIG_BUTTON = re.compile(rf'id="next-action".*?primary"{_DOES}', re.DOTALL)
_FIRST_CHOICE = re.compile(rf'id="stage".*?aria-pressed="false"{_DOES}', re.DOTALL)


def warm_up() -> None:
    sys.modules.update(dict.fromkeys(BROWSER_MODULES))  # type: ignore[arg-type]
    for package in ("fightcard", "fightcard_web"):
        _import_all(package)
    for name in BROWSER_MODULES:
        del sys.modules[name]
    for model in _descendants(BaseModel):
        if model.__module__.startswith("fightcard"):
            model.model_rebuild(raise_errors=False)
    _rehearse(slices=0)
    # The collector need never look at any of this again.
    gc.collect()
    gc.freeze()


def exercise() -> None:
    """Runs after the save: work hard enough for the browser to compile the wasm that play needs."""
    _rehearse(slices=_SLICES_A_TAP)


def files_in_memory() -> str:
    """The paths, one a line, that a start from the snapshot need not unpack."""
    modules = (vars(it) for it in sys.modules.values() if isinstance(it, ModuleType))
    return "\n".join(it.get("__file__") or "" for it in modules if "__path__" not in it)


class _NoHost:
    address = ""
    device = Device()
    trail = ()
    html = ""

    def __init__(self) -> None:
        self.waiting = deque[Callable[[], None]]()

    def later(self, callback: Callable[[], None], _milliseconds: int = 0) -> None:
        self.waiting.append(callback)

    soon = later

    def draw(self, html: str, *_args: object, **_kwargs: object) -> None:
        self.html = html

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *args, **kwargs: None


def drawn(route: str) -> str:
    """A screen as somebody with nothing stored sees it."""
    host = _NoHost()
    new_app(cast(Host, host), Repository(MemoryStorage())).open(route)
    return host.html


def _rehearse(*, slices: int) -> None:
    """Play each example fight, with so many `slices` of its odds after each tap."""
    host, storage = _NoHost(), MemoryStorage()
    app = new_app(cast(Host, host), Repository(storage))
    for system_id in registry.listings():
        app.open(f"#/example/{system_id}")
        for _ in range(_TAPS_REHEARSED):
            wanted = _FIRST_CHOICE if app.form.problems else _BIG_BUTTON
            if button := wanted.search(host.html):
                app.act(button[1], **json.loads(Markup(button[2] or "{}").unescape()))
            for _ in range(slices):
                if host.waiting:
                    host.waiting.popleft()()
        # As a later visit would, from storage.
        for route in (app.route, "#/"):
            new_app(cast(Host, host), Repository(storage)).open(route)
        for _ in range(_READS_REHEARSED if slices else 0):
            Repository(storage).table(app.route_args[0])


def _import_all(name: str) -> None:
    with suppress(ImportError, StillArriving):
        path = getattr(importlib.import_module(name), "__path__", [])
        for module in pkgutil.iter_modules(path, f"{name}."):
            _import_all(module.name)


def _descendants(base: type[BaseModel]) -> Iterator[type[BaseModel]]:
    for model in base.__subclasses__():
        yield model
        yield from _descendants(model)
