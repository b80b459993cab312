"""An edition's lists of names, as rows of a form.

Whatever refers to a name holds its row and not its text, so a rename carries through, and a
removed name drops out of all that named it.
"""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import count

from fightcard.core.facts import isolated
from fightcard.core.models import MAX_NAME
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.routing import action

_BEFORE_REMOVAL = Slot[dict[str, str]]()


def rows_of(key: str, names: Iterable[str]) -> dict[str, str]:
    """Each name's row in a fresh form. A row is also the field that holds the name."""
    return {name: f"{key}.{place}" for place, name in enumerate(names)}


def row_values(key: str, names: Iterable[str]) -> dict[str, str]:
    rows = rows_of(key, names)
    values = {key: " ".join(rows.values())}
    for name, row in rows.items():
        values |= {row: _shown(name), f"{row}.was": name}
    return values


def _shown(name: str) -> str:
    return name[:1].upper() + name[1:]


def listed(form: Form, field: str) -> list[str]:
    """The rows, or the keys, that a field holds."""
    return form.text(field).split()


def names_in(form: Form, key: str) -> dict[str, str]:
    """A list's names as they are typed now, by row."""
    return {row: form.text(row) for row in listed(form, key)}


def written_names(form: Form, key: str) -> dict[str, str]:
    """The same for the edition: a name that was only given a capital to show it is unchanged."""
    originals = {row: form.text(f"{row}.was") for row in listed(form, key)}
    return {
        row: was if form.text(row) == _shown(was) else " ".join(form.text(row).split())
        for row, was in originals.items()
    }


def picked(form: Form, field: str, names: Mapping[str, str]) -> list[str]:
    """The names that a field refers to and that still exist."""
    return [names[row] for row in listed(form, field) if row in names]


def add_row(app: App, key: str, name: str) -> str:
    """With a name that is free and selected, so that typing replaces it."""
    form = app.form
    row = next(f"{key}.{n}" for n in count() if f"{key}.{n}" not in form.values)
    taken = {it.casefold() for it in names_in(form, key).values()}
    numbered = (f"{name[: MAX_NAME - 3]} {n}" if n > 1 else name for n in count(1))
    form.values[row] = next(it for it in numbered if it.casefold() not in taken)
    form.values[key] = " ".join([*listed(form, key), row])
    app.after_draw(partial(app.host.select_text, f"field-{row}"))
    return row


@action
def add(app: App, key: str, name: str) -> None:
    add_row(app, key, name)


@action
def remove(app: App, key: str, row: str) -> None:
    form = app.form
    form.memory[_BEFORE_REMOVAL] = dict(form.values)
    form.values[key] = " ".join(it for it in listed(form, key) if it != row)
    name = isolated(form.text(row).strip()) or "It"
    app.tell(f"{name} is removed.", "Undo", "seam.editor_names.put_back")


@action
def put_back(app: App) -> None:
    app.form.values.update(app.form.memory.pop(_BEFORE_REMOVAL) or {})


@action
def toggle(app: App, field: str, item: str, most: int = 0) -> None:
    """Put a row or a key in a field, or take it out. Past `most`, the earliest makes way."""
    items = listed(app.form, field)
    toggled = [it for it in items if it != item] if item in items else [*items, item]
    app.form.values[field] = " ".join(toggled[-most:])
