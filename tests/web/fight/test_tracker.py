from random import Random

import pytest

from fightcard.core import registry
from fightcard.core.facts import Amended
from fightcard.core.protocol import Fate
from support.app import Phone
from support.facts import gist
from support.seeded import seeded


def first_pick_locked(square="Cunning and Quick"):
    return Phone("#/example/shonen").tap(square, "Lock in")


def ready_to_roll():
    return first_pick_locked().tap("Ready: Zen", "Cautious and Evasive", "Lock in")


def facility_round(harry, electroninja):
    phone = Phone("#/example/facility").tap("Declare", "Declare", "My dice")
    return phone.type("faces.0", harry).type("faces.1", electroninja).tap("Enter")


def test_the_authors_round_by_real_dice():
    phone = ready_to_roll().tap("My dice")
    phone.type("faces.0", "41621").type("faces.1", "{2, 2, 3, 5, 3, 1)").tap("Enter")
    assert phone.gist("modifiers", "Quick", "Evasive").endswith("Quick Evasive Zen -1")
    assert phone.gist("outcome") == "Zen 4 3"
    assert phone.part("outcome") in phone.host.announced
    assert phone.gist_of(phone.screen.around["narration"]) == "Zen"


def test_a_wrong_die_is_named_beside_its_field():
    phone = ready_to_roll().tap("My dice").type("faces.0", "4 1 7 2 1").tap("Enter")
    assert gist(phone.screen.problems["faces.0"]) == "d6 7"
    assert phone.screen.problems["faces.0"] in phone.part("entry-0")
    assert len(phone.table.fight.events) == 2


def test_nothing_drawn_or_kept_depends_on_the_first_secret_pick():
    def all_that_can_be_seen(square):
        phone = first_pick_locked(square)
        seen = [phone.host.html, phone.host.kept, phone.host.announced]
        seen.append(phone.reloaded().host.html)
        seen.append(phone.tap("Fight settings", "Back", "Ready: Zen").host.html)
        seen.append(phone.tap("Undo").host.html)
        return [html.replace(phone.app.route_args[0], "") for html in seen]

    assert all_that_can_be_seen("Cunning and Quick") == all_that_can_be_seen("Rash and Evasive")


def test_a_half_made_secret_pick_is_not_kept_for_the_next_visit():
    phone = Phone("#/example/shonen")
    before = phone.host.kept
    assert phone.tap("Rash and Quick").host.kept == before


def test_a_missing_pick_is_asked_for():
    assert "tactical" in Phone("#/example/shonen").tap("Lock in").screen.problems


def test_undo_and_a_reload_never_buy_a_fresh_roll():
    phone = ready_to_roll().tap("Roll")
    rolled = list(phone.table.fight.events)
    assert list(phone.tap("Undo").reloaded().tap("Roll").table.fight.events) == rolled


def test_each_decision_is_put_to_the_right_fighter():
    phone = facility_round("0", "1")
    assert (phone.table.fight.now.topic, phone.gist("pick-heading")) == (
        "consequence",
        "Electroninja 10",
    )
    phone.tap("Take it")
    assert (phone.table.fight.now.topic, phone.gist("pick-heading")) == ("pull", "Harry")
    assert phone.tap("Pull it").gist("ending-verdict") == "Harry"
    assert phone.table.fight.ending.fates == (Fate.STANDING, Fate.OUT)
    assert phone.gist("ending-fates") == "Electroninja"
    assert not phone.host.awake


def test_a_consequence_asks_for_the_injury():
    phone = facility_round("5", "1").tap("Consequence on energy", "Take the consequence")
    assert phone.gist_of(phone.screen.around["narration"]) == "Electroninja"
    phone.type("narration", "A <b>burnt</b> arm.").tap("Add to the log")
    assert "Electroninja: A <b>burnt</b> arm." in phone.text


def test_the_last_open_pick_is_preselected():
    phone = Phone("#/example/facility").tap("Physical + Energy", "Declare", "Declare", "My dice")
    phone.type("faces.0", "3").type("faces.1", "1").tap("Enter")
    assert phone.gist("attack-summary").startswith("5 d10")


def test_one_writer_may_roll_before_the_other_picks():
    phone = Phone("#/example/facility").tap("Declare", "Harry rolls", "Roll")
    assert phone.open("#/").gist("#/fight/").startswith("Harry Electroninja 1 Electroninja")


def test_a_tap_on_a_stale_screen_changes_nothing():
    phone = Phone("#/example/facility")
    phone.reloaded().tap("Declare")
    assert "tab" in phone.tap("Declare").screen.problems[""]
    assert len(phone.table.fight.events) == 1


def test_the_gm_amends_notes_and_ends():
    phone = Phone("#/example/facility").tap("GM’s tools").type("gauge.0.constitution", "-2")
    assert gist(phone.tap("Set Constitution").screen.problems["gauge.0.constitution"]).startswith(
        "0 999"
    )
    phone.type("gauge.0.constitution", "9").tap("Set Constitution")
    phone.type("text", "The roof falls in.").tap("Add the note", "Electroninja", "End it now")
    assert phone.tells(Amended(0, "Constitution", 5, 9))
    assert "The roof falls in." in phone.part("line-narration")
    assert phone.gist("ending-verdict") == "Electroninja"
    assert not phone.tap("Undo").table.fight.ending


def test_a_rematch_is_a_new_fight_between_the_same_sheets():
    phone = facility_round("0", "1").tap("Take it", "Pull it")
    old = phone.table.fight.header
    new = phone.tap("Rematch").table.fight
    assert (new.header.fighters, list(new.events)) == (old.fighters, [])
    assert len({fight.fight_id for fight in phone.app.repository.fights()}) == 2


@pytest.mark.parametrize(
    "route",
    ["#/nowhere", "#/fight/abc", "#/fight", "#/example/chess", "#/roster/1/2", "#/__init__"],
)
def test_a_bad_address_says_so(route):
    assert Phone(route).shows("refused")


def test_a_fault_of_our_own_shows_a_way_back(monkeypatch):
    phone = Phone("#/example/facility")
    with monkeypatch.context() as patch:
        patch.setattr(type(phone.table), "pick", lambda *_: 1 / 0)
        phone.app.act("fight.moves.pick")
    assert "ZeroDivisionError" in phone.host.traces.pop()
    assert phone.shows("backup.screen.export_all")
    assert "ZeroDivisionError" not in phone.text
    assert len(phone.tap("Try again", "Declare").table.fight.events) == 1


@pytest.mark.parametrize("system_id", registry.listings())
@seeded("taps")
def test_no_run_of_taps_breaks_a_fight_screen(system_id):
    random = Random(system_id)
    phone = Phone(f"#/example/{system_id}")
    for _ in range(200):
        if not phone.app.route.startswith("#/fight/"):
            phone.open(f"#/example/{system_id}")
        buttons = [
            control
            for name, control in phone.screen.controls
            if "data-do" in control and "aria-disabled" not in control and name != "Back"
        ]
        phone.press(buttons[-1] if random.random() < 0.4 else random.choice(buttons))
    assert not phone.shows("backup.screen.export_all")


def test_by_post_narration_is_never_credited_to_the_opponent():
    phone = ready_to_roll().tap("My dice").type("faces.0", "66666").type("faces.1", "111111")
    phone.tap("Enter").table.play_as([0])
    phone.type("narration", "Ouch.").tap("Add to the log")
    assert "Noriko: Ouch." in phone.text


def test_the_ending_leads_the_screen_in_the_winners_colour():
    phone = Phone("#/example/shonen").tap("GM’s tools", "Noriko yields")
    assert phone.part("play").startswith(phone.part("ending"))
    assert phone.gist("ending") == "1 Zen Noriko"
    assert 'class="ending corner-1"' in phone.host.html
    assert phone.host.in_view == "stage"
    phone.host.in_view = ""
    assert not phone.type("narration", "Zen bows.").tap("Add to the log").host.in_view


def test_a_gm_with_many_gauges_opens_one_fighter_at_a_time():
    phone = Phone("#/example/combo").tap("GM’s tools")
    assert list(phone.screen.fields) == ["text"]
    phone.tap("Knight Health 24", "Strain: more", "Set Strain to 1")
    assert phone.control("Knight Health 24 · Strain 1")["aria-expanded"] == "true"


def test_against_a_bot_the_big_button_takes_a_consequence_rather_than_drop():
    phone = facility_round("1", "0")
    assert phone.control("Take it")
    phone.table.private.seating.bots[1] = "sensible"
    assert phone.open(phone.app.route).control("Take the consequence")
