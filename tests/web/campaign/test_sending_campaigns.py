import json

import pytest

from fightcard.core import registry
from fightcard.links.encoding.packing import pack
from fightcard.links.kinds import Kind, route_to
from fightcard_web.backup import exports
from fightcard_web.campaign.running import Running
from fightcard_web.saved.models.campaign import Campaign
from support.app import Phone
from support.campaign import begun, campaign_of, fought_out, prepared
from support.odds import brawler
from support.posting import received, route_of


@pytest.fixture
def gm():
    """Ann, who has fought at the bridge, and has two hidden goblins ahead of her at the ford."""
    phone = Phone()
    for sheet in (brawler("Ann", 30, 8), brawler("Goblin", 4, 4), brawler("Stranger", 4, 4)):
        phone.app.repository.save_character("facility", sheet)
    route = prepared(begun("facility", phone).tap("Add Ann"), "The bridge", "Goblin").app.route
    phone.tap("Prepare another", "Add Goblin", "Add Goblin", "What players see", "Hidden")
    phone.type("name", "The ford").type("notes", "They flee at 2.").tap("Save")
    return fought_out(phone.tap("Next")).open(route)


def copied(phone):
    return phone.tap("Send to a GM", "Copy the link").wait().host.copied


def campaign_link(phone):
    route = phone.app.route
    link = copied(phone if "name" in phone.screen.fields else phone.tap("Rename, send"))
    phone.open(route)
    return link


def encounter_link(phone):
    return copied(phone.open(f"{phone.app.route.replace('campaign', 'encounter')}/1"))


def kept(phone, link, label="Keep it"):
    return phone.open(route_of(link)).tap(label)


def roster(phone):
    return {it.name: it.career for it in phone.app.repository.characters()}


def test_a_campaign_goes_on_from_where_it_stood_on_another_gms_phone(gm):
    other = kept(Phone(), campaign_link(gm))
    assert roster(other) == {name: roster(gm)[name] for name in ("Ann", "Goblin")}
    assert [it.name for it in Running.shown(other.app).to_come] == ["The ford"]
    table = other.tap("Next").table
    assert (table.hidden, [it.text for it in table.gm_notes]) == ({1, 2}, ["They flee at 2."])


def test_opening_a_campaigns_link_stores_nothing(gm):
    phone = received(Phone(), f"Here you go: <{campaign_link(gm)}>.")
    assert phone.screen.keys["encounters"] == "2"
    assert phone.app.repository.records() == {}


def test_a_campaign_that_is_sent_again_is_updated_and_an_older_link_undoes_nothing(gm):
    first = campaign_link(gm)
    other = kept(Phone(), first)
    kept(other, campaign_link(prepared(gm, "The cave", "Goblin")), "Update")
    assert "arrival.older" in other.open(route_of(first)).screen.keys
    other.tap("Open mine")
    [record] = other.app.repository.documents.all(Campaign)
    assert (len(record.document.encounters), len(roster(other))) == (3, 2)


def test_a_campaigns_file_holds_the_same(gm):
    gm.tap("Rename, send", "Send to a GM")
    gm.app.act("campaign.sending.save_as_file")
    [text] = gm.host.downloads.values()
    other = received(Phone(), text).wait().tap("Import").wait()
    assert campaign_of(other) == campaign_of(gm)


def test_an_encounter_joins_a_campaign_once_and_brings_nobody_to_the_roster(gm):
    link, other = encounter_link(gm), begun("facility", name="Mine").tap("Add Example Harry")
    table = other.open(route_of(link)).tap("Mine", "Next").table
    assert (table.fight.names, table.hidden) == (("Harry", "Goblin 1", "Goblin 2"), {1, 2})
    assert list(roster(other)) == ["Harry"]
    assert "arrival.same" in other.open(route_of(link)).screen.keys
    other.tap("Open mine")
    assert len(campaign_of(other).encounters) == 1


def test_an_encounter_begins_a_campaign_under_its_own_rules(gm):
    link = encounter_link(gm.tap("House rules", "Round up"))
    campaign = campaign_of(Phone(route_of(link)).tap("Begin a campaign"))
    assert (campaign.played_rulings().average, campaign.party) == ("up", ())
    assert [it.notes for it in campaign.encounters] == ["They flee at 2."]


@pytest.mark.parametrize("system_id", registry.listings())
def test_an_encounter_of_the_examples_fits_a_chat_message(system_id):
    foes = [f"Example {it.name}" for it in registry.system(system_id).example]
    phone = prepared(begun(system_id), "The bridge", *foes)
    assert len(copied(phone.open(f"{phone.app.route.replace('campaign', 'encounter')}/0"))) < 2_000


@pytest.mark.parametrize("kind", [Kind.CAMPAIGN, Kind.ENCOUNTER])
def test_a_link_that_holds_anything_else_is_refused(gm, kind):
    with_a_fight = json.dumps(json.loads(exports.everything(gm.app.repository).text))
    for payload in (7, "{}", with_a_fight):
        phone = Phone(route_to(pack(kind, "facility", payload)))
        assert not [it for _, it in phone.screen.controls if "campaign" in it.get("data-do", "")]
