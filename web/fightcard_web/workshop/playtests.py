"""`#/playtests/SYSTEM/KEY`: an edition's real fights, version by version, beside simulated ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from fightcard.analysis.chance import percent
from fightcard.analysis.lab.studies.real_playtests import Playtests, Tally, simulated
from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.work import Work
from fightcard.formats.records import FightSummary
from fightcard_web.saved.repository import Repository
from fightcard_web.seam.editions import edition_by_key
from fightcard_web.shell import background
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render

_MOST_FIGHTERS = 8


@dataclass
class Version:
    edition: Edition
    played: Playtests = field(default_factory=Playtests)


def show(app: App, system_id: str, key: str) -> Page:
    it, repository = edition_by_key(app.repository, system_id, key), app.repository
    fights = [one for one in repository.fights() if one.system == system_id and one.finished]
    stamps = (it.edition, [(one.id, one.updated) for one in fights])
    reading = background.job(
        app, "read", stamps, partial(_versions, repository, fights, it.edition)
    )
    versions = reading.result or {}
    usual = it.edition.digest if it.edition.digest in versions else next(iter(versions), "")
    chosen = versions.get(app.form.text("version", usual))
    played = chosen.played if chosen else Playtests()
    line_ups = played.line_ups
    bots = background.job(app, "bots", line_ups, partial(simulated, line_ups)) if chosen else None
    tallies = {
        "people": played.people,
        "bots": played.bots,
        "simulated": (bots.result if bots and bots.done else None) or Tally(),
    }
    real = played.people if played.people.fights else played.bots
    picks = played.on_offer.union(*(tally.picked for tally in tallies.values()))
    body = render(
        "workshop/playtests.html",
        form=app.form,
        it=it,
        listing=registry.listing(system_id),
        is_read=reading.done,
        is_simulated=bool(bots and bots.done),
        versions=versions,
        chosen=chosen,
        real=real,
        tallies={key: one for key, one in tallies.items() if one.fights or key == "simulated"},
        fighters=[name for name, _ in (played.people.fought + played.bots.fought).most_common()],
        most_fighters=_MOST_FIGHTERS,
        picks=sorted(picks, key=lambda name: (-real.picked[name], name)),
        percent=partial(percent, decimals=0),
    )
    bar = macro(
        "workshop/edition.html", "keyed_button", "Play it", "workshop.edition.play", it, "primary"
    )
    return Page("Playtests", body, bar, parent=f"#/edition/{system_id}/{key}", system=system_id)


def _versions(
    repository: Repository, fights: Sequence[FightSummary], edition: Edition
) -> Work[dict[str, Version]]:
    """The versions that were played, by digest and the latest first.

    Of one fight's several copies, only the newest counts.
    """
    versions: dict[str, Version] = {}
    identity = edition.identity
    newest = {it.fight_id: it for it in sorted(fights, key=lambda it: it.updated)}
    for place, summary in enumerate(newest.values()):
        yield place / len(newest)
        table = repository.table(summary.id)
        if table and table.fight.ending and table.fight.header.edition.identity == identity:
            rules = table.fight.header.edition
            version = versions.setdefault(rules.digest, Version(rules))
            version.played.add(table.fight, has_bots=table.had_bots)
    return dict(sorted(versions.items(), key=lambda it: -it[1].edition.version))
