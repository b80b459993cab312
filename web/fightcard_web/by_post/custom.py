"""What a system may add to play by post, in a `by_post` module beside its tracker."""

from functools import cache

from markupsafe import Markup

from fightcard_web.page import NOTHING
from fightcard_web.systems import has_module, module_of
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

    def tools(self, view: View) -> Markup:
        return NOTHING


@cache
def custom_of(system_id: str) -> PostCustom:
    if not has_module(system_id, "by_post"):
        return PostCustom()
    custom: PostCustom = module_of(system_id, "by_post").CUSTOM
    return custom
