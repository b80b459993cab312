"""`#/c/CODE`: somebody's character, to read or keep."""

from fightcard import registry
from fightcard.errors import Refusal
from fightcard.links import decode_character
from fightcard_web.app import App
from fightcard_web.builder import builder_of
from fightcard_web.page import Page, Redirect
from fightcard_web.rendering import macro, render
from fightcard_web.routing import action
from fightcard_web.screens.open import paste_page


def show(app: App, *parts: str) -> Page | Redirect:
    try:
        system_id, sheet = decode_character("/".join(parts))
    except Refusal as refusal:
        return paste_page(app, str(refusal))
    for stored in app.store.characters():
        if (stored.system, stored.sheet) == (system_id, sheet):
            app.tell(f"{sheet.name} is already in your roster.")
            return Redirect(f"#/character/{stored.id}")
    body = render(
        "screens/incoming_character.html",
        sheet=sheet,
        listing=registry.listing(system_id),
        builder=builder_of(system_id),
    )
    keep_it = ("Add to my roster", "screens.incoming_character.keep", "primary")
    bar = macro("ui/controls.html", "button", *keep_it)
    return Page("A shared character", body, bar, system=system_id)


@action
def keep(app: App) -> None:
    character = app.store.save_character(*decode_character("/".join(app.route_args)))
    app.go(f"#/character/{character.id}", replace=True)
    app.tell(f"{character.sheet.name} is in your roster.")
