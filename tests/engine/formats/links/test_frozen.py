"""Links that people have posted must open for ever. Add samples, but never change one."""

import json
from pathlib import Path

import pytest

from fightcard.core import registry
from fightcard.formats.links import decode_character, decode_fight, decode_recovery
from fightcard.formats.links.vocabulary import vocabulary
from support.by_post import joined

SAMPLES = json.loads((Path(__file__).parents[3] / "samples/links-v1.json").read_bytes())
every_system = pytest.mark.parametrize("system_id", registry.listings())


@every_system
def test_a_fight_plays_out_as_it_did(system_id):
    sample = SAMPLES["fights"][system_id]
    fight = decode_fight(sample["code"])
    gauges = [fight.rules.gauges(fight.now.state, seat) for seat in range(len(fight.names))]
    assert fight.events[0].text == "Zoë 悟空 🔥\nbegins."
    assert sample == {
        "code": sample["code"],
        "names": list(fight.names),
        "events": len(fight.events),
        "rounds": fight.now.round - 1,
        "winners": list(fight.ending.winners),
        "gauges": [[gauge.value for gauge in of_fighter] for of_fighter in gauges],
    }


@every_system
def test_a_character_opens_whole(system_id):
    sample = SAMPLES["characters"][system_id]
    found, sheet = decode_character(sample["code"])
    assert found == system_id
    assert sheet.model_dump(mode="json").items() >= sample["sheet"].items()


@every_system
def test_a_vocabulary_only_grows(system_id):
    frozen, words = SAMPLES["vocabularies"][system_id], vocabulary(system_id)
    assert list(words[: len(frozen)]) == frozen
    assert len(set(words)) == len(words)


def test_a_closed_seal_still_opens_to_the_same_dice():
    sample = SAMPLES["waiting"]
    table = joined(sample["code"], [0])
    table.recover(*decode_recovery(sample["recovery"]))
    assert [list(e.faces) for e in table.fight.events if e.kind == "roll"] == sample["faces"]
