"""Giving a fight a title, in its settings."""

from markupsafe import Markup

from fightcard_web.fight.add_ons import AddOn
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.rendering import render
from fightcard_web.shell.routing import action


class Title(AddOn):
    def settings(self, view: View) -> Markup:
        summary = view.app.repository.fight_summary(view.id)
        return render("fight/title.html", form=view.form, title=summary.title if summary else "")


@action
def rename(app: App, name: str, value: str) -> None:
    """Save the title as it is typed, so that no way of leaving the screen loses it."""
    app.form.values[name] = value
    app.repository.rename_fight(app.route_args[0], value)
