"""Combo's own part of the edition editor: its maneuvers, one open at a time."""

from collections.abc import Callable, Mapping
from functools import partial

from markupsafe import Markup

from fightcard.core import registry
from fightcard.core.models import checked
from fightcard.rulesets.combo import wording
from fightcard.rulesets.combo.edition import MAX_MANEUVERS, ComboEdition
from fightcard.rulesets.combo.maneuvers import (
    AUTHORS_MANEUVERS,
    MAX_AGAINST,
    Effect,
    Maneuver,
    Outcome,
)
from fightcard.rulesets.combo.manifest import SAMPLE
from fightcard.rulesets.combo.sheet import ABILITIES, ComboSheet
from fightcard_web.seam.editor import Editor
from fightcard_web.seam.editor_names import add_row, listed, names_in, rows_of, written_names
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import render
from fightcard_web.shell.routing import action
from fightcard_web.systems.combo.cards import card
from fightcard_web.systems.combo.editor_draft import ManeuverDraft, maneuver_keys, maneuver_values

_OPEN, _OUTCOME, _PICKING = "fold.maneuver", "fold.outcome", "fold.lines"
"""What is only on show is named as a fold, and so is no edit."""
_SAMPLES = {"sample": SAMPLE} | {
    str(place): checked(ComboSheet, sheet)
    for place, sheet in enumerate(registry.system("combo").presets)
    if sheet != SAMPLE
}
_USUAL_SPENT = 2


class ComboEditor(Editor[ComboEdition]):
    def values(self, edition: ComboEdition) -> dict[str, str]:
        tokens, rows = rows_of("tokens", edition.tokens), rows_of("maneuvers", edition.maneuvers)
        values = super().values(edition) | {"maneuvers": " ".join(rows.values())}
        for key, row in rows.items():
            values |= {row: edition.maneuvers[key].title, f"{row}.key": key}
            values |= maneuver_values(row, edition.maneuvers[key], tokens)
        return values

    def data(self, form: Form) -> dict[str, object]:
        tokens = written_names(form, "tokens")
        maneuvers: dict[str, object] = dict.fromkeys(AUTHORS_MANEUVERS)
        for row, key in maneuver_keys(form).items():
            maneuvers[key] = ManeuverDraft(form, row).data(tokens)
        return super().data(form) | {"maneuvers": maneuvers}

    def fields(self, form: Form, edition: ComboEdition | None) -> Markup:
        keys, opened = maneuver_keys(form), form.text(_OPEN)
        return super().fields(form, edition) + render(
            "systems/combo/editor.html",
            form=form,
            drafts=[ManeuverDraft(form, row) for row in keys],
            opened=opened,
            outcome=form.text(_OUTCOME, Outcome.TEMPERANCE),
            outcomes={it.value: Maneuver.model_fields[it] for it in Outcome},
            card=_live_card(form, edition, keys[opened]) if edition and opened in keys else NOTHING,
            samples=[(key, sheet.name) for key, sheet in _SAMPLES.items()],
            spent={n: n for n in (1, _USUAL_SPENT, 3, 5)},
            usual_spent=_USUAL_SPENT,
            tokens=names_in(form, "tokens"),
            abilities=[(it, it.upper()) for it in ABILITIES],
            aims=[(aim, words.capitalize()) for aim, words in wording.AIMS.items()],
            about=Maneuver.model_fields,
            most_against=MAX_AGAINST,
            most_maneuvers=MAX_MANEUVERS,
        )

    def field_of(self, form: Form, path: str) -> str:
        for row, key in maneuver_keys(form).items():
            if f"{path}.".startswith(start := f"maneuvers.{key}."):
                return ManeuverDraft(form, row).field_of(path[len(start) :])
        return super().field_of(form, path)

    def reveal(self, form: Form, field: str) -> None:
        top, place, part, *_ = (*field.split("."), "", "")
        if top == "maneuvers" and place:
            form.values[_OPEN] = f"{top}.{place}"
            if part in tuple(Outcome):
                form.values[_OUTCOME] = part


def _live_card(form: Form, edition: ComboEdition, key: str) -> Markup:
    user, target = (_SAMPLES[form.text(f"fold.{role}", "sample")] for role in ("user", "target"))
    return card(edition, key, user, target, form.number("fold.spent", _USUAL_SPENT))


def _setup(tokens: Mapping[str, int]) -> Maneuver:
    return Maneuver(
        title="New setup",
        pool=("dex", "int"),
        defences=("dex", "def"),
        judgment=Effect(weapons=1, halved=True),
        temperance=Effect(weapons=1, halved=True, target=dict(tokens)),
        fortune=Effect(weapons=1, target_per_step=dict(tokens)),
    )


def _proc(tokens: Mapping[str, int]) -> Maneuver:
    return Maneuver(
        title="New proc",
        pool=("int", "wis"),
        defences=("con", "def"),
        spends=tuple(tokens),
        judgment=Effect(weapons=1, damage_per_token=1),
        temperance=Effect(weapons=1, die_per_token=6),
        fortune=Effect(weapons=1, die_per_token=8),
    )


def _support(_tokens: Mapping[str, int]) -> Maneuver:
    return Maneuver(
        title="New support",
        aim="ally_or_self",
        pool=("wis", "cha"),
        against=2,
        judgment=Effect(clear=1),
        temperance=Effect(heal=3, clear=1),
        fortune=Effect(heal=3, heal_per_step=2, clear=2),
    )


_STARTS: dict[str, Callable[[Mapping[str, int]], Maneuver]] = {
    "setup": _setup,
    "proc": _proc,
    "support": _support,
}


@action
def add(app: App, kind: str) -> None:
    """It starts out working, with the newest token."""
    newest = {row: row for row in listed(app.form, "tokens")[-1:]}
    maneuver = _STARTS[kind](dict.fromkeys(newest, 1))
    row = add_row(app, "maneuvers", maneuver.title)
    app.form.values |= maneuver_values(row, maneuver, newest) | {_OPEN: row, _PICKING: ""}


@action
def duplicate(app: App, row: str) -> None:
    values = app.form.values
    copy = add_row(app, "maneuvers", values[row])
    parts = {name[len(row) :]: it for name, it in values.items() if name.startswith(f"{row}.")}
    values |= {copy + part: it for part, it in parts.items() if part != ".key"} | {_OPEN: copy}


@action
def open_maneuver(app: App, row: str) -> None:
    is_open = app.form.text(_OPEN) == row
    app.form.values |= {_OPEN: "" if is_open else row, _PICKING: ""}
    app.after_draw(partial(app.host.bring_into_view, f"top-{row}"))


@action
def toggle_line(app: App, field: str, first: int) -> None:
    values = app.form.values
    if values.pop(field, None) is None:
        values[field] = str(first)
        app.after_draw(partial(app.host.bring_into_view, f"field-{field}"))
    values[_PICKING] = ""
