import re

import pytest

from fightcard.core import registry
from fightcard.core.switches import switches
from fightcard_web.setup.line_up_form import LineUpForm
from support.app import Phone
from support.facts import gist, holding
from support.odds import brawler


def test_too_few_fighters_is_refused():
    phone = Phone("#/new/shonen").tap("Add Example Zen", "Fight!")
    assert gist(phone.screen.problems[""]) == "2 1"


def test_a_character_built_from_set_up_joins_the_fight():
    phone = Phone("#/new/shonen").tap("Add Example Zen", "Build a new character")
    phone.type("name", "Rin").tap("Save", "Fight!")
    assert phone.table.fight.names == ("Zen", "Rin")


def test_a_fight_that_cannot_end_is_warned_of():
    phone = Phone("#/new/shonen")
    for name in ("A", "B"):
        phone.tap("Build a new character").type("name", name).type("styles.unarmed", "0").tap(
            "Save"
        )
    assert "never" in phone.part("line-up-warning")


def test_switches_are_folded_away_and_frozen_into_the_fight():
    phone = Phone("#/new/facility").tap("Add Example Harry", "Add Example Electroninja")
    assert "switch.average" not in phone.screen.keys
    assert "switch.average" in phone.tap("House rules").screen.keys
    phone.tap("Round up", "Off", "Fight!")
    rulings = phone.table.fight.header.rulings
    assert (rulings.average, rulings.consequences) == ("up", False)


def test_four_of_one_character_are_numbered_copies():
    phone = Phone("#/new/facility").tap("Build a new character").type("name", "Goon").tap("Save")
    phone.tap(*["Copies: more"] * 3, "Red", "Add Example Harry", "Fight!")
    fight = phone.app.route
    assert phone.table.fight.names == ("Goon 1", "Goon 2", "Goon 3", "Goon 4", "Harry")
    assert phone.table.fight.rules.enemies(phone.table.fight.now.state, 0) == (4,)

    phone.tap("GM’s tools").tap("Constitution: less", place=1).tap("Set Constitution to 4")
    (goon,) = phone.app.repository.characters()
    assert goon.sheet.constitution == 5
    phone.open(f"#/build/facility/{goon.id}").type("constitution", "50").tap("Save").open(fight)
    assert [f.constitution for f in phone.table.fight.now.state.fighters] == [5, 4, 5, 5, 5]


@pytest.mark.parametrize("system_id", registry.listings())
def test_the_reference_and_the_set_up_form_share_each_switch(system_id):
    set_up = Phone(f"#/new/{system_id}").tap("House rules").text
    reference = Phone(f"#/example/{system_id}").tap("Rules").text
    for switch in switches(registry.system(system_id).rulings):
        assert f"{switch.label} {switch.help}" in reference
        assert f"{switch.label} {switch.help}" in set_up or len(switch.settings) == 1


def test_a_candidate_shows_how_many_of_them_are_in():
    phone = Phone("#/new/besm").tap("Three Detectives", "Add Example Detective")
    marked = [it for it in phone.screen.parts("candidate") if it.endswith(phone.part("mark-"))]
    assert (phone.gists("mark-"), [gist(it, "Detective").split()[0] for it in marked]) == (
        ["4"],
        ["Detective"],
    )


def test_five_fighters_alone_have_five_colours():
    phone = Phone("#/new/facility").tap(*["Add Example Harry"] * 5, "Fight!")
    assert len(set(re.findall(r'class="fighter (corner-\d)', phone.host.html))) == 5


@pytest.mark.parametrize("system_id", ["facility", "besm"])
def test_twenty_five_fighters_are_refused_and_the_line_up_is_kept(system_id):
    phone = Phone(f"#/new/{system_id}").tap("Build a new character").type("name", "Goon")
    phone.tap("Save", "Add Goon").type("fighter0.copies", "24").tap("Fight!")
    assert any(map(holding(2, 24, 25).search, phone.screen.problems.values()))
    assert len(phone.tap("Copies: less", "Fight!").table.fight.names) == 24


def test_a_character_built_from_the_roster_joins_no_line_up():
    phone = Phone("#/new/shonen").tap("Build a new character", "Back").open("#/roster")
    phone.tap("Build a character", "Fighting Shonen Now").type("name", "Rin").tap("Save")
    assert phone.open("#/new/shonen").shows("none-chosen")


def offers_the_last(phone):
    return any(it.get("id") == "last-line-up" for _, it in phone.screen.controls)


def test_the_next_fight_starts_from_the_last_line_up_as_the_roster_has_it_now():
    phone = Phone("#/new/facility")
    assert not offers_the_last(phone)
    phone.tap("Build a new character").type("name", "Goon").tap("Save", "Copies: more", "A bot")
    first = phone.tap("Add Example Harry", "Red", "House rules", "Round up", "Fight!").table
    (goon,) = phone.app.repository.characters()
    phone.open(f"#/build/facility/{goon.id}").type("constitution", "9").tap("Save")

    phone = Phone("#/new/facility", phone.storage)
    assert offers_the_last(phone)
    phone.tap("Start from the last line-up")
    assert not offers_the_last(phone)
    second = phone.tap("Fight!").table
    sheets = second.fight.header.fighters
    assert [(it.side, it.constitution) for it in sheets] == [("Red", 9), ("Red", 9), (None, 5)]
    assert second.fight.header.rulings == first.fight.header.rulings
    assert (second.private.seating.bots, second.private.seating.characters) == (
        first.private.seating.bots,
        {0: goon.id, 1: goon.id},
    )


def first_side(system_id):
    """How many of the example's fighters are on it."""
    return 3 if system_id == "combo" else 1


@pytest.mark.parametrize("place", range(len(registry.listings())))
def test_an_example_starts_from_play_with_whoever_is_playing(place):
    fight = Phone("#/new").tap("Against a bot").tap("Try it", place=place).table
    assert min(fight.bots) == first_side(fight.fight.header.system)


def set_up(system_id, players="On this phone"):
    phone = Phone("#/new").tap(players).open(f"#/new/{system_id}")
    return phone.tap(*(f"Add Example {it.name}" for it in registry.system(system_id).example))


@pytest.mark.parametrize("system_id", registry.listings())
def test_against_a_bot_the_other_side_is_played_by_bots(system_id):
    table = set_up(system_id, "Against a bot").reloaded().tap("Fight!").table
    assert set(table.bots) == set(range(first_side(system_id), len(table.fight.names)))


@pytest.mark.parametrize("system_id", registry.listings())
def test_by_post_this_phone_plays_the_first_side(system_id):
    table = set_up(system_id, "By post").tap("Fight!").table
    assert table.played_here == tuple(range(first_side(system_id)))


def test_by_post_needs_a_fighter_on_each_phone():
    phone = set_up("shonen", "By post").tap("Mine", "Fight!")
    assert phone.screen.problems.keys() == {""}
    assert phone.tap("Mine", place=1).tap("Fight!").table.played_here == (1,)


def test_who_is_playing_can_be_changed_at_set_up_and_lasts_for_one_fight():
    phone = set_up("shonen").tap("Who is playing", "Against a bot", "Fight!")
    assert phone.table.bots
    assert not phone.open("#/new/shonen").tap("Start from the last", "Fight!").table.bots


@pytest.mark.parametrize("system_id", registry.listings())
def test_a_one_off_foe_fights_and_never_enters_the_roster(system_id):
    hero = registry.system(system_id).example[0].name
    phone = Phone(f"#/new/{system_id}").tap(f"Add Example {hero}", "A one-off foe")
    phone = phone.type("name", "Mudling").reloaded().tap("Add this foe").reloaded().tap("Fight!")
    assert phone.table.fight.names == (hero, "Mudling")
    assert not phone.table.roster_ids
    assert not phone.app.repository.characters()


@pytest.mark.parametrize("system_id", ["facility", "besm", "combo"])
def test_a_one_off_foe_comes_as_a_reinforcement(system_id):
    phone = Phone(f"#/example/{system_id}").tap("GM’s tools", "Bring in reinforcements")
    phone.tap("A one-off foe").type("name", "Mudling").tap("Add this foe")
    assert phone.reloaded().tap("Bring in").table.fight.names[-1] == "Mudling"
    assert not phone.app.repository.characters()


def test_characters_who_differ_only_by_a_number_can_each_be_brought_in():
    phone = Phone("#/example/facility")
    ids = [
        phone.app.repository.save_character("facility", brawler(f"Guard {n}", 9, 8)).id
        for n in (1, 2)
    ]
    phone.tap("GM’s tools", "Bring in reinforcements", "Guard 2", "Bring in")
    assert list(phone.table.roster_ids.values()) == ids[1:]


def test_a_one_off_foe_needs_a_name_and_a_fight_to_join():
    phone = Phone("#/new/shonen").tap("A one-off foe").type("name", " ").tap("Add this foe")
    assert phone.screen.problems.keys() == {"name"}
    assert "name" not in Phone("#/one-off/shonen").screen.fields


def test_a_rematch_after_a_reinforcement_is_between_those_who_began():
    phone = Phone()
    id = phone.app.repository.save_character("facility", brawler("Ann", 9, 8)).id
    phone.open("#/new/facility").tap("Add Ann", "Add Example Harry", "Fight!")
    phone.tap("GM’s tools", "Bring in reinforcements", "In this fight Ann", "A bot", "Bring in")
    phone.table.end([0])
    table = phone.open(phone.app.route).tap("Rematch").reloaded().table
    assert (table.fight.names, table.roster_ids, table.bots) == (("Ann", "Harry"), {0: id}, {})


def test_the_labs_match_up_is_fought_by_the_rosters_characters():
    phone = Phone()
    id = phone.app.repository.save_character("facility", brawler("Ann", 9, 8)).id
    phone.open("#/lab/facility").tap("Add Example Harry", "Add Ann")
    studied = LineUpForm.shown(phone.app)
    header = studied.line_up().header
    assert [it.roster_id for it in studied.recast(header).fighters] == ["", id]
    stronger = header.varied([header.fighters[0], brawler("Ann", 20, 8)])
    assert [it.roster_id for it in studied.recast(stronger).fighters] == ["", ""]
    LineUpForm(phone.app, "facility").load(studied.recast(header))
    assert phone.open("#/new/facility").tap("Fight!").table.roster_ids == {1: id}


def test_an_ambusher_arrives_hidden_and_so_does_the_next_unless_the_gm_says_otherwise():
    def arrives(*choice):
        phone.tap("GM’s tools", "Bring in reinforcements", "In this fight")
        return phone.tap(*choice, "Bring in").reloaded().table.hidden

    phone = Phone("#/example/combo")
    assert arrives("What players see", "Hidden") == {5}
    assert arrives() == {5, 6}
    assert arrives("What players see", "Numbers") == {5, 6}


def test_on_their_own_phones_the_fight_is_hosted_with_its_ambusher_hidden():
    phone = set_up("combo", "On their own phones").tap("What players see")
    table = phone.tap("Hidden", place=-1).tap("Invite the players").wait().table
    assert (phone.app.route, table.hidden) == (f"#/host/{table.fight.header.id}", {4})
    assert table.night
    assert phone.back().app.route == f"#/fight/{table.fight.header.id}"


def test_the_best_two_of_a_whole_roster_are_fought_as_themselves():
    phone = Phone()
    ids = [
        phone.app.repository.save_character("facility", brawler(f"Guard {n}", 5, physical)).id
        for n, physical in enumerate((9, 9, 1))
    ]
    phone.open("#/lab/facility").tap("Study the example", "Everyone").wait()
    assert sorted(phone.tap("Fight this", "Fight!").table.roster_ids.values()) == sorted(ids[:2])
