"""Stat blocks and cells as books, sites and people print them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fightcard.core import registry
from fightcard.core.models import checked
from fightcard.core.typed.pieces import Use
from fightcard.errors import Refusal
from fightcard.formats.spreadsheets.reading import Character, Reader, holds_sheets
from fightcard.formats.spreadsheets.writing import as_csv
from support.facts import gist
from support.sheets import overlay_of, read, sheets, unused

WIGHT = {"name": "Bog Wight", "health": 22, "abilities": {"str": 3, "dex": 1, "con": 4}}
IMP = {"name": "Imp", "health": 8, "abilities": {"str": 1, "dex": 5}}
KAEDE = {"name": "Kaede", "combat_value": 7, "health": 60, "energy": 65}
SCORES = "STR 3, DEX 1, CON 4\nHP 22\n"
FROM_A_BOOK = """Monsters of the Fen

Bog Wight
Medium undead, neutral evil
Armor Class 14 (studded leather)
Hit Points 22 (4d8 + 4)
Speed 30 ft., swim 20 ft.
STR\tDEX\tCON
3 (+2)\t1 (−1)\t4 (+3)
Saving Throws STR +5, CON +4
Skills Perception +3, Stealth +4
Damage Resistances cold; bludgeoning from nonmagical attacks
Senses darkvision 60 ft., passive Perception 13
Languages Common
Sunlight Sensitivity. While in sunlight, the wight loses 1 STR, and 5 HP a round.

Actions
Multiattack. The wight makes two attacks.
Life Drain. Melee Weapon Attack: +4 to hit, reach 5 ft., one creature. Hit: 5 (1d6 + 2) damage.

Imp
Tiny fiend (devil), lawful evil
Hit Points 8 (3d4)
STR\tDEX
1 (−2)\t5 (+3)

Actions
Sting. The target must make a DC 11 CON saving throw.
"""


def expected(system_id, *written):
    return [checked(registry.system(system_id).sheet, it) for it in written]


@pytest.mark.parametrize(
    "top",
    [
        "Bog Wight\nMedium undead, spiteful\n",
        "Bog Wight\n\nMedium Undead, Chaotic Evil\n\n",
        "Bog Wight\nSwamp Horror\n",
        "Bog Wight\n\nUndead Horror\n\n",
        "Bog Wight\nSpiteful\nSlow\n",
        "Bog Wight\nLevel 3 undead\n",
        "Bog Wight\nLevel 3\n",
        "Bog Wight\nUndead, 7 feet tall, 200 years old\n",
        "Bog Wight\n(undead)\n",
        "Bog Wight\n\nA spiteful thing\n\n",
        "Bog Wight\nIt rises from the mire at dusk, and hates the living.\n",
        "Bog Wight\n“Come closer”\n",
        "Bog Wight\nType: undead\nSize: medium\n",
        "Bestiary\n\nBog Wight\n",
        "Monsters\nBog Wight\n",
        "Chapter Two\n\nBog Wight\n",
        "Here is what you meet tonight:\nBog Wight\n",
        "> ## Bog Wight\n>*Medium undead, spiteful*\n> ___\n",
        "**Bog Wight**\n\n_Swamp Horror_\n\n",
        "[size=150][b]Bog Wight[/b][/size]\n[i]Medium undead[/i]\n",
        "Name\nBog Wight\n",
        "Bog Wight\n=========\nStatistics\n",
    ],
)
def test_what_stands_round_the_name_makes_no_character(top):
    assert sheets(top + SCORES, "combo") == expected("combo", WIGHT)
    imp = top.replace("Bog Wight", "Imp") + "STR 1, DEX 5\nHP 8"
    assert sheets(f"{top}{SCORES}\n{imp}", "combo") == expected("combo", WIGHT, IMP)


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    "section",
    [
        "Actions\nDamage: 2d6",
        "ATTACKS\nDamage 2d6",
        "### Legendary Actions\n- **Damage:** 2d6",
        "Claws\nDamage: 2d6",
        "In a Fight:\nWeapon: Claws 2d6",
        "Actions\nClaw\nDamage: 7 (2d6) slashing\n\nBite\nDamage: 1d8",
        "Traits\nHates fire\n\nEquipment\nWeapon 2d6 (a rusty axe)",
        "Actions: Damage 2d6",
        "Damage\n2d6",
        "Saves: STR +5, CON +6\nDamage 2d6",
        "Temp HP 5\nMelee Damage 2d6",
    ],
)
def test_a_section_belongs_to_the_character_above(section, gap):
    text = f"Bog Wight\n{SCORES}{gap}{section}\n{gap}Imp\nSTR 1, DEX 5\nHP 8"
    assert sheets(text, "combo") == expected("combo", WIGHT | {"weapon": "2d6"}, IMP)


@pytest.mark.parametrize(
    "scores",
    [
        "HP 22\nSTR\n3\nDEX\n1\nCON\n4",
        "HP 22\n\nAbility Scores\nSTR\n\n3 (+2)\n\nDEX\n\n1 (-1)\n\nCON\n\n4 (+3)",
        "Hit Points\n22\nSpeed\n30\nStrength:\n3\nDexterity:\n1\nConstitution:\n4",
        "HP 22\nSTR\n3\n(+2)\nDEX\n1\n(-1)\nCON\n4\n(+3)",
        "HP 22\nSTR\n+2\n3\nDEX\n-1\n1\nCON\n+3\n4",
        "HP 22\nSTR DEX CON\n3 1 4",
        "HP 22\nSTR DEX LCK CON\n3 (+2) 1 (-1) 9 (+4) 4 (+3)",
        "STR  DEX  CON  HP\n 3    1    4   22",
        "STR, DEX, CON, Hit Points\n3, 1, 4, 22",
        "HP 22\nSTR\tDEX\tCON\n3\t1\t4\n+2\t-1\t+3",
        "- **Hit Points** 22\n\n|STR|DEX|CON|\n|:-:|:-:|:-:|\n|3 (+2)|1 (-1)|4 (+3)|",
        "HP 22\nSTR\nDEX\nCON\n3\n1\n4",
        "HP 22\n3\nSTR\n1\nDEX\n4\nCON",
        "HP 22\nSTR DEX\n3 1\nCON INT\n4 0",
        "HP\t22\nSTR\t3\nDEX\t1\nCON\t4",
        "| HP | 22 |\n| STR | 3 |\n| DEX | 1 |\n| CON | 4 |",
        "STR 3 (+2), DEX 1 (-1), CON 4 (+3)\nHP 22 (4d8+4)",
        "STR 3(+2) DEX 1(−1) CON 4 [+3] HP: 22 (4d8 + 4, bloodied 11)",
        "STR 3 +2\nDEX 1 -1\nCON 4 +3\nHP 4d8+4 (22)",
        "❤️ HP: 22 hit points\n💪 STR: 3 (strong) · DEX: 1 · CON: 4",
        "HP 22\nSTR 3 +2 +2\nDEX 1 -1 -1 CON 4 +3 +5",
        "HP 22\n\nAbilities\nSTR 3\nDEX 1\n\nWhen Cornered\nCON 4",
        "STR.....3\nDEX.....1\nCON.....4\nHP 22/22",
    ],
)
def test_scores_wherever_they_stand(scores):
    text = f"Bog Wight\n{scores}"
    assert sheets(text, "combo") == expected("combo", WIGHT)
    twice = f"{text}\n\nImp\n{scores}"
    assert sheets(twice, "combo") == expected("combo", WIGHT, WIGHT | {"name": "Imp"})


def test_scores_that_do_not_match_their_labels_are_not_guessed():
    text = "Imp\nHP 8\nSTR DEX CON\n3 1"
    assert sheets(text, "combo") == expected("combo", {"name": "Imp", "health": 8})
    assert unused(text, "combo") == ["STR DEX CON", "3 1"]


def test_what_a_label_adds_in_brackets_is_listed():
    assert unused("Imp\nHit Points (HP): 8\nSTR (raging): 3", "combo") == ["raging"]


def test_a_name_may_look_like_a_heading_or_a_description():
    names = ["Imp", "Goblin Fighters", "Medium Sally", "Dr. Vex", "the pale man", "Undead Knight"]
    text = "\n\n".join(f"{name}\nHP 9" for name in names)
    assert [it.name for it in sheets(text, "combo")] == names


def test_a_page_from_a_book():
    assert sheets(FROM_A_BOOK, "combo") == expected("combo", WIGHT, IMP)
    assert read(FROM_A_BOOK, "combo")[1].details.notes.splitlines() == [
        "Tiny fiend (devil), lawful evil",
        "Sting. The target must make a DC 11 CON saving throw.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Ann\nCunning 3\n\nBob\nBlade 4",
        "Ann\nCunning 3\nBob\nBlade 4",
        "Ann: Cunning 3\nBob: Blade 4",
    ],
)
def test_characters_with_no_label_in_common(text):
    assert [(it.name, it.styles) for it in sheets(text, "shonen")] == [
        ("Ann", {"cunning": 3}),
        ("Bob", {"blade": 4}),
    ]


@pytest.mark.parametrize(
    "weapon",
    [
        "Weapon=Rail pistol (Level 4, Range 3)",
        "Weapon: Rail pistol (Range 3, Level 4)",
        "Weapon: Rail pistol (Lv. 4; Range 3; Ammo 6)",
        "Weapon: Rail pistol (4, Range 3)",
        "Weapon: Rail pistol (4 Levels, Range 3)",
        "Weapon Attack 4 (Rail pistol, Range 3)",
        "Weapon: Rail pistol 4 (Range 3)",
        "Weapon: Rail pistol (Level 4) (Range 3)",
        "Weapon: Rail pistol [Level 4, Range 3, 12 points]",
        "Weapon: Rail pistol, Level 4, Range 3",
        "Weapon: Rail pistol Level 4 Range 3",
        "Weapon: Rail pistol - Level 4 (Range: 3, Homing 2)",
        "Weapon Level 4 (Rail pistol; Range 3)",
        "Weapon (Level 4): Rail pistol (Range 3)",
        "Rail pistol (Level 4 Weapon, Range 3)",
        "Rail pistol (Weapon Level 4, Range 3)",
        "\nWeapons\nRail pistol (Level 4, Range 3)",
    ],
)
def test_a_weapon_with_a_second_number(weapon):
    text = f"Kaede\nCV=7; HP=60; EP=65\n{weapon}"
    pistol = {"name": "Rail pistol", "level": 4, "kind": "ranged"}
    assert sheets(text, "besm") == expected("besm", KAEDE | {"weapons": [pistol]})
    assert "Range" in " ".join(unused(text, "besm"))


@pytest.mark.parametrize("weapon", ["Bow (Range 3)", "Bow (3, 4)", "Bow (Level 3, Level 4)"])
def test_a_weapon_without_one_clear_level_is_asked_about(weapon):
    [entry] = read(f"Kaede\nCV 7; HP 60\nWeapon: {weapon}", "besm")
    assert entry.heading == "Weapons"


def test_a_number_in_a_weapons_name_is_not_its_level():
    [sheet] = sheets("Kaede\nCV 7; HP 60\nWeapons: Colt 45 (Level 3), Type 99 (2), Bow 1", "besm")
    assert [(it.name, it.level) for it in sheet.weapons] == [
        ("Colt 45", 3),
        ("Type 99", 2),
        ("Bow", 1),
    ]


@pytest.mark.parametrize(
    ("values", "combat_value", "left_out"),
    [
        ("Attack Combat Value 8\nDefence Combat Value 8", 8, []),
        ("ACV 8, DCV 8", 8, []),
        ("ATTACK COMBAT VALUE DEFENSE COMBAT VALUE\n8 8", 8, []),
        ("Defense Combat Value (DCV): 8", 8, []),
        ("Attack Combat Value 9\nDefence Combat Value 7", 9, ["Defence Combat Value 7"]),
        ("DCV 7; ACV 9", 9, ["DCV 7"]),
        ("ACV 9, DCV 7, CV 8", 8, ["ACV 9", "DCV 7"]),
    ],
)
def test_the_books_two_combat_values(values, combat_value, left_out):
    text = f"Kaede\nBody 5, Mind 6, Soul 7\n\nDerived Values\n{values}"
    [sheet] = sheets(text, "besm")
    assert (sheet.combat_value, unused(text, "besm")) == (
        combat_value,
        ["Derived Values", *left_out],
    )


def test_the_combat_value_that_is_used_is_named():
    overlay = overlay_of(Reader("Name,DCV,ACV,HP\nKaede,7,9,60", "besm"))
    assert [(overlay.text_of(it), gist(it.label)) for it in overlay.unused] == [("7", "9")]


@pytest.mark.parametrize(
    "attributes",
    [
        "Extra Attacks (Level 1)\nExtra Defences: Level 2",
        "Attributes: Extra Attacks Lv. 1, Extra Defenses Lvl 2, Flight 3",
        "Attributes\n• Extra Attacks - Level 1 (15 points)\n• Extra Defences [Level 2]",
        "Extra Attacks (Level 1, 15 points); Extra Defences (2)",
        "Extra Attacks, Level 1\nExtra Defences (2 Levels)\nAttack Combat Mastery 2",
        "Extra Attack x1\nExtra Defences ×2",
        "Extra Attacks I\nExtra Defences II",
        "Level 1 Extra Attacks\nLevel 2 Extra Defences",
        "Extra Attacks (Level 1): she strikes twice\nExtra Defences L2",
        "NAME\tLEVEL\tPOINTS\nExtra Attacks\t1\t15\nExtra Defences\t2\t10",
        "| Attribute | Level | Points |\n|---|---|---|\n"
        "| Extra Attacks | 1 | 15 |\n| Extra Defences | 2 | 10 |",
        "LEVEL POINTS ATTRIBUTE\n1 15 Extra Attacks\n2 10 Extra Defences",
    ],
)
def test_attributes_with_levels(attributes):
    kaede = KAEDE | {"extra_attacks": 1, "extra_defences": 2}
    assert sheets(f"Kaede\nCV 7; HP 60; EP 65\n{attributes}", "besm") == expected("besm", kaede)


def test_a_level_of_armour_is_not_taken_for_its_rating():
    block = "Kaede\nCV 7; HP 60\nArmour Level 5"
    assert read(block, "besm")[0].heading == "Armour"
    assert sheets(f"{block} (Armour Rating 10)", "besm")[0].armour == 10


@pytest.mark.parametrize(
    "text",
    [
        "Kaede\nCV 7\nHP 60 / 75\nEP 40 / 65",
        "Kaede: CV 7, HP: 60/75, EP: 40/65",
        "Kaede (CV 7 / HP 60/75 / EP 40 of 65)",
        "Kaede\nCV 7\nHealth Points 60 (max 75)\nEnergy Points 40 out of 65",
        "Kaede\nCV 7\nHP 60 (75 max)\nEP 65 (40 left)",
        "Kaede\nCV 7\nCurrent HP 60\nMax HP 75\nEP 65\nEP left 40",
        "Kaede\nCV\n7\nHP\n60 / 75\nEP\n40/65",
        "Name,CV,HP,EP\nKaede,7,60/75,40 / 65",
        "Name,CV,Current HP,Max HP,EP (current),EP (max)\nKaede,7,60,75,40,65",
    ],
)
def test_present_and_full_health(text):
    kaede = KAEDE | {"health": 75, "health_lost": 15, "energy_spent": 25}
    assert (sheets(text, "besm"), unused(text, "besm")) == (expected("besm", kaede), [])


def test_present_and_full_in_the_other_systems():
    assert sheets("Imp\nHP 3/8 (2d6)", "combo")[0].health_lost == 5
    [harry] = sheets("Harry\nPhysical 2/3, Energy 8, Con 4/5", "facility")
    assert (harry.stats_left, harry.constitution_left) == ({"physical": 2, "energy": 8}, 4)


@pytest.mark.parametrize("item", ["HP 75/60", "CR 1/2", "STR 18/20", "HP 20 or 30", "HP 2.5"])
def test_a_number_that_could_be_two_is_never_chosen(item):
    text = f"Imp\nDEX 1\n{item}"
    [entry] = read(text, "combo")
    assert not isinstance(entry, Character) or entry.sheet == sheets("Imp\nDEX 1", "combo")[0]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "rows",
    [
        'Ogre,30,"big\nImp,8,small\nWight,22,cold\n',
        'Ogre,30,"big\nImp,8,"small, red"\nWight,22,cold',
        'Ogre,30,"big\nImp,8,"small\nWight,22,"cold',
        '"Ogre,30,big\n"Imp",8,small\nWight,22,""',
        'Ogre,"30,big\nImp,8,6" tall\nWight,22,cold',
    ],
)
def test_an_unclosed_quote_swallows_no_row(rows, separator):
    text = f"Name,HP,Notes\n{rows}".replace(",", separator)
    found = [(it.name, it.health) for it in sheets(text, "combo")]
    assert found == [("Ogre", 30), ("Imp", 8), ("Wight", 22)]
    assert gist(Reader(text, "combo").remarks[0]).split()[0] == "2"


def test_rows_inside_a_closed_quote_are_named():
    assert Reader('Name,HP,Notes\nOgre,30,"big\nImp,8,small"', "combo").remarks[0][:6] == "Line 2"


def test_a_code_fence_in_a_cell_is_kept():
    [ogre] = read('```csv\nName,HP,Notes\nOgre,30,"a\n```\nb"\n```', "combo")
    assert ogre.details.notes == "a\n```\nb"


def test_powers_read_back_the_same_and_are_read_in_a_block():
    venom = {"name": "Venom 2", "when": "won", "on": "target", "health": -1, "rounds": 2}
    plate = {"name": "Plate", "when": "start", "armour": 2}
    [imp] = expected("combo", IMP | {"powers": [venom, plate]})
    assert sheets(as_csv("combo", [Character(imp)]), "combo") == [imp]
    powers = "Venom 2 (when won, on target, health -1, rounds 2); Plate (start, armor 2)"
    assert sheets(f"Imp\nSTR 1, DEX 5, HP 8\nPowers: {powers}", "combo") == [imp]


@pytest.mark.parametrize(
    ("content", "verdict"),
    [
        (FROM_A_BOOK, True),
        (b"Name,Phys,Con\nAnn,1,2", True),
        (b"PK\x03\x04", True),
        ("She kicks off the wall.\n[Stat: energy, 7. Roll: 9]", False),
        ("See you at 8, bring dice", False),
        ('{"name": "Imp", "health": 8}', False),
    ],
)
def test_sheets_are_told_from_other_things(content, verdict):
    assert holds_sheets(content) is verdict


LABELS = ["Name", "HP", "STR", "CV", "Weapon", "Notes", "Level", "Damage", "Actions", "2d6", "4"]
GAPS = [*' \n,;|\t":()/', " ", "\n", "\n\n", ", ", "**"]


@settings(derandomize=True, database=None, deadline=None, max_examples=250)
@given(
    st.sampled_from(["", "Name,CV,HP,Weapon,Notes\nAl,1,2", "Al\nCV 1; HP 2\n"]),
    st.lists(st.tuples(st.sampled_from(GAPS), st.sampled_from(LABELS) | st.none()), max_size=14),
    st.sampled_from(["besm", "combo", "facility"]),
)
def test_no_word_vanishes_without_being_listed(start, pieces, system_id):
    """Each made-up word is listed as unused, or is in a character, or heads a column that is."""
    words = iter(f"zq{letter}x" for letter in "abcdefghijklmn")
    text = start + "".join(gap + (label or next(words)) for gap, label in pieces)
    try:
        reader = Reader(text, system_id)
    except Refusal:
        return
    found = [reader.read(entry) for entry in reader.found.entries]
    overlay = reader.overlay(found)
    kept = [f"{it.sheet!r} {it.details!r}" for it in found if isinstance(it, Character)]
    named = [it for it in found if not isinstance(it, Character)]
    faulty = [overlay.text_of(piece) for it in named for piece in it.pieces]
    listed = [overlay.text_of(it) for it in overlay.unused]
    seen = " ".join([*kept, *faulty, *listed, *reader.remarks])
    assert [it for it in re.findall(r"zq\wx", text) if it not in seen] == [], text
    assert not any(
        re.search("zq", overlay.text_of(it)) for it in overlay.pieces if it.use is Use.MARKUP
    )


@pytest.mark.parametrize(
    "lines",
    [
        "Extra Attacks (30 points, Level 2)",
        "Extra Attacks [30 CP] Level 2",
        "Extra Attacks (30 pts): Level 2",
        "Extra Attacks 30 points (Level 2)",
        "Attribute | Points | Level\nFlight | 8 | 1\nExtra Attacks | 30 | 2",
        "Points Level Attribute\n30 2 Extra Attacks",
    ],
)
def test_the_cost_of_an_attribute_is_not_its_level(lines):
    text = f"Kaede\nCV 7; HP 60; EP 65\n{lines}"
    assert sheets(text, "besm") == expected("besm", KAEDE | {"extra_attacks": 2})
    assert "30" in " ".join(unused(text, "besm"))


def test_a_cost_without_a_level_is_refused():
    [entry] = read("Kaede\nCV 7; HP 60; EP 65\nExtra Attacks [30 points]", "besm")
    assert entry.heading == "Extra attacks"


@pytest.mark.parametrize(
    "text",
    [
        "Name,CV,HP,Max HP,EP\nKaede,7,45,60,65",
        "Name,CV,HP (max),HP,EP\nKaede,7,60,45,65",
        "Kaede\nCV 7; EP 65\nHP 45\nMax HP 60",
        "Kaede\nCV 7; EP 65\nHP 45, Max 60",
        "Kaede\nCV 7; EP 65\nHP 60 (currently 45)",
        "Kaede\nCV 7; EP 65\nHP 60 (45 current)",
        "Kaede\nCV 7; EP 65\nHit Point Maximum 60\nCurrent Hit Points 45",
    ],
)
def test_health_beside_its_maximum_is_what_is_left(text):
    assert sheets(text, "besm") == expected("besm", KAEDE | {"health_lost": 15})
    assert unused(text, "besm") == []


@pytest.mark.parametrize(
    "lines",
    [
        "Combat Value: Attack 7, Defence 5",
        "Combat Values: Attack 7 / Defense 5",
        "ACV/DCV 7/5",
        "Offensive Combat Value 7\nDefensive Combat Value 5",
    ],
)
def test_two_combat_values_under_other_labels(lines):
    text = f"Kaede\n{lines}\nHP 60; EP 65"
    assert sheets(text, "besm") == expected("besm", KAEDE)
    assert [it[-1] for it in unused(text, "besm")] == ["5"]


@pytest.mark.parametrize("rule", ["Flees at HP 10.", "Rage: STR +2 while below HP 20"])
def test_a_rule_that_names_a_number_is_no_character(rule):
    text = f"Bog Wight\n{SCORES}\nTactics\n{rule}"
    assert sheets(text, "combo") == expected("combo", WIGHT)


def test_a_weapons_variable_is_no_second_weapon():
    [kaede] = sheets("Kaede\nCV 7; HP 60; EP 65\nWeapon: Railgun, Level 4, Knockback 2", "besm")
    assert [(it.name, it.level) for it in kaede.weapons] == [("Railgun", 4)]
