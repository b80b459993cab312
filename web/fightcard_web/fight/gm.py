"""The GM's tools: amend the fight, add a note, take a yield or end it."""

from collections.abc import Sequence

from fightcard.core.choices import Choice, allows
from fightcard.core.protocol import Fate, Gauge
from fightcard.errors import Refusal
from fightcard_web.fight.moves import catch_up, move
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render

_YIELD = Choice("yield")
_GAUGES_UNFOLDED = 8


def show(app: App, record_id: str) -> Page:
    view = View.of(app, record_id)
    catch_up(view)
    rules, state = view.rules, view.state
    fighters = [
        {
            "seat": seat,
            "name": name,
            "summary": _summary(rules.fate(state, seat), rules.gauges(state, seat)),
            "gauges": rules.gauges(state, seat),
            "may_yield": allows(rules.interventions(state, seat), _YIELD),
        }
        for seat, name in enumerate(view.names)
    ]
    unfolded = (
        sum(len(rules.gauges(state, seat)) for seat in range(len(fighters))) <= _GAUGES_UNFOLDED
    )
    body = render(
        "fight/gm.html", view=view, fighters=fighters, unfolded=unfolded, winners=_winners(view)
    )
    bar = macro("fight/frame.html", "return_bar", view)
    return Page(
        "GM’s tools", body, bar, parent=f"#/fight/{view.id}", system=view.system, awake=True
    )


def _summary(fate: Fate, gauges: Sequence[Gauge]) -> str:
    if fate is not Fate.STANDING:
        return fate.value.title()
    return " · ".join(f"{gauge.label} {gauge.value}" for gauge in gauges if gauge.value)


def _winners(view: View) -> list[int]:
    return [seat for seat in range(len(view.names)) if view.form.flag(f"winner.{seat}")]


def _confirm(view: View) -> None:
    told = (fact.tell(view.names) for fact in view.now.facts)
    view.app.tell(" ".join(filter(None, told)) or "Done.", "Undo", "fight.moves.undo")


@move
def amend(view: View, seat: int, key: str, label: str) -> None:
    field = f"gauge.{seat}.{key}"
    value = view.form.required_number(field, label)
    try:
        view.table.intervene(seat, Choice.of("amend", gauge=key, value=value))
    except Refusal as refusal:
        raise Refusal(str(refusal), field) from None
    _confirm(view)


@move
def give_up(view: View, seat: int) -> None:
    view.table.intervene(seat, _YIELD)
    if view.fight.ending:
        view.app.back(f"#/fight/{view.id}")
    else:
        _confirm(view)


@move
def note(view: View) -> None:
    view.table.narrate(view.form.text("text"))
    view.app.tell("The note is in the log.", "Undo", "fight.moves.undo")


@move
def end(view: View) -> None:
    view.table.end(_winners(view))
    view.app.back(f"#/fight/{view.id}")
