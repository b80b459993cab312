import pytest

from fightcard.analysis.difficulty import difficulty
from fightcard.core import registry
from fightcard.core.work import finish
from fightcard.fight.header import Header
from support.odds import brawler


def difficulty_of(hero, foe):
    header = Header.new("facility", [hero, foe], {"consequences": False})
    return finish(difficulty(header, [0]))


@pytest.mark.parametrize(
    ("stat", "verdict", "chance"), [(20, "Trivial to Easy", ">98%"), (0, "Hopeless", "<2%")]
)
def test_a_sample_is_never_passed_off_as_certain(stat, verdict, chance):
    found = difficulty_of(brawler("Hero", 2, stat), brawler("Foe", 2, 10))
    assert (found.verdict, found.detail) == (verdict, f"The party wins {chance}.")


def test_old_wounds_count_as_health_lost():
    hurt = brawler("Hero", 10, 20, constitution_lost=5)
    assert difficulty_of(hurt, brawler("Foe", 2, 10)).verdict == "Moderate"


def test_a_game_without_dice_has_an_outcome_and_no_grade():
    header = Header.new("besm", registry.system("besm").example)
    assert finish(difficulty(header, [0])).verdict.startswith("The party should")
