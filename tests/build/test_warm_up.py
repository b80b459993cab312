import pytest

from fightcard.core import registry
from fightcard_build.site import warm_up
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import MemoryStorage


@pytest.mark.parametrize("slices", [0, 2])
def test_the_rehearsal_finds_the_buttons_and_plays_every_system(monkeypatch, slices):
    storage = MemoryStorage()
    monkeypatch.setattr(warm_up, "MemoryStorage", lambda: storage)
    warm_up._rehearse(slices=slices)
    repository = Repository(storage)
    played = {it.system for it in repository.fights() if repository.table(it.id).fight.events}
    assert played == set(registry.listings())
