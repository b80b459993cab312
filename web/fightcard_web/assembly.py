"""Puts the app together: the one place that lists the features which join every fight."""

from functools import cache, partial
from typing import TYPE_CHECKING

from fightcard.formats.records import FightSummary
from fightcard_web.routes import screen_named
from fightcard_web.saved.repository import Repository
from fightcard_web.shell.app import App
from fightcard_web.shell.host import Host

if TYPE_CHECKING:
    from fightcard_web.fight.add_ons import AddOn


def new_app(host: Host, repository: Repository) -> App:
    app = App(host, repository, screen_named, _add_ons)
    repository.after_fight_saved = partial(_after_fight_saved, app)
    return app


def _after_fight_saved(app: App, id: str, before: FightSummary | None) -> None:
    from fightcard_web.seam.view import View

    view = View.of(app, id)
    for add_on in _add_ons():
        add_on.after_save(view, before)


@cache
def _add_ons() -> "list[AddOn]":
    """The earlier goes first, and higher on the screen. They load with the first fight."""
    from fightcard_web.backup.reminder import BackupReminder
    from fightcard_web.by_post.next_step import ByPost
    from fightcard_web.campaign.in_a_fight import AfterTheFight
    from fightcard_web.fight.picture import SharePicture
    from fightcard_web.fight.title import Title
    from fightcard_web.first_fight.teaching import Teaching
    from fightcard_web.lab.in_a_fight import Review
    from fightcard_web.night.add_on import Hosted
    from fightcard_web.odds.bots import Bots
    from fightcard_web.odds.panel import Odds
    from fightcard_web.players.in_a_fight import PlayersView
    from fightcard_web.roster.in_a_fight import OwnFighter
    from fightcard_web.tournament.in_a_fight import Bouts
    from fightcard_web.workshop.in_a_fight import FrozenEdition

    return [
        Title(),
        Odds(),
        Review(),
        ByPost(),
        AfterTheFight(),
        OwnFighter(),
        Bouts(),
        PlayersView(),
        Bots(),
        Hosted(),
        BackupReminder(),
        FrozenEdition(),
        Teaching(),
        SharePicture(),
    ]
