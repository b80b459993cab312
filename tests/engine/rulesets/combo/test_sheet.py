import pytest

from fightcard.core import registry
from fightcard.core.models import checked
from fightcard.errors import Refusal
from fightcard.rulesets.combo.sheet import ComboSheet
from support import causes
from support.combo import SAMPLE, hero
from support.facts import holding


def test_the_defaults():
    sheet = checked(ComboSheet, hero())
    assert (sheet.abilities["def"], sheet.weapon, sheet.health) == (2, "d6", 20)
    assert not sheet.is_adversary


@pytest.mark.parametrize("sheet", registry.system("combo").presets, ids=lambda sheet: sheet.name)
def test_a_preset_survives_a_plain_dump(sheet):
    assert checked(ComboSheet, sheet.model_dump()) == sheet


@pytest.mark.parametrize(("written", "kept"), [(3, "3"), (" 2 D6 + 1", "2d6+1"), ("1d8", "d8")])
def test_a_weapon_is_tidied(written, kept):
    assert checked(ComboSheet, hero(weapon=written)).weapon == kept


@pytest.mark.parametrize(
    ("fields", "field", "message"),
    [
        ({"weapon": "sword"}, "weapon", holding("sword", causes.NOT_DICE)),
        ({"weapon": ""}, "weapon", causes.NOT_DICE),
        ({"weapon": None}, "weapon", causes.NOT_DICE),
        ({"weapon": 2.5}, "weapon", holding("2.5", causes.NOT_DICE)),
        ({"weapon": "21d6"}, "weapon", holding(causes.AT_MOST, 20, "dice")),
        ({"weapon": "d101"}, "weapon", holding(causes.AT_MOST, 100, "sides")),
        ({"abilities": SAMPLE | {"str": -1}}, "abilities.str", holding(causes.AT_LEAST, 0)),
        ({"abilities": SAMPLE | {"str": ""}}, "abilities.str", causes.NOT_WHOLE),
        ({"abilities": SAMPLE | {"str": 2.5}}, "abilities.str", causes.NOT_WHOLE),
        ({"abilities": SAMPLE | {"str": 9999999}}, "abilities.str", holding(causes.AT_MOST, 20)),
        ({"abilities": {"luck": 1}}, "abilities.luck", "must be 'str'"),
        ({"health": 0}, "health", holding(causes.AT_LEAST, 1)),
        ({"challenge": -1}, "challenge", holding(causes.AT_LEAST, 0)),
        ({"immunities": [" "]}, "immunities.0", causes.BLANK),
        ({"maneuvers": ["feint"] * 101}, "maneuvers", holding(causes.AT_MOST, 100)),
    ],
)
def test_a_bad_sheet_names_its_field(fields, field, message):
    with pytest.raises(Refusal, match=message) as refusal:
        checked(ComboSheet, hero(**fields))
    assert refusal.value.field == field
