"""A feature's own records get storage, the bin, backups, import and versions."""

import json
from typing import ClassVar

import pytest

from fightcard.errors import Refusal
from fightcard.formats.backup import read_backup
from fightcard.formats.documents import Document, RecordId
from fightcard.table import merging
from fightcard_web.backup import exports
from fightcard_web.saved.documents import document_type
from fightcard_web.saved.keys import DOCUMENTS
from support.play import table_of
from support.saved import fighter, plan_of


class League(Document):
    kind: ClassVar = "league"

    points: dict[RecordId, int] = {}  # noqa: RUF012
    fights: tuple[RecordId, ...] = ()


SPRING = League(name="Spring", system="facility")


def imported(repository, source, **options):
    backup = read_backup(exports.everything(source).text.encode(), document_type)
    plan = plan_of(repository, backup, **options)
    plan.carry_out()
    return [(step.kind, step.verdict) for step in plan.steps]


def test_it_is_saved_checked_deleted_and_brought_back(here):
    id = here.documents.save(SPRING).id
    with pytest.raises(Refusal, match="Name cannot be blank"):
        here.documents.save(SPRING.model_copy(update={"name": " "}), id)
    assert (here.documents.count("league"), here.documents.count("campaign")) == (1, 0)
    here.delete_document(id)
    with pytest.raises(Refusal, match="That league is not on this device"):
        here.documents.required(League, id)
    assert [(it.kind, it.title) for it in here.bin.contents()] == [("league", "Spring")]
    here.undelete()
    assert [it.document for it in here.documents.all(League)] == [SPRING]


def test_on_import_it_follows_the_records_that_it_refers_to(here, there):
    dan, table = there.save_character("facility", fighter()), table_of("facility")
    here.add_table(table_of("shonen"))
    there.add_table(table)
    second_copy, gone = there.add_table(table), "0" * 16
    there.delete_fight(table.fight.header.id)
    refers = {"points": {dan.id: 3, gone: 1}, "fights": (second_copy,)}
    id = there.documents.save(SPRING.model_copy(update=refers)).id
    by_link = here.save_character("facility", dan.sheet).id
    fight = here.add_table(merging.arrived(table.fight))
    assert imported(here, there)[-1] == ("league", "new")
    assert {verdict for _, verdict in imported(here, there)} == {"same"}
    league = here.documents.required(League, id).document
    assert (league.points, league.fights) == ({by_link: 3, gone: 1}, (fight,))


def test_a_conflict_keeps_both_and_replace_names_what_goes(here, there):
    id = there.documents.save(SPRING).id
    here.documents.save(SPRING.model_copy(update={"name": "Summer"}), id)
    assert imported(here, there) == [("league", "both")]
    assert imported(here, there, replace_all=True).count(("league", "removed")) == 2
    assert here.records() == there.records()


def test_an_old_revision_is_migrated_and_a_newer_one_is_kept_aside(here, monkeypatch):
    id = here.documents.save(SPRING).id
    with monkeypatch.context() as later:
        later.setattr(League, "migrations", (lambda fields: fields | {"name": "Migrated"},))
        here.shelf.set(DOCUMENTS + id, here.shelf.get(DOCUMENTS + id) + " ")
        record = here.documents.required(League, id)
        assert record.name == "Migrated"
        here.documents.save(record.document, id)
    unknown = json.loads(record.text()) | {"kind": "raffle"}
    here.shelf.set(DOCUMENTS + "0" * 16, json.dumps(unknown))
    assert here.documents.all(League) == []
    assert ["newer Fightcard" in it.reason for it in here.unreadable()] == [True, True]
