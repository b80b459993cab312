"""Being cut off at any write loses nothing, and the promised amount fits the smallest quota."""

from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from random import Random

import pytest

from fightcard.core import registry
from fightcard.formats.records import Details
from fightcard_web.backup import exports
from fightcard_web.saved.models.campaign import Campaign
from fightcard_web.saved.models.tournament import Tournament
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import SMALLEST_QUOTA, MemoryStorage, size_of
from support.play import played_out, random_move, table_of
from support.saved import crowded_storage, fighter, long_combo_fight, plan_of, read_backup, undelete


class TabClosed(BaseException):
    pass


class DoomedStorage(MemoryStorage):
    """Dies at one write. As in a browser, a single write happens wholly or not at all."""

    def __init__(self, writes_left):
        super().__init__()
        self.writes_left = writes_left

    def set(self, key, text):
        self._count()
        super().set(key, text)

    def remove(self, key):
        self._count()
        super().remove(key)

    def _count(self):
        self.writes_left -= 1
        if self.writes_left < 0:
            raise TabClosed


def evening(storage, system_id, backup, monkeypatch):
    """The same seeded actions every time, pausing after each."""
    random = Random(system_id)
    monkeypatch.setattr("os.urandom", random.randbytes)
    repository = Repository(storage, lambda: datetime(2026, 1, 1, tzinfo=UTC))
    id = repository.save_character("facility", fighter()).id
    yield
    repository.save_character("facility", fighter(constitution=9), id)
    yield
    table = table_of(system_id)
    fight_id = repository.add_table(table)
    for number in range(12):
        yield
        if table.fight.ending or number % 5 == 4:
            table.undo()
        else:
            random_move(table, random)
        repository.save_table(fight_id, table)
    yield
    repository.delete_character(id)
    yield
    undelete(repository)
    yield
    plan_of(repository, backup).carry_out()
    yield
    plan_of(repository, backup, replace_all=True).carry_out()
    yield


@pytest.fixture(scope="module")
def backup():
    repository = Repository(MemoryStorage())
    for name in ("Ann", "Bob"):
        repository.save_character("facility", fighter(name))
        repository.add_table(played_out(table_of("facility")))
    return read_backup(exports.everything(repository).text.encode())


@pytest.mark.parametrize("system_id", registry.listings())
def test_cut_off_at_any_write_every_record_is_whole_old_or_new(system_id, backup, monkeypatch):
    whole = MemoryStorage()
    states = [{}, *(dict(whole.texts) for _ in evening(whole, system_id, backup, monkeypatch))]
    for writes in count():
        storage, done = DoomedStorage(writes), 0
        with suppress(TabClosed):
            for _ in evening(storage, system_id, backup, monkeypatch):
                done += 1
        if done == len(states) - 1:
            break
        old, new = states[done : done + 2]
        for key in {*old, *new, *storage.texts}:
            assert storage.get(key) in (old.get(key), new.get(key))
        reopened = Repository(storage)
        opened = [*reopened.characters(), *(reopened.table(it.id) for it in reopened.fights())]
        assert len(opened) + reopened.bin.count() == len(storage.texts)
    assert writes == 27


@pytest.mark.parametrize("writes", range(4))
def test_an_import_that_was_cut_off_is_finished_by_importing_again(backup, writes):
    cut, whole = DoomedStorage(writes), MemoryStorage()
    with pytest.raises(TabClosed):
        plan_of(Repository(cut), backup).carry_out()
    cut.writes_left = 99
    for storage in (cut, whole):
        plan_of(Repository(storage), backup).carry_out()
    assert cut.texts == whole.texts


def test_500_characters_200_long_fights_and_all_beside_them_fit_the_smallest_quota():
    storage = crowded_storage(long_combo_fight())
    repository, combo = Repository(storage), registry.system("combo")
    details = Details(colour="red", player="Samantha", notes="Owes the guild a favour. " * 3)
    characters, fights = repository.characters(), repository.fights()
    for it in characters:
        repository.save_character(it.system, it.sheet, it.id, details=details)
    for _ in range(20):
        repository.save_edition("combo", combo.editions[0])
    foes = [{"sheet": sheet.model_dump(mode="json")} for sheet in combo.example[3:]]
    campaign = Campaign(
        name="The long road",
        system="combo",
        party=[{"character": it.id, "name": it.name} for it in characters[:5]],
        encounters=[{"key": n, "name": "An ambush", "foes": foes} for n in range(20)],
        fights=[{"fight": it.id, "encounter": 0, "title": "An ambush"} for it in fights[:20]],
    )
    for _ in range(10):
        repository.documents.save(campaign)
    duellist = registry.system("shonen").example[0].model_dump(mode="json")
    tournament = Tournament(
        name="The open",
        system="shonen",
        format="knock-out",
        entrants=[{"sheet": duellist, "character": it.id} for it in characters[:32]],
        meetings=[{"pair": (0, n), "fight": fights[n].id, "winner": 0} for n in range(1, 32)],
    )
    for _ in range(5):
        repository.documents.save(tournament)
    assert (len(characters), [it.finished for it in fights]) == (500, [True] * 200)
    assert size_of(storage.texts) < 0.9 * SMALLEST_QUOTA
