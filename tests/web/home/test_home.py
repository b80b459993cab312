from support.app import Phone
from support.evening import host_of, joined, play_by_hand, show_view, view_link
from support.play import table_of
from support.posting import facility_duel


def routes(phone):
    return [control.get("href") for _, control in phone.open("#/").screen.controls]


def test_a_first_visit_has_at_most_ten_targets_that_all_lead_somewhere_and_ends_on_play():
    found = routes(Phone())
    assert len(found) <= 10
    assert found[-1] == "#/new"
    assert {"#/first", "#/receive", "#/roster", "#/design"} <= set(found)
    for route in (it for it in found if it.startswith("#")):
        assert "refused" not in Phone(route).screen.keys


def test_the_big_button_carries_on_the_fight_that_waits_for_you():
    phone = Phone("#/example/facility")
    fight = phone.app.route
    assert routes(phone)[-2:] == ["#/new", fight]
    assert "#/first" not in routes(phone)


def test_a_fight_that_waits_for_somebody_else_is_listed_but_does_not_lead():
    harry, ninja, _ = facility_duel()
    his, hers = harry.app.route, ninja.app.route
    found = routes(harry.reloaded())
    assert (his in found, found[-1]) == (True, "#/new")
    assert routes(ninja.reloaded())[-1] == hers


def test_a_seat_at_a_game_night_is_listed_and_leads():
    player = joined(view_link(host_of(table_of("combo"))), "Knight")
    seat = player.app.route
    found = routes(player.reloaded())
    assert (found[0], found[-1]) == (seat, seat)


def test_a_seat_leads_no_longer_once_its_fight_is_over_and_again_at_the_rematch():
    gm = host_of(table_of("facility"))
    player, fight = joined(view_link(gm), "Harry"), gm.app.route
    seat = player.app.route
    play_by_hand(gm, player)
    gm.open(fight.replace("fight", "gm")).app.act("fight.pages.gm.end")
    show_view(gm.wait().open(fight), player)
    assert not player.open("#/").shows("#/seat/")
    assert seat in [it.get("href") for _, it in player.open("#/fights").screen.controls]
    gm.app.act("setup.starting.rematch")
    show_view(gm, player)
    assert player.open("#/").screen.controls[-1][1]["href"] == seat
