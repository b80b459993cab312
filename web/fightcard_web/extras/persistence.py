"""Asks the browser not to evict storage, once there is something worth keeping."""

from fightcard_web.extras import Extra
from fightcard_web.tracker.view import View


class Persistence(Extra):
    def after_move(self, view: View) -> None:
        # Firefox puts the question to the player, so a mere example does not ask.
        worth_keeping = view.table.private.characters or view.table.by_post
        if worth_keeping and "asked_to_persist" not in view.form.memory:
            view.form.memory["asked_to_persist"] = True
            view.app.host.ask_to_persist(lambda _granted: None)


EXTRA = Persistence()
