"""A hosted fight by links, through the screens of the host and of the players."""

import pytest

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.fight.events import Narrated, Picked, Rolled
from fightcard.text.transcript import lines
from fightcard_web.backup import exports
from support.app import Phone
from support.evening import (
    big_button,
    host_of,
    joined,
    move_link,
    play_by_hand,
    show_view,
    stage,
    view_link,
)
from support.hiding import SECRET_NAME, SECRET_NUMBERS, table_with_secrets
from support.play import table_of
from support.posting import received, route_of
from support.saved import plan_of, read_backup

PARTY = ("Bard", "Knight", "Duelist")


def events(gm, kind):
    return [it for it in gm.table.fight.events if isinstance(it, kind)]


def seated(gm, *names):
    link = view_link(gm)
    players = [joined(link, name) for name in names]
    play_by_hand(gm, *players)
    return players


def choose_something(phone):
    """A secret pick of Shonen's starts from nothing."""
    chips = [it for _, it in phone.screen.controls if "ui.fields.put" in it.get("data-do", "")]
    styles = [it for it in chips if '"tactical"' in it["data-args"] or '"style"' in it["data-args"]]
    return phone.press(styles[0]) if styles else phone


def test_a_round_by_chat_is_one_message_from_each_and_one_paste():
    gm = host_of(table_of("combo"))
    invitation = view_link(gm)
    players = [big_button(joined(invitation, name).type("narration", name * 2)) for name in PARTY]
    assert [stage(it) for it in players] == ["send"] * 3
    links = [move_link(it) for it in reversed(players)]
    assert [stage(it) for it in players] == ["sent"] * 3
    gm.host.copied = "\n> ".join([invitation, *links, links[-1]])
    received(gm, gm.host.copied).wait()
    assert len([key for key in gm.screen.keys if key.startswith("move.")]) == 6
    assert not gm.table.fight.events
    gm.tap("Play all")
    assert [it.seat for it in events(gm, Narrated)] == [2, 1, 0]
    assert set(gm.table.movers) <= {3, 4}
    assert "nothing-new" in received(gm, "\n".join(links)).wait().screen.keys


@pytest.mark.parametrize("system_id", registry.listings())
def test_a_fight_with_secrets_is_played_by_the_big_buttons_and_shows_none(system_id):
    table = table_with_secrets(system_id)
    gm, seen = host_of(table), []
    players = seated(gm, *(it for it in table.fight.names if it not in ("Boss", SECRET_NAME)))
    while gm.table.fight.now.round < 3 and not gm.table.fight.ending:
        assert len(seen) < 200
        movers = [it for it in players if stage(it) in ("pick", "roll")]
        seen += [it.text + str(it.storage.items("")) for it in players]
        if movers:
            play_by_hand(gm, *(big_button(choose_something(it)) for it in movers))
            # The first to arrive may spend the tokens that a later one had counted on.
            assert not any(key.startswith("refused") for key in movers[0].screen.keys)
        elif any(seat in gm.table.phone_seats for seat in gm.table.movers):
            gm.tap("Pass ")
        else:
            big_button(choose_something(gm)).wait()
        show_view(gm, *players)
    assert {it.seat for it in events(gm, Picked)} >= gm.table.phone_seats.keys()
    assert not [it for it in (SECRET_NAME, *SECRET_NUMBERS[1:]) if it in "".join(seen)]


def test_the_first_moves_are_pasted_on_the_fight_screen():
    gm = host_of(table_of("combo"))
    bard = big_button(joined(view_link(gm), "Bard"))
    assert "invited" in gm.screen.keys
    gm.host.copied = move_link(bard)
    gm.tap("Paste moves").wait().tap("Play all")
    assert list(gm.table.phone_seats) == [0]
    assert "invited" not in gm.screen.keys


def test_hiding_a_foe_before_anybody_has_joined_leads_back_to_the_invitation():
    gm = host_of(table_of("combo"))
    desk = gm.app.route
    assert gm.tap("What players see").tap("Hidden", place=-1).tap("Back to").app.route == desk


def test_odds_are_given_only_against_a_foe_whose_numbers_are_shown():
    table = table_of("combo")
    table.show([4], "word")
    [bard] = seated(host_of(table), "Bard")
    assert "odds-bar" in bard.tap("Select Bandit").host.html
    assert "odds-bar" not in bard.tap("Select Construct").host.html


def test_real_dice_go_in_the_same_message_and_survive_a_reload():
    gm = host_of(table_of("combo"))
    [bard] = seated(gm, "Bard")
    bard = big_button(bard.tap("My dice")).reloaded()
    while stage(bard) == "roll":
        while "more to enter" in bard.tap("1").text:
            pass
        big_button(bard)
    play_by_hand(gm, bard)
    assert {(it.source, *set(it.faces)) for it in events(gm, Rolled)} == {("entered", 1)}


def test_reloads_lose_no_seat_move_or_narration():
    gm = host_of(table_of("combo"))
    [bard] = seated(gm, "Bard")
    bard = big_button(bard.type("narration", "A verse.").reloaded()).reloaded()
    gm = gm.reloaded()
    play_by_hand(gm, bard)
    assert [it.text for it in events(gm.reloaded(), Narrated)] == ["A verse."]


def test_a_refused_or_withdrawn_move_gives_its_narration_back():
    gm = host_of(table_of("combo"))
    [bard] = seated(gm, "Bard")
    big_button(bard.tap("Select Bandit").type("narration", "A verse.")).tap("Take it back")
    assert (stage(bard), bard.app.form.text("narration")) == ("pick", "A verse.")
    big_button(bard)
    gm.table.intervene(3, Choice.of("amend", gauge="health", value=0))
    play_by_hand(gm, bard)
    bard = bard.reloaded()
    assert "refused.gone" in bard.screen.keys
    assert (stage(bard), bard.app.form.text("narration")) == ("pick", "A verse.")


def test_the_host_sees_no_secret_pick_and_is_not_asked_for_a_phones():
    gm = host_of(table_of("shonen"))
    [noriko] = seated(gm, "Noriko")
    big_button(choose_something(noriko).type("narration", "A cunning plan."))
    shown = received(gm, move_link(noriko)).wait().screen.keys["move.0"]
    assert "unning" not in shown
    gm.tap("Play it")
    assert (gm.table.locked_in, list(gm.table.fight.events)) == ((0,), [])
    big_button(big_button(choose_something(gm)))
    assert gm.table.fight.now.round == 2


def test_the_host_can_play_for_pass_or_replace_a_player():
    gm = host_of(table_of("combo"))
    bard, knight, duelist = seated(gm, *PARTY)
    gm.tap("Pass Bard", "Play for Knight", "Pass")
    big_button(gm)
    assert [(it.seat, it.action) for it in events(gm, Picked)] == [(0, "pass"), (1, "pass")]
    gm.tap("Seats", "Duelist", "Bard’s phone", "Duelist", "Knight", "A bot")
    show_view(gm, bard, knight, duelist)
    assert [stage(it) for it in (bard, knight, duelist)] == ["pick", "join", "join"]
    assert list(gm.table.bots) == [1]


def test_an_own_character_joins_with_one_tap_and_takes_its_wounds_home():
    gm = host_of(table_of("combo"))
    player = Phone()
    mine = registry.system("combo").example[0].model_copy(update={"name": "Mine"})
    character = player.app.repository.save_character("combo", mine)
    play_by_hand(gm, player.open(route_of(view_link(gm))).wait().tap("Mine"))
    gm = gm.reloaded()
    seat = gm.table.fight.names.index("Mine")
    gm.table.intervene(seat, Choice.of("amend", gauge="health", value=11))
    gm.table.end([seat])
    show_view(gm, player, player)
    assert "cost.0" in player.screen.keys
    assert player.app.repository.character(character.id).sheet.health_lost == 7
    gm.table.undo()
    show_view(gm, player)
    assert player.app.repository.character(character.id).sheet.health_lost == 0


def test_a_namesake_in_the_roster_takes_the_wounds_only_when_the_player_says_so():
    gm = host_of(table_of("combo"))
    [bard] = seated(gm, "Bard")
    repository = bard.app.repository
    id = repository.save_character("combo", registry.system("combo").example[0]).id
    gm.table.intervene(0, Choice.of("amend", gauge="health", value=11))
    gm.table.end([0])
    show_view(gm, bard)
    assert repository.character(id).sheet.health_lost == 0
    show_view(gm, bard.tap("Count it"))
    assert repository.character(id).sheet.health_lost == 7
    assert not bard.shows("night.player.moves.count_for")
    gm.table.undo()
    show_view(gm, bard)
    assert repository.character(id).sheet.health_lost == 0


def test_seats_go_on_to_a_rematch_and_an_old_desk_does_not_take_them_back():
    gm = host_of(table_of("combo"))
    [bard] = seated(gm, "Bard")
    first, late = gm.app.route_args[0], move_link(big_button(bard))
    gm.table.end([0])
    gm.app.act("setup.starting.rematch")
    received(gm, late).wait().tap("Play it")
    show_view(gm, bard)
    assert (stage(bard), "refused.over" in bard.screen.keys) == ("pick", True)
    play_by_hand(gm, big_button(bard))
    assert events(gm, Picked)[0].seat == 0
    assert "hosted-elsewhere" in gm.open(f"#/host/{first}").wait().screen.keys


def test_a_player_may_paste_the_whole_chat_and_gets_its_latest_view():
    gm = host_of(table_of("combo"))
    old = view_link(gm)
    bard, knight = seated(gm, "Bard", "Knight")
    move = move_link(big_button(knight))
    received(gm, move).wait().tap("Play it")
    bard.host.copied = "\n".join([view_link(gm), move, old])
    bard.app.act("receive.screen.paste_here")
    knights = [it.text for it in lines(gm.table.fight) if (it.kind, it.seat) == ("pick", 1)]
    assert knights[-1] in bard.wait().text
    assert bard.open(route_of(old)).wait().screen.notice
    assert stage(bard) == "pick"


def test_a_move_that_is_damaged_or_for_another_host_changes_nothing():
    gm = host_of(table_of("combo"))
    [bard] = seated(gm, "Bard")
    link, stored = move_link(big_button(bard)), gm.app.repository.records()
    assert "fault" in Phone("#/receive").type("pasted", link).screen.keys
    assert Phone(route_of(link)).wait().app.repository.records() == {}
    assert "fault" in gm.open("#/receive").type("pasted", link[:-1]).screen.keys
    assert gm.app.repository.records() == stored


def test_a_facility_writer_gives_standing_orders_with_their_move():
    gm = host_of(table_of("facility"))
    [harry] = seated(gm, "Harry")
    play_by_hand(gm, big_button(harry.tap("Standing orders", "Always pull")))
    assert gm.table.fight.now.state.fighters[0].always_pulls
    assert [it.seat for it in events(gm, Rolled)] == [0]


def test_a_seat_is_listed_with_the_fights_and_goes_in_a_backup():
    gm = host_of(table_of("combo"))
    [bard] = seated(gm, "Bard")
    other = Phone()
    file = exports.everything(bard.app.repository).text.encode()
    plan_of(other.app.repository, read_backup(file)).carry_out()
    play_by_hand(gm, big_button(other.open("#/fights").tap("Game night")))
    assert events(gm, Picked)[0].seat == 0
    assert bard.open("#/fights").tap("Delete the game night").app.repository.records() == {}


def hosted_after_a_move():
    gm = host_of(table_of("combo"))
    players = seated(gm, *PARTY)
    received(gm, move_link(big_button(players[0]))).wait().tap("Play").wait()
    return gm, players


def test_the_update_is_one_tap_on_the_fight_screen():
    gm, players = hosted_after_a_move()
    fight, known = gm.app.route, gm.host.copied
    link = big_button(gm).wait().host.copied
    assert (gm.app.route, link != known) == (fight, True)
    assert not gm.shows("night.host.desk.send")
    assert stage(players[0].open(route_of(link)).wait()) != "send"


def test_an_update_that_the_browser_will_not_copy_is_shown_and_stays_unsent():
    gm, _ = hosted_after_a_move()
    gm.host.allows_clipboard = False
    big_button(gm).wait()
    assert gm.app.route.startswith("#/host/")
    assert gm.screen.keys["link"]
    assert gm.back().shows("night.host.desk.send")


def test_the_update_as_a_qr_code_is_one_tap_too():
    gm, _ = hosted_after_a_move()
    assert 'id="qr"' in gm.tap("QR").wait().host.html
    assert not gm.back().shows("night.host.desk.send")


def test_hiding_the_numbers_of_a_fighter_on_a_phone_says_that_the_gm_now_plays_them():
    gm = host_of(table_of("facility"))
    play_by_hand(gm, joined(view_link(gm), "Harry"))
    gm.open(f"#/audience/{gm.app.route_args[0]}")
    assert not gm.shows("off-their-phone.")
    assert gm.tap("A word").shows("off-their-phone.")
    assert list(gm.tap("Numbers").table.phone_seats) == [0]
