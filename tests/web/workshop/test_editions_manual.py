"""The manual's fields and limits are the models' own."""

import json
import re
from pathlib import Path

import pytest

from fightcard.core import registry
from fightcard.core.models import checked
from fightcard.core.powers.holders import PoweredEdition
from fightcard.rulesets.combo.maneuvers.model import Effect, Maneuver
from fightcard_web.ui.drafting.shapes import Number, Rows
from fightcard_web.ui.drafting.walker import shape_of

PAGE = (Path(__file__).parents[3] / "docs" / "editions.md").read_text("utf-8")
MODELS = {f"`{it}`": registry.system(it).edition for it in registry.listings()}
MODELS |= {"A Combo maneuver": Maneuver, "A Combo outcome": Effect}


@pytest.mark.parametrize("heading", MODELS)
def test_every_field_is_listed_with_its_limits(heading):
    model, section = MODELS[heading], PAGE.split(f"### {heading}\n")[1].split("\n#")[0]
    rows = re.findall(r"^\| (`.*?) \|(.*)", section, re.MULTILINE)
    told = {key: rest for keys, rest in rows for key in re.findall(r"\w+", keys)}
    assert told.keys() == model.model_fields.keys() - PoweredEdition.model_fields.keys()
    for key, rest in told.items():
        shape = shape_of(model).of(key)
        if isinstance(shape, Number):
            assert f" {shape.low} to {shape.high:,} |" in rest
        elif isinstance(shape, Rows):
            assert f" to {shape.most} |" in rest


def test_the_example_is_an_edition_that_makes_sense():
    written = json.loads(PAGE.split("```json")[1].split("```")[0])
    warnings = checked(registry.system("combo").edition, written).warnings()
    assert not [it for it in warnings if "Burn" in it]
