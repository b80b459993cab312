"""What is stored, as files: everything, one character or one fight."""

import re
from dataclasses import dataclass

from fightcard.backup import backup_text
from fightcard.errors import Refusal
from fightcard.files import whole_characters
from fightcard.records import Json
from fightcard_web.store import CHARACTERS, FIGHTS, Store, record_data


@dataclass(frozen=True, slots=True)
class Export:
    name: str
    text: str


def everything(store: Store) -> Export:
    """A full backup. It holds this device's secrets, so it is not for an opponent's eyes."""
    unreadable = {record.key for record in store.unreadable()}
    characters: list[Json] = []
    fights: list[Json] = []
    raw: list[Json] = []
    for key, text in sorted(store.records().items()):
        data = None if key in unreadable else _parsed(key, text)
        if data is None:
            raw.append({"key": key, "text": text})
        else:
            (fights if key.startswith(FIGHTS) else characters).append(data)
    return _export(f"backup {store.clock():%Y-%m-%d}", backup_text(characters, fights, raw))


def character(store: Store, id: str) -> Export:
    record = store.character(id)
    if record is None:
        raise Refusal("That character is no longer here.")
    data = record_data(CHARACTERS + id, record.text())
    return _export(record.sheet.name, backup_text(characters=[data]))


def fight(store: Store, id: str) -> Export:
    """Safe to hand to an opponent: held picks, seal secrets and undone dice stay here."""
    table = store.table(id)
    if table is None:
        raise Refusal("That fight is no longer here.")
    undo_floor = table.private.undo_floor
    table.bind()
    if table.private.undo_floor != undo_floor:
        store.save_table(id, table)
    data = record_data(FIGHTS + id, _stored(store, FIGHTS + id))
    data.pop("private", None)
    return _export(" v ".join(table.fight.names[:2]), backup_text(fights=[data]))


def raw_record(store: Store, key: str) -> Export:
    text = backup_text(unreadable=[{"key": key, "text": _stored(store, key)}])
    return _export(f"unreadable {key.removeprefix('fightcard:')}", text)


def _stored(store: Store, key: str) -> str:
    text = store.shelf.get(key)
    if text is None:
        raise Refusal("That record is no longer here.")
    return text


def _parsed(key: str, text: str) -> Json | None:
    try:
        return record_data(key, text)
    except Refusal:
        return None


def _export(title: str, text: str) -> Export:
    stem = "-".join(["fightcard", *re.findall(r"\w+", title.lower())])
    return Export(f"{stem[:60]}.json", whole_characters(text))
