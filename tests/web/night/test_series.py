"""A night goes on through a campaign's encounters and a tournament's bouts."""

from fightcard.core.choices import Choice
from fightcard.night.host.seats import costs_of
from fightcard_web.by_post.outgoing import WholeFight
from fightcard_web.seam.view import View
from support.app import Phone
from support.campaign import begun, prepared
from support.evening import paired, settle, stage
from support.odds import brawler
from support.posting import route_of


def hosted(gm, *names):
    gm.open(f"#/host/{gm.app.route_args[0]}").wait()
    players = [paired(gm) for _ in names]
    for player, name in zip(players, names, strict=True):
        settle(player.tap(name), gm, *players)
    gm.tap("Go to the fight")
    return players


def end(gm, *players, hurt=0):
    gauge = gm.table.fight.rules.gauges(gm.table.fight.now.state, 0)[0]
    gm.table.intervene(0, Choice.of("amend", gauge=gauge.key, value=gauge.value - hurt))
    gm.table.end([0])
    gm.app.repository.save_table(gm.app.route_args[0], gm.table)
    gm.app.draw()
    settle(gm, *players)


def test_a_hero_keeps_their_phone_and_their_wounds_in_the_next_encounter():
    gm = begun("combo").tap("Add Example Bard")
    route = gm.app.route
    prepared(prepared(gm, "Road", "Example Bandit"), "Gate", "Example Construct").tap("Next:")
    [bard] = hosted(gm, "Bard")
    end(gm, bard, hurt=5)
    assert "5" in bard.screen.keys["cost.0"]
    settle(gm.open(route).tap("Next:"), bard)
    assert (stage(bard), "Construct" in bard.text, "13 /18" in bard.text) == ("pick", True, True)


def test_entrants_take_their_seats_bout_by_bout_and_no_wounds_home():
    gm, names = Phone(), ("Ann", "Bob", "Cy")
    ids = [gm.app.repository.save_character("facility", brawler(it, 9, 5)).id for it in names]
    route = gm.open("#/new-tournament/facility").tap(*names, "Round robin", "Draw the").app.route
    start = [it for _, it in gm.screen.controls if it.get("data-do") == "tournament.screen.start"]
    gm.press(start[0])
    first = gm.table.fight.names
    players = dict(zip(first, hosted(gm, *first), strict=True))
    own = gm.app.repository.character(ids[names.index(first[0])])
    players[first[0]].app.repository.save_character("facility", own.sheet, own.id)
    end(gm, *players.values(), hurt=3)
    at_home = players[first[0]].app.repository.character(own.id)
    assert (at_home.sheet, [it.result for it in at_home.ledger.entries.values()]) == (
        own.sheet,
        ["won"],
    )
    gm.open(route)
    start = [it for _, it in gm.screen.controls if it.get("data-do") == "tournament.screen.start"]
    settle(gm.press(start[0]), *players.values())
    for name, player in players.items():
        assert stage(player) == ("pick" if name in gm.table.fight.names else "join")


def test_a_bout_that_another_gm_hosts_leaves_no_wounds_either():
    organiser, names = Phone(), ("Ann", "Bob")
    for name in names:
        organiser.app.repository.save_character("facility", brawler(name, 9, 5))
    organiser.open("#/new-tournament/facility").tap(*names, "Draw the")
    organiser.app.act("tournament.screen.start", pair=[0, 1], how="table")
    view = View.of(organiser.app, organiser.app.route_args[0])
    gm = Phone(route_of(WholeFight(view).link()))
    gm.app.act("by_post.seats.play_as", seats=None)
    end(gm, *hosted(gm, *names), hurt=3)
    costs = [it for phone in gm.table.night.phones for it in costs_of(gm.table, phone)]
    assert sorted((it.outcome.result, it.outcome.cost) for it in costs) == [
        ("lost", {}),
        ("won", {}),
    ]
