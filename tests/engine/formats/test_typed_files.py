"""Every model reads what people type as it reads the clean file, and keeps their own names."""

import json
from pathlib import Path
from typing import Literal

import pytest

from fightcard.analysis.questions.matchup import matchup_of
from fightcard.core import models, registry
from fightcard.core.models import Model, Name, checked
from fightcard.errors import Refusal
from fightcard.formats.backup import read_backup
from fightcard.formats.edition_files import complete
from fightcard.links import decode_fight, encode_fight
from support import causes
from support.facts import holding
from support.play import played_out, table_of

SAMPLES = Path(__file__).parents[2] / "samples"
CASES = json.loads((SAMPLES / "odds_cases.json").read_bytes())
USERS_OWN = {"name", "notes", "title", "side", "weapon"}


def typed(value, spell, key=""):
    """Our own words in another spelling, and every number and boolean as text."""
    if key in USERS_OWN and not isinstance(value, list):
        return value
    if isinstance(value, dict):
        return {spell(key): typed(item, spell, key) for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item, spell) for item in value]
    return value if value is None else spell(str(value))


SPELLINGS = [str.upper, lambda word: word.replace("_", " ").title(), lambda word: f" {word} "]
every_spelling = pytest.mark.parametrize("spell", SPELLINGS, ids=["upper", "title", "padded"])


def folded(matchup):
    """A Style or a stat keeps the case that its owner gave it."""
    header = matchup.header.model_dump_json(exclude={"id"})
    return header.casefold(), repr(matchup.analyst.plans).casefold()


@every_spelling
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["title"])
def test_a_match_up(case, spell):
    clean = case["matchup"]
    assert folded(matchup_of(typed(clean, spell))) == folded(matchup_of(clean))


@every_spelling
@pytest.mark.parametrize("system_id", registry.listings())
def test_every_field_of_a_system(system_id, spell):
    system = registry.system(system_id)
    editions = (system.edition(name="Draft 2"), *system.editions)
    for model in (system.rulings(), *system.presets, *editions):
        read = checked(type(model), typed(model.model_dump(mode="json"), spell))
        assert read.model_dump_json().casefold() == model.model_dump_json().casefold()
        assert getattr(read, "name", None) == getattr(model, "name", None)


@every_spelling
def test_a_backup(spell):
    clean = json.loads((SAMPLES / "stored-v1/combo.json").read_bytes())
    [character] = clean["characters"]
    stamp = {key: character[key] for key in ("id", "updated")}
    body = typed({key: character[key] for key in character.keys() - stamp}, spell)
    file = typed({"fightcard": "backup", "version": 1}, spell) | {"Characters": [stamp | body]}
    found = read_backup(json.dumps(file).encode()).characters
    assert found == read_backup(json.dumps(clean).encode()).characters


@pytest.mark.parametrize("name", ["Shonen Classic", "shonen_classic", " SHONEN-CLASSIC"])
def test_a_system_by_its_title(name):
    fighters = [{"name": "A"}, {"name": "B"}]
    assert matchup_of({"system": name, "fighters": fighters}).header.system == "shonen-classic"


class Sample(Model):
    name: Name = "Dan"
    side: Name | None = None
    armour: int | None = 0
    wins_needed: Literal[-1, 1, 2] = 1
    kinds: tuple[Literal["single_roll", "rounds"], ...] = ()
    own: dict[Name, bool] | None = None


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        ({"winsNeeded": "2"}, {"wins_needed": 2}),
        ({"wins-needed": "-1"}, {"wins_needed": -1}),
        ({"Armor": "−2"}, {"armour": -2}),
        ({"armour": "None", "Side": "None"}, {"armour": None, "side": "None"}),
        ({"kinds": "Single roll"}, {"kinds": ["single_roll"]}),
        ({"NAME": 47}, {"name": "47"}),
        (
            {"Name": "SINGLE ROLL", "Own": {"Big Gun": "Yes"}},
            {"name": "SINGLE ROLL", "own": {"Big Gun": True}},
        ),
    ],
)
def test_other_ways_to_type(written, clean):
    assert checked(Sample, written) == Sample.model_validate(clean)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ({"name": "A", "Name": "B"}, holding("name", causes.TWICE)),
        ({"Wins Needed": "3"}, holding("Wins needed", -1, 1, 2)),
        ({"Nmae": "A"}, holding("Nmae", causes.UNKNOWN_FIELD)),
        ({"armour": "1,000"}, holding("Armour", causes.NOT_WHOLE)),
    ],
)
def test_what_is_unclear_is_still_refused(written, cause):
    with pytest.raises(Refusal, match=cause):
        checked(Sample, written)


@pytest.mark.parametrize("system_id", registry.listings())
def test_clean_data_is_never_respelled(system_id, monkeypatch):
    fight = played_out(table_of(system_id), most_moves=8).fight
    monkeypatch.delattr(models, "respelled")
    assert decode_fight(encode_fight(fight)).events == fight.events
    assert read_backup((SAMPLES / f"stored-v1/{system_id}.json").read_bytes()).fights
    edition = registry.system(system_id).edition
    assert checked(edition, complete(edition())) == edition()
