from random import Random

import pytest

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.core.facts import Amended
from fightcard.core.models import checked
from fightcard.core.switches import switches
from fightcard.errors import Refusal
from fightcard.fight.events import Narrated, Rolled
from fightcard.fight.header import Header
from fightcard.formats.records.fight_data import table_data
from fightcard.table.private import Private
from fightcard.table.table import Table
from fightcard.text.transcript import SOURCES, lines, status
from support import causes
from support.facts import facts, gist, gists, holding
from support.play import table_of, told

FIVE_DICE = Choice.of("styles", tactical="cunning", physical="quick", weapon="blade")
SIX_DICE = Choice.of("styles", tactical="rash", physical="quick", weapon="blade")
FOUR_DICE = Choice.of("styles", tactical="cunning", physical="evasive", weapon="blade")
ZEN = Choice.of("styles", tactical="cautious", physical="evasive", weapon="magic")


def picked(table, noriko=FIVE_DICE):
    table.pick(0, noriko)
    table.pick(1, ZEN)
    return table


def faces(table):
    return [event.faces for event in table.fight.events if isinstance(event, Rolled)]


def marks(table):
    """Whether each pick and roll is told with more than where its dice came from."""
    return [it not in ("", *SOURCES.values()) for it in remarks(table)]


def remarks(table):
    return [line.remark for line in lines(table.fight) if line.kind in ("pick", "roll")]


def test_a_secret_pick_stays_out_of_the_log_until_both_are_in():
    table = table_of("shonen")
    table.pick(0, FIVE_DICE)
    assert (told(table), table.movers) == ([], (1,))
    with pytest.raises(Refusal, match=holding("waiting", "Zen")):
        table.pick(0, SIX_DICE)
    table.pick(1, ZEN)
    assert len(told(table)) == 2


def test_undo_drops_a_held_pick_unseen():
    table = table_of("shonen")
    table.pick(0, FIVE_DICE)
    table.undo()
    assert (table.movers, table.can_redo, table.can_undo) == ((0, 1), False, False)
    assert remarks(picked(table, SIX_DICE)) == ["", ""]


def test_a_note_leaves_a_held_pick_in_place_and_is_undone_first():
    table = table_of("shonen")
    table.pick(0, FIVE_DICE)
    table.narrate("A pause.")
    table.undo()
    assert (told(table), table.movers) == ([], (1,))


def test_undo_never_buys_a_fresh_roll():
    table = picked(table_of("shonen"))
    table.roll()
    first = faces(table)
    table.undo()
    assert faces(table) == []
    table.random = Random(99)
    table.roll()
    assert faces(table) == first


def test_undone_faces_survive_a_smaller_pool_and_are_topped_up_for_a_larger():
    table = picked(table_of("shonen"))
    table.roll()
    five = faces(table)[0]
    for pick, size in ((FOUR_DICE, 4), (SIX_DICE, 6)):
        table.undo()
        table.undo()
        picked(table, pick).roll()
        assert (len(faces(table)[0]), faces(table)[0][:5]) == (size, five[:size])


def test_a_pick_changed_with_hindsight_is_marked():
    table = picked(table_of("shonen"))
    table.undo()
    assert marks(picked(table, SIX_DICE)) == [True, False]


def test_typed_dice_that_replace_a_roll_are_marked():
    table = picked(table_of("shonen"))
    table.roll()
    table.undo()
    table.enter_dice({0: "11111"})
    table.roll()
    assert marks(table)[2:] == [True, False]
    assert [it.source for it in table.fight.events[2:]] == ["entered", "app"]


@pytest.mark.parametrize(
    ("typed", "message"), [("1 2 3", holding(6, "dice", 3)), ("123457", holding("d6", 7))]
)
def test_bad_dice_change_nothing(typed, message):
    table = picked(table_of("shonen"))
    with pytest.raises(Refusal, match=message) as refused:
        table.enter_dice({0: "11111", 1: typed})
    assert (refused.value.field, faces(table)) == ("faces.1", [])


def test_only_the_last_action_is_undone_and_a_new_one_ends_redo():
    table = table_of("facility")
    for seat in (0, 1):
        table.intervene(seat, Choice.of("amend", gauge="constitution", value=9))
    table.undo()
    assert facts(table) == [Amended(0, "Constitution", 5, 9)]
    assert gists(table) == ["Harry 5 9"]
    table.narrate("Meanwhile")
    assert not table.can_redo


def test_the_gm_can_end_a_fight_and_only_narration_follows():
    table = table_of("facility")
    table.end([1])
    with pytest.raises(Refusal, match="over"):
        table.intervene(0, Choice("yield"))
    table.narrate("Harry slinks off.", 0)
    assert table.fight.ending.winners == (1,)
    assert gist(status(table.fight.now, table.fight.names), *table.fight.names) == "Electroninja"


def test_a_crowd_has_a_limit_on_amendments_that_undo_gives_back():
    table = table_of("facility", [{"name": "Goon", "constitution": 5}] * 24)
    amendment = Choice.of("amend", gauge="constitution", value=9)
    for _ in range(1_000):
        table.intervene(0, amendment)
    with pytest.raises(Refusal, match=holding(causes.AT_MOST, "1,000", "amendments")):
        table.intervene(0, amendment)
    table.undo()
    table.intervene(1, amendment)
    assert len(table.fight.events) == 1_000


def test_a_refused_batch_records_nothing():
    fight = table_of("facility").fight
    with pytest.raises(Refusal, match="nothing to roll"):
        fight.record(Narrated(text="Fine"), Rolled(seat=0, faces=(1,)))
    assert not fight.events


@pytest.mark.parametrize(
    ("names", "numbered"),
    [
        (["Daniel", "Dan", "Dan"], ["Daniel", "Dan 1", "Dan 2"]),
        (["Dan 1", "dan", "Dan"], ["Dan 1", "dan 2", "Dan 3"]),
        (["x" * 60] * 2, ["x" * 57 + " 1", "x" * 57 + " 2"]),
    ],
)
def test_fighters_can_always_be_told_apart(names, numbered):
    header = Header.new("facility", [{"name": name, "constitution": 1} for name in names])
    assert [sheet.name for sheet in header.fighters] == numbered


@pytest.mark.parametrize("system_id", registry.listings())
def test_every_switch_offers_its_default_and_only_legal_settings(system_id):
    rulings = registry.system(system_id).rulings
    for switch in switches(rulings):
        assert switch.default in dict(switch.settings)
        for value, _ in switch.settings:
            assert getattr(checked(rulings, {switch.key: value}), switch.key) == value


@pytest.mark.parametrize("retyped", [True, False])
def test_a_second_undo_does_not_wash_the_mark_off_replaced_dice(retyped):
    table = picked(table_of("shonen"))
    table.roll([0])
    rolled = table.fight.events[-1]
    for _ in range(1 + retyped):
        table.undo()
        table.enter_dice({0: "11111"})
        assert (marks(table)[-1], table.fight.events[-1].source) == (True, "entered")
    table.undo()
    table.roll([0])
    assert table.fight.events[-1] == rolled


def test_typed_faces_never_come_back_as_the_apps():
    sheets = [{"name": name, "styles": {"Six": "d6", "Eight": "d8"}} for name in "AB"]
    table = table_of("shonen-classic", sheets, any_dice=True)

    def try_out(style, roll):
        for seat in (0, 1):
            table.pick(seat, Choice.of("style", style=style))
        roll()
        event = table.fight.events[-1]
        table.undo()
        table.undo()
        return event

    typed = try_out("Six", lambda: table.enter_dice({0: "6"}))
    try_out("Eight", lambda: table.roll([0]))
    assert try_out("Six", lambda: table.roll([0])) == typed


@pytest.mark.parametrize("target", [True, 1.0])
def test_a_pick_that_only_equals_a_legal_one_is_refused(target):
    with pytest.raises(Refusal):
        table_of("facility").pick(0, Choice.of("attack", stat="energy", second="", target=target))


def test_a_hidden_arrival_is_still_hidden_after_undo_a_reload_and_redo():
    table = table_of("facility")
    [seat] = table.join(registry.system("facility").example[:1])
    table.private.gm.showing[seat] = "nothing"
    table.undo()
    reloaded = Table(table.fight, Private.read(table_data(table)["private"], table.fight))
    reloaded.redo()
    assert reloaded.showing(seat) == "nothing"


def test_a_blank_private_part_has_its_defaults_and_shares_none_that_can_change():
    for first, second in zip(Private().parts, Private().parts, strict=True):
        assert first == type(first)()
        shared = [value for name, value in first if value is getattr(second, name)]
        assert not [it for it in shared if isinstance(it, list | dict | set)]
