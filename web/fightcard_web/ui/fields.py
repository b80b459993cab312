"""The actions behind the shared controls."""

from fightcard_web.shell.app import App
from fightcard_web.shell.routing import action


@action
def put(app: App, name: str, value: str | int) -> None:
    app.form.values[name] = str(value)


@action
def put_all(app: App, **values: str | int) -> None:
    app.form.values.update({name: str(value) for name, value in values.items()})


@action
def step(app: App, name: str, by: int, low: int, high: int, default: int) -> None:
    put(app, name, min(high, max(low, app.form.number(name, default) + by)))


@action
def append(app: App, name: str, value: str | int) -> None:
    put(app, name, f"{app.form.text(name)} {value}".strip())


@action
def back(app: App, parent: str) -> None:
    app.back(parent)


@action
def start_over(app: App) -> None:
    """Draw this screen afresh, without what was typed on it."""
    app.forget_form()


@action
def undelete(app: App) -> None:
    app.repository.undelete()
    app.tell("Restored.")


@action
def print_page(app: App) -> None:
    app.host.print()
