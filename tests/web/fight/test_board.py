"""The board as a control, and reinforcements."""

import pytest

from fightcard import decode_fight, encode_fight, transcript
from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.errors import Refusal
from support.app import Phone
from support.facts import holding
from support.play import played_out, table_of
from support.seeded import seeded

GROUP_SYSTEMS = [id for id in registry.listings() if registry.system(id).fighters[-1] > 2]


def health(phone, seat):
    fight = phone.table.fight
    return fight.rules.gauges(fight.now.state, seat)[0].value


def test_healing_five_takes_three_taps_and_stops_at_full_health():
    phone = Phone("#/example/combo").tap("Select Knight", "Hurt", "Hurt 8")
    assert health(phone.tap("Select Knight", "Heal", "Heal 5"), 1) == 21
    assert health(phone.tap("Select Knight", "Heal", "Heal 50"), 1) == 24
    assert "Knight is unhurt." in phone.tap("Select Knight", "Heal", "Heal 1").screen.problems[""]
    assert health(phone.tap("Undo"), 1) == 21


def test_a_tap_on_a_foe_aims_at_them_and_one_on_a_friend_does_not():
    phone = Phone("#/example/combo").tap("Select Construct", "Select Knight")
    assert phone.control("Select Construct, the target")
    assert phone.tap("Roll").table.fight.events[0].args["target"] == 4


def test_a_replay_and_a_finished_fight_cannot_be_tapped():
    phone = Phone("#/example/facility").tap("Declare", "Replay")
    assert not phone.shows("fight.board.select")
    assert not phone.tap("Back", "GM’s tools", "Harry yields").shows("fight.board.select")


def reinforced(system_id):
    phone = Phone(f"#/example/{system_id}").tap("GM’s tools", "Bring in reinforcements")
    return phone.tap("In this fight", "How many: more", "A bot", "Bring in all 2")


@pytest.mark.parametrize("system_id", GROUP_SYSTEMS)
def test_reinforcements_are_one_undoable_event(system_id):
    phone, example = reinforced(system_id), registry.system(system_id).example
    last, seats = example[-1].name, {len(example), len(example) + 1}
    assert phone.gists("line-fact")[-1] == f"{last} 2 {last} 3"
    assert phone.table.private.seating.bots.keys() == seats
    phone.tap("Undo")
    assert len(phone.reloaded().table.fight.names) == len(example)
    assert phone.tap("Redo").table.private.seating.bots.keys() == seats


@pytest.mark.parametrize("system_id", GROUP_SYSTEMS)
@seeded("arrivals")
def test_odds_and_bots_take_reinforcements_in(system_id):
    phone = reinforced(system_id)
    if system_id != "besm":
        assert phone.wait().tap("Work them out").wait().shows("is-simulated")
        phone.tap("Hide")
    bots = set(phone.table.private.seating.bots)
    for _ in range(30):
        if phone.table.fight.now.round > 1:
            break
        phone.press([it for _, it in phone.screen.controls if "data-do" in it][-1]).wait()
    assert bots <= {event.seat for event in phone.table.fight.events}


@pytest.mark.parametrize("system_id", GROUP_SYSTEMS)
def test_a_fight_with_late_arrivals_links_and_replays(system_id):
    table = table_of(system_id)
    table.join(registry.system(system_id).example[-1:])
    fight = played_out(table, most_moves=60).fight
    again = decode_fight(encode_fight(fight))
    assert (again.names, again.now, transcript(again)) == (
        fight.names,
        fight.now,
        transcript(fight),
    )
    phone = Phone(f"#/f/{encode_fight(fight)}")
    phone.open(f"#/replay/{phone.app.route_args[0]}")
    assert fight.names[-1] not in phone.text
    assert phone.tap("Next").gist("line-fact") == fight.names[-1]
    assert phone.tap("Play").wait().control("From the start")


def test_nobody_joins_a_duel_game_a_full_fight_or_a_round_under_way():
    with pytest.raises(Refusal, match="Nobody can join"):
        table_of("shonen").join([{"name": "Third"}])
    goon = {"name": "Goon", "constitution": 5}
    with pytest.raises(Refusal, match=holding(2, 24, 25)):
        table_of("facility").join([goon] * 23)
    table = table_of("facility")
    table.pick(0, Choice.of("attack", stat="energy", second="", target=1))
    with pytest.raises(Refusal, match="Some have picked already"):
        table.join([goon])


@pytest.mark.parametrize(
    ("here", "arriving", "named"),
    [
        (["Ann", "Goon"], ["Goon", "Goon"], ["Goon 2", "Goon 3"]),
        (["Goon", "Goon"], ["Goon", "Goon 2"], ["Goon 3", "Goon 4"]),
        (["Ann", "Bo"], ["Cy", "Di", "Di"], ["Cy", "Di 1", "Di 2"]),
    ],
)
def test_arrivals_are_numbered_and_nobody_is_renamed(here, arriving, named):
    table = table_of("facility", [{"name": name, "constitution": 5} for name in here])
    before = table.fight.names
    table.join([{"name": name, "constitution": 5} for name in arriving])
    assert table.fight.names == (*before, *named)
