"""What one undo takes back, and what an amendment leaves standing."""

import pytest

from fightcard import decode_fight, encode_fight, transcript
from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.errors import Refusal
from fightcard.fight.events import Narrated, Rolled
from fightcard.table.table import Table
from fightcard.text.transcript import lines, round_title
from support.facts import gists
from support.play import table_of, told

STYLES = Choice.of("styles", tactical="cunning", physical="quick", weapon="blade")


def ready_to_roll(fighters=None):
    table = table_of("shonen", fighters)
    for seat in (0, 1):
        table.pick(seat, STYLES)
    return table


def amend(table, seat, gauge, value):
    table.intervene(seat, Choice.of("amend", gauge=gauge, value=value))


def commit(energy):
    return Choice.of("commit", energy=energy, rerolls=0)


def test_rolls_entered_apart_are_undone_apart_and_one_roll_of_both_together():
    apart, together = ready_to_roll(), ready_to_roll()
    apart.enter_dice({0: "11111"})
    apart.enter_dice({1: "1111"})
    together.enter_dice({0: "11111", 1: "1111"})
    for table in (apart, together):
        table.undo()
    assert (len(apart.fight.events), len(together.fight.events)) == (3, 2)


def test_one_action_is_one_undo_and_one_redo_however_often():
    table = table_of("facility")
    table.narrate("Before")
    with table.one_action():
        amend(table, 0, "constitution", 9)
        table.narrate("With it")
    for _ in range(2):
        table.undo()
        assert told(table) == ["Before"]
        table.redo()
        assert len(told(table)) == 3


def test_picks_held_in_one_action_are_dropped_together():
    hero, npc = registry.system("besm").example
    table = table_of("besm", [hero, npc, npc, npc])
    table.pick(1, commit(0))
    with table.one_action():
        table.pick(2, commit(0))
        table.pick(3, commit(0))
    table.undo()
    assert table.movers == (2, 3)


def test_secret_picks_from_a_link_are_still_undone_together():
    table = Table(decode_fight(encode_fight(ready_to_roll().fight)))
    table.undo()
    assert not table.fight.events


@pytest.mark.parametrize(("seat", "energy"), [(0, 10), (1, 30)])
def test_a_locked_pick_outlasts_an_amendment_and_its_undoing(seat, energy):
    table = table_of("besm")
    table.pick(1, commit(20))
    amend(table, seat, "energy", energy)
    assert (table.movers, table.lapsed) == ((0,), [])
    table.undo()
    table.pick(0, commit(0))
    assert gists(table)[0] == "Detective 20"


def test_a_locked_pick_that_no_longer_fits_is_asked_for_again():
    table = table_of("besm")
    table.pick(1, commit(20))
    amend(table, 1, "energy", 10)
    assert (table.movers, table.lapsed) == ((1,), [1])


def test_locked_picks_go_in_when_the_last_to_pick_yields():
    sheets = [{"name": name, "constitution": 5} for name in "ABC"]
    table = table_of("facility", sheets, picks="secret")
    for seat in (0, 1):
        table.pick(seat, Choice.of("attack", stat="energy", second="", target=1 - seat))
    table.intervene(2, Choice("yield"))
    assert [pool.seat for pool in table.to_roll] == [0, 1]


def test_a_total_plays_and_travels_without_faces():
    table = ready_to_roll()
    table.enter_dice({0: "=3", 1: "=0"})
    fight = decode_fight(encode_fight(table.fight))
    assert fight.events == table.fight.events
    assert not any(line.dice for line in lines(fight))
    assert gists(table, kind="roll") == ["Noriko 3", "Zen 0"]
    assert gists(table)[-1] == "Noriko 3 0"
    assert all(it.text.rstrip(".") in transcript(fight) for it in lines(table.fight))


def test_undoing_a_total_buys_no_fresh_roll_and_shows_no_made_up_faces():
    table = ready_to_roll()
    table.enter_dice({0: "=3"})
    entered = table.fight.events[-1]
    table.undo()
    table.roll([0])
    assert table.fight.events[-1] == entered
    for typed, changed in (("6 1 6 1 1", False), ("=4", True)):
        table.undo()
        table.enter_dice({0: typed})
        assert table.fight.events[-1].changed == changed


def test_only_real_dice_can_be_a_total():
    with pytest.raises(Refusal, match="Only real dice"):
        ready_to_roll().record(Rolled(seat=0, faces=(), total=5))


def test_late_narration_is_told_in_its_own_round():
    table = ready_to_roll()
    table.enter_dice({0: "=3", 1: "=0"})
    for seat in (0, 1):
        table.pick(seat, STYLES)
    table.record(Narrated(text="One cut.", seat=0, round=1))
    text = transcript(decode_fight(encode_fight(table.fight)))
    first, second = (text.index(round_title(table.fight, it)) for it in (1, 2))
    assert first < text.index("One cut.") < second
    with pytest.raises(Refusal, match="has not been played"):
        table.record(Narrated(text="A prophecy.", round=3))


def test_a_right_to_left_name_is_isolated_in_sentences_and_kept_as_typed():
    table = ready_to_roll([{"name": "דנה"}, {"name": "Zoë"}])
    assert table.fight.names == ("דנה", "Zoë")
    assert "\u2068דנה\u2069" in told(table)[0]
    assert "Zoë" in told(table)[1]
    assert "\u2068" not in told(table)[1]
