"""What users have stored opens whole for ever. Never edit a sample: a new version adds its own."""

import json
from pathlib import Path

import pytest

from fightcard.core import registry
from fightcard.formats import versions
from fightcard.formats.backup import read_backup
from fightcard.text.transcript import status
from fightcard_web.backup import exports
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import MemoryStorage
from support.saved import plan_of

SAMPLES = Path(__file__).parents[2] / "samples" / "stored-v1"

# For each fight, every fighter's first gauge and where the fight stands.
STANDINGS = {
    "shonen": [([0, 0], "Zen to pick"), ([1, 0], "Noriko wins")],
    "shonen-classic": [([0, 0], "Zen to pick"), ([2, 0], "Noriko wins")],
    "facility": [([4, 6], "Harry and Electroninja to roll")],
    "besm": [([59, 45], "No winner")],
    "combo": [([14, 20, 18, 3, 36], "Knight wins")],
}


def restored(system_id):
    repository = Repository(MemoryStorage())
    plan_of(repository, read_backup((SAMPLES / f"{system_id}.json").read_bytes())).carry_out()
    return repository


def as_a_browser_had_it():
    storage = MemoryStorage()
    storage.texts = json.loads((SAMPLES / "local-storage.json").read_bytes())
    return Repository(storage)


def standings(repository):
    found = []
    for summary in repository.fights():
        table = repository.table(summary.id)
        fight, seats = table.fight, range(len(summary.names))
        assert summary.status == status(fight.now, fight.names, table.movers)
        gauges = [fight.rules.gauges(fight.now.state, seat)[0].value for seat in seats]
        found.append((gauges, summary.status))
    return sorted(found)


def holds(new, old):
    """Whether every value of the old JSON is in the new, which may have gained fields."""
    if isinstance(old, dict):
        kept = old.keys() - {"version"}
        return all(key in new and holds(new[key], old[key]) for key in kept)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("system_id", registry.listings())
def test_a_frozen_backup_opens_whole(system_id):
    repository = restored(system_id)
    assert standings(repository) == STANDINGS[system_id]
    frozen = json.loads((SAMPLES / f"{system_id}.json").read_bytes())
    assert holds(json.loads(exports.everything(repository).text), frozen)


def test_frozen_storage_opens_whole():
    repository = as_a_browser_had_it()
    assert standings(repository) == STANDINGS["shonen-classic"]
    assert [it.sheet.name for it in repository.characters()] == ["Noriko"]
    assert repository.unreadable() == []


def test_a_frozen_seal_can_still_be_opened():
    repository = restored("shonen")
    [table] = [repository.table(it.id) for it in repository.fights() if not it.finished]
    table.play_as([1])
    table.pick(1, next(table.to_pick[0].options[0].choices()))
    assert [event.kind for event in table.fight.events[-3:]] == ["reveal", "roll", "roll"]


def test_migrations_run_in_order_from_a_records_own_version(monkeypatch):
    steps = tuple(lambda fields, n=n: {"seen": [*fields["seen"], n]} for n in (1, 2))
    monkeypatch.setitem(versions.MIGRATIONS, "character", steps)
    old = [{"fightcard": "character", "version": n, "seen": []} for n in (1, 2, 3)]
    assert [versions.upgraded("character", it)["seen"] for it in old] == [[1, 2], [2], []]


def test_an_old_fight_is_migrated_when_read_and_rewritten_only_when_saved(monkeypatch):
    def add_note(fields):
        return fields | {
            "started": fields["updated"],
            "log": [["narrate", None, "migrated"], *fields["log"]],
        }

    monkeypatch.setitem(versions.MIGRATIONS, "fight", (add_note,))
    repository = as_a_browser_had_it()
    before, id = repository.records(), repository.fights()[0].id
    assert repository.table(id).fight.events[0].text == "migrated"
    assert repository.records() == before
    repository.save_table(id, repository.table(id))
    saved = json.loads(repository.records()[f"fightcard:fight:{id}"])
    assert (saved["version"], saved["log"].count(["narrate", None, "migrated"])) == (2, 1)
