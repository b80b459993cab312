"""Sharing an edition as a link."""

from fightcard.formats.links import encode_edition
from fightcard.formats.links.poster import LONGEST_LINK
from fightcard_web.by_post.handing import qr_code
from fightcard_web.seam.editions import shelved
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render


def show(app: App, system_id: str, key: str) -> Page:
    it = shelved(app.repository, system_id, key)
    link = f"{app.host.address}#/e/{encode_edition(system_id, it.edition)}"
    body = render(
        "workshop/share.html",
        form=app.form,
        edition=it.edition,
        link=link,
        qr=qr_code(app, link),
        is_long=len(link) > LONGEST_LINK,
    )
    bar = macro("by_post/sharing.html", "link_bar", link, app.host.can_share)
    return Page("Share", body, bar, parent=f"#/edition/{system_id}/{key}", system=system_id)
