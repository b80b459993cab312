import pytest

from fightcard.analysis.analysts import new_analyst
from fightcard.analysis.questions.difficulty import GRADES, difficulty, grades
from fightcard.analysis.simulation import Bout
from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.core.protocol import Done
from fightcard.core.work import finish
from fightcard.fight.header import Header
from support.facts import gist
from support.odds import brawler

LABELS = [it.label for it in GRADES]


def difficulty_of(hero, foe):
    header = Header.new("facility", [hero, foe], {"consequences": False})
    return finish(difficulty(header, [0]))


@pytest.mark.parametrize(
    ("stat", "verdict", "chance"),
    [
        (20, "Trivial Easy", "100% 99% 100%"),
        (0, "Hopeless", "0% 0% 1% 100%"),
    ],
)
def test_a_sample_is_never_passed_off_as_certain(stat, verdict, chance):
    found = difficulty_of(brawler("Hero", 2, stat), brawler("Foe", 2, 10))
    assert (gist(found.verdict, *LABELS), gist(found.detail)) == (verdict, chance)
    assert "≈" in found.detail


def test_old_wounds_count_as_health_lost():
    hurt = brawler("Hero", 10, 20, constitution_lost=5)
    found = difficulty_of(hurt, brawler("Foe", 2, 10))
    assert found.verdict == "Moderate"
    assert gist(found.detail) == "100% 99% 100% 50%"


def test_both_grades_are_given_where_the_health_lost_is_near_a_line():
    rules = new_analyst(Header.new("facility", [brawler(it, 100, 5) for it in "AB"])).rules

    def won_with(left):
        amended = Choice.of("amend", gauge="constitution", value=left)
        return Bout(Done((0,), ()), 1, rules.intervene(rules.start(), 0, amended)[0], (), 1)

    assert grades(rules, [won_with(41)] * 300, [0]) == [GRADES[2]]
    assert grades(rules, [won_with(11), won_with(71)] * 150, [0]) == [GRADES[2], GRADES[3]]


def test_a_game_without_dice_has_an_outcome_and_no_grade():
    header = Header.new("besm", registry.system("besm").example)
    found = finish(difficulty(header, [0]))
    assert (gist(found.verdict, "win", "lose", "draw", *LABELS), gist(found.detail)) == ("win", "")
