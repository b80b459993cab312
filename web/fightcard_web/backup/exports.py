"""What is stored, as files: everything, or one character, edition or fight."""

import re
from collections import defaultdict
from collections.abc import Mapping

from fightcard.errors import Refusal
from fightcard.formats.backup import backup_text
from fightcard.formats.files import whole_characters
from fightcard.formats.json_text import readable
from fightcard.formats.records.versions import Json
from fightcard.table.briefing import Briefing
from fightcard_web.saved.drafts import Draft, DraftStore
from fightcard_web.saved.keys import FIGHTS, format_of, record_data
from fightcard_web.saved.outcomes import to_send
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.series import leaves_wounds
from fightcard_web.sharing.saving_files import File

_PRIVATE = "It holds your secret picks, so keep it to yourself."
_PUBLIC = "Secret picks are left out."


def everything(repository: Repository, whole_drafts: Mapping[str, Draft] | None = None) -> File:
    """A full backup. It holds this device's secrets, so it is not for an opponent's eyes."""
    unreadable = {record.key for record in repository.unreadable()}
    lists: dict[str, list[Json]] = defaultdict(list)
    for key, text in sorted(repository.records().items()):
        data = None if key in unreadable else _parsed(key, text)
        if data is None:
            lists["unreadable"].append({"key": key, "text": text})
        else:
            lists[f"{format_of(key)}s"].append(data)
    drafts = DraftStore(repository).all() | dict(whole_drafts or {})
    lists["drafts"] = [{"route": route, "draft": it.data()} for route, it in drafts.items()]
    text = backup_text(repository.clock(), **lists)
    return file_of(f"backup {repository.clock():%Y-%m-%d}", text, _PRIVATE)


def character(repository: Repository, id: str) -> File:
    record = repository.character(id)
    if record is None:
        raise Refusal("That character is no longer here.")
    (sent,) = to_send(repository, record)
    return file_of(record.name, backup_text(characters=[sent.data()]))


def edition(repository: Repository, id: str) -> File:
    """A bare record, so that the rules are near the top for whoever edits it by hand."""
    record = repository.required_edition(id)
    return file_of(record.edition.name, readable(record.data()))


def fight(repository: Repository, id: str) -> File:
    """Safe to hand to an opponent: held picks, seal secrets and undone dice stay here."""
    table = repository.table(id)
    if table is None:
        raise Refusal("That fight is no longer here.")
    if table.bind():
        repository.save_table(id, table)
    data = record_data(FIGHTS + id, _stored(repository, FIGHTS + id))
    # The series is this device's, and the summary names hidden fighters' characters.
    for ours in ("private", "series", "summary"):
        data.pop(ours, None)
    briefing = Briefing.of(table, leaves_wounds=leaves_wounds(repository, id))
    data["briefing"] = briefing.model_dump(mode="json", exclude_defaults=True)
    return file_of(" v ".join(table.fight.names[:2]), backup_text(fights=[data]), _PUBLIC)


def raw_record(repository: Repository, key: str) -> File:
    text = backup_text(unreadable=[{"key": key, "text": _stored(repository, key)}])
    return file_of(f"unreadable {key.removeprefix('fightcard:')}", text)


def _stored(repository: Repository, key: str) -> str:
    text = repository.storage.get(key)
    if text is None:
        raise Refusal("That record is no longer here.")
    return text


def _parsed(key: str, text: str) -> Json | None:
    try:
        return record_data(key, text)
    except Refusal:
        return None


def file_of(title: str, text: str, remark: str = "") -> File:
    stem = "-".join(["fightcard", *re.findall(r"\w+", title.lower())])
    return File(f"{stem[:60]}.json", whole_characters(text), remark=remark)
