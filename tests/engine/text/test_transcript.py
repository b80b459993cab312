import pytest

from fightcard.text.transcript import status
from support.facts import gist
from support.play import table_of


@pytest.mark.parametrize(
    ("heroes", "told"),
    [
        ("A", "A"),
        ("AB", "A or B"),
        ("ABC", "A B or C"),
        ("ABCD", "A or 3"),
    ],
)
def test_whose_turn_it_is_when_anyone_may_go(heroes, told):
    sheets = [*({"name": name} for name in heroes), {"name": "Foe", "challenge": 1}]
    fight = table_of("combo", sheets).fight
    assert gist(status(fight.now, fight.names), *"ABCD", "or", "and") == told
