"""`#/update/ID`: moving characters and campaigns on to a stored edition's latest version.

With a character's or a campaign's id after it, it offers only that one.
"""

from dataclasses import dataclass

from fightcard.core.editions.edition import Edition
from fightcard.core.editions.versions import Move, moved
from fightcard.core.facts import isolated, listed
from fightcard.formats.records import CharacterRecord, EditionRecord
from fightcard_web.saved.models.campaign import Campaign
from fightcard_web.saved.repository import Repository
from fightcard_web.seam.editions import newer_version
from fightcard_web.shell.app import App
from fightcard_web.shell.page import NOTHING, Page
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action
from fightcard_web.workshop.changes import differences

_TEMPLATE = "workshop/updating.html"


@dataclass(frozen=True, slots=True)
class Update:
    """A character or a campaign under an older version, and what the latest would make of it."""

    id: str
    name: str
    edition: Edition
    moves: dict[str, Move]
    """The change to the character, or to each of the campaign's that would change, by roster id."""
    campaign: Campaign | None = None
    """The campaign as it would be after the update."""


def updates(repository: Repository, latest: EditionRecord, only: str = "") -> list[Update]:
    known: list[tuple[Edition, bool]] = []

    def is_behind(id: str, system_id: str, edition: Edition) -> bool:
        """Whether `latest` has overtaken it. A roster shares few editions, each looked up once."""
        if only not in ("", id) or system_id != latest.system:
            return False
        if not any(edition == seen for seen, _ in known):
            known.append((edition, newer_version(repository, system_id, edition) == latest))
        return next(answer for seen, answer in known if seen == edition)

    found = [
        _of_campaign(repository, it.id, it.document, latest)
        for it in repository.documents.all(Campaign)
        if is_behind(it.id, it.system, it.document.played_edition())
    ]
    return found + [
        Update(it.id, it.name, it.edition, {it.id: _move(it, latest.edition)})
        for it in repository.characters()
        if it.edition and is_behind(it.id, it.system, it.edition)
    ]


def show(app: App, edition_id: str, only: str = "") -> Page:
    latest = app.repository.required_edition(edition_id)
    found = updates(app.repository, latest, only)
    oldest = min((it.edition for it in found), key=lambda it: it.version, default=None)
    changes = differences(latest.system, oldest, latest.edition) if oldest else []
    body = macro(_TEMPLATE, "page", app.form, latest.edition, found, oldest, changes)
    bar = macro(_TEMPLATE, "bar", found) if found else NOTHING
    parent = f"#/edition/{latest.system}/{latest.id}"
    return Page("New version", body, bar, parent=parent, system=latest.system)


@action
def update(app: App, only: str = "") -> None:
    repository, (edition_id, *shown) = app.repository, app.route_args
    latest = repository.required_edition(edition_id)
    chosen = updates(repository, latest, only or "".join(shown))
    moves = {id: move for it in chosen for id, move in it.moves.items()}
    with repository.together():
        for id, move in moves.items():
            repository.save_character(latest.system, move.sheet, id, edition=latest.edition)
        for it in chosen:
            if it.campaign:
                repository.documents.save(it.campaign, it.id)
    if not updates(repository, latest, "".join(shown)):
        app.step_back(f"#/edition/{latest.system}/{latest.id}")
    if chosen:
        names = listed([isolated(it.name) for it in chosen]) if len(chosen) < 4 else "All of them"
        app.tell_saved(f"{names}: now under version {latest.edition.version}.")


def _move(character: CharacterRecord, edition: Edition) -> Move:
    return moved(character.sheet, character.rules, edition)


def _of_campaign(
    repository: Repository, id: str, campaign: Campaign, latest: EditionRecord
) -> Update:
    """The update of a campaign, and of its characters built for an older version of its rules."""
    ids = [member.character for member in campaign.party]
    ids += [foe.character for it in campaign.encounters for foe in it.foes if foe.character]
    moves = {
        it.id: _move(it, latest.edition)
        for it in map(repository.character, ids)
        if it and it.edition and newer_version(repository, it.system, it.edition) == latest
    }
    after = campaign.under(latest.edition)
    return Update(id, campaign.name, campaign.played_edition(), moves, after)
