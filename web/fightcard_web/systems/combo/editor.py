"""Combo's own part of the edition editor: its maneuvers, one open at a time."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import cached_property, partial

from markupsafe import Markup

from fightcard.core import registry
from fightcard.core.models import checked
from fightcard.rulesets.combo.edition import ComboEdition
from fightcard.rulesets.combo.maneuvers.model import (
    Effect,
    Maneuver,
    Outcome,
)
from fightcard.rulesets.combo.manifest import SAMPLE
from fightcard.rulesets.combo.sheet import ComboSheet
from fightcard_web.seam.editor import Editor
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.model_draft import MODEL, Entry
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action
from fightcard_web.systems.combo import editor_shapes
from fightcard_web.systems.combo.cards import card
from fightcard_web.systems.combo.editor_shapes import MANEUVERS, TOKENS
from fightcard_web.ui.drafting.actions import added
from fightcard_web.ui.drafting.field import Field, free_name, reference
from fightcard_web.ui.drafting.shapes import Group

_OPEN, _OUTCOME, _PICKING = "fold.maneuver", "fold.outcome", "fold.lines"
"""What is only on show is named as a fold, and so is no edit."""
_SAMPLES = {"sample": SAMPLE} | {
    str(place): checked(ComboSheet, sheet)
    for place, sheet in enumerate(registry.system("combo").presets)
    if sheet != SAMPLE
}
_USUAL_SPENT = 2


class ComboEditor(Editor[ComboEdition]):
    @cached_property
    def shape(self) -> Group:
        return super().shape.having(maneuvers=MANEUVERS).adjusted("token_effects", among=TOKENS)

    def fields(self, draft: Field, edition: ComboEdition | None) -> Markup:
        form = draft.form
        opened = [key for key, row in draft["maneuvers"].parts if row.name == form.text(_OPEN)]
        return super().fields(draft, edition) + render(
            "systems/combo/editor.html",
            form=form,
            maneuvers=draft["maneuvers"],
            has_tokens=bool(draft["tokens"].rows),
            shapes=editor_shapes,
            opened=form.text(_OPEN),
            outcomes=list(map(str, Outcome)),
            outcome=form.text(_OUTCOME, Outcome.TEMPERANCE),
            card=_live_card(form, edition, opened[0]) if edition and opened else NOTHING,
            samples=[(key, sheet.name) for key, sheet in _SAMPLES.items()],
            spent={n: n for n in (1, _USUAL_SPENT, 3, 5)},
            usual_spent=_USUAL_SPENT,
        )

    def below_list(self, names: Field) -> Markup:
        effects = Field.whole(names.form, self.shape)["token_effects"]
        tokens = [(row.shown, effects.part(reference("tokens", row.key))) for row in names.rows]
        return macro(
            "systems/combo/editor_tokens.html", "effects", effects, tokens, self.model.scope
        )

    def reveal(self, form: Form, field: str) -> None:
        top, place, part, *_ = (*field.split("."), "", "")
        if top == "token_effects":
            form.values |= {"fold.token-effects": "1", "fold.token": f"{top}.{place}"}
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
    """Add a maneuver that already works, with the newest token."""
    # Each token goes by its place, since its name may be half typed.
    tokens = app.form.memory[MODEL].get("tokens")
    places = [None if name is None else str(place) for place, name in enumerate(tokens)]
    maneuver = _STARTS[kind](dict.fromkeys([it for it in places if it][-1:], 1))
    _add_row(app, MANEUVERS.row.drafted(maneuver.model_dump(mode="json"), {"tokens": places}))


@action
def duplicate(app: App, row: str) -> None:
    _add_row(app, deepcopy(app.form.memory[MODEL].get(row)))


def _add_row(app: App, maneuver: Entry) -> None:
    taken = [it["title"] for it in app.form.memory[MODEL].get("maneuvers") if it]
    named = maneuver | {"key": "", "title": free_name(maneuver["title"], taken)}
    app.form.values |= {_OPEN: added(app, "maneuvers", named, "title"), _PICKING: ""}


@action
def open_maneuver(app: App, row: str) -> None:
    is_open = app.form.text(_OPEN) == row
    app.form.values |= {_OPEN: "" if is_open else row, _PICKING: ""}
    app.after_draw(partial(app.host.bring_into_view, f"top-{row}"))


@action
def toggle_line(app: App, field: str, first: int) -> None:
    draft = app.form.memory[MODEL]
    is_new = draft.get(field) is None
    draft.put(field, str(first) if is_new else None)
    if is_new:
        app.after_draw(partial(app.host.bring_into_view, f"field-{field}"))
    app.form.values[_PICKING] = ""
