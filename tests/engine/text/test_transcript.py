import pytest

from fightcard.text.transcript import status
from support.play import table_of


@pytest.mark.parametrize(
    ("heroes", "told"),
    [
        ("A", "A to act"),
        ("AB", "A or B to act"),
        ("ABC", "A, B or C to act"),
        ("ABCD", "A or one of 3 others to act"),
    ],
)
def test_whose_turn_it_is_when_anyone_may_go(heroes, told):
    sheets = [*({"name": name} for name in heroes), {"name": "Foe", "challenge": 1}]
    fight = table_of("combo", sheets).fight
    assert status(fight.now, fight.names) == told
