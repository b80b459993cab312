"""Where Back leads."""

import pytest

from support import causes
from support.app import Phone


def new_fight():
    phone = Phone().tap("Play", "Fighting Shonen Now")
    return phone.tap("Add Example Zen", "Add Example Noriko", "Fight!")


def test_saving_a_new_character_lands_on_the_roster():
    phone = Phone().tap("Roster", "Build a character", "Fighting Shonen Now")
    assert phone.type("name", "Rin").tap("Save").host.history == ["#/", "#/roster"]
    assert phone.notice_gist() == "Rin"


def test_a_choice_of_game_can_be_taken_back():
    assert Phone().tap("Play", "Fighting Shonen Now", "Back").app.route == "#/new"
    assert Phone("#/build").tap("Fighting Shonen Now").back().app.route == "#/build"


@pytest.mark.parametrize("go_back", [Phone.back, lambda phone: phone.tap("Back")])
def test_back_from_a_new_fight_passes_over_its_set_up(go_back):
    assert go_back(new_fight()).host.history == ["#/"]


def test_a_spent_first_screen_gives_way_to_its_parent():
    phone = Phone("#/build").tap("Fighting Shonen Now").type("name", "Rin").tap("Save")
    assert phone.host.history == ["#/roster"]


def test_back_to_the_fight_goes_there_and_the_arrow_goes_one_step():
    phone = new_fight()
    fight = list(phone.host.history)
    assert phone.tap("Fight settings", "GM’s tools", "Back").app.route.startswith("#/settings/")
    assert phone.tap("GM’s tools", "Back to the fight").host.history == fight


def test_back_to_the_fight_needs_no_history():
    phone = new_fight()
    other = Phone("#/roster", phone.storage).open(f"#/gm/{phone.app.route_args[0]}")
    assert other.tap("Back to the fight").host.history == ["#/roster", phone.app.route]


def test_back_passes_over_the_screens_of_a_deleted_record():
    phone = new_fight().tap("Home", "Roster").open("#/fights")
    phone.tap("Fighting Shonen Now", "Fight settings", "Delete this fight")
    assert phone.back().app.route == "#/fights"
    assert phone.back().back().back().host.history == ["#/"]


def test_a_link_to_a_missing_record_still_says_so():
    assert causes.NOT_HERE in Phone().open("#/fight/0123456789abcdef").part("refused")
