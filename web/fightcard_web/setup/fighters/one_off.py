"""`#/one-off/SYSTEM`: a foe who is typed in for one fight, and never enters the roster."""

from fightcard.core import registry
from fightcard_web.setup.fighters.building import CharacterForm
from fightcard_web.setup.fighters.picker import Candidate, picker_before, picker_here
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action

_NAME = "Foe"


def show(app: App, system_id: str) -> Page:
    form, foe = app.form, CharacterForm(app.form, system_id)
    if not foe.resume():
        edition = picker_before(app, system_id).edition
        foe.start_blank(edition)
        foe.start(foe.builder.on_side(foe.required_sheet(_NAME), is_party=False), edition)
    sheet = foe.so_far()
    body = render(
        "setup/fighters/one_off.html",
        form=form,
        listing=registry.listing(system_id),
        edition=foe.edition,
        powers=foe.powers(app, sheet),
        fields=foe.builder.fields(foe.draft, sheet),
    )
    bar = macro(
        "ui/controls.html", "button", "Add this foe", "setup.fighters.one_off.add", "primary"
    )
    return Page(
        "A one-off foe", body, bar, parent=f"#/new/{system_id}", system=system_id, passing=True
    )


@action
def begin(app: App) -> None:
    """One that was left half typed is still there."""
    picker = picker_here(app)
    app.go(f"#/one-off/{picker.system.id}")
    foe = CharacterForm(app.form, picker.system.id)
    if foe.resume() and app.form.is_edited:
        foe.change_rules(picker.edition)
    else:
        app.forget_form()


@action
def add(app: App) -> None:
    system_id = app.route_args[0]
    sheet = CharacterForm(app.form, system_id).required_sheet(app.form.text("name"))
    picker_before(app, system_id).take(Candidate("one-off", sheet, "one-off"))
    app.forget_form()
    app.step_back(f"#/new/{system_id}")
