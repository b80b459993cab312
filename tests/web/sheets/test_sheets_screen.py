import json
import re

import pytest

from fightcard.formats.records import Details
from fightcard_web.saved.storage import MemoryStorage, size_of
from support import causes
from support.app import Phone
from support.facts import holding
from support.saved import fighter
from support.sheets import workbook

TABLE = "Name\tPhys\tCon\tGrit\tMotto\n<b>Ann\t3\t5\t2\tOnward\nBob\t4\t6\t1\tHm"
BLOCKS = "Detective\nCV=6; Weapon=light pistol (Level 3); HP=45; EP=40"


@pytest.fixture
def phone():
    return Phone("#/roster").open("#/sheets")


def pasted(phone, text):
    if "pasted" in phone.screen.fields:
        return phone.type("pasted", text).tap("Read the text").wait()
    (to_receive, *_) = (it for _, it in phone.screen.controls if "#/receive" in it.get("href", ""))
    is_unknown = "fault" in phone.press(to_receive).type("pasted", text).screen.keys
    return phone.tap("Read it as character sheets" if is_unknown else "Open it").wait()


def opened(phone, **files):
    for name, text in files.items():
        phone.app.act("sheets.screen.choose", data=text.encode(), name=name)
    return phone.wait()


def pieces(phone, use):
    return [it for name, it in phone.screen.controls if it.get("data-use") == use]


def game(phone):
    return re.search(r'id="source-\d+" data-system="([^"]+)"', phone.host.html)[1]


def roster(phone):
    return {it.name: it for it in phone.app.repository.characters()}


def test_a_paste_is_shown_and_then_saved_once(phone):
    assert "<b>Ann" in pasted(phone, TABLE).text
    assert (len(pieces(phone, "unused")), "remark" in phone.screen.keys) == (3, True)
    assert game(phone) == "facility"
    assert roster(phone) == {}
    assert phone.tap("Save 2 characters").app.route == "#/roster"
    assert roster(phone)["Bob"].sheet.stats == {"physical": 4, "grit": 1}
    assert len(pasted(phone.open("#/sheets"), TABLE).screen.parts("arrival.same")) == 2
    assert all(it.get("data-do") != "sheets.screen.save" for _, it in phone.screen.controls)


def test_unknown_columns_can_be_matched_or_left_out(phone):
    pasted(phone, TABLE).tap("Motto", "Notes").wait().tap("Grit", "Leave out every").wait().tap(
        "Save"
    )
    bob = roster(phone)["Bob"]
    assert (bob.sheet.stats, bob.details.notes) == ({"physical": 4}, "Hm")


def test_a_bad_cell_is_named_and_mended_in_place_after_the_rest_is_saved(phone):
    pasted(phone, TABLE.replace("\t6", "\tsix"))
    assert holding(3, "Con", "Constitution", causes.NOT_WHOLE).search(phone.screen.around["1.1"])
    assert list(roster(phone.tap("Save 1 character"))) == ["<b>Ann"]
    phone.type("1.1", "6").tap("Save 1 character")
    assert (list(roster(phone)), phone.app.route) == (["<b>Ann", "Bob"], "#/roster")


def test_several_files_each_find_their_game_and_a_bad_one_costs_nothing(phone):
    opened(phone, one=TABLE, two=BLOCKS, three="PK\x03\x04")
    assert "refusal" in phone.screen.keys
    phone.tap("Save 3 characters")
    assert [it.system for it in roster(phone).values()] == ["facility", "facility", "besm"]


def test_the_game_can_be_chosen_and_the_text_changed(phone):
    assert game(pasted(phone, BLOCKS).tap("Game", "Facility").wait()) == "facility"
    assert phone.tap("Change the text").app.form.text("pasted") == BLOCKS
    assert game(pasted(Phone("#/sheets/combo"), BLOCKS)) == "combo"


def exported(phone):
    return phone.open("#/sheets").tap("Facility: 1").host.downloads["fightcard-facility.csv"]


def test_an_export_that_was_edited_updates_its_character_even_if_renamed(phone):
    stored = phone.app.repository.save_character(
        "facility", fighter(), details=Details(player="Sam")
    )
    opened(phone, edited=exported(phone).replace(",5,", ",9,").replace(stored.name, "Hal"))
    changes = {key: text for key, text in phone.screen.keys.items() if key.startswith("change.")}
    assert sorted(changes.values()) == ["5 → 9", f"{stored.name} → Hal"]
    [hal] = roster(phone.tap("Save 1 character")).values()
    assert (hal.id, hal.name, hal.sheet.constitution) == (stored.id, "Hal", 9)
    assert hal.details.player == "Sam"


def test_an_old_export_undoes_nothing_and_a_clash_is_asked_about(phone):
    repository = phone.app.repository
    stored = repository.save_character("facility", fighter())
    text = exported(phone)
    repository.save_character(
        "facility", stored.sheet.model_copy(update={"constitution": 7}), stored.id
    )
    assert "arrival.older" in opened(phone, old=text).screen.keys
    opened(phone.tap("Close the file"), edited=text.replace(",5,", ",9,"))
    phone.tap("Take theirs").reloaded().wait().tap("Save 1 character")
    assert [it.sheet.constitution for it in phone.reloaded().app.repository.characters()] == [9]


@pytest.mark.parametrize(("choice", "constitutions"), [("Keep both", [5, 9]), ("Update them", [9])])
def test_a_namesake_shows_what_an_update_would_change(phone, choice, constitutions):
    stored = phone.app.repository.save_character("facility", fighter())
    pasted(phone, f"Name,Phys,Con\n{stored.name},{stored.sheet.stats['physical']},9")
    assert [it for key, it in phone.screen.keys.items() if key.startswith("change.")] == ["5 → 9"]
    phone.tap(choice, "Save 1 character")
    assert (
        sorted(it.sheet.constitution for it in phone.app.repository.characters()) == constitutions
    )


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
    phone = pasted(Phone("#/sheets/combo"), "Name,HP\nOrrin,twenty")
    assert phone.wait().gist("faults", "Orrin", "HP").count("Orrin 2 HP") == 1


def test_each_piece_of_a_stat_block_can_be_changed_by_a_tap():
    text = (
        "Fen Things\nImp\nSTR 1 (weak), Vigour 8\nIt bites.\n\nOgre\nSTR\n4\nVigour 30\nClub: 2d6"
    )
    phone = pasted(Phone("#/sheets/combo"), text)
    for piece, role in [
        ("Imp Notes", "Name"),
        ("Vigour 8", "Health"),
        ("(weak)", "Notes"),
        ("It bites.", "Leave out"),
        ("STR STR", "CON"),
        ("Club: 2d6", "Weapon"),
    ]:
        phone.tap(piece, role).wait()
    imp, ogre = roster(phone.reloaded().wait().tap("Save 2")).values()
    assert (imp.name, imp.sheet.health, imp.details.notes) == ("Imp", 8, "STR: (weak)")
    assert (ogre.sheet.health, ogre.sheet.weapon, ogre.sheet.abilities["con"]) == (30, "2d6", 4)


def test_the_other_combat_value_is_one_tap_away():
    for text in ("Kaede\nACV 9\nDCV 7\nHP 60", "Name,ACV,DCV,HP\nKaede,9,7,60"):
        phone = pasted(Phone("#/sheets"), text)
        [unused] = pieces(phone, "unused")
        phone.press(unused).tap("Combat value").wait()
        assert len(pieces(phone, "unused")) == 1
        assert roster(phone.tap("Save"))["Kaede"].sheet.combat_value == 7


def test_a_row_can_be_left_out_and_brought_in():
    phone = pasted(Phone("#/sheets/combo"), "Name,HP\nImp,8\nTotal,9")
    phone.tap("Imp Name", "Leave this character out").wait().tap("Total Left", "It is a").wait()
    assert list(roster(phone.tap("Save 1"))) == ["Total"]


def test_a_workbook_asks_which_sheet_and_stays_open_for_the_next(phone):
    data = workbook(
        Heroes=[["Name", "Phys", "Con"], ["Ann", 3, 5]], Foes=[["Name", "STR"], ["Imp", 1]]
    )
    phone.app.act("sheets.screen.choose", data=data, name="roster.xlsx")
    assert ("worksheets" in phone.wait().screen.keys, pieces(phone, "value")) == (True, [])
    again = phone.tap("Foes").wait().tap("Save").reloaded().wait().tap("Heroes").wait().tap("Save")
    assert {it.name: it.system for it in roster(again).values()} == {
        "Ann": "facility",
        "Imp": "combo",
    }


def test_an_import_that_does_not_fit_saves_nobody():
    storage = MemoryStorage()
    rows = "".join(f"\nImp {number},8" for number in range(30))
    phone = pasted(Phone("#/sheets/combo", storage), f"Name,HP{rows}")
    storage.quota = size_of(storage.texts) + 2_000
    assert phone.tap("Save 30").screen.problems
    assert roster(phone) == roster(phone.reloaded()) == {}
    storage.quota = None
    assert len(roster(phone.tap("Save 30"))) == 30


def test_a_draft_of_version_1_opens_with_its_matches_and_its_mended_cell():
    text = "Name,Phys,Con,Motto\nZoë,4,six,Hm".encode().decode("latin-1")
    source = {"number": 1, "name": "Pasted text", "latin_1": text, "system": "facility"}
    slots = {"sources": [source | {"matches": {"Motto": "Notes"}}]}
    draft = {"version": 1, "updated": 1, "values": {"1.0": "6"}, "initial": {}, "slots": slots}
    storage = MemoryStorage()
    storage.set("fightcard:draft:#/sheets", json.dumps(draft))
    phone = Phone("#/sheets", storage).wait().reloaded().wait()
    assert phone.control("Change the text")
    zoe = roster(phone.tap("Save"))["Zoë"]
    assert (zoe.sheet.constitution, zoe.details.notes) == (6, "Hm")
