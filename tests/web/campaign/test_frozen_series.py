"""Campaigns and tournaments of revision 2, and their links, open for ever."""

import json
from pathlib import Path

from fightcard.formats.records import DocumentRecord
from fightcard_web.saved.models.tournament import Tournament
from support.app import Phone
from support.campaign import campaign_of

FROZEN = json.loads((Path(__file__).parents[2] / "samples" / "series-v2.json").read_bytes())


def test_a_frozen_campaign_link_is_played_on():
    phone = Phone(FROZEN["campaign"]).tap("Keep it")
    table = phone.tap("Next").table
    assert (table.fight.names, table.hidden) == (("Ann", "Goblin 1", "Goblin 2"), {1, 2})


def test_a_frozen_encounter_link_keeps_its_foes_hidden():
    [encounter] = campaign_of(Phone(FROZEN["encounter"]).tap("Begin a campaign")).encounters
    assert [(it.name, it.copies, it.showing) for it in encounter.foes] == [("Goblin", 2, "nothing")]


def test_a_frozen_tournament_keeps_its_correction_and_its_forfeit():
    tournament = DocumentRecord.read(FROZEN["tournament"], Tournament).document
    assert (tournament.results, tournament.champions) == ({(0, 3): 3, (1, 2): "forfeit"}, [3])
    assert tournament.third_place.entrants == (0,)


def test_frozen_copies_of_one_campaign_merge_by_their_parts():
    frozen = json.loads((Path(__file__).parents[2] / "samples/campaign-parts-v2.json").read_bytes())
    phone = Phone(frozen["mine"]).tap("Keep it")
    for later in ("theirs", "encounter"):
        phone.open(frozen[later]).tap("Update")
    encounters = campaign_of(phone).encounters
    assert {it.name: it.notes for it in encounters} == {"Ford": "Deeper.", "Cave": "Dark."}
