import json
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

import pytest

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.errors import Refusal
from fightcard.fight.events import Picked
from fightcard.fight.fight import Fight
from fightcard.formats.records import FightRecord, fight_data, fight_summaries
from fightcard.table.table import Table
from fightcard_web.saved.keys import CHARACTERS, FIGHTS
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import (
    SCREEN_KEY,
    MemoryStorage,
    StorageBlocked,
    StorageFull,
    size_of,
)
from support import causes
from support.facts import gist, holding
from support.play import played_out, random_move, table_of
from support.saved import BlockedStorage, fighter, long_combo_fight, undelete


@pytest.fixture
def storage():
    return MemoryStorage()


@pytest.fixture
def repository(storage):
    seconds = count()
    return Repository(
        storage, lambda: datetime(2026, 1, 1, tzinfo=UTC) + timedelta(0, next(seconds))
    )


def names(repository):
    return [record.sheet.name for record in repository.characters()]


def notes(table):
    return [event.text for event in table.fight.events]


def narrate(repository, id, text):
    table = repository.table(id)
    table.narrate(text)
    repository.save_table(id, table)


def test_characters_are_kept_edited_and_listed_by_name(repository, storage):
    zen = repository.save_character("facility", fighter("zen"))
    repository.save_character("facility", fighter("Zoë 悟空 🔥"))
    repository.save_character("facility", fighter("Abe"))
    repository.save_character("facility", fighter("zen", constitution=9), zen.id)
    reopened = Repository(storage)
    assert names(reopened) == ["Abe", "zen", "Zoë 悟空 🔥"]
    assert reopened.character_count() == 3
    assert reopened.character(zen.id).sheet.constitution == 9
    assert reopened.character("0" * 16) is None


def test_a_bad_sheet_is_not_stored(repository, storage):
    with pytest.raises(Refusal, match=holding("Constitution", causes.AT_LEAST, 1)):
        repository.save_character("facility", fighter(constitution=0))
    assert storage.texts == {}


@pytest.mark.parametrize("system_id", registry.listings())
def test_a_reload_after_any_action_changes_nothing(repository, storage, system_id):
    random, table = Random(1), table_of(system_id)
    id = repository.add_table(table)
    for _ in range(40):
        if table.can_undo and (table.fight.ending or random.random() < 0.25):
            table.undo()
        elif table.can_redo and random.random() < 0.3:
            table.redo()
        else:
            random_move(table, random)
        repository.save_table(id, table)
        reloaded = Repository(storage).table(id)
        assert reloaded.fight.header == table.fight.header
        assert reloaded.fight.events == table.fight.events
        assert reloaded.private == table.private


def test_settings_by_seat_survive_a_reload(repository, storage):
    table = table_of("facility")
    table.private.seating.bots[1], table.private.seating.characters[0] = (
        "random",
        "0123456789abcdef",
    )
    assert Repository(storage).table(repository.add_table(table)).private == table.private


def test_a_held_pick_that_is_not_on_offer_is_asked_for_again(repository, storage):
    table = table_of("shonen")
    table.private.picks.held.append(Picked(seat=0, action="fly"))
    assert Repository(storage).table(repository.add_table(table)).movers == (0, 1)


def test_events_replaced_between_two_saves_are_written_afresh(repository, storage):
    table = table_of("facility")
    table.narrate("first")
    table.narrate("last")
    id, last = repository.add_table(table), table.fight.events[-1]
    table.fight.rewind(0)
    table.narrate("another")
    table.record(last)
    repository.save_table(id, table)
    assert notes(Repository(storage).table(id)) == ["another", "last"]


def test_a_tap_neither_replays_nor_converts_the_earlier_log(repository, monkeypatch):
    converted = []
    monkeypatch.setattr(fight_data, "row_of", lambda event: converted.append(event.kind))
    id = repository.add_table(table_of("facility"))
    table = played_out(repository.table(id))
    repository.save_table(id, table)
    converted.clear()
    narrate(repository, id, "one more")
    assert repository.table(id) is table
    assert converted == ["narrate"]


def test_a_list_parses_only_the_beginning_of_each_fight_and_only_once(storage, monkeypatch):
    table, parsed, parse = long_combo_fight(), [], fight_summaries.from_json
    id = Repository(storage).add_table(table)
    monkeypatch.setattr(
        fight_summaries, "from_json", lambda it, **how: parsed.append(len(it)) or parse(it, **how)
    )
    repository = Repository(storage)
    assert [it.id for it in repository.fights()] == [it.id for it in repository.fights()] == [id]
    assert parsed == [fight_summaries.SUMMARY_LENGTH]
    assert len(storage.texts[FIGHTS + id]) > 5 * parsed[0]


def test_a_summary_is_never_read_in_part_wherever_its_record_is_cut(repository, storage):
    table = played_out(table_of("facility"))
    table.set_roster_id(0, "a" * 16)
    id = repository.add_table(table, title='The "header" 🥊')
    text = storage.texts[FIGHTS + id]
    whole = FightRecord.read(json.loads(text)).summary()
    assert {fight_summaries.FightSummary.read(id, text[:n]) for n in range(len(text))} == {
        None,
        whole,
    }


def test_a_long_summary_is_listed_and_binned_without_a_replay(repository, storage, monkeypatch):
    table = table_of("facility", [fighter(f"{number:060}") for number in range(24)])
    id = repository.add_table(table)
    monkeypatch.delattr(FightRecord, "read")
    assert [it.names for it in Repository(storage).fights()] == [table.fight.names]
    repository.delete_fight(id)
    assert Repository(storage).bin.fights()[id].summary.names == table.fight.names


def test_half_of_an_emoji_does_not_stop_a_save(repository, storage):
    table = table_of("facility", [fighter("Ann \ud83e"), fighter("Bob")])
    table.narrate("Pow \ud83e")
    table.narrate("Undone \ud83e")
    table.undo()
    id = repository.add_table(table)
    assert json.loads(storage.texts[FIGHTS + id])["log"] == [["narrate", None, "Pow \ud83e"]]


def test_only_a_few_fights_stay_in_memory(repository):
    ids = [repository.add_table(table_of("facility")) for _ in range(10)]
    tables = [repository.table(id) for id in ids]
    assert repository.table(ids[-1]) is tables[-1]
    assert repository.table(ids[0]) is not tables[0]


def test_fights_are_listed_newest_first_with_whose_move_it_is(repository):
    waiting, over = table_of("shonen"), table_of("facility")
    over.end([1])
    repository.add_table(waiting), repository.add_table(over)
    waiting.pick(0, next(waiting.to_pick[0].options[0].choices()))
    repository.save_table(waiting.fight.header.id, waiting)
    assert [
        (it.system, it.names, gist(it.status, *it.names), it.round, it.finished)
        for it in repository.fights()
    ] == [
        ("shonen", ("Noriko", "Zen"), "Zen", 1, False),
        ("facility", ("Harry", "Electroninja"), "Electroninja", 1, True),
    ]


def test_the_home_screen_needs_no_ruleset(repository, storage):
    repository.add_table(table_of("facility"))
    repository.save_character("facility", fighter())
    script = f"""
import sys
from fightcard_web.saved.storage import MemoryStorage
from fightcard_web.saved.repository import Repository
storage = MemoryStorage()
storage.texts = {storage.texts!r}
repository = Repository(storage)
print(len(repository.fights()), repository.character_count(), any(
    name.startswith("fightcard.rulesets.") and name.count(".") > 2 for name in sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "1",
        "1",
        "False",
    ]


def test_a_second_copy_of_a_fight_gets_a_record_of_its_own(repository):
    table = table_of("facility")
    first, second = (
        repository.add_table(table),
        repository.add_table(Table(Fight(table.fight.header))),
    )
    assert first == table.fight.header.id != second
    assert {(it.id, it.fight_id) for it in repository.fights()} == {(first, first), (second, first)}


def test_the_last_deletion_can_be_undone_once(repository, storage):
    character = repository.save_character("facility", fighter())
    id = repository.add_table(table_of("facility"))
    before = dict(storage.texts)
    repository.delete_character(character.id)
    assert repository.characters() == []
    undelete(repository)
    repository.delete_fight(id)
    assert repository.table(id) is None
    undelete(repository)
    assert storage.texts == before
    with pytest.raises(Refusal, match="nothing"):
        undelete(repository)


def test_undeleting_overwrites_nothing(repository):
    table = table_of("facility")
    table.narrate("deleted")
    repository.delete_fight(repository.add_table(table))
    repository.add_table(again := Table(Fight(table.fight.header)))
    again.narrate("arrived")
    repository.save_table(again.fight.header.id, again)
    undelete(repository)
    kept = [note for it in repository.fights() for note in notes(repository.table(it.id))]
    assert sorted(kept) == ["arrived", "deleted"]


def test_when_storage_is_full_play_goes_on_and_is_saved_once_there_is_room(repository, storage):
    old, id = repository.add_table(table_of("shonen")), repository.add_table(table_of("facility"))
    before, storage.quota = dict(storage.texts), size_of(storage.texts)
    narrate(repository, id, "one")
    narrate(repository, id, "two")
    assert repository.trouble == StorageFull.trouble
    assert storage.texts == before
    assert notes(repository.table(id)) == ["one", "two"]
    repository.delete_fight(old)
    assert repository.trouble is None
    assert notes(Repository(storage).table(id)) == ["one", "two"]


def test_the_copy_of_the_last_screen_makes_way(repository, storage):
    storage.texts[SCREEN_KEY], storage.quota = "x" * 900, 1_000
    repository.save_character("facility", fighter())
    assert repository.trouble is None
    assert names(Repository(storage)) == ["Dan"]


def test_with_storage_blocked_everything_works_from_memory():
    repository = Repository(BlockedStorage())
    assert repository.fights() == []
    assert repository.trouble == StorageBlocked.trouble
    dan, id = (
        repository.save_character("facility", fighter()),
        repository.add_table(table_of("facility")),
    )
    narrate(repository, id, "still here")
    repository.delete_character(dan.id)
    undelete(repository)
    assert (names(repository), notes(repository.table(id))) == (["Dan"], ["still here"])


def test_two_tabs_each_keep_their_character_and_catch_up_with_a_fight(repository, storage):
    other = Repository(storage)
    assert names(repository) == names(other) == []
    repository.save_character("facility", fighter("Ann"))
    other.save_character("facility", fighter("Bob"))
    assert names(repository) == names(other) == ["Ann", "Bob"]
    id = repository.add_table(table_of("facility"))
    narrate(other, id, "there")
    narrate(repository, id, "here")
    assert notes(other.table(id)) == ["there", "here"]


def test_a_stale_table_overwrites_nothing(repository, storage):
    stale = table_of("facility")
    id = repository.add_table(stale)
    narrate(Repository(storage), id, "there")
    stale.narrate("here")
    with pytest.raises(Refusal, match="another tab"):
        repository.save_table(id, stale)
    assert notes(repository.table(id)) == ["there"]


def test_unsaved_play_and_another_tabs_play_are_both_kept(repository, storage):
    id = repository.add_table(table_of("facility"))
    storage.quota = size_of(storage.texts)
    narrate(repository, id, "unsaved")
    storage.quota = None
    narrate(Repository(storage), id, "there")
    narrate(repository, id, "caught up")
    reopened = Repository(storage)
    logs = sorted(notes(reopened.table(it.id)) for it in reopened.fights())
    assert logs == [["there", "caught up"], ["unsaved"]]


@pytest.mark.parametrize("prefix", [CHARACTERS, FIGHTS])
@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda text: text[:-20], causes.DAMAGED),
        (lambda text: "", causes.DAMAGED),
        (lambda text: "null", causes.DAMAGED),
        (lambda text: "[" * 100_000 + ",\n", causes.DAMAGED),
        (lambda text: "{}", causes.NOT_OURS),
        (lambda text: text.replace('"version":', '"version":9', 1), causes.NEWER),
        (lambda text: text.replace('"facility"', '"chess"'), "no system called “chess”"),
        (lambda text: text.replace('"updated":"2026', '"updated":"soon'), "Updated"),
    ],
)
def test_a_bad_record_is_kept_and_the_rest_load(repository, storage, prefix, spoil, reason):
    for _ in range(2):
        repository.save_character("facility", fighter())
        repository.add_table(table_of("facility"))
    key, text = storage.items(prefix).popitem()
    storage.texts[key] = spoil(text)
    reopened = Repository(storage)
    assert len(reopened.characters()) + len(reopened.fights()) >= 3
    [kept] = reopened.unreadable()
    assert len(reopened.characters()) + len(reopened.fights()) == 3
    assert (kept.key, kept.text) == (key, spoil(text))
    assert reason in kept.reason


def test_a_fight_with_an_illegal_log_is_refused_and_kept(repository, storage):
    id = repository.add_table(table_of("facility"))
    text = storage.texts[FIGHTS + id].replace('"log":[', '"log":[["roll",0,[3]]')
    storage.texts[FIGHTS + id] = text
    with pytest.raises(Refusal, match=holding("kept", 1, "rules")):
        repository.table(id)
    assert repository.fights() == []
    assert [it.text for it in repository.unreadable()] == [text]


def test_a_stale_builder_does_not_overwrite_a_newer_versions_record(repository, storage):
    id = repository.save_character("facility", fighter()).id
    storage.texts[CHARACTERS + id] = newer = '{"fightcard":"character","version":99}'
    assert repository.save_character("facility", fighter(), id).id != id
    assert storage.texts[CHARACTERS + id] == newer


def test_a_record_laid_out_differently_is_still_listed(repository, storage):
    id = repository.add_table(played_out(table_of("facility")))
    listed = repository.fights()
    storage.texts[FIGHTS + id] = json.dumps(json.loads(storage.texts[FIGHTS + id]), indent=1)
    assert Repository(storage).fights() == listed


def test_four_of_one_character_are_numbered_copies(repository):
    dan = repository.save_character("facility", fighter("Dan"))
    table = table_of("facility", [dan.sheet] * 4)
    table.intervene(2, amend("constitution", 1))
    repository.add_table(table)
    assert repository.fights()[0].names == ("Dan 1", "Dan 2", "Dan 3", "Dan 4")
    assert [constitution(table, seat) for seat in range(4)] == [5, 5, 1, 5]
    assert repository.character(dan.id).sheet == dan.sheet
    repository.save_character("facility", fighter("Dan", constitution=9), dan.id)
    assert constitution(repository.table(table.fight.header.id), 0) == 5


def test_daniel_dan_and_dan_can_each_be_targeted():
    table = table_of("facility", [fighter(name) for name in ("Daniel", "Dan", "Dan")])
    assert table.fight.names == ("Daniel", "Dan 1", "Dan 2")
    for offer in table.to_pick:
        attacks = (c for option in offer.options for c in option.choices() if c.action == "attack")
        assert {choice["target"] for choice in attacks} == {0, 1, 2} - {offer.seat}


def test_undo_after_two_amendments_and_a_reload_takes_back_only_the_last(repository, storage):
    table = table_of("facility", [fighter("Ann"), fighter("Bob")])
    table.intervene(0, amend("constitution", 2))
    table.intervene(1, amend("constitution", 3))
    reloaded = Repository(storage).table(repository.add_table(table))
    reloaded.undo()
    assert (constitution(reloaded, 0), constitution(reloaded, 1)) == (2, 5)


def amend(gauge, value):
    return Choice.of("amend", gauge=gauge, value=value)


def constitution(table, seat):
    return table.fight.rules.gauges(table.fight.now.state, seat)[0].value


def test_a_save_converts_only_what_is_new_however_much_has_been_undone():
    table = table_of("facility")
    for number in range(60):
        table.narrate(str(number))
    table.undo()
    [first] = fight_data.table_data(table)["private"]["undone"]
    table.undo()
    again, second = fight_data.table_data(table)["private"]["undone"]
    assert again is first
    assert [event["text"] for event in (*first, *second)] == ["59", "58"]
