"""What lists show beside a sheet or a log: details, titles, dates, scores, wins and losses."""

import json
from datetime import timedelta

import pytest

from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.formats.records import Details, FightRecord
from fightcard.table.ledger import Outcome
from fightcard_web.assembly import new_app
from fightcard_web.backup import exports
from fightcard_web.saved.keys import FIGHTS
from fightcard_web.saved.outcomes import results
from support import causes
from support.app import FakeHost
from support.facts import gist, holding
from support.play import table_of
from support.saved import fighter, plan_of, read_backup, undelete

ANN, BOB = "a" * 16, "b" * 16


def imported(repository, source):
    plan = plan_of(repository, read_backup(exports.everything(source).text.encode()))
    plan.carry_out()
    return [step.verdict for step in plan.steps]


def ended(winners):
    table = table_of("shonen")
    table.private.seating.characters = {0: ANN, 1: BOB}
    table.end(winners)
    return table


def test_details_outlast_an_edit_and_join_on_import(here, there):
    id = there.save_character("facility", fighter(), details=Details(player="Sam")).id
    there.save_character("facility", fighter(constitution=9), id)
    here.save_character("facility", fighter(constitution=9), details=Details(colour="red"))
    assert [imported(here, there) for _ in "12"] == [["updated"], ["same"]]
    assert [it.details for it in here.characters()] == [Details(colour="red", player="Sam")]
    there.save_character("facility", fighter(constitution=9), id, details=Details(player="Kim"))
    assert [imported(here, there) for _ in "12"] == [["updated"], ["same"]]
    assert [it.details for it in here.characters()] == [Details(colour="red", player="Kim")]


def test_what_fights_have_cost_is_kept_with_the_sheet(here, there):
    character = there.save_character("facility", fighter())
    career = character.career.entered(ANN, Outcome(cost={"constitution": 2}), write=True)
    there.save_career(character.id, career, "The bridge")
    there.save_character(
        "facility", career.sheet.model_copy(update={"name": "Danny"}), character.id
    )
    imported(here, there)
    assert here.character(character.id).career.taken_back(ANN).sheet.wear == {}
    assert here.character(character.id).ledger == career.ledger


def test_a_fight_keeps_its_title_and_its_start(here, there):
    id = there.add_table(table_of("facility"), " The  bridge ")
    started = there.fight_summary(id).started
    there.clock = lambda: started + timedelta(days=1)
    there.save_table(id, there.table(id))
    imported(here, there)
    here.save_table(id, here.table(id))
    assert [(it.title, it.started) for it in here.fights()] == [("The bridge", started)]
    with pytest.raises(Refusal, match=holding("title", causes.AT_MOST, 60)):
        here.rename_fight(id, "x" * 61)
    here.rename_fight(id, "")
    assert imported(here, there) == ["updated"]


@pytest.mark.parametrize(("system_id", "score"), [("shonen", "0 0"), ("combo", "5 5")])
def test_a_summary_has_a_score(here, system_id, score):
    assert gist(here.fight_summary(here.add_table(table_of(system_id))).score) == score


def test_wins_and_losses_take_no_replay(here, monkeypatch):
    for table in (ended([0]), ended([0]), ended([1]), ended([]), table_of("shonen")):
        here.add_table(table)
    twice = ended([0])
    here.add_table(twice)
    here.add_table(type(twice)(Fight(twice.fight.header, twice.fight.events), twice.private))
    monkeypatch.delattr(FightRecord, "read")
    found = results(here)
    assert (found.won, found.lost) == ({ANN: 3, BOB: 1}, {ANN: 1, BOB: 3})


def test_a_fight_of_version_1_is_replayed_once_to_count(here, monkeypatch):
    key = FIGHTS + here.add_table(ended([1]))
    record = json.loads(here.storage.get(key)) | {"version": 1}
    del record["started"]
    for field in ("score", "winners", "won", "lost"):
        del record["summary"][field]
    here.storage.set(key, json.dumps(record))
    [before] = here.fights()
    assert results(here).won == {BOB: 1}
    monkeypatch.delattr(FightRecord, "read")
    assert results(here).lost == {ANN: 1}
    assert here.fights()[0].updated == before.updated


def test_a_result_outlives_its_fight_and_counts_once(here, there):
    def tally(repository):
        found = results(repository)
        return found.won[ANN], found.lost[BOB]

    new_app(FakeHost(), here)
    for character_id in (ANN, BOB):
        here.save_character("facility", fighter(), character_id)
    id = here.add_table(ended([0]))
    here.delete_fight(id)
    here.save_character("facility", fighter("Renamed"), ANN)
    imported(there, here)
    assert tally(here) == tally(there) == (1, 1)
    undelete(here)
    assert tally(here) == (1, 1)
    here.table(id).undo()
    here.save_table(id, here.table(id))
    assert tally(here) == (0, 0)
    here.delete_fight(id)
    assert tally(here) == (0, 0)
