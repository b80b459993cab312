"""One fight's settings: who plays whom, its switches and sheets, and deleting it."""

from fightcard.switches import switches
from fightcard_web.app import App
from fightcard_web.builder import builder_of
from fightcard_web.extras import extras
from fightcard_web.page import Page
from fightcard_web.rendering import macro, render
from fightcard_web.routing import action
from fightcard_web.tracker.moves import catch_up
from fightcard_web.tracker.view import View


def show(app: App, record_id: str) -> Page:
    view = View.of(app, record_id)
    catch_up(view)
    header, builder = view.fight.header, builder_of(view.system)
    rulings = [
        (switch.label, dict(switch.settings)[getattr(header.rulings, switch.key)])
        for switch in switches(type(header.rulings))
    ]
    body = render(
        "screens/settings.html",
        view=view,
        cards=[extra.settings(view) for extra in extras()],
        rulings=rulings,
        builder=builder,
    )
    bar = macro("tracker/frame.html", "return_bar", view)
    # By-post settings may show a recovery code.
    return Page(
        "This fight", body, bar, parent=f"#/fight/{view.id}", system=view.system, secret=True
    )


@action
def delete(app: App) -> None:
    app.store.delete_fight(app.route_args[0])
    app.go("#/", replace=True)
    app.tell("The fight is deleted.", "Undo", "fields.undelete")
