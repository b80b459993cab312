"""What a stranger sees on opening a fight's link."""

import pytest

from fightcard.core import registry
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.links import encode_fight, poster
from support.app import Phone
from support.play import played_out, table_of
from support.posting import attack, facility_duel, holding, route_of, sent


def link_from(system_id, name):
    return Phone(f"#/example/{system_id}").tap("Send", name, "Copy").wait().host.copied


@pytest.mark.parametrize("system_id", registry.listings())
def test_it_names_the_app_the_game_and_how_to_win(system_id):
    fight = table_of(system_id).fight
    phone = Phone(f"#/f/{encode_fight(fight)}")
    assert f"Fightcard · {registry.listing(system_id).title}" in phone.text
    assert fight.rules.goal() in phone.part("how-to-win")


@pytest.mark.parametrize("system_id", registry.listings())
@pytest.mark.parametrize("seat", [0, 1])
def test_the_senders_fighter_is_never_on_offer(system_id, seat):
    link = link_from(system_id, registry.system(system_id).example[seat].name)
    pasted = Phone("#/receive").type("pasted", f"Come and play: {link}.").tap("Open it")
    for phone in (Phone(route_of(link)).reloaded(), pasted):
        plays = phone.tap("Play as").table.private.seating.plays
        assert plays
        assert seat not in plays


def test_a_bare_code_is_taken_to_come_from_whoever_has_moved():
    table = table_of("facility")
    table.pick(1, next(table.to_pick[1].choices()))
    phone = Phone(f"#/f/{encode_fight(table.fight)}")
    assert (phone.next_step, phone.next_arguments) == ("by_post.seats.play_as", {"seats": [0]})


def test_a_link_from_somebody_who_plays_nobody_leaves_both_fighters_free():
    organiser = holding(table_of("facility").fight)
    organiser.table.play_as(())
    link = organiser.tap("Send", "Copy the link").wait().host.copied
    for seat, name in enumerate(organiser.table.fight.names):
        phone = Phone(route_of(link))
        assert phone.next_step == "by_post.seats.go_to_choice"
        assert phone.tap(name, "Play as").table.played_here == (seat,)


@pytest.mark.parametrize("system_id", ["facility", "combo"])
def test_tapping_a_name_chooses_that_fighter_alone(system_id):
    fight = table_of(system_id).fight
    for seat, name in enumerate(fight.names):
        phone = Phone(f"#/f/{encode_fight(fight)}")
        chips = [it for _, it in phone.screen.controls if it.get("data-do", "").endswith("choose")]
        assert phone.press(chips[seat]).tap("Play as").table.played_here == (seat,), name


def test_it_wears_the_colour_of_the_fighter_on_offer():
    phone = Phone(route_of(link_from("shonen", "Zen")))
    assert "corner-0" in phone.control("Play as Noriko")["class"]
    assert "corner-1" in phone.tap("Noriko", "Zen").control("Play as Zen")["class"]


def test_it_names_an_edition():
    sheets = registry.system("facility").example
    header = Header.new("facility", sheets, edition={"name": "House <rules>"})
    assert "House <rules>" in Phone(f"#/f/{encode_fight(Fight(header))}").text


def test_a_spectator_is_asked_once():
    _, ninja, link = facility_duel()
    watcher = Phone(route_of(link)).tap("I am only watching").reloaded()
    assert "watching" in watcher.screen.keys
    assert watcher.next_step == "receive.screen.paste_reply"
    watcher.host.copied = sent(attack(attack(ninja, 6), 1))
    assert watcher.tap("Paste a newer").wait().table.fight.events == ninja.table.fight.events
    assert "watching" in watcher.screen.keys
    assert watcher.tap("Play a fighter after all", "Harry").table.played_here == (0,)


def test_nobody_is_told_to_take_a_fighter_who_has_a_player():
    _, ninja, _ = facility_duel()
    latecomer = Phone(route_of(sent(attack(attack(ninja, 6), 1))))
    assert (latecomer.next_step, latecomer.next_arguments) == (
        "by_post.seats.play_as",
        {"seats": []},
    )
    assert latecomer.tap("Harry", "Play as Harry").table.played_here == (0,)


def test_a_finished_fight_says_what_this_is():
    code = encode_fight(played_out(table_of("shonen")).fight)
    assert "Fightcard" in Phone(f"#/f/{code}").part("welcome")


def test_a_link_has_a_poster_and_a_false_one_is_called_out():
    _, _, link = facility_duel()
    _, _, code, letters, _ = route_of(link).split("/")
    assert poster.decode(letters).corners[0].name == "Harry"
    assert not Phone(route_of(link)).screen.notice
    false = poster.attach(f"#/f/{code}", poster.of_fight(table_of("shonen").fight))
    assert Phone(false).screen.notice


def test_a_link_cut_short_after_its_code_has_lost_nothing():
    route = route_of(facility_duel()[2])
    whole, code_end = Phone(route).text, len("/".join(route.split("/")[:3]))
    for end in (code_end, code_end + 1, code_end + 30, len(route) - 3, len(route) - 1):
        assert Phone(route[:end]).text == whole
