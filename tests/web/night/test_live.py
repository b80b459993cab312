"""A hosted fight over live connections, which only save taps."""

from fightcard.fight.events import Picked
from support.app import Phone
from support.camera import scan
from support.evening import big_button, host_of, paired, play_by_hand, settle, stage
from support.hiding import SECRET_NAME, table_with_secrets
from support.play import table_of
from support.posting import route_of


def live(gm, *names):
    players = []
    for name in names:
        players.append(paired(gm).tap(name))
        settle(gm, *players)
    gm.tap("Go to the fight")
    return players


def test_turns_flow_with_no_tap_of_the_gms_and_a_reveal_reaches_everyone():
    gm = host_of(table_with_secrets("combo"))
    players = live(gm, "Hero A", "Hero B")
    for player in players:
        assert stage(big_button(player).wait()) == "sent"
    settle(gm, *players)
    while movers := [it for it in players if stage(it) == "pick"]:
        settle(big_button(movers[0]), gm, *players)
    assert set(gm.table.movers) == {0, 3}
    assert not any(SECRET_NAME in it.text for it in players)
    settle(gm.tap(f"Show {SECRET_NAME}"), *players)
    assert all(SECRET_NAME in it.text for it in players)
    settle(gm.tap("Undo"), *players)
    assert "pick" in map(stage, players)


def test_a_half_made_pick_outlasts_another_players_move():
    gm = host_of(table_of("combo"))
    bard, knight = live(gm, "Bard", "Knight")
    bard.tap("Pass")
    settle(big_button(knight.tap("Pass")), gm, bard)
    settle(big_button(bard), gm, knight)
    assert [it.action for it in gm.table.fight.events] == ["pass", "pass"]


def test_a_drop_is_said_on_both_sides_and_the_move_goes_by_hand_or_on_pairing_again():
    gm = host_of(table_of("combo"))
    bard, knight = live(gm, "Bard", "Knight")
    for player in (bard, knight):
        big_button(player.tap("Pass")).host.peers.made[-1].cut()
    settle(gm, bard, knight)
    assert all("connection.dropped" in it.screen.keys for it in (bard, knight))
    assert gm.screen.notice
    assert "seat.1.dropped" in gm.tap("Ways on").screen.keys
    play_by_hand(gm, bard)
    paired(gm, knight)
    assert [it.seat for it in gm.table.fight.events if isinstance(it, Picked)] == [0, 1]
    assert "connection.live" in knight.screen.keys


def test_pairings_go_on_to_a_rematch():
    gm = host_of(table_of("combo"))
    [bard] = live(gm, "Bard")
    settle(gm, bard)
    gm.table.end([0])
    gm.app.draw()
    settle(gm, bard)
    assert stage(bard) == "over"
    settle(gm.tap("Rematch"), bard)
    settle(big_button(bard.tap("Pass")), gm)
    assert [it.action for it in gm.table.fight.events] == ["pass"]


def test_a_network_that_keeps_devices_apart_is_named():
    gm = host_of(table_of("combo"))
    gm.host.peers.is_isolated = True
    paired(gm)
    assert "pairing.unreachable" in gm.screen.keys
    gm.host.peers.address = "93.184.216.34"
    assert "pairing.no-network" in gm.tap("Try again").wait().screen.keys


def test_the_answer_to_an_earlier_code_is_refused():
    gm = host_of(table_of("combo")).tap("Pair a phone").wait().tap("Without a camera")
    late = Phone(route_of(gm.screen.keys["link"])).wait().tap("If they have no camera")
    gm.app.act("night.host.pairing.try_again")
    assert scan(gm.wait(), late.screen.keys["link"]).screen.problems
    assert "pairing.showing" in gm.screen.keys


def test_the_gms_half_made_pick_outlasts_a_players():
    gm = host_of(table_of("facility"))
    [harry] = live(gm, "Harry")
    stats = gm.tap("Intelligence").app.form.text("stats")
    settle(big_button(harry), gm)
    assert (gm.table.movers, gm.app.form.text("stats")) == ((1,), stats)


def test_a_move_that_an_undo_has_let_through_is_played_by_the_hosts_tap():
    gm = host_of(table_of("combo"))
    bard, knight = live(gm, "Bard", "Knight")
    big_button(gm.tap("My dice"))
    big_button(knight.tap("Pass"))
    settle(gm, bard, knight)
    assert stage(knight) == "queued"
    settle(gm.tap("Undo", "Play the move that they sent"), knight)
    assert [(it.seat, it.action) for it in gm.table.fight.events] == [(1, "pass")]


def test_an_undone_secret_pick_is_asked_again_with_its_narration():
    gm = host_of(table_of("shonen"))
    [noriko] = live(gm, "Noriko")
    settle(big_button(noriko.tap("Rash and Quick").type("narration", "I rush in.")), gm)
    settle(gm.tap("Undo"), noriko)
    assert (stage(noriko), noriko.app.form.text("narration")) == ("pick", "I rush in.")
    assert not gm.table.fight.events


def test_hiding_from_any_screen_reaches_the_phones_at_once():
    gm = host_of(table_of("combo"))
    [bard] = live(gm, "Bard")
    assert "Bandit" in bard.text
    gm.tap("Seats", "What players see").app.act("players.choosing.choose", seats=[3], how="nothing")
    settle(gm, bard)
    assert "Bandit" not in bard.text
