"""`#/send-campaign/ID` sends a campaign to another GM, and `/KEY` after it one of its encounters.

Both travel as the text of a backup, so they are versioned, checked and merged as records are.
"""

import json

from fightcard.errors import Refusal
from fightcard.formats.backup import backup_text
from fightcard.formats.json_text import compact
from fightcard.formats.records import DocumentRecord
from fightcard.formats.records.base import id_from
from fightcard.formats.records.parts import Parts
from fightcard.links.encoding.packing import pack
from fightcard.links.kinds import Kind
from fightcard_web.backup.exports import file_of
from fightcard_web.campaign.running import Running
from fightcard_web.saved.campaigns.merging import marks_of
from fightcard_web.saved.models.campaign import Campaign, Encounter, Foe
from fightcard_web.saved.outcomes import to_send
from fightcard_web.sharing.landing import link_to
from fightcard_web.sharing.saving_files import save_file
from fightcard_web.sharing.send_page import AsFile, Sendable, send_page
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.routing import action

_ABOUT = {
    Kind.CAMPAIGN: "It holds the party as it stands, the encounters and their foes, and the house "
    "rules, but not the fights that were played.",
    Kind.ENCOUNTER: "It holds the foes and the house rules, and can be added to any campaign.",
}
_WARNING = "Your notes and hidden foes are in it, so send it to a GM and not to your players."


def show(app: App, id: str, key: str = "") -> Page:
    running, kind = Running(app, id), Kind.ENCOUNTER if key else Kind.CAMPAIGN
    name, text = _contents(app, id, key)
    try:
        link = link_to(app, pack(kind, running.system.id, compact(json.loads(text))))
    except Refusal as refusal:
        raise Refusal(f"{refusal} Send its encounters one at a time, or a backup.") from None
    files = [AsFile("campaign.sending.save_as_file")]
    sendable = Sendable(name, f"{_ABOUT[kind]} {_WARNING}", link, files=files)
    return send_page(app, sendable, parent=running.route, system=running.system.id)


def _contents(app: App, id: str, key: str = "") -> tuple[str, str]:
    """The name of what is sent, and its backup."""
    running, record = Running(app, id), app.repository.documents.required(Campaign, id)
    if key:
        part = _alone(running, record, running.campaign.encounter(key))
        return part.name, backup_text(documents=[part.data()])
    foes = (foe.character for it in running.campaign.encounters for foe in it.foes)
    ids = dict.fromkeys(filter(None, (*running.party_ids, *foes)))
    stored = filter(None, map(app.repository.character, ids))
    characters = [it.data() for it in to_send(app.repository, *stored)]
    return record.name, backup_text(characters=characters, documents=[record.data()])


def standing_alone(running: Running, foe: Foe) -> Foe:
    """The foe as it is sent with its encounter: a one-off, which needs nothing from the roster."""
    sheet, showing = running.sheet_of(foe).model_dump(mode="json"), running.as_offered(foe).showing
    return Foe(sheet=sheet, copies=foe.copies, showing=showing, is_one_off=True)


def _alone(
    running: Running, record: DocumentRecord[Campaign], encounter: Encounter
) -> DocumentRecord[Campaign]:
    """A campaign of this one encounter. Its marks are the original's, whose foes differ in form."""
    foes = tuple(standing_alone(running, foe) for foe in encounter.foes)
    only = encounter.model_copy(update={"key": 0, "foes": foes, "champion": None})
    blank = {"party": (), "fights": (), "arrangement": None}
    alone = running.campaign.model_copy(update=blank | {"name": only.name, "encounters": (only,)})
    parts, key = (
        Parts(running.campaign.parts(), record.part_ancestries),
        f"encounter.{only.id}.foes",
    )
    return DocumentRecord(
        id=id_from(alone.model_dump_json()),
        updated=record.updated,
        system=alone.system,
        document=alone,
        part_ancestries=marks_of(encounter, record) | {key: parts.marks(key)},
    )


@action
def save_as_file(app: App) -> None:
    save_file(app, file_of(*_contents(app, *app.route_args), _WARNING))
