"""Holds every screen that any test draws to the rule that drawing only reads."""

from dataclasses import replace
from functools import cache, wraps

from fightcard_web.routes import screen_named

_WRITES = ("set", "set_all", "set_uncounted", "offer", "remove")


def _refuse(*arguments):
    raise AssertionError(f"A screen wrote to storage as it was drawn: {str(arguments)[:80]}")


def reading_only(show):
    @wraps(show)
    def guarded(app, *args):
        storage = app.repository.storage
        for name in _WRITES:
            setattr(storage, name, _refuse)
        try:
            return show(app, *args)
        finally:
            for name in _WRITES:
                delattr(storage, name)

    return guarded


@cache
def guarded_screen(name):
    screen = screen_named(name)
    return screen and replace(screen, show=reading_only(screen.show))
