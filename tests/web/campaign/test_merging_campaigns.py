"""A campaign or an encounter that arrives again is the same one, whatever both GMs have done."""

from random import Random

import pytest

from fightcard.formats.records.ancestry import MOST_MARKS
from fightcard.links import encode_character
from fightcard_web.campaign.running import Running
from fightcard_web.saved.models.campaign import MAX_ENCOUNTERS, Campaign, Encounter
from support.app import Phone
from support.campaign import begun, campaign_of, fought_out, prepared
from support.characters import accept, edit, file, keyed, wound
from support.odds import brawler
from support.posting import route_of


@pytest.fixture
def gms():
    """Two phones with one campaign: Ann, and goblins at the bridge, the ford and the cave."""
    phone = Phone()
    for sheet in (brawler("Ann", 30, 8), brawler("Bo", 30, 8), brawler("Goblin", 4, 4)):
        phone.app.repository.save_character("facility", sheet)
    begun("facility", phone).tap("Add Ann")
    for name in ("Bridge", "Ford", "Cave"):
        prepared(phone, name, "Goblin")
    return phone, Phone(link(phone)).tap("Keep it")


def record(phone):
    [only] = phone.app.repository.documents.all(Campaign)
    return only


def at_home(phone):
    return phone.open(f"#/campaign/{record(phone).id}")


def at(phone, name):
    key = next(it.key for it in campaign_of(phone).encounters if it.name == name)
    return phone.open(f"#/encounter/{record(phone).id}/{key}")


def noted(phone, name, notes):
    return at(at_home(phone), name).type("notes", notes).tap("Save")


def link(phone, encounter=""):
    if encounter:
        at(phone, encounter).tap("Send to a GM")
    else:
        phone.open(f"#/send-campaign/{record(phone).id}")
    return route_of(phone.tap("Copy the link").wait().host.copied)


def standing(phone, sent):
    return next(iter(keyed(phone.open(sent), "arrival.")))


def notes(phone):
    return {it.name: it.notes for it in campaign_of(phone).encounters}


def to_come(phone):
    return [it.name for it in Running(phone.app, record(phone).id).to_come]


def test_what_does_not_clash_is_merged_unasked_and_both_end_up_alike(gms):
    one, other = gms
    prepared(noted(one, "Ford", "Deep."), "Tower", "Goblin").tap("Add Bo")
    at(one, "Cave").tap("Delete")
    at(other, "Ford").tap("Copies: more", "Save")
    prepared(at_home(other), "Swamp", "Goblin").tap("House rules", "Round up")
    fought_out(at_home(other).tap("Next"))
    sent = link(other)
    assert standing(one, sent) == "update"
    assert not keyed(one, "clash.")
    other.open(link(one.tap("Update"))).tap("Update")
    for phone in gms:
        it = campaign_of(phone)
        assert sorted(to_come(phone)) == ["Ford", "Swamp", "Tower"]
        assert (it.encounters[1].notes, it.encounters[1].foes[0].copies) == ("Deep.", 2)
        assert ([m.name for m in it.party], it.rulings) == (["Ann", "Bo"], {"average": "up"})
    assert standing(one, sent) == "older"
    assert standing(one, link(other)) in ("same", "older")


@pytest.mark.parametrize(("answer", "kept"), [("Keep mine", "Deep."), ("Take theirs", "Dry.")])
def test_a_clash_is_asked_about_once_and_the_answer_travels_back(gms, answer, kept):
    one, other = noted(gms[0], "Ford", "Deep."), noted(gms[1], "Ford", "Dry.")
    sent = link(noted(other, "Cave", "Dark."))
    assert len(keyed(one.open(sent), "clash.")) == 1
    one.tap(answer, "Update")
    assert notes(one) == {"Bridge": None, "Ford": kept, "Cave": "Dark."}
    assert standing(one, sent) in ("same", "older")
    assert not keyed(other.open(link(one)), "clash.")
    assert notes(other.press(other.screen.controls[-1][1])) == notes(one)


def test_deleting_an_encounter_that_the_other_has_changed_is_a_clash(gms):
    one, other = gms
    at(at_home(other), "Ford").tap("Delete")
    assert len(keyed(noted(one, "Ford", "Deep.").open(link(other)), "clash.")) == 1
    assert notes(one.tap("Update"))["Ford"] == "Deep."


def test_a_new_order_is_taken_beside_a_new_encounter(gms):
    one, other = gms
    prepared(at_home(one), "Tower", "Goblin")
    at_home(other).tap("Reorder").app.act("campaign.screen.move", key=1, by=-1)
    assert to_come(one.open(link(other)).tap("Update")) == ["Ford", "Bridge", "Cave", "Tower"]


def test_a_long_evening_on_one_phone_does_not_override_an_earlier_edit_on_the_other(gms):
    one, other = noted(gms[0], "Ford", "Deep."), gms[1]
    for number in range(MOST_MARKS + 1):
        noted(other, "Cave", f"Draft {number}")
    one.open(link(other)).tap("Update")
    assert notes(one) == {"Bridge": None, "Ford": "Deep.", "Cave": f"Draft {MOST_MARKS}"}


@pytest.mark.parametrize("has_more", [False, True])
@pytest.mark.parametrize("part", ["name", "party"])
def test_a_change_that_one_gm_tried_and_took_back_is_not_lost_to_the_other(gms, part, has_more):
    one, other = gms
    at_first, documents = campaign_of(one), one.app.repository.documents
    if part == "party":
        changed = campaign_of(at_home(other).tap("Add to the party", "Add Goblin"))
    else:
        changed = at_first.model_copy(update={"name": "Winter"})
    other.app.repository.documents.save(changed, record(other).id)
    sent = link(noted(other, "Cave", "Dark.") if has_more else other)
    for campaign in (changed, at_first):
        documents.save(campaign, record(one).id)
    assert len(keyed(one.open(sent), "clash.")) == 1
    one.tap("Take theirs", "Update")
    assert getattr(campaign_of(one), part) == getattr(changed, part)


def test_an_erased_note_is_not_in_the_link(gms):
    one = noted(noted(gms[0], "Ford", "The mayor did it."), "Ford", "Deep.")
    assert "mayor" not in str(Phone(link(one)).tap("Keep it").app.repository.records())


def test_keeping_both_makes_one_more_campaign_and_no_more_characters(gms):
    one, sent = noted(gms[0], "Ford", "Deep."), link(noted(gms[1], "Ford", "Dry."))
    one.open(sent).tap("Keep both").open(sent).tap("Keep both")
    repository = one.app.repository
    both = [it.document.encounters[1].notes for it in repository.documents.all(Campaign)]
    assert (sorted(both), repository.character_count()) == (["Deep.", "Dry."], 3)


def test_a_backup_is_merged_in_the_same_way(gms):
    one, other = noted(gms[0], "Ford", "Deep."), noted(gms[1], "Cave", "Dark.")
    assert notes(accept(one, file(other))) == {"Bridge": None, "Ford": "Deep.", "Cave": "Dark."}


@pytest.mark.parametrize("is_undone", [True, False])
def test_one_that_comes_out_of_the_bin_asks_about_a_clash(gms, is_undone):
    one, sent = noted(gms[0], "Ford", "Deep."), link(noted(gms[1], "Ford", "Dry."))
    at_home(one).tap("Rename, send", "Delete the campaign")
    one.reloaded().open(sent).tap("Keep it")
    (one if is_undone else one.open("#/bin")).tap("Undo" if is_undone else "Restore")
    assert notes(one.tap("As I deleted it", "Merge"))["Ford"] == "Deep."
    assert not one.app.repository.bin.count()


@pytest.mark.parametrize("is_added_again", [True, False])
def test_a_party_member_who_is_restored_into_her_later_copy_is_in_the_party_once(
    gms, is_added_again
):
    phone = gms[0]
    ann = phone.app.repository.characters()[0]
    phone.open(f"#/character/{ann.id}").tap("Delete")
    accept(phone, f"#/c/{encode_character('facility', ann.sheet)}")
    if is_added_again:
        at_home(phone).tap("Add Ann")
    phone.open("#/bin").tap("Restore", "Merge")
    (now,) = (it for it in phone.app.repository.characters() if it.name == "Ann")
    assert [it.character for it in campaign_of(phone).party] == [now.id]


@pytest.mark.parametrize("is_reloaded", [True, False])
def test_a_campaign_in_the_bin_follows_a_member_who_is_restored_into_her_later_copy(
    gms, is_reloaded
):
    phone = gms[0]
    ann, name = phone.app.repository.characters()[0], campaign_of(phone).name
    at_home(phone).tap("Rename, send", "Delete the campaign")
    phone.open(f"#/character/{ann.id}").tap("Delete")
    accept(phone, f"#/c/{encode_character('facility', ann.sheet)}")
    phone.open("#/bin").tap("Restore Ann", "Merge")
    phone = (phone.reloaded() if is_reloaded else phone).open("#/bin").tap(f"Restore {name}")
    (now,) = (it for it in phone.app.repository.characters() if it.name == "Ann")
    assert [it.character for it in campaign_of(phone).party] == [now.id]


def test_a_foe_whom_the_other_gm_knows_by_another_id_makes_no_clash(gms):
    one, other = gms[0], Phone()
    goblin = next(it for it in one.app.repository.characters() if it.name == "Goblin")
    accept(accept(other, f"#/c/{encode_character('facility', goblin.sheet)}"), link(one))
    noted(other, "Cave", "Dark.")
    at(one, "Ford").tap("Copies: more", "Save")
    assert not keyed(other.open(link(one)), "clash.")
    assert [it.foes[0].copies for it in campaign_of(other.tap("Update")).encounters] == [1, 2, 1]


def test_an_encounter_sent_alone_leaves_a_rosters_foe_the_rosters_though_it_is_hurt(gms):
    one, other = gms
    goblin = campaign_of(one).encounters[1].foes[0].character
    wound(other, goblin, 1, 2)
    at(one, "Ford").tap("Copies: more", "Save")
    (foe,) = campaign_of(other.open(link(one, "Ford")).tap("Update")).encounters[1].foes
    assert (foe.character, foe.copies) == (goblin, 2)


def test_two_that_would_be_too_large_together_are_both_kept(gms):
    for phone in gms:
        campaign = campaign_of(phone)
        for _ in range(MAX_ENCOUNTERS // 2):
            campaign = campaign.with_encounter(Encounter(key=0, name="More"))
        phone.app.repository.documents.save(campaign, record(phone).id)
    one = gms[0].open(link(gms[1])).tap("Keep it")
    assert len(one.app.repository.documents.all(Campaign)) == 2


def test_an_encounter_that_is_sent_again_updates_the_one_that_it_became(gms):
    one, first = gms[0], link(gms[0], "Ford")
    other = begun("facility", name="Mine").open(first).tap("Mine")
    noted(other, "Ford", "Theirs to keep.")
    for copies in (2, 3):
        at(one, "Ford").tap("Copies: more", "Save")
        assert not keyed(other.open(link(one, "Ford")), "clash.")
        [ford] = campaign_of(other.tap("Update")).encounters
        assert (ford.foes[0].copies, ford.notes) == (copies, "Theirs to keep.")
    assert standing(other, first) == "older"
    edit(one, campaign_of(one).encounters[1].foes[0].character, constitution=9)
    assert not keyed(other.open(link(one, "Ford")), "clash.")
    assert campaign_of(other.tap("Update")).encounters[0].foes[0].sheet["constitution"] == 9


def test_an_encounter_that_comes_back_keeps_its_foes_from_the_roster(gms):
    one = gms[0]
    other = noted(Phone(link(one, "Ford")).tap("Begin a campaign"), "Ford", "Deep.")
    foes = campaign_of(one).encounters[1].foes
    ford = campaign_of(one.open(link(other, "Ford")).tap("Update")).encounters[1]
    assert (ford.notes, ford.foes) == ("Deep.", foes)


@pytest.mark.parametrize("seed", range(4))
def test_gms_who_each_keep_to_their_own_encounters_lose_nothing_in_any_order(gms, seed):
    random, sent, expected = Random(seed), [], notes(gms[0])
    own = (["Bridge", "Ford"], ["Cave"])
    for step in range(16):
        who = random.randrange(2)
        phone, deed = gms[who], random.choice(["note", "add", "delete", "send", "take", "take"])
        if deed == "add" or not own[who]:
            prepared(at_home(phone), f"New {step}", "Goblin")
            own[who].append(f"New {step}")
            expected[f"New {step}"] = None
        elif deed == "note":
            expected[name := random.choice(own[who])] = random.choice("ABC")
            noted(phone, name, expected[name])
        elif deed == "delete":
            del expected[name := own[who].pop()]
            at(at_home(phone), name).tap("Delete")
        elif deed == "send" or not sent:
            sent.append(link(phone))
        else:
            assert not keyed(phone.open(random.choice(sent)), "clash.")
            phone.press(phone.screen.controls[-1][1])
    for phone, other in (gms, gms[::-1]):
        phone.open(link(other)).press(phone.screen.controls[-1][1])
        assert notes(phone) == expected
