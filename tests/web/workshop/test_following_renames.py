"""Characters, campaigns and wounds follow their edition's renames."""

from random import Random

import pytest

from fightcard.core import registry
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.table.by_post import PostTable
from fightcard.table.ledger import Outcome
from fightcard_web.saved.arrivals import Arrivals
from fightcard_web.saved.models.campaign import Campaign, Encounter, Foe, Member
from fightcard_web.saved.outcomes import bring_home, enter
from fightcard_web.seam.editions import sheet_under
from support.app import Phone
from support.characters import arrive
from support.play import played_out
from support.posting import route_of
from support.workshop import backup_of, designer, differences, mira, only_edition, revised


def test_following_a_rename_is_no_change_to_a_campaigns_foes():
    one = designer()
    first, other = only_edition(one), Phone()

    def bridge(*names):
        sheets = (registry.system("shonen").sheet(name=it, styles={"rash": 3}) for it in names)
        foes = tuple(Foe(sheet=it.model_dump(mode="json"), is_one_off=True) for it in sheets)
        return Encounter(key=0, id="b" * 16, name="Bridge", foes=foes)

    campaign = Campaign(
        name="Road", system="shonen", edition=first.written(), encounters=(bridge("Goon"),)
    )
    id = one.app.repository.documents.save(campaign).id
    arrive(other, backup_of(one)).tap("Import")
    other.app.repository.documents.save(
        campaign.model_copy(update={"encounters": (bridge("Ogre"),)}), id
    )
    one.app.repository.documents.save(campaign.under(revised(one, tactical_1="Wild")), id)
    for phone, sender in ((other, one), (one, other)):
        assert not [it for it in arrive(phone, backup_of(sender)).screen.keys if "clash" in it]
        (record,) = phone.tap("Import").app.repository.documents.all(Campaign)
        (foe,) = record.document.encounters[0].foes
        assert (foe.name, foe.sheet["styles"]) == ("Ogre", {"wild": 3})


def test_going_back_makes_a_new_version_that_characters_can_follow():
    phone = designer()
    first = only_edition(phone)
    character = mira(phone, first)
    revised(phone, tactical_1="Wild")
    phone.tap("Bring them up to date", "Update")
    phone.tap("Earlier versions", "Version 1", "Go back to this version")
    assert (only_edition(phone).version, only_edition(phone).tactical) == (3, first.tactical)
    phone.tap("Bring them up to date", "Update")
    assert phone.app.repository.character(character.id).sheet == character.sheet


def test_a_character_follows_several_versions_at_once_and_loses_nothing():
    phone = designer()
    character = mira(phone, only_edition(phone))
    revised(phone, tactical_1="Wild")
    latest = revised(phone, "Quick", tactical_1="Feral")
    keys = phone.open(f"#/character/{character.id}").tap("See what changes").screen.keys
    assert {"renamed.rash", "set-aside.quick"} <= keys.keys()
    after = phone.tap("Update").app.repository.character(character.id)
    assert after.sheet.styles == {"feral": 4, "quick": 3, "evasive": 1, "blade": 2}
    assert after.edition == latest
    assert phone.app.route == f"#/character/{character.id}"
    assert "newer-version" not in phone.screen.keys
    assert not latest.misfits(after.sheet)


def test_a_character_who_was_not_updated_still_fights_with_her_own_ratings():
    phone = designer()
    character = mira(phone, only_edition(phone))
    revised(phone, physical_0="Quick", physical_2="Evasive")
    phone.tap("Play it", "Add Mira", "Add Example Zen", "Fight!")
    styles = phone.table.fight.header.fighters[0].styles
    assert (styles["quick"], styles["evasive"]) == (1, 3)
    assert phone.app.repository.character(character.id).content == character.content


def test_a_campaign_brings_its_party_and_its_foes_along():
    phone = designer()
    first, repository = only_edition(phone), phone.app.repository
    character = mira(phone, first)
    foe = Foe(sheet={"name": "Oni", "styles": {"rash": 5}})
    campaign = Campaign(
        name="Arc",
        system="shonen",
        edition=first.written(),
        party=(Member(character=character.id, name="Mira"),),
        encounters=(Encounter(key=0, name="Gate", foes=(foe,)),),
    )
    id = repository.documents.save(campaign).id
    latest = revised(phone, tactical_1="Wild")
    phone.open(f"#/campaign/{id}").tap("See what changes", "Update")
    after = repository.documents.get(Campaign, id).document
    assert after.played_edition() == latest
    assert after.encounters[0].foes[0].sheet["styles"] == {"wild": 5}
    assert repository.character(character.id).sheet.styles["wild"] == 4


@pytest.mark.parametrize("is_by_hand", [False, True])
def test_a_wound_to_a_renamed_stat_comes_home_under_the_characters_own_name_for_it(is_by_hand):
    phone = designer("facility")
    harry, other = registry.system("facility").example
    character = phone.app.repository.save_character("facility", harry, edition=only_edition(phone))
    latest = revised(phone, stats_1="Magic")
    sheets = [sheet_under(character, latest), latest.adapted(other)]
    for seed in range(200):
        table = PostTable(Fight(Header.new("facility", sheets, None, latest)), random=Random(seed))
        table.set_roster_id(0, character.id)
        if lost := Outcome.of(played_out(table, seed).fight, 0).cost.get("stat:magic"):
            break
    if is_by_hand:
        phone.open(f"#/fight/{phone.app.repository.add_table(table)}").tap("Carry over")
    else:
        enter(phone.app.repository, table, "A fight", wounded=[character.id])
    assert phone.app.repository.character(character.id).sheet.stats_lost["energy"] == lost


@pytest.mark.parametrize("is_rename_here", [False, True])
def test_a_wound_to_one_copy_follows_a_rename_in_the_other(is_rename_here):
    phone, harry = designer("facility"), registry.system("facility").example[0]
    repository, other = phone.app.repository, Phone().app.repository
    character = repository.save_character("facility", harry, edition=only_edition(phone))
    other.put_character(character)
    bring_home(other, character.id, "a" * 16, Outcome(cost={"stat:energy": 2}))
    bring_home(repository, character.id, "b" * 16, Outcome(cost={"stat:energy": 1}))
    revised(phone, stats_1="Magic")
    phone.tap("Bring them up to date", "Update")
    here, there = (repository, other) if is_rename_here else (other, repository)
    merged = Arrivals(here).of(there.character(character.id)).update(here)
    assert merged.sheet.stats_lost == {"magic": 3}
    assert merged.career.taken_back("b" * 16).sheet.stats_lost == {"magic": 2}


def test_an_encounter_from_another_gm_follows_the_renames_of_the_campaign_that_takes_it():
    phone, harry = designer("facility"), registry.system("facility").example[0]
    documents, foe = phone.app.repository.documents, Foe(sheet=harry.model_dump(mode="json"))
    old = Campaign(name="Old", system="facility", edition=only_edition(phone).written())
    sent = documents.save(old.with_encounter(Encounter(key=0, name="Ford", foes=(foe,))))
    home = documents.save(old.under(revised(phone, stats_1="Magic")))
    link = phone.open(f"#/send-campaign/{sent.id}/0").tap("Copy the link").wait().host.copied
    phone.open(route_of(link)).app.act("campaign.incoming.add_to", campaign_id=home.id)
    [encounter] = documents.required(Campaign, home.id).document.encounters
    assert encounter.foes[0].sheet["stats"].get("magic") == harry.stats["energy"]


def test_a_renamed_token_is_one_difference_and_an_immunity_follows_it():
    phone = designer("combo")
    sheet = {"name": "Golem", "immunities": ["strain"]}
    golem = phone.app.repository.save_character("combo", sheet, edition=only_edition(phone))
    revised(phone, tokens_1="Fatigue")
    assert differences(phone) == ["difference.renames"]
    phone.tap("Bring them up to date", "Update")
    assert phone.app.repository.character(golem.id).sheet.immunities == ("Fatigue",)


def test_the_builder_carries_ratings_to_rules_that_renamed_them():
    phone = designer()
    revised(phone, tactical_1="Wild")
    phone.open(f"#/build/shonen/{mira(phone, None).id}").tap("Built for", "Draft 1")
    assert phone.screen.fields["styles.wild"] == "4"
    assert "styles.rash" not in phone.screen.fields
