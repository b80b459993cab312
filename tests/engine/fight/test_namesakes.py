import pytest

from fightcard.core.models import Sheet
from fightcard.fight.namesakes import numbered_after


@pytest.mark.parametrize(
    ("here", "arrival", "named"),
    [
        (["Unit 1"], "Unit 7", "Unit 7"),
        (["Thug"], "thug", "thug 2"),
        (["Thug 1", "Thug 2"], "Thug", "Thug 3"),
        (["Thug 1", "Thug 2"], "Thug 2", "Thug 3"),
    ],
)
def test_an_arrival_is_numbered_only_if_its_name_is_shared(here, arrival, named):
    assert [it.name for it in numbered_after(here, [Sheet(name=arrival)])] == [named]
