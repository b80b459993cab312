"""One fight's settings: who plays whom, its switches and sheets, and deleting it."""

from fightcard.core.switches import switches
from fightcard_web.fight.add_ons import add_ons
from fightcard_web.fight.moves import catch_up
from fightcard_web.seam.manifest import builder_of
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action


def show(app: App, record_id: str) -> Page:
    view = View.of(app, record_id)
    catch_up(view)
    header, builder = view.fight.header, builder_of(view.system, view.fight.header.edition)
    rulings = [
        (switch.label, dict(switch.settings)[getattr(header.rulings, switch.key)])
        for switch in switches(type(header.rulings))
    ]
    body = render(
        "fight/pages/settings.html",
        view=view,
        cards=[add_on.settings(view) for add_on in add_ons(view.app)],
        rulings=rulings,
        builder=builder,
    )
    bar = macro("fight/frame.html", "return_bar", view)
    # By-post settings may show a recovery code.
    return Page(
        "Fight settings",
        body,
        bar,
        parent=f"#/fight/{view.id}",
        system=view.system,
        secret=True,
        saved_as_typed={"title": "fight.title.rename"},
    )


@action
def delete(app: App) -> None:
    app.repository.delete_fight(app.route_args[0])
    app.go("#/", replace=True)
    app.tell_deleted("The fight is deleted.")
