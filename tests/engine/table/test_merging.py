from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.errors import Refusal
from fightcard.fight.events import Narrated
from fightcard.fight.fight import Fight
from fightcard.links import encode_fight
from fightcard.table import merging
from fightcard.table.merging import Relation
from support.by_post import deliver, devices, joined, link_of, send, take_turn
from support.facts import gist
from support.line_ups import random_line_up, random_rulings
from support.play import intervene_at_random


def attack(table, seat, stat="energy", die="5"):
    table.pick(seat, Choice.of("attack", stat=stat, second="", target=1 - seat))
    table.enter_dice({seat: die})


def told(table):
    return [e.text if isinstance(e, Narrated) else e.kind for e in table.fight.events]


def test_a_link_is_the_same_further_on_or_older():
    harry, ninja = devices("facility")
    old = link_of(harry)
    attack(harry, 0)
    assert send(harry, ninja) is Relation.CONTINUES
    assert send(harry, ninja) is Relation.SAME
    assert deliver(old, ninja) is Relation.PRECEDES
    assert told(ninja) == ["pick", "roll"]


def test_two_replies_to_one_round_differ():
    harry, ninja = devices("facility")
    attack(harry, 0)
    second_try = joined(link_of(harry), [1])
    send(harry, ninja)
    attack(ninja, 1, die="6")
    attack(second_try, 1, die="10")
    send(ninja, harry)
    before = list(harry.fight.events)
    assert send(second_try, harry) is Relation.DIFFERS
    assert gist(merging.disagreement(harry.fight, second_try.fight), "Harry", "Electroninja") == "1"
    with pytest.raises(Refusal, match="cannot be joined"):
        merging.advance(harry, second_try.fight)
    assert harry.fight.events == before


def test_changed_sheets_differ():
    harry, _ = devices("facility")
    header = harry.fight.header
    stronger = header.fighters[1].model_copy(update={"constitution": 60})
    other = Fight(header.model_copy(update={"fighters": (header.fighters[0], stronger)}))
    assert merging.compare(harry.fight, other) is Relation.DIFFERS
    assert "sheets" in merging.disagreement(harry.fight, other)


@pytest.mark.parametrize("system_id", ["facility", "shonen"])
@pytest.mark.parametrize("seed", range(5))
def test_players_whose_posts_always_cross_still_agree(system_id, seed):
    first, second = devices(system_id, seed=seed)
    random = Random(seed)
    for _ in range(200):
        take_turn(first, random)
        take_turn(second, random)
        links = link_of(first), link_of(second)
        assert Relation.DIFFERS not in (deliver(links[1], first), deliver(links[0], second))
        if first.fight.ending and second.fight.ending:
            break
    assert first.fight.ending
    assert first.fight.now.state == second.fight.now.state


def cross(first, second):
    """Both post before either reads. Afterwards the two logs must be one."""
    links = link_of(first), link_of(second)
    relations = {deliver(links[1], first), deliver(links[0], second)}
    assert Relation.DIFFERS in relations or first.fight.events == second.fight.events
    return relations


def amend(table, seat, value, gauge="constitution"):
    table.intervene(seat, Choice.of("amend", gauge=gauge, value=value))


@pytest.mark.parametrize("die", ["1", "6", "10"])
def test_a_standing_order_set_while_waiting_joins_their_move(die):
    harry, ninja = devices("facility")
    attack(harry, 0)
    send(harry, ninja)
    harry.intervene(0, Choice.of("orders", always_pull=1, last_resort="physical"))
    attack(ninja, 1, die=die)
    assert cross(harry, ninja) == {Relation.CROSSED}
    assert sorted(told(harry)) == ["intervene", "pick", "pick", "roll", "roll"]


def test_amendments_to_two_fighters_join_and_two_to_one_number_do_not():
    harry, ninja = devices("facility")
    amend(harry, 0, 3)
    amend(ninja, 1, 2)
    assert cross(harry, ninja) == {Relation.CROSSED}
    amend(harry, 0, 4)
    amend(ninja, 0, 5)
    assert cross(harry, ninja) == {Relation.DIFFERS}


def test_an_amendment_slipped_in_to_change_a_known_result_differs():
    harry, ninja = devices("facility")
    attack(harry, 0)
    send(harry, ninja)
    rewritten = joined(link_of(harry), [1])
    attack(ninja, 1, die="1")
    ninja.pick(1, Choice("endure"))
    amend(rewritten, 1, 20)
    rewritten.record(*ninja.fight.events[2:])
    assert send(rewritten, ninja) is Relation.DIFFERS
    assert gist(merging.disagreement(ninja.fight, rewritten.fight), "Harry", "Electroninja") == "1"


def test_an_amendment_never_changes_what_a_crossing_seal_may_hold():
    player, gm = devices("besm")
    gm.pick(1, Choice.of("commit", energy=40, rerolls=0))
    amend(player, 1, 10, "energy")
    assert cross(player, gm) == {Relation.DIFFERS}


def test_heroes_who_post_at_once_are_put_in_order_if_no_die_changes_its_meaning():
    outcomes = set()
    for seed in range(30):
        tables = devices("combo", ([0], [2]), seed=seed)
        for table in tables:
            take_turn(table, Random(seed))
        seen = [Counter(f.gist() for m in it.fight.moments for f in m.facts) for it in tables]
        (relation,) = cross(*tables)
        outcomes.add(relation)
        if relation is Relation.CROSSED:
            facts = Counter(f.gist() for m in tables[0].fight.moments for f in m.facts)
            assert facts == seen[0] + seen[1]
    assert Relation.CROSSED in outcomes


def test_heroes_who_each_strike_down_one_adversary_differ():
    sheets = [{"name": "A"}, {"name": "B"}, *({"name": it, "challenge": 1} for it in "CD")]
    tables = devices("combo", ([0], [1]), sheets)
    for table, other in (tables, tables[::-1]):
        amend(table, 2, 1, "health")
        send(table, other)
    for seat, table in enumerate(tables):
        table.pick(seat, Choice.of("overpower", target=2))
        while table.to_roll:
            table.enter_dice({seat: " ".join(map(str, table.to_roll[0].dice))})
    assert cross(*tables) == {Relation.DIFFERS}


def test_reinforcements_join_a_crossing_turn_but_not_other_reinforcements():
    hero, gm = devices("combo", ([0], [3, 4]))
    hero.pick(0, Choice("pass"))
    gm.join([gm.fight.header.fighters[3]])
    assert cross(hero, gm) == {Relation.CROSSED}
    for seat, table in enumerate((hero, gm)):
        table.join([table.fight.header.fighters[seat]])
    assert cross(hero, gm) == {Relation.DIFFERS}


def test_a_move_typed_in_from_a_post_is_the_move_in_its_link():
    harry, ninja = devices("facility")
    ninja.pick(1, Choice.of("attack", stat="energy", second="", target=0))
    ninja.roll()
    pick, roll = ninja.fight.events
    harry.record(pick, roll.model_copy(update={"source": "entered"}))
    assert send(ninja, harry) is Relation.SAME


def test_undo_stops_at_their_die():
    harry, ninja = devices("facility")
    attack(ninja, 1)
    send(ninja, harry)
    attack(harry, 0, die="4")
    while harry.can_undo:
        harry.undo()
    assert harry.fight.events == ninja.fight.events
    with pytest.raises(Refusal, match="came from another device"):
        harry.undo()


def test_mending_a_move_that_was_typed_in_wrongly_blames_nobody():
    harry, _ = devices("facility")
    for stat, die in (("energy", "9"), ("physical", "2")):
        while harry.can_undo:
            harry.undo()
        choice = Choice.of("attack", stat=stat, second="", target=0)
        harry.record(harry.private.memory.pick_event(harry.fight.now, 1, choice))
        harry.enter_dice({1: die})
    assert [event.changed for event in harry.fight.events] == [False, False]


@pytest.mark.parametrize(
    ("meddle", "is_overreach"),
    [
        (lambda table: table.intervene(0, Choice("yield")), True),
        (lambda t: t.intervene(0, Choice.of("orders", always_pull=1, last_resort="")), True),
        (lambda table: amend(table, 0, 0), True),
        (lambda table: table.end([1]), True),
        (lambda table: amend(table, 0, 3), False),
        (lambda table: table.intervene(1, Choice("yield")), False),
    ],
)
def test_deciding_for_a_fighter_who_is_played_here_is_overreach(meddle, is_overreach):
    harry, ninja = devices("facility")
    meddle(ninja)
    assert merging.overreach(harry, ninja.fight) == [0] * is_overreach


def test_each_writers_narration_follows_their_own_move_when_posts_cross():
    tables = devices("facility")
    for seat, table in enumerate(tables):
        attack(table, seat)
        table.narrate(str(seat), seat)
    cross(*tables)
    assert told(tables[0]) == ["pick", "roll", "0", "pick", "roll", "1"]


def test_narration_written_while_waiting_keeps_its_place():
    harry, ninja = devices("facility")
    attack(harry, 0)
    send(harry, ninja)
    harry.narrate("Harry waits.", 0)
    attack(ninja, 1, die="6")
    assert send(ninja, harry) is Relation.CONTINUES
    assert told(harry) == ["pick", "roll", "Harry waits.", "pick", "roll"]
    assert harry.private.outbox.unsent


def test_a_link_without_narration_loses_none():
    harry, ninja = devices("facility")
    harry.narrate("Fire!", 0)
    attack(harry, 0)
    deliver(encode_fight(harry.fight, narration=False), ninja)
    attack(ninja, 1, die="6")
    assert send(ninja, harry) is Relation.CONTINUES
    assert send(harry, ninja) is Relation.CONTINUES
    assert told(harry) == told(ninja) == ["Fire!", "pick", "roll", "pick", "roll"]


def test_moves_made_for_somebody_else_are_noticed():
    harry, ninja = devices("facility")
    ninja.play_as(None)
    attack(ninja, 1)
    assert merging.fighters_moved(harry.fight, ninja.fight) == {1}
    attack(ninja, 0)
    assert merging.fighters_moved(harry.fight, ninja.fight) == {0, 1}


@pytest.mark.parametrize("system_id", registry.listings())
@pytest.mark.parametrize("seed", range(4))
def test_whatever_crosses_both_devices_reach_the_same_verdict(system_id, seed):
    random = Random(seed)
    rulings = random_rulings(system_id, random)
    sheets = random_line_up(system_id, rulings, random)
    seats = range(len(sheets))
    tables = devices(system_id, (seats[::2], seats[1::2]), sheets, seed, **rulings)
    for number in range(8):
        for table in tables:
            with suppress(Refusal):
                if random.random() < 0.3 and not table.fight.ending:
                    intervene_at_random(table, random)
            take_turn(table, random)
            table.narrate(f"{number} {table.private.seating.plays}")
        links = [link_of(table) for table in tables]
        differs = {
            deliver(link, it) is Relation.DIFFERS
            for link, it in zip(links[::-1], tables, strict=True)
        }
        assert len(differs) == 1
        if differs == {True}:
            return
        assert told(tables[0]).count(f"{number} {tables[1].private.seating.plays}") == 1
    for sender, receiver in (tables, tables[::-1], tables):
        send(sender, receiver)
    # Two pieces of narration that follow one move may stay in either order until the next move.
    assert tables[0].fight.now.state == tables[1].fight.now.state
    assert Counter(told(tables[0])) == Counter(told(tables[1]))
    assert send(*tables) is Relation.SAME
