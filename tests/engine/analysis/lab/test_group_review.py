from random import Random

import pytest

from fightcard.analysis.lab.reviews.groups import review_group
from fightcard.core.choices import Choice
from support.combo import adversary, amend, hero, staged
from support.line_ups import random_line_up, random_rulings
from support.play import played_out, table_of


def points(finding, side):
    return [it for it in finding.chart("health").figures if it.corner == side]


def pass_round(table):
    number = table.fight.now.round
    while table.fight.now.round == number:
        table.pick(table.movers[0], Choice("pass"))


def test_each_side_has_its_share_of_health_after_each_round():
    table = staged(hero("Ann"), hero("Bo"), adversary())
    full = table.fight.rules.sheets[0].health
    amend(table, 0, health=0)
    pass_round(table)
    amend(table, 1, health=1)
    amend(table, 2, health=0)
    found = review_group(table.fight, "aab")
    assert [it.value for it in points(found, 0)] == pytest.approx([100, 50, 50 / full])
    assert [it.value for it in points(found, 1)] == [100, 100, 0]
    assert [it.key for it in found.chart("health").figures if it.marked] == ["2"]
    notes = [it.note for it in found.chart("fighters").figures]
    assert [note[-1:] for note in notes] == ["1", "", "2"]


def test_reinforcements_count_from_the_round_that_they_arrive():
    table = staged(hero("Ann"), hero("Bo"), adversary())
    pass_round(table)
    table.join([adversary("Thug")])
    table.end([0, 1])
    assert [it.value for it in points(review_group(table.fight, "aabb"), 1)] == [50, 50, 100]


@pytest.mark.parametrize("system_id", ["besm", "combo", "facility"])
@pytest.mark.parametrize("seed", range(8))
def test_any_finished_fight_has_shares_between_none_and_all(system_id, seed):
    random = Random(seed)
    rulings = random_rulings(system_id, random)
    table = table_of(system_id, random_line_up(system_id, rulings, random), **rulings)
    if not played_out(table, most_moves=60 * (seed % 4)).fight.ending:
        table.end()
    found = review_group(table.fight, [seat % 3 for seat in range(len(table.fight.names))])
    assert found.headline
    assert all(0 <= it.value <= 100 for chart in found.charts for it in chart.figures)
