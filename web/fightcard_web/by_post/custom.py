"""What a system may add to play by post, in a `by_post` module beside its tracker."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from markupsafe import Markup

from fightcard import registry
from fightcard_web.page import NOTHING
from fightcard_web.tracker.view import View


class PostCustom:
    reply = "link"
    """What an opponent may send back."""

    def tags(self, view: View) -> list[str]:
        """The lines in square brackets with which this device's post ends."""
        return []

    def takes_reply(self, view: View, text: str) -> bool:
        """Play a pasted reply that holds no link."""
        return False

    def panel(self, view: View) -> Markup:
        return NOTHING


@cache
def custom_of(system_id: str) -> PostCustom:
    module = f"fightcard_web.systems.{registry.listing(system_id).folder}.by_post"
    custom: PostCustom = import_module(module).CUSTOM if find_spec(module) else PostCustom()
    return custom
