"""Spreadsheets and stat blocks, as people keep them."""

import csv
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fightcard.core import registry
from fightcard.core.models import checked
from fightcard.errors import Refusal
from fightcard.formats.records import Details
from fightcard.formats.spreadsheets.entries import Corrections
from fightcard.formats.spreadsheets.opening import text_in
from fightcard.formats.spreadsheets.reading import (
    BadEntry,
    Character,
    Reader,
    likeliest_system,
)
from fightcard.formats.spreadsheets.writing import as_csv
from support import causes
from support.facts import holding
from support.sheets import read, sheets, unused

every_system = pytest.mark.parametrize("system_id", registry.listings())
HARRY = {"name": "Harry", "stats": {"physical": 3, "energy": 8}, "constitution": 5}
ZOE = {"name": "Zoë", "stats": {"physical": 5, "energy": 7}, "constitution": 6}
POST = """Let's look at two opponents that Tabitha could be fighting. Here are the vital stats:
Detective
CV=6; Damage Multiplier=5; Weapon=light pistol (Level 3); HP=45; EP=40
Samurai
CV=11; Damage Multiplier=8; Weapon=Magical Katana (Level 5); HP=80; 1 Extra Attack; EP=90
The Detective's combat roll = 6 + 1 (damage 15) + 2 (HP) + 4 (EP) = 13
"""


def expected(system_id, *written):
    return [checked(registry.system(system_id).sheet, it) for it in written]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Physical,Energy,Constitution\nHarry,3,8,5\nZoë,5,7,6",
        "sep=;\r\nName;Phys.;NRG;Con;;\r\nHarry;3,0;8;5;;\r\n;;;;;\r\nZoë;5;7.00;+6;;\r\n",
        "My fighters\t\t\n\nCON\tenergy \tPhysical (0-10)\tCharacter\n"
        "5\t8\t3\tHarry\n6\t7\t５\tZoe\u0308",
        "Here:\n\n| **Name** | Phys | Energy | Con |\n|:--|--:|---|---|\n"
        "| **Harry** | 3 | 8 | 5 |\n| Zoë | 5 | 7 | 6 |\nThanks!",
        "```\nName    Physical  Energy  Con\n------  --------  ------  ---\n"
        "Harry   3         8       5\nZoë     5         7       6\n```",
        "Name,Phys,Energy,Con\n,(pts),(pts),(pts)\nHarry,3.00E+00,8,5\nZoë,5,7,6",
        "Harry Phys=3,Energy=8,Con=5\nZoë; Phys=5; Energy=7; Con=6",
        "Harry\nStats: Phys 3, Energy 8\nHe is afraid of moths.\nCon 5\nZoë\nPhys5 Energy7 Con6",
        "Phys,Energy,Con,Name\n3,8,5,Harry\n5,7,6,Zoë\n8,15,11,Total",
        ",Harry,Zoë\nPhysical,3,5\nEnergy,8,7\nCon,5,6",
        "#,,Physical,Energy,Con,Age\n1,Harry,3,8,5,30\n#,,Physical,Energy,Con,Age\n2,Zoë,5,7,6,31\n,Total,8,15,11,",
        "Harry\nPhysical 3\nEnergy: 8\nCon = 5\n\nZoë\nPhysical 5\nEnergy 7\nCon 6",
        "**Harry**: Physical 3, Energy 8, Con 5\n- Zoë (Phys 5 / Energy 7 / Con 6)",
        "Name: Harry\nPHYS 3 ENERGY 8 CON 5\nName: Zoë\nPHYS: 5  ENERGY: 7  CON: 6",
        "[b]Harry[/b]\n• Physical - 3\n• Energy - 8\n• 5 Con\n## Zoë:\nPhysical=5|Energy=7|Con=6.",
    ],
    ids=lambda text: text[:12],
)
def test_every_layout_gives_the_same_characters(text):
    assert sheets(text, "facility") == expected("facility", HARRY, ZOE)


def test_the_stat_blocks_of_the_besm_post():
    detective = {"name": "Detective", "combat_value": 6, "health": 45, "energy": 40}
    samurai = {"name": "Samurai", "combat_value": 11, "health": 80, "energy": 90}
    detective |= {"weapons": [{"name": "light pistol", "level": 3}]}
    samurai |= {"weapons": [{"name": "Magical Katana", "level": 5}], "damage_multiplier": 8}
    assert sheets(POST, "besm") == expected("besm", detective, samurai | {"extra_attacks": 1})


@pytest.mark.parametrize(
    ("headings", "cells", "weapons"),
    [
        ("Weapon Level", "4", [("Weapon", 4, "melee")]),
        ("Weapon", "Level 4", [("Weapon", 4, "melee")]),
        ("Weapon lvl,Weapon type,Weapon", "4,Ranged,Bow", [("Bow", 4, "ranged")]),
        ("Weapons", '"Bow (4, ranged); M16 2"', [("Bow", 4, "ranged"), ("M16", 2, "melee")]),
        ("Weapons", "—", []),
    ],
)
def test_weapons(headings, cells, weapons):
    [sheet] = sheets(f'Name,CV,HP,{headings}\nAnn,7,"1,200",{cells}', "besm")
    assert ([(it.name, it.level, it.kind) for it in sheet.weapons], sheet.health) == (weapons, 1200)


def test_a_block_with_several_weapons_and_a_piece_that_means_nothing():
    text = "Goblin 2: CV 7; HP 9; very green\nBow (Level 4 Weapon)\nWeapon: Rock (1, ranged)"
    [sheet] = sheets(text, "besm")
    assert (sheet.name, [it.name for it in sheet.weapons]) == ("Goblin 2", ["Bow", "Rock"])
    assert unused(text, "besm") == ["very green"]


def test_styles_under_their_groups():
    text = "Noriko\nTactical: Cunning 2, Rash 3\nPhysical: Quick 3\nWeapon: Blade 4"
    styles = {"cunning": 2, "rash": 3, "quick": 3, "blade": 4}
    assert sheets(text, "shonen") == expected("shonen", {"name": "Noriko", "styles": styles})


def test_a_combo_adversary_and_a_numbered_name():
    text = (
        "Goblin 1\nSTR 2\nHP 9\nGoblin 2\nStrength 3\nCR 1, Weapon 2d6+1, Immune: Strain, torment"
    )
    first = {"name": "Goblin 1", "abilities": {"str": 2}, "health": 9}
    second = {"name": "Goblin 2", "abilities": {"str": 3}, "challenge": 1, "weapon": "2d6+1"}
    second["immunities"] = ["strain", "torment"]
    assert sheets(text, "combo") == expected("combo", first, second)


@pytest.mark.parametrize("text", ["Name,Fists,Hax,Level\nGoro,4,2d20,9", "Goro\nFists 4\nHax 2d20"])
def test_styles_of_the_players_own_are_taken_where_the_rules_allow_them(text):
    goro = {"name": "Goro", "styles": {"Fists": 4, "Hax": "2d20"}}
    assert sheets(text, "shonen-classic") == expected("shonen-classic", goro)


def test_an_unknown_column_is_left_out_until_it_is_matched():
    reader = Reader("Name,Cunning,Sword\nAnn,2,4", "shonen")
    assert unused(reader.text, "shonen") == ["Sword", "4"]
    reader = Reader(reader.text, "shonen", Corrections({"Sword": "styles.blade"}))
    assert reader.read(reader.found.entries[0]).sheet.styles == {"cunning": 2, "blade": 4}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Bob,lots,5", "Row 3, column “Phys”: Physical must be a whole number."),
        ("Bob,2.5,5", "Row 3, column “Phys”: Physical must be a whole number."),
        ("Bob,3,", "Row 3, column “Con”: Constitution is missing."),
        ("Bob,3,1.000", "Row 3, column “Con”: “1.000” could be 1 or 1000. Write just the digits."),
        (",3,5", "Row 3, column “Name”: Name is missing."),
        ("Bob, Jr,3,5", "Row 3: It has 4 cells for 3 headings."),
    ],
)
def test_a_bad_cell_is_named_and_the_rest_is_kept(row, message):
    ann, bad, cy = sheets(f"Name,Phys,Con\nAnn,1,2\n{row}\nCy,1,2", "facility")
    assert (ann.name, bad, cy.name) == ("Ann", message, "Cy")


def test_faults_against_the_rules_and_in_stat_blocks_are_placed_too():
    (fault,) = sheets("Name,Rash\nAnn,9", "shonen")
    assert holding("Row", 2, "Rash", causes.AT_MOST, 5).search(fault)
    (fault,) = sheets("Ann\nCV 3\nHP lots", "besm")
    assert holding("Line", 3, "Health", causes.NOT_WHOLE).search(fault)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Name,HP\n", "No characters were found"),
        (b'{"fightcard": "backup"}', "JSON, not a spreadsheet"),
        (b"x" * (2**20 + 1), holding(1, "MB")),
        (b"HP 1; " * 90_000, holding("500,000", "letters")),
        (b"Name,HP\n" + b"A,1\n" * 2_001, holding("2,000", "characters")),
        (b"Name,HP" + b",x" * 200 + b"\nA,1", holding(causes.AT_MOST, 200, "columns")),
        (b'Name,HP\n"' + b"x" * 200_000, "No characters were found"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        Reader(text_in(data), "combo")


@every_system
def test_a_roster_reads_back_the_same_and_shows_its_system(system_id):
    system = registry.system(system_id)
    characters = [Character(it) for it in system.presets]
    for edition in system.editions:
        details = Details(player="Sam", notes='Two\nlines; ="x"', colour="red")
        characters.append(Character(edition.adapted(system.example[0]), details, edition))
    text = as_csv(system_id, characters)
    assert read(text, system_id) == characters
    assert likeliest_system(text_in(text.encode())) == system_id


@pytest.mark.parametrize(
    ("text", "system_id"),
    [(POST, "besm"), ("A\nSTR 2\nCON 2", "combo"), ("Name,Phys,Con\nA,1,2", "facility")],
)
def test_the_system_is_told_from_the_headings(text, system_id):
    assert likeliest_system(text) == system_id


AWKWARD = [
    "=1+1",
    "@x",
    "-",
    "'",
    "'=a",
    "007",
    "1-2",
    "TRUE",
    "a;=b",
    'Zoë, "悟空" (3)',
    "none",
    "Total",
    "Name",
    "# 1",
    "A|B  C",
]


@pytest.mark.parametrize("name", AWKWARD)
def test_text_stays_text(name):
    written = {
        "besm": {"combat_value": 1, "health": 1, "weapons": [{"name": name, "level": 1}] * 2},
        "shonen-classic": {"styles": {name: 2, "ninja crap": 1}},
        "facility": {
            "constitution": 1,
            "side": None if name == "-" else name,
            "stats": {"int": 1},
            "stats_lost": {"int": 1},
        },
    }
    for system_id, fields in written.items():
        characters = [Character(it) for it in expected(system_id, fields | {"name": name})]
        text = as_csv(system_id, characters)
        assert read(text, system_id) == characters
        cells = [cell for row in csv.reader(text.splitlines()) for cell in row]
        assert not any(re.search(r"(^|;)[-=+@]|^(007|1-2|TRUE)$", cell) for cell in cells)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from([*'\n\n,;|\t":=() 1', "Name", "HP", "CV", "Weapon", "d6", "Al"])))
def test_any_text_gives_characters_faults_or_a_refusal(pieces):
    for system_id in ("besm", "shonen-classic", "combo"):
        try:
            assert all(
                isinstance(it, Character | BadEntry) for it in read("".join(pieces), system_id)
            )
        except Refusal:
            continue


def test_an_endless_list_is_a_bad_cell():
    [entry] = read("| Name | Maneuvers |\n|---|---|\n| Ann | " + "x" * 140_000 + " |", "combo")
    assert isinstance(entry, BadEntry)
    assert "10,000" in repr(entry)


def test_headings_alone_are_no_character():
    with pytest.raises(Refusal, match="No characters"):
        read("Name,CV,HP,NPC", "besm")
