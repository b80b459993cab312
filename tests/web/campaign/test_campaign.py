import pytest

from fightcard.analysis.questions import difficulty
from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard_web.backup import exports
from fightcard_web.campaign.running import Running
from support import causes
from support.app import Phone
from support.campaign import begun, campaign_of, fought_out, prepared
from support.facts import holding
from support.odds import brawler
from support.saved import undelete


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr(difficulty, "_FIGHTS", 30)


@pytest.fixture
def phone():
    """Ann and Bob, with a goblin at the bridge and two at the ford."""
    phone = Phone()
    for sheet in (brawler("Ann", 9, 8), brawler("Bob", 6, 6), brawler("Goblin", 4, 4)):
        phone.app.repository.save_character("facility", sheet)
    begun("facility", phone).tap("Add Ann", "Add Bob")
    prepared(phone, "The bridge", "Goblin")
    return prepared(phone, "The ford", "Goblin", "Goblin")


def id_of(phone, name):
    return next(it.id for it in phone.app.repository.characters() if it.name == name)


def won(phone, **constitutions):
    table = phone.table
    for name, value in (constitutions | {"Goblin": 0}).items():
        seat = table.fight.names.index(name)
        table.intervene(seat, Choice.of("amend", gauge="constitution", value=value))
    phone.app.repository.save_table(phone.app.route_args[0], table)
    return phone.open(phone.app.route)


def healths(phone):
    fight = phone.table.fight
    return {
        name: it.constitution
        for name, it in zip(fight.names, fight.now.state.fighters, strict=True)
    }


def to_come(phone):
    return [it.name for it in Running.shown(phone.app).to_come]


def grade_of(phone, name):
    return next(text for text, _ in phone.wait().screen.controls if name in text).split(name)[0]


def test_the_party_takes_its_wounds_to_the_next_encounter_by_itself(phone):
    won(phone.tap("Next: The bridge"), Ann=4).tap("Next: The ford")
    assert healths(phone) == {"Ann": 4, "Bob": 6, "Goblin 1": 4, "Goblin 2": 4}
    assert phone.table.fight.rules.enemies(phone.table.fight.now.state, 0) == (2, 3)
    titles = [summary.title for summary in phone.app.repository.fights()]
    assert sorted(titles) == ["The bridge", "The ford"]


def test_whoever_is_out_sits_out_until_a_rest(phone):
    route = phone.app.route
    won(phone.tap("Next"), Bob=0)
    assert phone.gist("absences") == "Bob"
    absence = phone.part("absences")
    assert absence in phone.tap("Next").screen.notice
    assert list(healths(phone)) == ["Ann", "Goblin 1", "Goblin 2"]
    phone.open(route).tap("Rest Bob", "Past encounters", "The ford Goblin", "Fight it now")
    assert healths(phone)["Bob"] == 6


def test_the_difficulty_is_for_the_party_as_it_stands(phone):
    fresh = grade_of(phone, "The ford")
    assert difficulty.GRADES[-1].label not in fresh
    won(phone.tap("Next"), Ann=1, Bob=0).tap("Back to the campaign")
    assert grade_of(phone, "The ford") != fresh
    assert grade_of(phone.tap("Rest the party"), "The ford") == fresh


def test_an_encounters_notes_are_private_notes_of_its_fight(phone):
    phone.tap("Prepare another", "Add Goblin").type("notes", "It flees at 2.").tap("Save")
    assert "It flees at 2." in phone.tap("Start Encounter 3", "GM’s tools").text
    assert phone.table.fight.events == []


def test_a_gm_who_hid_numbers_finds_them_hidden_in_the_next_encounter(phone):
    phone.tap("Next: The bridge").table.private.gm.showing[2] = "word"
    assert won(phone).tap("Next: The ford").table.private.gm.showing == {2: "word", 3: "word"}


def hide(phone, seat, how):
    phone.table.private.gm.showing[seat] = how
    phone.app.repository.save_table(phone.app.route_args[0], phone.table)
    return phone


def test_an_encounter_that_is_deleted_and_begun_again_hides_its_foes(phone):
    route = phone.app.route
    hide(phone.tap("Next"), 2, "word").tap("Fight settings", "Delete this fight")
    assert phone.reloaded().open(route).tap("Next").table.private.gm.showing == {2: "word"}


def test_an_ally_who_was_hidden_in_a_rematch_is_hidden_in_the_next_encounter(phone):
    route = phone.app.route
    won(phone.tap("Next")).app.act("setup.starting.rematch")
    showing = hide(phone, 1, "nothing").open(route).tap("Next: The ford").table.private.gm.showing
    assert showing == {1: "nothing", 2: "word", 3: "word"}


def test_a_fights_own_file_is_in_no_series(phone):
    repository, id = phone.app.repository, phone.tap("Next").app.route_args[0]
    assert repository.series_of(id) not in exports.fight(repository, id).text


def test_an_ending_that_is_undone_and_deleted_leaves_its_encounter_to_come(phone):
    route = phone.app.route
    won(phone.tap("Next")).tap("Undo", "Fight settings", "Delete this fight")
    assert to_come(phone.open(route)) == ["The bridge", "The ford"]
    phone.app.repository.bin.empty()
    assert to_come(phone.open(route)) == ["The bridge", "The ford"]


def test_an_encounter_says_what_the_players_see_and_their_window_goes_on_to_it(phone):
    route = phone.app.route
    phone.open(f"{route.replace('campaign', 'encounter')}/1").tap("What players see")
    phone.tap("Hidden").reloaded().tap("Save")
    window = Phone(f"#/players/{phone.open(route).tap('Next').app.route_args[0]}", phone.storage)
    assert "Goblin" in window.text
    won(phone, Ann=4).tap("Next: The ford")
    assert phone.table.private.gm.showing == {2: "nothing", 3: "nothing"}
    assert "Ann 4" in window.reloaded().text
    assert "Goblin" not in window.reloaded().text


def test_what_an_encounter_offered_to_hide_stays_hidden(phone):
    phone.tap("Next").table.private.gm.showing[2] = "word"
    prepared(won(phone).tap("Back to the campaign"), "The cave", "Goblin").tap("Next: The ford")
    phone.app.act("players.choosing.choose", seats=[2, 3], how="numbers")
    assert phone.back().tap("Start The cave").table.private.gm.showing == {2: "word"}


def test_an_encounter_whose_fight_is_deleted_unfinished_is_still_to_come(phone):
    route = phone.app.route
    phone.tap("Next: The bridge", "Fight settings", "Delete this fight").open(route)
    assert to_come(phone) == ["The bridge", "The ford"]
    assert Running.shown(phone.app).fights == []
    undelete(phone.app.repository)
    assert phone.open(route).shows("#/fight/")


def lost(phone):
    characters = phone.app.repository.characters()
    return {it.name: it.sheet.constitution_lost for it in characters if it.sheet.wear}


def test_a_wound_that_is_taken_back_stays_off_and_a_rest_settles_it(phone):
    won(phone.tap("Next"), Ann=4, Bob=5)
    assert lost(phone) == {"Ann": 5, "Bob": 1}
    phone.tap("Take back for Ann").table.narrate("They limp on.")
    phone.app.repository.save_table(phone.app.route_args[0], phone.table)
    assert lost(phone) == {"Bob": 1}
    assert f"settled-{id_of(phone, 'Ann')}" in phone.tap("Rest the party").screen.keys
    assert lost(phone) == {}
    phone.app.act("campaign.wounds.undo_rest")
    assert lost(phone.tap("Carry over for Ann")) == {"Ann": 5, "Bob": 1}


def test_a_hero_who_comes_to_the_partys_aid_is_wounded_with_it(phone):
    for sheet in (brawler("Cy", 7, 5), brawler("Troll", 7, 5)):
        phone.app.repository.save_character("facility", sheet)
    phone.tap("Next")
    for name, side in (("Cy", "Party"), ("Troll", "Foes")):
        phone.tap("GM’s tools", "Bring in reinforcements", name, side, "Bring in")
    assert lost(won(phone, Cy=3, Troll=0)) == {"Cy": 4}


@pytest.mark.parametrize("who", [["In this fight Goblin"], ["A one-off foe", "Add this foe"]])
def test_another_foe_joins_the_foes_unless_the_gm_says_otherwise(phone, who):
    fight = phone.tap("Next", "GM’s tools", "Bring in reinforcements", *who, "Bring in").table.fight
    assert fight.rules.enemies(fight.now.state, 3) == (0, 1)


def test_a_heros_double_does_not_spare_the_hero(phone):
    phone.tap("Next", "GM’s tools", "Bring in reinforcements", "In this fight Ann", "Bring in")
    assert lost(won(phone, Ann=4)) == {"Ann": 5}


def test_a_rematch_is_fought_by_the_party_as_it_stands(phone):
    assert healths(won(phone.tap("Next"), Ann=4).tap("Rematch"))["Ann"] == 4
    assert lost(won(phone, Ann=1)) == {"Ann": 8}


@pytest.mark.parametrize("step", ["end", "rest"])
def test_in_full_storage_wounds_are_saved_for_all_or_for_none(phone, step):
    phone.tap("Next")
    if step == "rest":
        won(phone, Ann=4, Bob=5)
    before = lost(phone)
    phone.storage.quota = 0
    screen = (phone.tap("Rest the party") if step == "rest" else won(phone, Ann=4, Bob=5)).screen
    assert (screen.is_unsaved, screen.notice) == (True, "")
    assert lost(phone) != before
    assert lost(phone.reloaded()) == before


@pytest.mark.parametrize("foe", ["Goblin", "Example Harry"])
def test_a_foe_hidden_in_a_fight_is_hidden_when_it_starts_again_whatever_is_deleted(phone, foe):
    route = prepared(phone, "The cave", foe, foe).app.route
    hide(hide(phone.tap("Start The cave"), 2, "nothing"), 2, "numbers")
    phone.tap("Fight settings", "Delete this fight").app.repository.bin.empty()
    assert 2 in phone.reloaded().open(route).tap("Start The cave").table.hidden


def test_a_character_built_for_the_party_joins_it_and_an_example_joins_once(phone):
    example = phone.control("Add Example Harry")
    phone.press(example).press(example).tap("Build a new character").type("name", "Cy")
    phone = phone.reloaded().tap("Save")
    assert [it.name for it in campaign_of(phone).party] == ["Ann", "Bob", "Harry", "Cy"]
    assert len(phone.app.repository.characters()) == 5


def test_encounters_are_copied_and_reordered(phone):
    def order():
        return [it.name for it in campaign_of(phone).encounters]

    route = phone.app.route
    phone.open(f"{route.replace('campaign', 'encounter')}/0").tap("Make a copy", "Save")
    assert order() == ["The bridge", "The bridge (copy)", "The ford"]
    assert campaign_of(phone).encounters[1].foes == campaign_of(phone).encounters[0].foes
    phone.open(route).tap("Reorder", "Move The ford earlier", "Move The bridge later")
    assert order() == ["The ford", "The bridge", "The bridge (copy)"]
    assert len(phone.tap("Done", "Next").table.fight.names) == 4


def test_an_encounter_has_a_one_off_foe(phone):
    phone.tap("Prepare another", "A one-off foe").type("name", "Mudling").tap(
        "Add this foe", "Save"
    )
    assert phone.reloaded().tap("Start Encounter 3").table.fight.names[-1] == "Mudling"
    assert len(phone.app.repository.characters()) == 3


def test_the_party_shows_what_each_has_left(phone):
    won(phone.tap("Next"), Ann=4).tap("Back to the campaign")
    assert "4 /9" in phone.screen.keys[f"hero-{id_of(phone, 'Ann')}"]


def test_the_big_button_rests_a_party_that_cannot_fight(phone):
    table = phone.tap("Next").table
    for seat in (0, 1):
        table.intervene(seat, Choice.of("amend", gauge="constitution", value=0))
    phone.app.repository.save_table(phone.app.route_args[0], table)
    assert phone.open(phone.app.route).screen.controls[-1][1]["data-do"] != "campaign.screen.start"
    assert healths(phone.tap("Rest the party", "Next: The ford"))["Bob"] == 6


def test_each_foe_that_is_added_is_counted_where_it_was_tapped(phone):
    phone.tap("Prepare another", "Add Goblin", "Add Goblin")
    assert phone.screen.keys_under("mark-") == {id_of(phone, "Goblin")}
    assert phone.gist("mark-") == "2"


def test_a_party_comes_in_from_a_spreadsheet_without_leaving_the_campaign():
    phone = begun("combo").tap("From a spreadsheet").type("pasted", "Name,HP\nBrakka,34")
    phone.tap("Open it").wait().tap("Save 1", "Add Brakka")
    assert [it.name for it in campaign_of(phone).party] == ["Brakka"]


def test_house_rules_hold_for_its_next_fights(phone):
    header = phone.tap("House rules", "Round up", "Next").table.fight.header
    assert header.rulings.average == "up"


def test_an_edition_is_kept_as_a_copy(phone):
    repository = phone.app.repository
    record = repository.save_edition("facility", {"name": "Small dice", "die": 6})
    phone.tap("House rules", "Small dice")
    repository.delete_edition(record.id)
    assert phone.tap("Next").table.fight.header.edition.die == 6


def test_it_survives_deleting_all_that_it_refers_to(phone):
    route, repository = phone.app.route, phone.app.repository
    repository.delete_fight(won(phone.tap("Next")).app.route_args[0])
    repository.delete_character(id_of(phone, "Goblin"))
    repository.delete_character(id_of(phone, "Bob"))
    assert phone.open(route).wait().gists("is-absent", "Bob") == ["Bob Bob"]
    assert "The bridge" in phone.part("fight-gone")
    assert list(healths(phone.tap("Next"))) == ["Ann", "Goblin 1", "Goblin 2"]
    repository.delete_character(id_of(phone, "Ann"))
    assert (
        "party"
        in prepared(phone.open(route), "Alone", "Example").part("encounters").partition("Alone")[2]
    )
    assert not Running.shown(phone.app).able


def test_an_unsaved_encounter_survives_a_reload_and_can_be_discarded(phone):
    phone.tap("Prepare another").type("name", "The cave").tap("Add Goblin", "Copies: more")
    phone = phone.wait().reloaded()
    assert phone.shows("resumed")
    assert "Goblin ×2" in phone.tap("Save").text.partition("The cave")[2]
    phone.open(f"{phone.app.route.replace('campaign', 'encounter')}/0").tap("Remove Goblin")
    assert phone.shows("obstacle")
    assert not phone.shows("foe-")
    assert phone.reloaded().tap("Discard").gists("foe-0", "Goblin")[0].startswith("Goblin")


def test_deleting_can_be_undone(phone):
    before = campaign_of(phone)
    phone.open(f"{phone.app.route.replace('campaign', 'encounter')}/0").tap("Delete")
    assert [it.name for it in campaign_of(phone).encounters] == ["The ford"]
    phone.tap("Undo", "Rename, send", "Delete the campaign", "Undo")
    assert campaign_of(phone) == before


def test_bad_input_is_named(phone):
    assert "name" in phone.tap("Rename, send").type("name", " ").tap("Rename").screen.problems
    phone.tap("Prepare another", "Add Goblin").type("foes.0.copies", "99").tap("Save")
    assert holding(causes.AT_MOST, 23).search(phone.screen.problems["foes.0.copies"])
    assert phone.type("foes.0.copies", "23").gist("obstacle") == "2 24 25"


def test_a_backup_brings_it_back_whole(phone):
    won(phone.tap("Next"), Ann=4)
    other = Phone("#/backup")
    other.app.act(
        "backup.restore.choose", data=exports.everything(phone.app.repository).text.encode()
    )
    other.wait().tap("Import").wait().open("#/backup")
    assert [other.gist(f"stored.{it}") for it in ("fight", "campaign")] == ["1", "1"]
    other.open("#/campaigns").tap("Facility The long road", "Next")
    assert healths(other)["Ann"] == 4


@pytest.mark.parametrize("system_id", registry.listings())
def test_every_system_runs_a_campaign(system_id):
    hero, foe = (f"Example {registry.system(system_id).example[n].name}" for n in (0, -1))
    phone = begun(system_id).tap(f"Add {hero}")
    route = phone.app.route
    phone.tap("Prepare an", f"Add {foe}", "Bots play the foes").wait()
    assert phone.part("grade-detail")
    assert phone.tap("Save", "Next").table.private.seating.bots == {1: "sensible"}
    assert fought_out(phone).shows("aftermath")
    assert phone.open(route).shows("fought")
