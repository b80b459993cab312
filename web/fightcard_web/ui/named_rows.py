"""Form rows whose names the player chooses, such as a table's own stats."""

from collections.abc import Mapping

from fightcard.core.facts import isolated
from fightcard.core.models import clean_name
from fightcard.errors import Refusal
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.routing import action


def row_values(entries: Mapping[str, object]) -> dict[str, str]:
    values = {"rows": " ".join(f"row{place}" for place in range(len(entries)))}
    for place, (name, value) in enumerate(entries.items()):
        values |= {f"row{place}.name": name, f"row{place}.value": str(value)}
    return values


def rows(form: Form) -> list[str]:
    return form.text("rows").split()


def row_data(form: Form, taken: tuple[str, ...] = ()) -> dict[str, str]:
    entries: dict[str, str] = {}
    for row in rows(form):
        field = f"{row}.name"
        try:
            name = clean_name(form.text(field))
        except ValueError as error:
            raise Refusal(f"The name {error}.", field) from None
        if name.lower() in (other.lower() for other in (*taken, *entries)):
            raise Refusal(f"“{isolated(name)}” is listed twice.", field)
        entries[name] = form.text(f"{row}.value", 0)
    return entries


def row_field(form: Form, name: str) -> str | None:
    """The value field of the row with this name."""
    matching = (row for row in rows(form) if " ".join(form.text(f"{row}.name").split()) == name)
    return next((f"{row}.value" for row in matching), None)


@action
def add(app: App) -> None:
    values = app.form.values
    row = f"row{sum(name.endswith('.name') for name in values)}"
    values |= {"rows": " ".join([*rows(app.form), row]), f"{row}.name": ""}
    app.after_draw(lambda: app.host.select_text(f"field-{row}.name"))


@action
def remove(app: App, row: str) -> None:
    app.form.values["rows"] = " ".join(other for other in rows(app.form) if other != row)
