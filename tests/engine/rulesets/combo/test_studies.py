"""An encounter's grade, and whether teamwork pays."""

import pytest

from fightcard.analysis.lab.subject import Subject
from fightcard.analysis.questions.difficulty import GRADES
from fightcard.core.work import finish
from fightcard.fight.header import Header
from fightcard.rulesets.combo.analysis.bench import ComboBench
from fightcard.rulesets.combo.analysis.teamwork import teamwork
from fightcard.rulesets.combo.manifest import COMBO
from support.combo import adversary, hero
from support.facts import gist


def subject(fighters, fights, edition=None):
    return Subject(Header.new("combo", fighters, edition=edition), fights=fights)


@pytest.mark.parametrize(
    ("fighters", "headline"),
    [
        (COMBO.example, "Moderate Hard"),
        ([hero(health=1), adversary(health=99)], "Hopeless"),
    ],
)
def test_a_grade_that_the_fights_cannot_settle_is_given_with_its_neighbour(fighters, headline):
    found = finish(ComboBench().outcome(subject(fighters, 40)))
    assert gist(found.headline, *(it.label for it in GRADES)) == headline


def test_teamwork_pays_where_a_setup_is_the_only_way_to_a_mighty_proc():
    mighty = {it: {"damage_per_token": 15} for it in ("judgment", "temperance", "fortune")}
    edition = {"maneuvers": {"feint": {"spends": ["torment"], **mighty}}}
    fighters = [hero(), hero(), adversary(health=60, weapon="d12", maneuvers=["overpower"])]
    finding = finish(teamwork(subject(fighters, 60, edition)))
    assert "pays" in finding.headline
    assert [len(chart.figures) for chart in finding.charts] == [2, 2]


def test_it_makes_no_difference_where_there_is_no_proc():
    edition = {"maneuvers": {"feint": None, "pummel": None}}
    finding = finish(teamwork(subject(COMBO.example, 20, edition)))
    assert "no clear difference" in finding.headline
