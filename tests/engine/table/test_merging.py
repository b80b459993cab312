from random import Random

import pytest

from fightcard.core.choices import Choice
from fightcard.errors import Refusal
from fightcard.fight.events import Narrated
from fightcard.fight.fight import Fight
from fightcard.formats.links import encode_fight
from fightcard.table import merging
from fightcard.table.merging import Relation
from support.by_post import deliver, devices, joined, link_of, send, take_turn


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
    assert "agree up to round 1" in merging.disagreement(harry.fight, second_try.fight)
    with pytest.raises(Refusal, match="cannot be joined"):
        merging.advance(harry, second_try.fight)
    assert harry.fight.events == before


def test_changed_sheets_differ():
    harry, _ = devices("facility")
    header = harry.fight.header
    stronger = header.fighters[1].model_copy(update={"constitution": 60})
    other = Fight(header.model_copy(update={"fighters": (header.fighters[0], stronger)}))
    assert merging.compare(harry.fight, other) is Relation.DIFFERS
    assert "sheets or switches" in merging.disagreement(harry.fight, other)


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


def test_turns_taken_at_once_differ_where_their_order_matters():
    knight, bard = devices("combo", ([0], [2]))
    for table in (knight, bard):
        take_turn(table, Random(1))
    assert send(bard, knight) is Relation.DIFFERS


def test_narration_written_while_waiting_keeps_its_place():
    harry, ninja = devices("facility")
    attack(harry, 0)
    send(harry, ninja)
    harry.narrate("Harry waits.", 0)
    attack(ninja, 1, die="6")
    assert send(ninja, harry) is Relation.CONTINUES
    assert told(harry) == ["pick", "roll", "Harry waits.", "pick", "roll"]
    assert harry.private.unsent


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
