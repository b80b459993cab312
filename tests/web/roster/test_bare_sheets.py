"""A wound that travels in a spreadsheet or an old link is neither lost nor counted twice."""

import json
from pathlib import Path

import pytest

from fightcard.links import encode_character
from fightcard_web.saved.keys import CHARACTERS
from fightcard_web.saved.outcomes import results
from support.app import Phone
from support.characters import (
    MIRA,
    accept,
    arrive,
    edit,
    file,
    keyed,
    link,
    numbers,
    owner_of_mira,
    rest,
    roster,
    wound,
)

WAYS = pytest.mark.parametrize("way", ["old link", "spreadsheet"])


def lost_after_an_exchange(player, gm):
    for receiver, sender in ((gm, player), (player, gm)):
        sent = link(sender, roster(sender)[0].id)
        assert not keyed(arrive(receiver, sent), "clash.")
        accept(receiver, sent)
    assert numbers(player) == numbers(gm)
    return numbers(gm)[-1]


def bare(phone, way):
    """Her sheet with its wounds, but not the fights that dealt them."""
    if way == "old link":
        return f"#/c/{encode_character('facility', roster(phone)[0].sheet)}"
    return phone.open("#/sheets").tap("Facility: ").host.downloads["fightcard-facility.csv"]


def given_bare(phone, sent):
    if sent.startswith("#"):
        return accept(phone, sent)
    phone.open("#/receive").type("pasted", sent).tap("Open it").wait()
    return phone.press(phone.screen.controls[-1][1]).wait()


@pytest.mark.parametrize("send", [link, file])
@WAYS
@pytest.mark.parametrize(("here", "there"), [(0, 0), (2, 0), (0, 4), (2, 4)])
def test_wounds_that_came_without_their_fights_count_once_when_those_arrive(send, way, here, there):
    player, id = owner_of_mira()
    wound(player, id, 1, 1)
    gm = given_bare(Phone(), bare(player, way))
    for phone, amount in ((player, here), (gm, there)):
        wound(phone, roster(phone)[0].id, 2 + amount, amount)
    assert not keyed(arrive(gm, send(player, id)), "clash.")
    accept(player, send(accept(gm, send(player, id)), roster(gm)[0].id))
    assert numbers(gm) == numbers(player) == (4, 6, 20, 1 + here + there)


def test_a_wound_set_by_hand_is_not_mistaken_for_a_fight_that_cost_the_same():
    player, id = owner_of_mira()
    gm = accept(Phone(), link(player, id))
    edit(gm, id, constitution_lost=3)
    wound(player, id, 1, 3)
    edit(player, id, physical=7)
    assert numbers(accept(gm, link(player, id)))[-1] == 6


@WAYS
def test_restoring_one_who_has_come_back_as_a_bare_sheet_doubles_neither_her_nor_a_wound(way):
    phone, id = owner_of_mira()
    wound(phone, id, 1, 3)
    sent = bare(phone, way)
    given_bare(phone.open(f"#/character/{id}").tap("Delete"), sent)
    phone.open("#/bin").tap("Restore", *["Merge"] * (way == "old link"))
    assert numbers(phone) == (4, 6, 20, 3)
    assert results(phone.app.repository).lost.total() == 1


@WAYS
@pytest.mark.parametrize("lost", [0, 4])
def test_a_rest_or_an_edit_since_settles_the_fights_that_arrive_later(way, lost):
    player, id = owner_of_mira()
    wound(player, id, 1, 3)
    gm = given_bare(Phone(), bare(player, way))
    edit(gm, roster(gm)[0].id, constitution_lost=lost) if lost else rest(gm, roster(gm)[0].id)
    assert lost_after_an_exchange(player, gm) == lost


@WAYS
def test_the_fights_behind_them_are_found_in_any_order(way):
    player, id = owner_of_mira()
    wound(other := accept(Phone(), link(player, id)), id, 2, 4)
    wound(player, id, 1, 3)
    gm = given_bare(Phone(), bare(player, way))
    assert lost_after_an_exchange(accept(player, link(other, id)), gm) == 7


@WAYS
def test_they_reach_a_copy_that_is_unhurt(way):
    player, id = owner_of_mira()
    edit(other := accept(Phone(), link(player, id)), id, constitution_lost=20, dead=True)
    assert lost_after_an_exchange(player, given_bare(Phone(), bare(other, way))) == 20
    assert roster(player)[0].sheet.dead


def test_fights_that_add_up_to_a_part_of_them_are_asked_about():
    player, id = owner_of_mira()
    wound(player, id, 1, 1)
    older = link(player, id)
    wound(player, id, 2, 2)
    gm = given_bare(Phone(), bare(player, "old link"))
    assert list(keyed(arrive(gm, older), "clash.")) == ["wounds"]
    assert numbers(accept(accept(gm, older), link(player, id)))[-1] == 3


def test_a_spreadsheet_knows_its_fights_from_others_that_cost_the_same_and_from_a_later_rest():
    player, id = owner_of_mira()
    wound(other := accept(Phone(), link(player, id)), id, 1, 3)
    wound(player, id, 2, 3)
    sent = bare(other, "spreadsheet")
    assert lost_after_an_exchange(player, given_bare(Phone(), sent)) == 6
    rest(player, id)
    assert lost_after_an_exchange(player, given_bare(Phone(), sent)) == 0


@pytest.mark.parametrize("ending", ["", "x", "!!", "a" * 99])
def test_a_spreadsheet_whose_last_cell_is_cut_or_spoilt_still_counts_them_once(ending):
    player, id = owner_of_mira()
    wound(player, id, 1, 3)
    sent = bare(player, "spreadsheet").rstrip()[:-40] + ending + '"'
    assert lost_after_an_exchange(player, given_bare(Phone(), sent)) == 3


def test_two_copies_that_the_last_release_made_by_a_link_count_them_once():
    phones = Phone(), Phone()
    for phone, id, carried in zip(phones, "ab", ({"c" * 16: {"constitution": 3}}, {}), strict=True):
        stamp = {
            "fightcard": "character",
            "version": 2,
            "id": id * 16,
            "updated": "2026-03-01T19:30:00.000Z",
        }
        record = {
            "system": "facility",
            "sheet": MIRA | {"constitution_lost": 3},
            "carried": carried,
        }
        phone.storage.set(CHARACTERS + id * 16, json.dumps(stamp | record))
    edit(phones[0], "a" * 16, physical=7)
    assert lost_after_an_exchange(*phones) == 3


def test_frozen_copies_still_know_their_fights_and_what_was_erased():
    frozen = json.loads((Path(__file__).parents[2] / "samples/bare-sheets-v3.json").read_bytes())
    assert numbers(accept(given_bare(Phone(), frozen["spreadsheet"]), frozen["rested"]))[-1] == 1
    phone = Phone()
    for name in ("stated", "before its tag changed"):
        accept(phone, json.dumps(frozen[name]).encode())
    assert numbers(accept(phone, frozen["its fight"]))[-1] == 3
    assert roster(phone)[0].details.tags == "party"
