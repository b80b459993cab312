import re

import pytest

from fightcard.core.choices import Choice
from fightcard.fight.events import Picked
from fightcard.table.by_post import PostTable
from fightcard_web.shell import background
from support.app import Phone
from support.odds import brawler
from support.play import table_of
from support.seeded import seeded

SMALL_DUEL = [brawler("Ann", 2, 6, 0, 7), brawler("Bo", 2, 5)]


@pytest.fixture(autouse=True)
def _fixed_dice_and_clock(request):
    with seeded(request.node.name):
        yield


def phone_at(system, fighters=None, bots=None, **rulings):
    phone = Phone()
    table = PostTable(table_of(system, fighters, **rulings).fight)
    table.private.seating.bots = bots or {}
    return phone.open(f"#/fight/{phone.app.repository.add_table(table)}")


def panel_of(phone):
    return re.search(r'<section[^>]* id="odds".*?</section>', phone.host.html, re.DOTALL)[0]


def test_the_odds_come_after_the_paint_and_name_their_assumption():
    phone = Phone("#/example/shonen")
    assert "89.5%" not in phone.text
    assert phone.wait().gist("odds-shares") == "89.5% Noriko 10.5% Zen"
    assert phone.shows("is-exact")
    phone.tap("This round")
    assert (phone.part("round-won"), phone.part("round-tied")) == ("64.6%", "19.1%")


def test_the_coach_gives_the_mix_of_whoever_is_picking():
    phone = Phone("#/example/shonen").wait().tap("Coach").wait()
    assert "Rash · Quick · Blade 50% 89.5%" in phone.text
    phone.tap("Rash and Quick", "Lock in", "Ready").wait()
    assert "Cunning · Forceful · Magic 46% 10.5%" in phone.text


def test_the_panel_is_the_same_whatever_was_picked_in_secret():
    panels = set()
    for pick in ("Rash and Quick", "Cautious and Evasive"):
        phone = Phone("#/example/shonen").wait().tap("This round", "Coach", "Every pair")
        panels.add(panel_of(phone.tap(pick, "Lock in", "Ready").wait()))
    assert len(panels) == 1


def test_the_heat_map_has_every_pair_of_picks():
    phone = Phone("#/example/shonen").wait().tap("Every pair").wait()

    def cells():
        return re.findall(r'heat-\d">(.*?)<', phone.host.html)

    # The author's round: Cunning and Quick against Cautious and Evasive.
    assert (len(cells()), cells()[2 * 9 + 6]) == (81, "46")
    phone.tap("Tie")
    assert cells()[2 * 9 + 6] == "24"


def test_the_classic_heat_map_is_by_dice():
    phone = Phone("#/example/shonen-classic").wait().tap("Every pair").wait()
    assert re.findall(r'scope="row">(.*?)<', phone.host.html) == ["4d6", "3d6", "2d6", "d6", "0"]


def test_the_odds_follow_an_amendment():
    phone = phone_at("facility", [brawler("A", 1, 5), brawler("B", 3, 5)], mode="rounds")
    before = panel_of(phone.wait())
    phone.table.intervene(0, Choice.of("amend", gauge="constitution", value=3))
    phone.app.draw()
    assert panel_of(phone.wait()) != before
    chances = re.findall(r"<b>(.*?)</b>", panel_of(phone))
    assert chances[0] == chances[1]


def test_a_group_is_simulated_only_on_request():
    phone = phone_at("facility", SMALL_DUEL * 2).wait()
    assert not phone.shows("fold.figures")
    assert phone.tap("Work them out").wait().gist("is-simulated").startswith("400")
    assert re.search(r"\d+% \d+%", phone.gist("odds-shares"))
    assert phone.shows("fold.figures")
    assert not phone.tap("Hide").wait().shows("fold.figures")


def test_a_fight_that_never_ends_says_so():
    idlers = [{"name": name, "styles": {}} for name in "AB"]
    assert phone_at("shonen", idlers).wait().shows("odds-warning")


def test_a_table_can_turn_the_odds_off_for_good():
    phone = Phone("#/example/shonen").wait().tap("Fight settings", "Hide odds", "Back to the")
    assert not phone.wait().shows("odds")
    assert not phone.reloaded().wait().shows("odds")


def test_a_game_without_dice_has_no_chances():
    assert not Phone("#/example/besm").wait().shows("odds")


def test_one_person_spars_with_a_bot_from_set_up_to_rematch():
    phone = Phone("#/new/shonen").tap("Add Example Noriko", "Add Example Zen")
    phone.tap("A bot", place=1).tap("Strongest", "Fight!")
    assert phone.table.private.seating.bots == {1: "best"}
    while not phone.table.fight.ending:
        assert not phone.tap("Rash and Quick", "Lock in").wait().shows("holder")
        phone.tap("Roll").wait()
    assert phone.tap("Rematch").table.private.seating.bots == {1: "best"}


def test_undo_takes_back_the_players_move_with_the_bots_reply():
    phone = phone_at("facility", SMALL_DUEL, {1: "best"}).tap("Declare").wait()
    picks = list(phone.table.fight.events)
    assert [type(event) for event in picks] == [Picked, Picked]
    assert phone.tap("Undo").wait().table.fight.events == []
    assert phone.tap("Redo").wait().table.fight.events == picks


@pytest.mark.parametrize("system", ["shonen", "facility", "besm", "combo"])
def test_bots_alone_play_to_the_end_and_it_is_saved(system):
    seats = range(len(table_of(system).fight.names))
    phone = phone_at(system, bots=dict.fromkeys(seats, "sensible")).wait()
    assert phone.reloaded().table.fight.ending


def test_bots_can_be_paused_and_undo_pauses_them():
    phone = phone_at("shonen", bots={0: "random", 1: "random"}).tap("Pause").wait()
    assert not phone.table.fight.events
    assert phone.tap("Carry on").wait().table.fight.ending
    assert not phone.tap("Undo").wait().table.fight.ending


@pytest.mark.parametrize(
    ("system_id", "slice_seconds", "draws"),
    [("combo", 0, 1), ("besm", 0, 1), ("facility", 0, 2), ("facility", 600, 1)],
)
def test_a_move_is_drawn_again_only_if_its_new_odds_take_longer_than_a_slice(
    system_id, slice_seconds, draws, monkeypatch
):
    phone = Phone(f"#/example/{system_id}").wait()
    monkeypatch.setattr(background, "SLICE_SECONDS", slice_seconds)
    gauge = phone.table.fight.rules.gauges(phone.table.fight.now.state, 0)[0]
    phone.table.intervene(0, Choice.of("amend", gauge=gauge.key, value=gauge.value - 1))
    drawn = []
    monkeypatch.setattr(phone.host, "draw", lambda *_, **__: drawn.append(phone.app.route))
    phone.app.draw()
    phone.wait()
    assert len(drawn) == draws


def test_a_large_group_has_a_strongest_bot_too_and_folds_the_choice():
    phone = phone_at("facility", SMALL_DUEL * 3).tap("Fight settings")
    assert not phone.shows("odds.bots.hand_to")
    assert phone.tap("Who plays whom 0 bots").screen.offers("odds.bots.hand_to", level="best")
    assert phone.tap("Sensible", place=2).table.private.seating.bots == {2: "sensible"}
    assert phone.tap("Person", place=2).table.private.seating.bots == {}


def test_a_bot_in_the_first_seat_waits_for_the_secret_pick():
    phone = phone_at("shonen", bots={0: "sensible"}).wait()
    assert phone.gist("pick-heading") == "Zen"
    assert len(phone.tap("Rash and Quick", "Lock in", "Roll").wait().table.fight.events) == 4


def test_undo_works_against_a_bot_that_must_commit_first():
    phone = phone_at("besm", bots={1: "sensible"}).wait()
    assert [pick.seat for pick in phone.table.private.picks.held] == [1]
    phone.app.act("fight.moves.pick")
    assert phone.wait().table.fight.events
    table = phone.tap("Undo").wait().table
    assert (table.fight.events, table.movers) == ([], (0,))


def test_figures_from_before_a_move_are_marked_until_new_ones_come():
    phone = Phone("#/example/facility").wait()
    assert not phone.shows("updating")
    assert phone.tap("Declare", "Declare").shows("updating")
    assert not phone.wait().shows("updating")
