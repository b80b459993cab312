"""The actions behind the shared controls."""

import re

from fightcard_web.shell.app import App
from fightcard_web.shell.routing import action

_DICE = re.compile(r"(\d{0,4}) ?([dw][\d%].*)", re.IGNORECASE)


@action
def put(app: App, name: str, value: str | int) -> None:
    app.form.put(name, str(value))


@action
def put_all(app: App, **values: str | int) -> None:
    app.form.values.update({name: str(value) for name, value in values.items()})


@action
def step(app: App, name: str, by: int, low: int, high: int, default: int) -> None:
    """Dice step by their first count. Anything else that was typed is left as it is."""
    text = app.form.text(name).strip()
    if dice := _DICE.fullmatch(text):
        put(app, name, f"{max(1, min(high, int(dice[1] or 1) + by))}{dice[2]}")
    else:
        number = app.form.required_number(name, "For + and −, this") if text else default
        stepped = min(high, max(low, number + by))
        # A value from other rules may be out of range, and + must not lower it.
        put(app, name, max(number, stepped) if by > 0 else min(number, stepped))


@action
def back(app: App, parent: str, one_step: bool = False) -> None:
    if one_step:
        app.step_back(parent)
    else:
        app.back(parent)


@action
def start_over(app: App) -> None:
    """Draw this screen afresh, without what was typed on it."""
    app.forget_form()


@action
def print_page(app: App) -> None:
    app.host.print()
