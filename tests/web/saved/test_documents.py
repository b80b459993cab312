"""Every row of the table of kinds gets storage, the bin, backups, imports and versions."""

import json
from pathlib import Path

import pytest

from fightcard.errors import Refusal
from fightcard.formats.records.ancestry import MOST_MARKS
from fightcard.table import merging
from fightcard_web.backup import exports
from fightcard_web.saved.keys import DOCUMENTS
from fightcard_web.saved.models.campaign import Campaign
from fightcard_web.saved.models.challenge import SentChallenge
from fightcard_web.saved.models.tournament import Tournament
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import MemoryStorage
from support import causes
from support.play import table_of
from support.saved import fighter, plan_of, read_backup, undelete

SPRING = Campaign(name="Spring", system="facility")
ID = "a" * 16
SAMPLES = Path(__file__).parents[2] / "samples"


def document_saver(model, **fields):
    return lambda to, name: to.documents.save(model(name=name, system="facility", **fields), ID)


SAVERS = {
    "character": lambda to, name: to.save_character("facility", fighter(name), ID),
    "edition": lambda to, name: to.save_edition("facility", {"name": name}, ID),
    "campaign": document_saver(Campaign),
    "tournament": document_saver(
        Tournament, format="knock-out", entrants=[{"sheet": fighter(it)} for it in "AB"]
    ),
    "challenge": document_saver(SentChallenge, code="FC"),
}


def backed_up(repository):
    return exports.everything(repository).text.encode()


def imported(repository, file, **options):
    plan = plan_of(repository, read_backup(file), **options)
    plan.carry_out()
    return [step.verdict for step in plan.steps]


def names(repository, kind):
    return sorted(it.name for it in repository.stores[kind].all())


@pytest.mark.parametrize("kind", SAVERS)
def test_it_is_counted_deleted_and_brought_back(here, kind):
    SAVERS[kind](here, "Spring")
    assert {name for name, store in here.stores.items() if store.count()} == {kind}
    here.delete(here.stores[kind].key(ID))
    with pytest.raises(Refusal, match=kind):
        here.stores[kind].required(ID)
    assert [(it.kind, it.title) for it in here.bin.contents()] == [(kind, "Spring")]
    undelete(here)
    assert names(here, kind) == ["Spring"]


@pytest.mark.parametrize("kind", SAVERS)
@pytest.mark.parametrize("edits", [1, MOST_MARKS + 5])
def test_a_newer_copy_updates_it_and_an_older_one_is_left(here, there, kind, edits):
    SAVERS[kind](there, "First")
    older = backed_up(there)
    assert imported(here, older) == ["new"]
    for number in range(edits, 0, -1):
        SAVERS[kind](there, f"Edit {number}")
    assert imported(here, backed_up(there)) == ["updated"]
    assert imported(here, older) == imported(there, older) == ["older"]
    assert names(here, kind) == names(there, kind) == ["Edit 1"]
    # A copy that does not remember the one that it replaces might have missed its changes.
    assert here.bin.count() == (edits > MOST_MARKS and kind not in ("character", "campaign"))


def test_a_change_that_was_reversed_is_still_the_later_one(here):
    files = []
    for name in ("Spring", "Summer", "Spring"):
        SAVERS["campaign"](here, name)
        files.append(backed_up(here))
    assert [imported(here, file) for file in files] == [["same"], ["older"], ["same"]]


def test_a_backup_from_before_ancestry_was_kept_is_known_to_be_older(here):
    here.documents.save(SPRING, ID)
    file = json.loads(backed_up(here))
    [old] = file["documents"]
    old |= {"version": 1, "updated": "2020-01-01T00:00:00Z"}
    old["content"]["name"] = "Winter"
    del old["ancestry"]
    assert imported(here, json.dumps(file).encode()) == ["older"]


def test_one_with_no_parts_that_went_two_ways_is_kept_twice_however_either_goes_on(here, there):
    save = SAVERS["tournament"]
    save(there, "Spring")
    imported(here, backed_up(there))
    save(here, "Summer")
    save(there, "Autumn")
    assert imported(here, backed_up(there)) == ["both"]
    save(there, "Winter")
    assert imported(here, backed_up(there)) == ["updated"]
    assert names(here, "tournament") == ["Summer", "Winter"]
    assert imported(here, backed_up(there), replace_all=True).count("removed") == 2
    assert here.records() == there.records()


def test_a_document_is_checked_as_it_is_saved(here):
    with pytest.raises(Refusal, match="Name"):
        here.documents.save(SPRING.model_copy(update={"name": " "}))
    assert here.records() == {}


def test_on_import_it_follows_the_records_that_it_refers_to(here, there):
    dan, table = there.save_character("facility", fighter()), table_of("facility")
    there.add_table(table)
    second_copy, gone = there.add_table(table), "0" * 16
    there.delete_fight(table.fight.header.id)
    party = [{"character": id, "name": "Dan"} for id in (dan.id, gone)]
    fights = [{"fight": second_copy, "encounter": 0, "title": "The ford"}]
    there.documents.save(Campaign(name="Spring", system="facility", party=party, fights=fights), ID)
    by_link = here.save_character("facility", dan.sheet).id
    fight = here.add_table(merging.arrived(table.fight))
    assert imported(here, backed_up(there))[-1] == "new"
    assert set(imported(here, backed_up(there))) == {"same"}
    campaign = here.documents.required(Campaign, ID).document
    assert [it.character for it in campaign.party] == [by_link, gone]
    assert [it.fight for it in campaign.fights] == [fight]


def test_an_old_revision_is_migrated_and_a_newer_one_is_kept_aside(here, monkeypatch):
    here.documents.save(SPRING, ID)
    with monkeypatch.context() as later:
        steps = (*Campaign.migrations, lambda fields: fields | {"name": "Migrated"})
        later.setattr(Campaign, "migrations", steps)
        here.storage.set(DOCUMENTS + ID, here.storage.get(DOCUMENTS + ID) + " ")
        record = here.documents.required(Campaign, ID)
        assert record.name == "Migrated"
        here.documents.save(record.document, ID)
    unknown = json.loads(record.text()) | {"kind": "raffle"}
    here.storage.set(DOCUMENTS + "0" * 16, json.dumps(unknown))
    assert here.documents.all(Campaign) == []
    assert [causes.NEWER in it.reason for it in here.unreadable()] == [True, True]


def test_a_challenge_from_before_it_was_a_record_becomes_one():
    storage = MemoryStorage()
    storage.texts = json.loads((SAMPLES / "stored-v2/challenge.json").read_text())
    storage.texts["fightcard:challenge:damaged"] = "?"
    [sent] = Repository(storage).documents.all(SentChallenge)
    assert (sent.id, sent.name, sent.document.character) == ("1234abcd00000000", "Dan", ID)
    assert sorted(storage.texts) == ["fightcard:challenge:damaged", DOCUMENTS + sent.id]
