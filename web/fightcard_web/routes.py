"""The one list of screens. Each is imported on first use. A released route is never removed."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from fightcard.links.kinds import Kind
from fightcard_web.shell.page import Page, Redirect
from fightcard_web.shell.routing import Screen

if TYPE_CHECKING:
    from fightcard_web.setup.fighters.picker import Picker


@lru_cache
def screen_named(name: str) -> Screen | None:
    """The screen at `#/NAME`, if there is one."""
    show: Callable[..., Page | Redirect]
    arrive: Callable[..., None] | None = None
    picker: Callable[..., Picker] | None = None
    match name:
        case "":
            from fightcard_web.home.screen import show
        case "rules":
            from fightcard_web.rules.screen import show
        case "tool":
            from fightcard_web.rules.tool import show
        case "roster":
            from fightcard_web.roster.screen import show
        case "character":
            from fightcard_web.roster.character import show
        case "history":
            from fightcard_web.roster.history import show
        case "build" | "adjust":
            from fightcard_web.roster.build import show
        case "new":
            from fightcard_web.setup.screen import picker, show
        case "one-off":
            from fightcard_web.setup.fighters.one_off import show
        case "example":
            from fightcard_web.setup.example import arrive, show
        case "first":
            from fightcard_web.first_fight.screen import arrive, show
        case "fights":
            from fightcard_web.fight.pages.fights import show
        case "fight":
            from fightcard_web.fight.screen import show
        case "gm":
            from fightcard_web.fight.pages.gm import show
        case "join":
            from fightcard_web.setup.reinforcements import picker, show
        case "settings":
            from fightcard_web.fight.pages.settings import show
        case "replay":
            from fightcard_web.fight.pages.replay import show
        case "receive" | "open":  # Stored drafts of version 1 name the second.
            from fightcard_web.receive.screen import arrive, show
        case _ if name in list(Kind):
            from fightcard_web.receive.link import arrive, picker, show
        case "share":
            from fightcard_web.by_post.share import arrive, show
        case "share-character":
            from fightcard_web.roster.sending import show
        case "lab":
            from fightcard_web.lab.screen import picker, show
        case "review":
            from fightcard_web.lab.review import show
        case "campaigns":
            from fightcard_web.campaign.campaigns import show
        case "campaign":
            from fightcard_web.campaign.screen import picker, show
        case "send-campaign":
            from fightcard_web.campaign.sending import show
        case "encounter":
            from fightcard_web.campaign.encounter import picker, show
        case "audience":
            from fightcard_web.players.choosing import show
        case "players":
            from fightcard_web.players.window import show
        case "host":
            from fightcard_web.night.host.desk import arrive, show
        case "pair":
            from fightcard_web.night.host.pairing import arrive, show
        case "moves":
            from fightcard_web.night.host.inbox import show
        case "seat":
            from fightcard_web.night.player.seat import show
        case "tournaments":
            from fightcard_web.tournament.listing import show
        case "new-tournament":
            from fightcard_web.tournament.creating import picker, show
        case "tournament":
            from fightcard_web.tournament.screen import show
        case "design" | "workshop":
            from fightcard_web.workshop.screen import show
        case "edition":
            from fightcard_web.workshop.edition import show
        case "playtests":
            from fightcard_web.workshop.playtests import show
        case "update":
            from fightcard_web.workshop.updating import show
        case "edit-edition":
            from fightcard_web.workshop.editing import show
        case "share-edition":
            from fightcard_web.workshop.share import show
        case "backup":
            from fightcard_web.backup.screen import arrive, show
        case "sheets":
            from fightcard_web.sheets.screen import show
        case "offline":
            from fightcard_web.backup.installing import show
        case "bin":
            from fightcard_web.backup.bin_screen import show
        case "send":
            from fightcard_web.sharing.send_page import show
        case "file":
            from fightcard_web.sharing.saving_files import show
        case "restore":
            from fightcard_web.backup.restore import show
        case _:
            return None
    return Screen(show, arrive, picker)
