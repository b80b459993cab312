"""Things for tests of saved data to store, and storages to keep them in."""

from itertools import cycle, islice
from random import Random

from fightcard.core import registry
from fightcard.core.work import finish
from fightcard.fight.events import Picked
from fightcard.formats import backup
from fightcard_web.backup.importing import planned
from fightcard_web.saved.kinds import read_record
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.returning import Return
from fightcard_web.saved.storage import MemoryStorage, StorageBlocked
from support.play import random_move, table_of

_MANEUVERS = {"overpower", "expose", "mockery", "feint", "pummel"}


def undelete(repository):
    Return(repository, repository.bin.last_deleted()).carry_out()


def fighter(name="Dan", constitution=5):
    """A Facility sheet."""
    return {"name": name, "stats": {"physical": 4}, "constitution": constitution}


def read_backup(data):
    return backup.read_backup(data, read_record)


def plan_of(repository, file, **options):
    return finish(planned(repository, file, **options))


def long_combo_fight():
    """Five fighters and 60 maneuvers, not counting passes and the choices within a turn."""
    party = [it.model_copy(update={"health": 999}) for it in registry.system("combo").example]
    table, random = table_of("combo", party), Random(0)
    events = table.fight.events
    while sum(isinstance(it, Picked) and it.action in _MANEUVERS for it in events) < 60:
        random_move(table, random)
    table.end([0, 1, 2])
    return table


def crowded_storage(table):
    """500 characters from every system, and 200 copies of a fight."""
    storage = MemoryStorage()
    repository = Repository(storage)
    presets = [(id, sheet) for id in registry.listings() for sheet in registry.system(id).presets]
    for system_id, sheet in islice(cycle(presets), 500):
        repository.save_character(system_id, sheet)
    for _ in range(200):
        repository.add_table(table)
    return storage


class BlockedStorage:
    def _refuse(self, *arguments):
        raise StorageBlocked

    get = set = remove = keys = items = beginnings = _refuse
