"""What a system may add to play by post."""

from typing import Generic

from markupsafe import Markup

from fightcard.core.protocol import RulesT, StateT
from fightcard_web.seam.view import View
from fightcard_web.shell.page import NOTHING


class PostCustom(Generic[RulesT, StateT]):
    reply = "link"
    """What an opponent may send back."""

    def tags(self, view: View[RulesT, StateT]) -> list[str]:
        """The lines in square brackets with which this device's post ends."""
        return []

    def reminders(self, view: View[RulesT, StateT]) -> list[str]:
        """Plain sentences for this device's post, such as what its reader has to decide."""
        return []

    def takes_reply(self, view: View[RulesT, StateT], text: str) -> bool:
        """Take a reply, as pasted, whose writer gave no link. False if none can be taken now."""
        return False

    def reading(self, view: View[RulesT, StateT]) -> tuple[Markup, Markup] | None:
        """The body and the bar that show what was read from a reply, before it counts."""
        return None

    def tools(self, view: View[RulesT, StateT]) -> Markup:
        return NOTHING
