"""Editions in links: alone, with a character, and with a fight."""

import json
import zlib
from pathlib import Path

import pytest

from fightcard import links
from fightcard.core import registry
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.links.editions import MAX_EDITION_BYTES
from fightcard.links.encoding import envelope
from fightcard.links.encoding.packing import Writer
from support import causes
from support.facts import holding

RELEASED = json.loads((Path(__file__).parents[2] / "samples/links-v1.json").read_bytes())
every_system = pytest.mark.parametrize("system_id", registry.listings())


def editions_of(system_id):
    system = registry.system(system_id)
    return [system.edition(name="Zoë 🔥 <b>", notes="One.\nTwo."), *system.editions]


@every_system
def test_an_edition_comes_back_the_same(system_id):
    for edition in [registry.system(system_id).edition(), *editions_of(system_id)]:
        code = links.encode_edition(system_id, edition)
        assert code.startswith("FC2e")
        assert links.decode_edition(f"Try <https://a.example/#/e/{code}>.") == (system_id, edition)


@every_system
def test_a_character_carries_its_edition_only_if_that_changes_something(system_id):
    system = registry.system(system_id)
    sheet = system.example[0]
    plain = links.encode_character(system_id, sheet, system.edition())
    assert (plain[:4], links.decode_character_and_edition(plain)[2]) == ("FC1c", None)
    for edition in editions_of(system_id):
        code = links.encode_character(system_id, sheet, edition)
        assert links.decode_character_and_edition(code) == (system_id, sheet, edition)
        assert links.decode_character(code) == (system_id, sheet)


@every_system
def test_a_fight_under_the_authors_rules_is_no_longer_than_it_was(system_id):
    released = RELEASED["fights"][system_id]["code"]
    fight = links.decode_fight(released)
    code = links.encode_fight(Fight(fight.header, fight.events))
    assert code.startswith("FC1f")
    assert len(code) <= len(released)


def test_an_edition_that_is_cut_anywhere_is_refused():
    code = links.encode_edition("combo", registry.system("combo").editions[0])
    for length in range(len(code)):
        with pytest.raises(Refusal, match=causes.DAMAGED):
            links.decode_edition(code[:length])


def forged(value, size=None):
    inner, outer = Writer(), Writer()
    inner.system("facility")
    inner.value(value)
    outer.number(size or len(inner.data))
    body = bytes(outer.data) + zlib.compress(inner.data, wbits=-15)
    return envelope.wrap(links.Kind.EDITION, body, envelope.WITH_EDITION)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (forged({}, MAX_EDITION_BYTES + 1), holding(causes.AT_MOST, "250,000", "bytes")),
        (forged({"die": 10**9}), holding("Die", causes.AT_MOST)),
        (forged({"stats": [str(n) for n in range(999)]}), causes.AT_MOST),
        (forged([]), "must be a set of named values"),
        (RELEASED["fights"]["facility"]["code"], holding("fight", "edition")),
    ],
    ids=["too large", "die", "stats", "list", "fight"],
)
def test_a_bad_edition_is_refused_by_its_cause(code, cause):
    with pytest.raises(Refusal, match=cause):
        links.decode_edition(code)
