import json
from random import Random

import pytest

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.errors import Refusal
from fightcard.formats.backup import backup_text
from fightcard.formats.records import CharacterRecord
from fightcard.links import decode_fight, encode_fight
from fightcard.table import merging
from fightcard_web.backup import exports
from fightcard_web.backup.importing import planned
from fightcard_web.saved.keys import CHARACTERS, FIGHTS
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import MemoryStorage, size_of
from fightcard_web.sharing.saving_files import File
from support.play import played_out, random_move, table_of
from support.saved import BlockedStorage, fighter, plan_of, read_backup

AWKWARD_NAMES = ["Zoë 悟空 🔥", "<img src=x onerror=f()>", "{{7*7}}", '@everyone *x* [b] "\\']


@pytest.fixture
def stocked(there):
    for name in AWKWARD_NAMES:
        there.save_character("facility", fighter(name))
    for system_id in registry.listings():
        there.save_character(system_id, registry.system(system_id).example[0])
        table = played_out(table_of(system_id), most_moves=8)
        table.undo()
        there.add_table(table)
    return there


def imported(repository, export, **options):
    plan = plan_of(repository, read_backup(export.text.encode()), **options)
    plan.carry_out()
    return [step.verdict for step in plan.steps]


def move(repository, id, seed=0):
    table = repository.table(id)
    random_move(table, Random(seed))
    repository.save_table(id, table)


def pick(repository, id, seat, number=0):
    table = repository.table(id)
    [offer] = [offer for offer in table.to_pick if offer.seat == seat]
    table.pick(seat, list(offer.options[0].choices())[number])
    repository.save_table(id, table)


def shared_fight(here, there, system_id="facility"):
    id = there.add_table(table_of(system_id))
    imported(here, exports.fight(there, id))
    return id


def by_post(repository, id, seat):
    table = repository.table(id)
    table.play_as([seat])
    repository.save_table(id, table)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_backup_restores_every_record_exactly_however_it_was_saved(here, stocked, encoding):
    data = exports.everything(stocked).text.replace("\n", "\r\n").encode(encoding)
    plan_of(here, read_backup(data)).carry_out()
    assert here.records() == stocked.records()


def test_a_backup_sorted_by_another_tool_restores_the_same_fights(here, stocked):
    data = json.dumps(json.loads(exports.everything(stocked).text), sort_keys=True).encode()
    plan_of(here, read_backup(data)).carry_out()
    assert here.fights() == stocked.fights()
    assert here.characters() == stocked.characters()


def test_a_plan_changes_nothing_and_a_second_import_adds_nothing(here, stocked):
    file = exports.everything(stocked)
    assert len(plan_of(here, read_backup(file.text.encode())).changes) == 14
    assert here.records() == {}
    assert imported(here, file) == ["new"] * 14
    assert imported(here, file) == ["same"] * 14
    assert here.records() == stocked.records()


def test_a_log_reads_an_event_a_line(there):
    table = played_out(table_of("facility"))
    file = exports.fight(there, there.add_table(table))
    rows = [line for line in file.text.splitlines() if line.strip().startswith('["')]
    assert file.name == "fightcard-harry-v-electroninja.json"
    assert len(rows) == len(table.fight.events)


def test_one_character_travels_alone_or_as_a_bare_record(here, there):
    record = there.save_character("facility", fighter("../Zoë: 🔥"))
    there.save_character("facility", fighter("Other"))
    file = exports.character(there, record.id)
    assert file.name == "fightcard-zoë.json"
    assert imported(here, file) == ["new"]
    assert imported(here, File("", record.text())) == ["same"]
    assert [it.sheet for it in here.characters()] == [record.sheet]


def test_a_character_edited_on_both_sides_stays_one_and_is_asked_about_once(here, there):
    id = there.save_character("facility", fighter(constitution=5)).id
    imported(here, exports.everything(there))
    here.save_character("facility", fighter(constitution=9), id)
    there.save_character("facility", fighter(constitution=7), id)
    plan = plan_of(here, read_backup(exports.everything(there).text.encode()))
    assert [[clash.key for clash in it.clashes] for it in plan.questions] == [["constitution"]]
    plan.carry_out()
    assert imported(here, exports.everything(there)) == ["older"]
    assert [it.sheet.constitution for it in here.characters()] == [9]


def test_duplicate_ids_in_one_file_merge_cleanly(here, there):
    there.save_character("facility", fighter("Ann"))
    id = there.add_table(table_of("facility"))
    first = json.loads(exports.everything(there).text)
    move(there, id)
    [ann], [early] = first["characters"], first["fights"]
    [late] = json.loads(exports.everything(there).text)["fights"]
    text = backup_text(
        characters=[ann, ann, ann | {"sheet": fighter("Bob")}], fights=[early, early, late]
    )
    assert imported(here, File("", text)) == ["new", "same", "both"] * 2
    assert imported(here, File("", text)) == ["same"] * 6
    assert [it.sheet.name for it in here.characters()] == ["Ann", "Bob"]
    assert sorted(len(here.table(it.id).fight.events) for it in here.fights()) == [0, 1]


def test_many_characters_with_one_id_are_not_each_compared_with_all(here, there, monkeypatch):
    record = json.loads(there.save_character("facility", fighter()).text())
    text = backup_text(characters=[record | {"sheet": fighter(f"Dan {n}")} for n in range(50)])
    backup, reads, read = read_backup(text.encode()), [], CharacterRecord.read
    monkeypatch.setattr(CharacterRecord, "read", lambda data: reads.append(data) or read(data))
    assert len(plan_of(here, backup).changes) == 50
    assert not reads


def test_a_fight_that_is_further_on_advances_ours_and_an_older_one_does_not(here, there):
    id = shared_fight(here, there)
    older = exports.fight(there, id)
    move(there, id)
    assert imported(here, exports.fight(there, id)) == ["updated"]
    assert imported(here, older) == ["older"]
    assert here.table(id).fight.events == there.table(id).fight.events
    assert len(here.fights()) == 1


def test_fights_that_disagree_are_both_kept(here, there):
    id = shared_fight(here, there)
    by_post(here, id, 0)
    pick(here, id, 0, number=0)
    pick(there, id, 0, number=1)
    ours, theirs = here.table(id).fight.events, there.table(id).fight.events
    assert imported(here, exports.everything(there)) == ["both"]
    assert imported(here, exports.everything(there)) == ["same"]
    [copy] = [it.id for it in here.fights() if it.id != id]
    assert (here.table(id).fight.events, here.table(copy).fight.events) == (ours, theirs)


def test_an_opponents_file_cannot_move_our_fighter(here, there):
    id = shared_fight(here, there)
    by_post(here, id, 0)
    pick(there, id, 0)
    assert imported(here, exports.fight(there, id)) == ["both"]
    assert here.table(id).fight.events == []


def test_a_held_pick_is_in_the_backup_but_not_in_the_fights_own_file(here, there):
    id = shared_fight(here, there, "shonen")
    pick(there, id, 0)
    assert json.loads(exports.fight(there, id).text)["fights"][0]["log"] == []
    assert imported(here, exports.everything(there)) == ["updated"]
    assert here.table(id).private.picks.held == there.table(id).private.picks.held != []


def test_a_backup_brings_the_secret_that_a_seal_is_waiting_for(here, there):
    id = there.add_table(table_of("shonen"))
    by_post(there, id, 0)
    pick(there, id, 0)
    [secret] = there.table(id).secrets
    backup, file = exports.everything(there), exports.fight(there, id)
    assert secret.salt not in file.text
    assert not there.table(id).can_undo

    imported(here, file)
    by_post(here, id, 1)
    pick(here, id, 1)
    assert here.table(id).fight.now.to_reveal == (0,)
    assert imported(here, backup) == ["older"]
    by_post(here, id, 0)
    assert imported(here, backup) == ["updated"]
    assert [event.kind for event in here.table(id).fight.events][:3] == ["seal", "pick", "reveal"]


def test_unsaved_and_unreadable_records_are_exported_and_come_back(here):
    storage = MemoryStorage(quota=0)
    spoilt = {FIGHTS + "1": '{"fightc', CHARACTERS + "2": '{"fightcard":"character","version":9}'}
    storage.texts |= spoilt
    there = Repository(storage)
    there.save_character("facility", fighter("Unsaved"))
    assert imported(here, exports.everything(there)) == ["new", "set_aside", "set_aside"]
    assert imported(here, exports.raw_record(there, FIGHTS + "1")) == ["same"]
    assert {it.key: it.text for it in here.unreadable()} == spoilt


def test_an_import_that_does_not_fit_changes_nothing(stocked):
    storage = MemoryStorage()
    here = Repository(storage)
    here.save_character("facility", fighter())
    id = shared_fight(here, stocked)
    move(stocked, id)
    before, storage.quota = dict(storage.texts), size_of(stocked.records()) - 1
    with pytest.raises(Refusal, match="room"):
        imported(here, exports.everything(stocked))
    assert storage.texts == here.records() == before
    assert here.trouble is None
    assert here.table(id).fight.events == []


def test_a_backup_can_be_played_where_storage_is_blocked(stocked):
    here = Repository(BlockedStorage())
    imported(here, exports.everything(stocked))
    assert here.records() == stocked.records()


def test_a_plan_is_refused_once_the_store_has_changed(here, stocked):
    plan = plan_of(here, read_backup(exports.everything(stocked).text.encode()), replace_all=True)
    here.save_character("facility", fighter())
    with pytest.raises(Refusal, match="preview"):
        plan.carry_out()
    assert len(here.records()) == 1


def test_replacing_everything_names_what_goes(here, there):
    there.save_character("facility", fighter("Kept"))
    imported(here, exports.everything(there))
    here.save_character("facility", fighter("Gone"))
    plan = plan_of(here, read_backup(exports.everything(there).text.encode()), replace_all=True)
    assert [step.title for step in plan.steps if step.verdict == "removed"] == ["Gone"]
    plan.carry_out()
    assert here.records() == there.records()


@pytest.mark.parametrize("spare", [0, -1])
def test_replace_is_allowed_exactly_when_its_result_fits(stocked, spare):
    storage = MemoryStorage()
    here = Repository(storage)
    imported(here, exports.everything(stocked))
    for summary in here.fights()[:2]:
        table = here.table(summary.id)
        table.narrate("Longer here. " * 40)
        here.save_table(summary.id, table)
    for summary in here.fights()[2:]:
        here.delete_fight(summary.id)
    here.bin.empty()
    here.save_character("facility", fighter("Gone"))
    before, storage.quota = dict(storage.texts), size_of(stocked.records()) + spare
    if spare < 0:
        with pytest.raises(Refusal, match="room"):
            imported(here, exports.everything(stocked), replace_all=True)
    else:
        imported(here, exports.everything(stocked), replace_all=True)
    assert storage.texts == (before if spare < 0 else stocked.records())
    assert here.trouble is None


def test_what_replace_removes_waits_in_the_bin(here, stocked):
    here.save_character("facility", fighter("Gone"))
    imported(here, exports.everything(stocked), replace_all=True)
    assert [it.title for it in here.bin.contents()] == ["Gone"]


def test_planning_pauses_at_every_fight(stocked):
    backup = read_backup(exports.everything(stocked).text.encode())
    assert len(list(planned(stocked, backup))) > len(backup.fights)


def test_what_came_by_link_is_not_doubled_and_gets_its_private_part_back(here, there):
    original, table = there.save_character("facility", fighter()), table_of("shonen")
    table.private.seating.characters[0] = original.id
    id = there.add_table(table)
    by_post(there, id, 0)
    pick(there, id, 0)
    by_link = here.save_character("facility", original.sheet)
    here.add_table(merging.arrived(decode_fight(encode_fight(there.table(id).fight))))
    assert imported(here, exports.everything(there)) == ["same", "updated"]
    assert imported(here, exports.everything(there)) == ["same", "same"]
    assert [it.id for it in here.characters()] == [by_link.id]
    private = here.table(id).private
    assert (private.seating.plays, private.seating.characters) == ((0,), {0: by_link.id})
    assert private.seals.secrets == there.table(id).private.seals.secrets != {}


def test_characters_that_are_alike_on_purpose_all_come_back(here, there):
    for repository in (there, there, here):
        repository.save_character("facility", fighter("Goblin"))
    assert imported(here, exports.everything(there)) == ["same", "new"]
    assert imported(here, exports.everything(there)) == ["same", "same"]


def test_an_opponents_backup_cannot_yield_for_our_fighter(here, there):
    id = shared_fight(here, there)
    by_post(here, id, 0)
    by_post(there, id, 1)
    table = there.table(id)
    table.intervene(0, Choice.of("yield"))
    there.save_table(id, table)
    assert imported(here, exports.everything(there)) == ["both"]
    assert here.table(id).fight.events == []


def test_a_move_that_was_never_sent_is_still_unsent_when_restored(here, there):
    id = shared_fight(here, there)
    by_post(there, id, 0)
    pick(there, id, 0)
    assert imported(here, exports.everything(there)) == ["updated"]
    assert here.table(id).private.outbox.unsent


def test_deleting_a_fight_and_importing_its_file_again_buys_no_new_roll(here, there):
    id = shared_fight(here, there)
    by_post(here, id, 0)
    for seed in range(2):
        move(here, id, seed)
    played = list(here.table(id).fight.events)
    here.delete_fight(id)
    assert imported(here, exports.fight(there, id)) == ["new"]
    assert (here.table(id).fight.events, here.bin.count()) == (played, 0)
