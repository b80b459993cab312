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

    def takes_reply(self, view: View[RulesT, StateT], text: str) -> bool:
        """Play a pasted reply that holds no link."""
        return False

    def tools(self, view: View[RulesT, StateT]) -> Markup:
        return NOTHING
