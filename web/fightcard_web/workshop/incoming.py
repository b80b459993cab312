"""`#/e/CODE`: somebody's edition, to read, play or keep."""

from fightcard.errors import Refusal
from fightcard_web.by_post.paste_screen import paste_page
from fightcard_web.seam.editions import linked
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.workshop import edition


def show(app: App, *parts: str) -> Page:
    try:
        it = linked("/".join(parts))
    except Refusal as refusal:
        return paste_page(app, str(refusal))
    return edition.page(app, it)
