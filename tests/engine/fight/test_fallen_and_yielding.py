"""The GM's hand never improves a fate by accident, and a yield escapes no blow."""

import pytest

from fightcard import Choice, Refusal, decode_fight, encode_fight
from fightcard.core.protocol import YIELD, Fate
from fightcard.fight.events import Intervened
from support.facts import holding
from support.play import random_move, table_of

STATS = {"physical": 5, "energy": 5, "intelligence": 5}


def struck(margin, fighters=2):
    """Fighter 0 has beaten fighter 1, who has 5 Constitution and must decide how to take it."""
    sheets = [{"name": name, "stats": STATS, "constitution": 5} for name in "ABC"[:fighters]]
    table = table_of("facility", sheets)
    for seat in range(fighters):
        table.pick(seat, table.fight.rules.attack_choice(seat, ["physical"], int(seat == 0)))
    table.enter_dice({seat: "1" if seat == 1 else str(1 + margin) for seat in range(fighters)})
    assert table.fight.now.topic == "consequence"
    return table


def standing_of(table, seat):
    rules, state = table.fight.rules, table.fight.now.state
    return rules.gauges(state, seat)[0].value, rules.fate(state, seat)


@pytest.mark.parametrize("yielder", [0, 1])
def test_the_blow_lands_before_a_yield(yielder):
    table = struck(3)
    table.intervene(yielder, YIELD)
    assert not table.fight.ending
    table.pick(1, Choice("endure"))
    assert standing_of(table, 1)[0] == 2
    assert standing_of(table, yielder)[1] is Fate.YIELDED
    assert table.fight.ending.winners == (1 - yielder,)
    assert decode_fight(encode_fight(table.fight)).now == table.fight.now


def test_a_yield_does_not_escape_a_killing_blow():
    table = struck(8)
    table.intervene(1, YIELD)
    with pytest.raises(Refusal):
        table.intervene(1, YIELD)
    table.pick(1, Choice("endure"))
    table.pick(0, Choice("kill"))
    assert table.fight.ending.fates == (Fate.STANDING, Fate.DEAD)


def test_a_released_log_with_a_yield_in_mid_blow_plays_as_it_did():
    fight = struck(3).fight
    fight.record(Intervened.of(1, YIELD))
    assert fight.ending.winners == (0,)


def test_combos_damage_is_rolled_before_a_yield():
    table = table_of("combo")
    rules = table.fight.rules
    while not rules.is_blow_undecided(table.fight.now.state):
        random_move(table, table.random)
    target = table.fight.now.state.attempt.target
    before = standing_of(table, target)[0]
    table.intervene(target, YIELD)
    while table.fight.now.yielding:
        random_move(table, table.random)
    health, fate = standing_of(table, target)
    assert health < before
    assert fate is (Fate.YIELDED if health else Fate.OUT)


def test_the_dead_stay_dead_at_zero_and_rise_only_when_healed():
    table = struck(8, fighters=3)
    table.pick(1, Choice("endure"))
    table.pick(0, Choice("kill"))
    for value, fate in ((0, Fate.DEAD), (1, Fate.STANDING), (0, Fate.OUT)):
        table.intervene(1, Choice.of("amend", gauge="constitution", value=value))
        assert standing_of(table, 1) == (value, fate)


@pytest.mark.parametrize("system", ["shonen", "facility", "besm", "combo"])
def test_a_number_out_of_range_is_refused_by_its_gauges_label(system):
    table = table_of(system)
    for gauge in table.fight.rules.gauges(table.fight.now.state, 0):
        with pytest.raises(Refusal, match=holding(gauge.label, gauge.allowed[-1], 99999)):
            table.intervene(0, Choice.of("amend", gauge=gauge.key, value=99999))
