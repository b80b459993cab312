from random import Random

import pytest

from fightcard import new_table
from fightcard.core.choices import Choice
from fightcard.errors import Refusal
from fightcard.links import decode_fight, encode_fight
from fightcard.rulesets.facility.edition import FacilityEdition
from fightcard.rulesets.facility.play.facts import Injured
from fightcard.rulesets.facility.rulings import FacilityRulings
from fightcard.rulesets.facility.sheet import FacilitySheet
from fightcard.table.by_post import PostTable
from fightcard.text.transcript import lines
from fightcard_web.seam.manifest import builder_of, screens_of
from support.app import Phone, Screen
from support.building import through_builder
from support.by_post import devices, finish_by_post
from support.facility import phone_at, play_round
from support.facts import facts, gist, gists, holding
from support.line_ups import facility as random_facility
from support.odds import brawler, let_bots_move
from support.play import table_of

WIZARDS = FacilityEdition(die=6, stats=("might", "wits"), outwit_stat="wits", outwit_bonus=3)
CROWD = [brawler(name, 9, 5, 6, 4) for name in ("Ann", "Bob", "Cy")]


def is_pressed(phone, label):
    return phone.control(label)["aria-pressed"] == "true"


def rules_page(edition=None, **rulings):
    page = screens_of("facility").rules_page
    return Screen(page("facility", FacilityRulings(**rulings), edition or FacilityEdition()))


def test_the_rules_page_follows_the_edition_and_marks_its_changes():
    assert not rules_page().shows("changed.")
    page, stats = rules_page(WIZARDS), ("might", "wits", "intelligence", "energy")
    assert page.keys_under("changed.") == {"stats", "die", "outwit_stat", "outwit_bonus"}
    assert gist(page.part("rule.roll")) == "d6"
    assert gist(page.part("rule.outwit"), *stats) == "wits +3"
    assert "[Stat: might" in page.text
    authors = {"d10", "intelligence", "energy", "+1"}
    assert authors <= set(gist(rules_page().text, *stats).split())
    assert not authors & set(gist(page.text, *stats).split())


@pytest.mark.parametrize(
    ("rulings", "said", "unsaid"),
    [
        ({"consequences": False}, "consequences-off", "consequences-on"),
        ({"picks": "secret"}, "picks-are-secret", "picks-are-open"),
        ({"mode": "single_roll"}, "single-roll-rule", "rule.outwit"),
    ],
)
def test_the_rules_page_says_what_the_switches_do(rulings, said, unsaid):
    usual, switched = rules_page(), rules_page(**rulings)
    assert (usual.shows(said), usual.shows(unsaid)) == (False, True)
    assert (switched.shows(said), switched.shows(unsaid)) == (True, False)


def test_the_rules_page_says_how_the_switches_round():
    for way in ("up", "down"):
        assert gist(rules_page(average=way).part("rule.average"), "up", "down") == way
    halved, zeroed = (rules_page(consequence_at_five=it) for it in ("halve", "zero"))
    assert gist(halved.part("consequences-on")) == "5 1 4 5"
    assert gist(zeroed.part("consequences-on")) == "5 1 4 5 0"


def test_the_builder_keeps_what_other_rules_have_no_place_for():
    builder, harry = builder_of("facility", WIZARDS), FacilitySheet(**brawler("Harry", 5, 3, 8, 6))
    kept, fields = through_builder("facility", harry, WIZARDS)
    assert kept.stats == harry.stats | {"might": 0, "wits": 0}
    assert "d6" in gist(Screen(fields).part("stats"))
    assert builder.summary(harry) == "Phys 3 · Energy 8 · Int 6 · Con 5"


def test_the_builder_says_that_a_short_name_is_another_stat():
    phone = Phone("#/build/facility").type("name", "Rin").tap("Add a stat")
    assert phone.type("stats.+.0.name", "Int").gist("stat-doubt", "intelligence") == "intelligence"


@pytest.mark.parametrize("seed", range(4))
def test_the_tracker_plays_any_edition(seed):
    random = Random(seed)
    edition = random_facility.edition("facility", random)
    fighters = random_facility.line_up("facility", {}, random, edition)
    phone = phone_at(new_table("facility", fighters, edition=edition))
    for _ in range(12):
        if phone.table.fight.ending:
            break
        assert edition["die"] == 10 or "d10" not in phone.text
        controls = [attributes for _, attributes in phone.screen.controls]
        phone.press(next(it for it in controls if "primary" in it.get("class", "")))
    assert any(event.kind == "roll" for event in phone.table.fight.events)


def test_the_odds_do_not_call_the_next_round_this_one():
    table = table_of("facility", [brawler("A", 3, 5), brawler("B", 3, 5)])
    play_round(table, ("physical", 1, 2), ("physical", 0, 1))
    phone = phone_at(table).wait().tap("More figures")
    assert not phone.shows("round-won")
    assert phone.tap("Take it").wait().shows("round-won")


@pytest.mark.parametrize(("stat", "is_marked"), [("physical", False), ("energy", True)])
def test_changing_stat_on_a_seen_die_after_the_target_yields_is_marked(stat, is_marked):
    table = table_of("facility", CROWD)
    table.pick(0, table.fight.rules.attack_choice(0, ["physical"], 1))
    table.enter_dice({0: "9"})
    table.intervene(1, Choice("yield"))
    phone = phone_at(table)
    assert is_pressed(phone, "Physical 5")
    phone.tap(stat.capitalize(), "Declare")
    assert [it.changed for it in phone.table.fight.events if it.kind == "pick"][-1] == is_marked
    mark = [it.remark for it in lines(phone.table.fight) if it.kind == "pick"][-1]
    assert (bool(mark) and mark in phone.text) == is_marked


@pytest.mark.parametrize(
    ("stat", "topic", "heading"),
    [("energy", "consequence", "Bob 8"), ("intelligence", "outwit", "Ann")],
)
def test_a_groups_decision_is_brought_into_view(stat, topic, heading):
    table = table_of("facility", CROWD)
    play_round(table, (stat, 1, 9), ("energy", 0, 1), ("energy", 0, None))
    phone = phone_at(table).tap("My dice").type("faces.2", "1").tap("Enter")
    assert phone.table.fight.now.topic == topic
    assert phone.gist("pick-heading").startswith(heading)
    assert phone.host.in_view == "stage"


def test_a_forced_stat_does_not_stay_preselected():
    table = table_of("facility")
    play_round(table, ("intelligence", 1, 9), ("energy", 0, 1))
    table.pick(0, Choice.of("press", stat="physical"))
    play_round(table, ("energy", 1, 1), ("physical", 0, 5))
    phone = phone_at(table).tap("Declare")
    assert is_pressed(phone, "Energy 7")


def test_a_standing_order_does_not_replace_a_consequence_that_was_picked():
    table = table_of("facility", CROWD)
    play_round(table, ("energy", 1, 9), ("energy", 2, 5), ("energy", 0, 1))
    table.pick(1, Choice.of("consequence", stat="energy"))
    with pytest.raises(Refusal, match=holding("Bob", "decided")):
        table.intervene(1, Choice.of("orders", always_pull=0, last_resort="physical"))
    table.intervene(1, Choice.of("orders", always_pull=1, last_resort=""))
    assert len(phone_at(table).tap("Standing orders").screen.parts("orders-wait")) == 2
    table.pick(2, Choice("endure"))
    assert facts(table, Injured) == [Injured(1, "energy", 6, 3, cancelled=4, by_order=False)]


def test_secret_picks_are_hidden_at_the_table_until_both_are_in():
    phone = phone_at(table_of("facility", picks="secret")).tap("Physical 3", "Lock in")
    assert phone.gist("pass-to") == "Electroninja"
    assert "physical" not in phone.tap("Ready").text
    assert phone.table.fight.events == []
    assert "Harry physical 3" in phone.tap("Lock in").gists("line-pick", "physical")
    assert len(phone.tap("Roll").table.fight.events) == 4


def test_among_secret_picks_a_forced_stat_is_named_first():
    table = table_of("facility", picks="secret")
    for seat, stat in enumerate(["intelligence", "energy"]):
        table.pick(seat, table.fight.rules.attack_choice(seat, [stat], 1 - seat))
    table.enter_dice({0: "9", 1: "1"})
    table.pick(0, Choice.of("press", stat="physical"))
    assert [offer.seat for offer in table.to_pick] == [1, 0]
    assert phone_at(table).gist("forced-stat", "physical") == "physical"


@pytest.mark.parametrize("seats", [([0], [1]), ([0], [1], [2])])
def test_secret_picks_are_sealed_by_post(seats):
    fight = finish_by_post(devices("facility", seats, CROWD[: len(seats)], picks="secret"))[0].fight
    assert {event.source for event in fight.events if event.kind == "roll"} == {"sealed"}
    assert decode_fight(encode_fight(fight)).header.rulings.picks == "secret"


def test_a_bot_answers_a_secret_pick():
    table = PostTable(table_of("facility", picks="secret").fight)
    table.private.seating.bots = {1: "sensible"}
    table.pick(0, table.fight.rules.attack_choice(0, ["energy"], 1))
    assert table.fight.events == []
    let_bots_move(table)
    assert gists(table, "energy")[:2] == ["Harry energy 8", "Electroninja energy 7"]


def test_a_header_with_open_picks_is_written_as_it_always_was():
    assert "picks" not in table_of("facility", picks="open").fight.header.model_dump_json()


def attack_buttons(phone):
    return [name for name, it in phone.screen.controls if '"stats"' in it.get("data-args", "")]


def test_all_six_attacks_carry_their_odds():
    phone = Phone("#/example/facility")
    assert attack_buttons(phone) == [
        "Physical 3 · 15%",
        "Energy 8 · 55%",
        "Intelligence 6 · 36%",
        "Physical + Energy 5 · 28%",
        "Physical + Intelligence 4 · 21%",
        "Energy + Intelligence 7 · 45%",
    ]
    assert phone.gist("attack-summary", "energy") == "8 d10 55% Electroninja energy"
    phone.tap("Physical + Energy", "Declare")
    assert phone.gist("attack-summary", "physical/energy") == "7 d10 64% Harry physical/energy"
    phone.tap("Harry rolls", "My dice").type("faces.0", "9").tap("Enter")
    assert phone.gist("attack-summary") == "7 d10 30% Harry 14"
    phone.tap("Fight settings", "Hide odds", "Back to the fight")
    assert attack_buttons(phone)[0] == "Physical 5"


def test_the_odds_on_a_button_tell_nothing_of_a_secret_pick():
    def seen_after(pick):
        phone = phone_at(table_of("facility", picks="secret")).tap(pick, "Lock in", "Ready")
        return attack_buttons(phone)

    assert seen_after("Physical 3") == seen_after("Energy 8")


def test_with_many_stats_every_pair_is_two_taps_away():
    many = {"name": "A", "stats": dict.fromkeys(["luck", "will"], 1), "constitution": 5}
    phone = phone_at(table_of("facility", [many, CROWD[0]]))
    assert len(attack_buttons(phone)) == 5 + 4
    assert phone.tap("Will 1", "Will + Energy", "Declare").gists("line-pick", "energy/will") == [
        "A energy/will 0"
    ]


def test_a_late_arrival_takes_a_side_and_fights_the_next_round():
    table = table_of("facility")
    play_round(table, ("energy", 1, 3), ("energy", 0, 1))
    assert table.fight.rules.why_not_join(table.fight.now.state)
    table.pick(1, Choice("endure"))
    phone = phone_at(table).tap("GM’s tools", "Bring in reinforcements", "In this fight Harry")
    fight = phone.tap("With Electroninja", "Bring in").table.fight
    assert (fight.now.round, fight.now.movers) == (2, (0, 1, 2))
    assert fight.rules.enemies(fight.now.state, 2) == (0,)
    assert decode_fight(encode_fight(fight)).now.state == fight.now.state
    assert phone.wait().gists("fighter")[2].endswith("Electroninja")


def test_the_builder_keeps_wounds_and_can_undo_a_death():
    builder = builder_of("facility")
    wounds = {"constitution_lost": 5, "stats_lost": {"energy": 4}, "dead": True}
    harry = FacilitySheet(**brawler("Harry", 5, 3, 8, 6), **wounds)
    assert through_builder("facility", harry)[0] == harry
    assert builder.summary(harry) == "Phys 3 · Energy 4/8 · Int 6 · Con 0/5 · Dead"
    phone = Phone()
    record = phone.app.repository.save_character("facility", harry)
    phone.open(f"#/build/facility/{record.id}").tap("Alive", "Save")
    assert phone.app.repository.character(record.id).sheet == harry.model_copy(
        update={"dead": False}
    )
