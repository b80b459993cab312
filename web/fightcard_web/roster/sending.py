"""Sending a character."""

from fightcard.links import encode_character
from fightcard_web.saved.outcomes import to_send
from fightcard_web.sharing.landing import link_to
from fightcard_web.sharing.send_page import AsFile, Sendable, send_page
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page


def show(app: App, character_id: str) -> Page:
    (character,) = to_send(app.repository, app.repository.required_character(character_id))
    code = encode_character(
        character.system, character.sheet, character.edition, character.identity()
    )
    it = Sendable(
        character.sheet.name,
        "The link holds the whole sheet. Send it again after a change, and it updates their copy.",
        link_to(app, code),
        files=[AsFile("backup.screen.export_character", {"id": character.id})],
    )
    return send_page(app, it, parent=f"#/character/{character.id}", system=character.system)
