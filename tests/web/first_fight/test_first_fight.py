"""A newcomer, alone, who mostly taps the big button."""

import re
from random import Random

import pytest

from fightcard.analysis.analysts import new_analyst
from fightcard.analysis.bots import sparring
from fightcard.core import registry
from fightcard.core.work import finish
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.table.by_post import PostTable
from fightcard_web.first_fight.lessons import due_tip, fighters_of
from fightcard_web.seam.manifest import screens_of
from support.app import Phone
from support.play import random_move, table_of
from support.seeded import seeded

STYLES = re.compile("Rash and Quick|Magical Hax")
TIP = re.compile(r'id="tip".*?</div>', re.DOTALL)


def tip(phone):
    found = TIP.search(phone.host.html)
    return found[0] if found else ""


def first_fight(system_id):
    """Without the odds, which are slow to work out."""
    phone = Phone(f"#/first/{system_id}")
    phone.app.edit("fold.odds", "0")
    return phone.wait()


def go_on(phone):
    for name, control in phone.screen.controls:
        if STYLES.match(name):
            phone.press(control)
    controls = [it for _, it in phone.screen.controls if "primary" in it.get("class", "")]
    if controls:
        phone.press(controls[-1])
    return phone.wait()


@pytest.mark.parametrize("system_id", [it for it in registry.listings() if it != "besm"])
def test_it_is_close(system_id):
    header = Header.new(system_id, fighters_of(system_id))
    analyst, wins = new_analyst(header), 0
    for seed in range(100):
        table = PostTable(Fight(header), random=Random(seed))
        table.private.seating.bots = dict.fromkeys(range(len(header.fighters)), "sensible")
        with seeded(seed):
            while not table.fight.ending:
                finish(sparring.move(table, analyst))
        wins += 0 in table.fight.ending.winners
    assert 35 <= wins <= 65


@pytest.mark.parametrize(("spending", "winner"), [("Hold back", 1), ("All out", 0)])
def test_besms_turns_on_what_the_newcomer_spends(spending, winner):
    phone = Phone("#/first/besm").wait().tap(spending, "Announce").wait()
    assert phone.table.fight.ending.winners == (winner,)


@pytest.mark.parametrize("system_id", registry.listings())
def test_it_is_played_to_the_end_alone_and_no_line_is_taught_twice(system_id):
    with seeded(1):
        phone, tips = first_fight(system_id), []
        assert "bot" in tip(phone)
        assert phone.table.fight.rules.goal() in phone.text
        while not phone.table.fight.ending:
            assert not phone.shows("holder")
            tips.append(tip(phone))
            assert len(tips) < 80
            go_on(phone)
    told = list(filter(None, tips))
    assert len(set(told)) == len(told) >= min(3, len(screens_of(system_id).lesson.tips) - 1)
    assert phone.shows("what-next")


def test_a_line_outlasts_a_tap_and_a_reload_and_comes_back_with_undo():
    phone = first_fight("shonen")
    first = tip(phone)
    phone = phone.tap("Rash and Quick").reloaded().wait()
    assert tip(phone) == first
    assert "Success" in tip(go_on(phone))
    assert tip(phone.tap("Undo").wait()) == first


def test_the_tips_can_be_turned_off_and_other_fights_have_none():
    phone = first_fight("facility").tap("No more tips")
    assert tip(go_on(phone.reloaded())) == ""
    assert tip(phone.open("#/example/facility")) == ""
    assert phone.table.fight.header.fighters == registry.system("facility").example


def test_back_passes_over_the_choice_of_game():
    assert Phone().open("#/first").tap("Facility").back().host.history == ["#/"]


def test_the_big_button_alone_is_told_what_combos_outcomes_are():
    with seeded(1):
        phone = first_fight("combo")
        while not (phone.shows("band-") and phone.table.to_roll):
            go_on(phone)
    assert "Temperance" in tip(phone)


def lesson_table(system_id, seed=0):
    table = table_of(system_id, fighters_of(system_id), seed)
    return table, {len(table.fight.names) - 1}


def test_facility_promises_damage_exactly_when_the_pick_would_deal_it():
    for pick in lesson_table("facility")[0].to_pick[0].choices():
        table, bots = lesson_table("facility")
        table.pick(0, pick)
        is_clever, told = "intelligence" in dict(pick.args).values(), due_tip(table.fight, bots)
        assert ("Constitution" in told, "outwit" in told) == (not is_clever, is_clever)


def test_shonen_names_the_weapons_rating_and_a_beaten_style_under_every_pick():
    for pick in lesson_table("shonen")[0].to_pick[0].choices():
        table, bots = lesson_table("shonen")
        theirs = next(table.to_pick[1].choices())
        table.pick(0, pick)
        table.pick(1, theirs)
        rules, told = table.fight.rules, due_tip(table.fight, bots)
        assert f" {rules.sheets[0].styles[pick['weapon']]} " in told
        assert ("beats" in told) == any(it.seat == 0 for it in rules.modifiers((pick, theirs)))


def test_combo_suggests_a_proc_only_to_a_hero_who_can_use_it_now():
    suggested = 0
    for seed in range(30):
        table, bots = lesson_table("combo", seed)
        while not table.fight.ending and table.fight.now.round < 3:
            told, rules = due_tip(table.fight, bots), table.fight.rules
            usable = {it.action for offer in table.to_pick for it in offer.options}
            named = {key for key, it in rules.maneuvers.items() if it.label in told}
            assert named <= usable
            suggested += len(named)
            random_move(table, table.random)
    assert suggested > 5
