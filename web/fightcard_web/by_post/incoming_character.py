"""`#/c/CODE`: somebody's character, to read or keep."""

from fightcard.core import registry
from fightcard.errors import Refusal
from fightcard.formats.links import decode_character
from fightcard_web.by_post.paste_screen import paste_page
from fightcard_web.seam.manifest import builder_of
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page, Redirect
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action


def show(app: App, *parts: str) -> Page | Redirect:
    try:
        system_id, sheet = decode_character("/".join(parts))
    except Refusal as refusal:
        return paste_page(app, str(refusal))
    for stored in app.repository.characters():
        if (stored.system, stored.sheet) == (system_id, sheet):
            app.tell(f"{sheet.name} is already in your roster.")
            return Redirect(f"#/character/{stored.id}")
    body = render(
        "by_post/incoming_character.html",
        sheet=sheet,
        listing=registry.listing(system_id),
        builder=builder_of(system_id),
    )
    keep_it = ("Add to my roster", "by_post.incoming_character.keep", "primary")
    bar = macro("ui/controls.html", "button", *keep_it)
    return Page("A shared character", body, bar, system=system_id)


@action
def keep(app: App) -> None:
    character = app.repository.save_character(*decode_character("/".join(app.route_args)))
    app.go(f"#/character/{character.id}", replace=True)
    app.tell(f"{character.sheet.name} is in your roster.")
