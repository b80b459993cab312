"""What users have stored opens whole for ever. Never edit a sample: a new version adds its own."""

import json
from functools import partial
from pathlib import Path

import pytest

from fightcard.core import registry
from fightcard.formats.records import FightRecord, versions
from fightcard.text.transcript import status
from fightcard_web.backup import exports
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import MemoryStorage
from support.app import Phone
from support.saved import plan_of, read_backup

SAMPLES = Path(__file__).parents[2] / "samples"

# For each fight, every fighter's first gauge and where the fight stands.
STANDINGS_V1 = {
    "shonen": [([0, 0], "Zen to pick"), ([1, 0], "Noriko wins")],
    "shonen-classic": [([0, 0], "Zen to pick"), ([2, 0], "Noriko wins")],
    "facility": [([4, 6], "Harry and Electroninja to roll")],
    "besm": [([59, 45], "No winner")],
    "combo": [([14, 20, 18, 3, 36], "Knight wins")],
}
STANDINGS_V2 = {
    "shonen": [([2, 0], "Noriko wins")],
    "shonen-classic": [([0, 2], "Zen wins")],
    "facility": [([0, 1, 4], "Harry wins")],
    "besm": [([60, 45], "Tabitha wins")],
    "combo": [([13, 24, 20, 17, 31, 33], "Bard wins")],
}


def frozen(version, name):
    return (SAMPLES / f"stored-v{version}" / f"{name}.json").read_bytes()


def restored(system_id, version=1):
    repository = Repository(MemoryStorage())
    plan_of(repository, read_backup(frozen(version, system_id))).carry_out()
    return repository


def as_a_browser_had_it(version=1):
    storage = MemoryStorage()
    storage.texts = json.loads(frozen(version, "local-storage"))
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


def is_in_the_ledger(new, old):
    """A character of version 2 kept what fights cost, and their results, in two fields."""
    entries = new.get("ledger", {}).get("entries", {})
    costs = all(entries[id]["cost"] == it for id, it in old.get("carried", {}).items())
    return costs and all(entries[id]["result"] == it for id, it in old.get("results", {}).items())


def holds(new, old):
    """Whether every value of the old JSON is in the new, which may have gained fields."""
    if isinstance(old, dict):
        kept = old.keys() - {"version", "revision" if "kind" in old else "", "carried", "results"}
        return is_in_the_ledger(new, old) and all(
            key in new and holds(new[key], old[key]) for key in kept
        )
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("system_id", registry.listings())
@pytest.mark.parametrize(("version", "expected"), [(1, STANDINGS_V1), (2, STANDINGS_V2)])
def test_a_frozen_backup_opens_whole(version, expected, system_id):
    repository = restored(system_id, version)
    assert standings(repository) == expected[system_id]
    exported = json.loads(exports.everything(repository).text)
    assert holds(exported, json.loads(frozen(version, system_id)))


def test_frozen_storage_of_version_2_opens_whole():
    repository = as_a_browser_had_it(2)
    assert standings(repository) == STANDINGS_V2["facility"]
    [harry], [edition] = repository.characters(), repository.editions()
    assert (harry.edition, harry.details.player) == (edition.edition, "Sam")
    assert repository.documents.count("campaign") == 1
    assert [it.title for it in repository.bin.contents()] == ["Electroninja"]
    assert repository.unreadable() == []


def test_a_gms_frozen_evenings_carry_on():
    storage = MemoryStorage()
    storage.texts = json.loads(frozen(2, "evenings"))
    phone = Phone("#/roster", storage)
    assert phone.app.repository.unreadable() == []
    assert "2 0" in phone.gists("tally")  # One win was in a fight that is deleted.
    assert phone.open("#/build/facility").screen.fields["name"] == "Half-built"
    assert phone.open("#/tournaments").tap("Facility").control("Bob beat Goblin")
    assert "The bridge" in phone.open("#/campaigns").tap("Facility").part("fight-gone")
    assert phone.tap("Next: The ford").table.private.gm.showing == {2: "nothing"}


def test_a_fight_of_version_1_is_listed_without_a_replay_and_began_when_last_saved(monkeypatch):
    repository = as_a_browser_had_it()
    with monkeypatch.context() as patched:
        patched.delattr(FightRecord, "read")
        old = repository.fights()[0]
    repository.save_table(old.id, repository.table(old.id))
    assert repository.fight_summary(old.id).started == old.started == old.updated


def test_frozen_storage_opens_whole():
    repository = as_a_browser_had_it()
    assert standings(repository) == STANDINGS_V1["shonen-classic"]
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


@pytest.mark.parametrize("order", [("earlier", "later"), ("later", "earlier")])
def test_two_frozen_backups_of_one_campaign_merge_into_the_later(here, order):
    for name in order * 2:
        plan_of(here, read_backup(frozen(2, f"campaign-{name}"))).carry_out()
    [ann], [campaign] = here.characters(), here.stores["campaign"].all()
    assert (ann.sheet.constitution, ann.sheet.constitution_lost) == (11, 5)
    assert [it.name for it in campaign.document.encounters] == ["The ford"]


@pytest.mark.parametrize("version", [1, 2])
def test_a_frozen_character_is_known_by_its_frozen_self_after_an_edit(version):
    repository = restored("facility", version)
    before = repository.characters()
    repository.save_character(
        "facility", before[0].sheet.model_dump() | {"name": "A"}, before[0].id
    )
    plan_of(repository, read_backup(frozen(version, "facility"))).carry_out()
    assert [it.name for it in repository.characters()] == ["A", *(it.name for it in before[1:])]


@pytest.mark.parametrize("opened", [partial(restored, "backup"), as_a_browser_had_it])
def test_a_frozen_gm_of_version_3_still_knows_a_character_and_its_past(opened):
    repository, storage = opened(3), MemoryStorage()
    storage.texts = repository.storage.items("")
    assert repository.unreadable() == []
    assert [it.edition.die for it in repository.editions()] == [20]
    assert repository.documents.count("challenge") == 1
    phone = Phone(f"#/fight/{repository.fights()[0].id}", storage)
    assert phone.app.form.text("narration") == "Dust settles."

    assert "clash.stats.physical" not in phone.open(json.loads(frozen(3, "later-link"))).screen.keys
    [mira] = phone.tap("Update").app.repository.characters()
    assert (mira.sheet.stats, mira.wear) == ({"physical": 8, "energy": 1}, {"constitution": 5})
    assert mira.details.tag_list == ["party", "Old Harbour"]
    assert [it.cause for it in mira.history] == ["edit", *["play"] * 3, *["arrival"] * 2]
