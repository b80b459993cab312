import pytest

from fightcard.formats.records import Details
from support.app import Phone
from support.saved import fighter

TABLE = "Name\tPhys\tCon\tGrit\tMotto\n<b>Ann\t3\t5\t2\tOnward\nBob\t4\t6\t1\tHm"
BLOCKS = "Detective\nCV=6; Weapon=light pistol (Level 3); HP=45; EP=40"


@pytest.fixture
def phone():
    return Phone("#/roster").open("#/sheets")


def pasted(phone, text):
    return phone.type("pasted", text).tap("Read the text").wait()


def opened(phone, **files):
    for name, text in files.items():
        phone.app.act("sheets.screen.choose", data=text.encode(), name=name)
    return phone.wait()


def roster(phone):
    return {it.name: it for it in phone.app.repository.characters()}


def test_a_paste_is_shown_and_then_saved_once(phone):
    assert "<b>Ann" in pasted(phone, TABLE).text
    assert "Grit Read as Stats: Grit Motto Left out" in phone.text
    assert "Game Facility" in phone.text
    assert roster(phone) == {}
    assert phone.tap("Save 2 characters").app.route == "#/roster"
    assert roster(phone)["Bob"].sheet.stats == {"physical": 4, "grit": 1}
    assert pasted(phone.open("#/sheets"), TABLE).text.count("In your roster") == 2
    assert "Save" not in phone.text


def test_unknown_columns_can_be_matched_or_left_out(phone):
    pasted(phone, TABLE).tap("Motto", "Notes").wait().tap("Grit", "Leave out").wait().tap("Save")
    bob = roster(phone)["Bob"]
    assert (bob.sheet.stats, bob.details.notes) == ({"physical": 4}, "Hm")


def test_a_bad_cell_is_named_and_mended_in_place_after_the_rest_is_saved(phone):
    pasted(phone, TABLE.replace("\t6", "\tsix"))
    assert "Row 3, column “Con” Constitution must be a whole number." in phone.text
    assert list(roster(phone.tap("Save 1 character"))) == ["<b>Ann"]
    phone.type("1.1", "6").tap("Save 1 character")
    assert (list(roster(phone)), phone.app.route) == (["<b>Ann", "Bob"], "#/roster")


def test_several_files_each_find_their_game_and_a_bad_one_costs_nothing(phone):
    opened(phone, one=TABLE, two=BLOCKS, three="PK\x03\x04")
    assert "Save it as CSV" in phone.text
    phone.tap("Save 3 characters")
    assert [it.system for it in roster(phone).values()] == ["facility", "facility", "besm"]


def test_the_game_can_be_chosen_and_the_text_changed(phone):
    assert "Game Facility" in pasted(phone, BLOCKS).tap("Game", "Facility").wait().text
    assert phone.tap("Change the text").app.form.text("pasted") == BLOCKS
    assert "Game Combo" in pasted(Phone("#/sheets/combo"), BLOCKS).text


@pytest.mark.parametrize(("choice", "constitutions"), [("Keep both", [5, 9]), ("Update them", [9])])
def test_an_export_that_was_edited_comes_back(phone, choice, constitutions):
    repository = phone.app.repository
    repository.save_character("facility", fighter(), details=Details(player="Sam"))
    text = phone.open("#/sheets").tap("Facility: 1").host.downloads["fightcard-facility.csv"]
    opened(phone, edited=text.replace(",5,", ",9,")).tap(choice, "Save 1 character")
    assert sorted(it.sheet.constitution for it in repository.characters()) == constitutions
    assert {it.details.player for it in repository.characters()} == {"Sam"}


def test_an_example_file_can_be_brought_in(phone):
    [text] = phone.tap("Example files", "Combo").host.downloads.values()
    assert "Bard" in roster(opened(phone, example=text).tap("Save"))


def test_an_update_keeps_what_the_table_has_no_column_for(phone):
    pasted(phone, "Name,CV,HP,EP,Weapons,Armour\nAnn,6,45,40,Katana 5,10").tap("Save")
    before = roster(phone)["Ann"].sheet
    pasted(phone.open("#/sheets"), "Name,CV,HP,EP\nAnn,7,45,40").tap("Update them", "Save")
    changed = {key for key, value in roster(phone)["Ann"].sheet if value != getattr(before, key)}
    assert changed == {"combat_value"}


def test_an_update_keeps_wounds_and_the_other_stats(phone):
    bob = roster(pasted(phone, TABLE).tap("Save"))["Bob"]
    hurt = bob.sheet.with_wear({"constitution": 2})
    phone.app.repository.save_character("facility", hurt, bob.id)
    pasted(phone.open("#/sheets"), "Name,Phys,Con\nBob,9,6").tap("Update them", "Save")
    bob = roster(phone)["Bob"].sheet
    assert (bob.stats, bob.wear["constitution"]) == ({"physical": 9, "grit": 1}, 2)


def test_a_reload_keeps_the_text_its_matches_and_its_mended_cells(phone):
    pasted(phone, TABLE.replace("\t6", "\tsix").replace("Bob", "Zoë")).tap("Motto", "Notes").wait()
    again = phone.type("1.1", "6").open("#/sheets").reloaded().wait().tap("Save 2 characters")
    zoe = roster(again)["Zoë"]
    assert (zoe.sheet.constitution, zoe.details.notes) == (6, "Hm")


def test_a_bad_cell_is_named_with_its_character():
    phone = Phone("#/sheets/combo").type("pasted", "Name,HP\nOrrin,twenty").tap("Read the text")
    assert "Orrin: Row 2, column “HP”" in phone.wait().text
