"""Editions in links: alone, with a character, and with a fight."""

import json
import zlib
from pathlib import Path

import pytest

from fightcard import links
from fightcard.analysis.lab.cases import Case
from fightcard.analysis.lab.exports.study_links import LinkedStudy, decode_study, encode_study
from fightcard.core import registry
from fightcard.core.editions.versions import first_version
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.links.challenge import Challenge, decode_challenge, encode_challenge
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


def codes_holding(system_id, sheet, edition):
    header = Header.new(system_id, [sheet, registry.system(system_id).example[1]], edition=edition)
    challenge = Challenge.new(system_id, sheet, {}, edition)
    codes = [
        links.encode_character(system_id, sheet, edition),
        links.encode_fight(Fight(header)),
        encode_challenge(challenge),
        encode_study(LinkedStudy(case=Case(header=header))),
    ]
    assert links.decode_character(codes[0]) == (system_id, sheet)
    assert links.decode_fight(codes[1]).header == decode_study(codes[3]).case.header == header
    assert decode_challenge(codes[2]) == challenge
    return codes


def test_what_an_app_of_version_2_cannot_read_has_a_version_that_makes_it_ask_for_an_update():
    system = registry.system("facility")
    sheet, authors = system.example[0], system.edition()
    named = system.edition(name="Ours")
    versioned = first_version(named, authors)
    powered = sheet.model_copy(update={"powers": system.sheet.scope.example_powers})
    assert {code[2] for code in codes_holding("facility", sheet, named)} == {"2"}
    newer = [
        *codes_holding("facility", sheet, versioned),
        *codes_holding("facility", powered, authors),
        links.encode_edition("facility", versioned),
    ]
    assert {code[2] for code in newer} == {"3"}
    assert links.decode_edition(newer[-1]) == ("facility", versioned)


def test_frozen_codes_of_version_3_keep_their_powers_and_their_editions_identity():
    codes = json.loads((Path(__file__).parents[2] / "samples/newer-fields-v3.json").read_bytes())
    challenge, edition = (
        decode_challenge(codes["challenge"]),
        links.decode_edition(codes["edition"])[1],
    )
    assert (challenge.character, challenge.edition, edition.lineage.id) == ("", edition, "ab" * 8)
    assert challenge.sheet.powers
    assert links.decode_character(codes["character"])[1] == challenge.sheet
    study, fight = decode_study(codes["study"]), links.decode_fight(codes["fight"])
    for header in (study.case.header, fight.header):
        assert (header.edition, header.fighters[0]) == (edition, challenge.sheet)
