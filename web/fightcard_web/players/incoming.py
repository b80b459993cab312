"""`#/w/CODE`: a view-only link. Nothing is stored."""

from fightcard.errors import Refusal
from fightcard_web.by_post.paste_screen import paste_page
from fightcard_web.players.codes import decode_view
from fightcard_web.players.window import page_of
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page


def show(app: App, *parts: str) -> Page:
    try:
        return page_of(decode_view("/".join(parts)), is_live=False)
    except Refusal as refusal:
        return paste_page(app, str(refusal))
