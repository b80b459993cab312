"""Conditions and powers in a builder or an editor, each written as a sentence of choices."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from fightcard.analysis.chance import percent
from fightcard.analysis.questions.power_worth import Worth, worth
from fightcard.core.powers.models import Changes, Condition, Power
from fightcard.core.powers.scope import Scope, signed
from fightcard.core.protocol import Seat
from fightcard.core.work import Work
from fightcard.errors import Refusal
from fightcard.fight.header import Header
from fightcard_web.shell import background
from fightcard_web.shell.app import App
from fightcard_web.shell.model_draft import MODEL, Entry
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action
from fightcard_web.ui.drafting.actions import added
from fightcard_web.ui.drafting.field import Field, free_name

_OPEN_ROW, _OPEN_PART = "fold.sentence", "fold.part"
_STARTERS: dict[str, dict[str, object]] = {
    "conditions": {"name": "New condition", "roll": -1, "rounds": 2},
    "powers": {"name": "New power", "when": "called", "roll": 2, "rounds": 1, "uses": 1},
}
_PAUSE_MS = 400
"""The pause after a tap before a power is weighed, so that a run of taps weighs it once."""


@dataclass(frozen=True, slots=True)
class Trial:
    """The fight in which powers are weighed."""

    header: Header
    seat: Seat | None
    """Whose sheet has them. Nobody's, for an edition's powers."""
    caption: str


@dataclass(frozen=True, slots=True)
class Part:
    """Some words of a sentence, which open the controls that choose them."""

    key: str
    words: str
    fields: tuple[Field, ...]
    before: str = ""
    after: str = ""

    @property
    def is_at_fault(self) -> bool:
        return any(it.is_at_fault for it in self.fields)


def sentences(
    app: App,
    rows: Field,
    scope: Scope,
    label: str,
    about: str,
    trial: Callable[[], Trial | None] = lambda: None,
) -> Markup:
    """The fold for a list of conditions or powers. `trial` is asked for only while it is open."""
    if rows.is_at_fault:
        app.form.values[f"fold.{rows.key}"] = "1"
    names = ", ".join(row["name"].text for row in rows.rows)
    contents = partial(_list, app, rows, scope, about, trial)
    return macro("ui/drafting/controls.html", "folded_rows", rows, label, names, contents)


def _list(
    app: App, rows: Field, scope: Scope, about: str, trial: Callable[[], Trial | None]
) -> Markup:
    form, is_powers, row_shape = app.form, rows.key == "powers", rows.shape.of("0")
    weighed = _possible(trial) if rows.rows else None
    examples = scope.example_powers if is_powers else scope.example_conditions
    return render(
        "ui/sentences.html",
        rows=rows,
        scope=scope,
        about=about,
        sentences=[(row, _parts(row, scope, is_power=is_powers)) for row in rows.rows],
        worths=[_worth(app, weighed, n) for n in range(len(rows.rows))] if weighed else [],
        caption=f"{weighed.caption} A fight with no winner is half a win." if weighed else "",
        percent=percent,
        signed=signed,
        starter=row_shape.drafted(_STARTERS[rows.key], {}),
        examples=[
            (it.name, _told(it, scope), row_shape.drafted(it.model_dump(), {})) for it in examples
        ],
        open_row=form.text(_OPEN_ROW),
        open_part=form.text(_OPEN_PART),
    )


def _told(condition: Condition, scope: Scope) -> str:
    return scope.sentence(condition) if isinstance(condition, Power) else scope.summary(condition)


def _possible(trial: Callable[[], Trial | None]) -> Trial | None:
    """The trial, or nothing if the sheet cannot fight as it stands."""
    try:
        return trial()
    except Refusal:
        return None


def _worth(app: App, trial: Trial, place: int) -> Worth | str | None:
    """A power's worth, or why there is no answer. Nothing, while it is being worked out."""

    def weigh() -> Work[Worth | str]:
        try:
            return (yield from worth(trial.header, trial.seat, place))
        except Refusal as refusal:
            return str(refusal)

    key = (trial.header.fighters, trial.header.edition)
    job = background.job(app, f"worth-{place}", key, weigh, delay_ms=_PAUSE_MS)
    return job.result if job.done else None


def _parts(row: Field, scope: Scope, *, is_power: bool) -> list[Part]:
    """The parts of a row's sentence. It reads as far as it can while a number is half typed."""

    def number(key: str) -> int:
        return row.form.number(row[key].name) if row[key].is_set else 0

    changes = Changes.model_construct(None, **{key: number(key) for key in scope.numbers})
    effect = scope.effect(changes) or "no effect"
    parts = [
        Part("name", row["name"].text.strip() or "Unnamed", (row["name"],)),
        Part("effect", effect, tuple(row[key] for key in scope.numbers), "(", ")"),
        Part("rounds", scope.lasting(number("rounds")), (row["rounds"],), after="."),
    ]
    if not is_power:
        return parts
    times = {0: "Any number of times", 1: "Once a fight", 2: "Twice a fight"}
    uses = times.get(number("uses"), f"{number('uses')} times a fight")
    return [
        Part("when", scope.triggers[row["when"].read()], (row["when"],), after=","),
        Part("on", "my target gets" if row["on"].text == "target" else "I get", (row["on"],)),
        *parts,
        Part("uses", uses, (row["uses"],), after="."),
    ]


@action
def add(app: App, rows: str, row: Entry, is_example: bool = False) -> None:
    taken = [it["name"] for it in app.form.memory[MODEL].get(rows) if it]
    named = row | {"name": free_name(row["name"], taken)}
    name = added(app, rows, named, None if is_example else "name")
    app.form.values |= {_OPEN_ROW: name, _OPEN_PART: "" if is_example else "name"}
    app.form.values.pop(f"fold.{rows}-examples", None)
    app.after_draw(partial(app.host.bring_into_view, f"row-{name}"))


@action
def open_part(app: App, row: str, part: str) -> None:
    is_open = (app.form.text(_OPEN_ROW), app.form.text(_OPEN_PART)) == (row, part)
    app.form.values |= {_OPEN_ROW: row, _OPEN_PART: "" if is_open else part}
