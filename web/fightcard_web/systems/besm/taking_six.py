"""The Taking 6 check."""

from pydantic import ValidationError

from fightcard.core.models import refusals
from fightcard.rulesets.besm.sheet import MAX_LEVEL
from fightcard.rulesets.besm.taking_six import ROLL, Check
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action

_DEFAULTS = {"value": 6, "modifier": 0, "target": 12, "rival": 6}


def show(app: App) -> Page:
    form = app.form
    opposed = form.flag("opposed")
    fields = {"value": "value", "modifier": "modifier", "against": "rival" if opposed else "target"}
    typed = {key: form.text(name, _DEFAULTS[name]) for key, name in fields.items()}
    try:
        outcome = Check.model_validate(typed | {"opposed": opposed}).outcome()
    except ValidationError as error:
        outcome = None
        form.problems |= {fields[fault.field]: str(fault) for fault in refusals(error)}
    body = render(
        "systems/besm/taking_six.html",
        form=form,
        defaults=_DEFAULTS,
        roll=ROLL,
        most=MAX_LEVEL,
        outcome=outcome,
    )
    parent = "#/rules/besm"
    bar = macro("ui/controls.html", "button", "Done", "ui.fields.back", "primary", parent=parent)
    return Page(f"Taking {ROLL}", body, bar, parent=parent, system="besm")


@action
def with_stat(app: App, value: int) -> None:
    app.go("#/tool/besm/taking-six")
    app.form.values["value"] = str(value)
