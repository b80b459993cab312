from random import Random

import pytest

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.core.models import checked
from fightcard.core.wear import WornSheet
from fightcard.errors import Refusal
from fightcard.table.by_post import PostTable
from fightcard.table.ledger import Career, Ledger, Outcome
from fightcard.table.private import Private
from fightcard.table.private.seating import Seating
from fightcard_web.campaign.wounds import wounds_of
from fightcard_web.saved.outcomes import bring_home, results
from fightcard_web.seam.view import View
from support.app import Phone
from support.building import through_builder
from support.facility import play_round
from support.facts import holding
from support.line_ups import random_line_up
from support.odds import brawler
from support.play import played_out, table_of
from support.saved import undelete

WEARING = [id for id in registry.listings() if issubclass(registry.system(id).sheet, WornSheet)]


class Duel:
    """Ann of the roster against a stranger."""

    def __init__(self):
        self.phone = Phone()
        self.repository = self.phone.app.repository
        self.id = self.repository.save_character("facility", brawler("Ann", 9, 8, 6)).id

    @property
    def sheet(self):
        return self.repository.character(self.id).sheet

    def fight(self, damage, decision=None, *, sheet=None):
        table = table_of("facility", [sheet or self.sheet, brawler("Orc", 9, 8)])
        play_round(table, ("physical", 1, 1), ("physical", 0, 1 + damage))
        table.pick(0, decision or Choice("endure"))
        if table.fight.now.state.phase.value == "pull":
            table.pick(1, Choice("kill"))
        else:
            table.intervene(1, Choice("yield"))
        id = self.repository.add_table(
            PostTable(table.fight, Private(seating=Seating(characters={0: self.id})))
        )
        return self.phone.open(f"#/fight/{id}")

    def rest(self):
        self.phone.app.act("campaign.wounds.rest", character_ids=[self.id])


@pytest.fixture
def duel():
    return Duel()


def test_outside_a_campaign_wounds_are_only_offered(duel):
    assert "Ann −4 Constitution" in duel.fight(4).text
    assert duel.sheet.wear == {}
    duel.phone.tap("Carry over for Ann")
    assert table_of("facility", [duel.sheet] * 2).fight.now.state.fighters[0].constitution == 5


def test_a_fight_and_its_rematch_add_up_and_each_counts_once(duel):
    fresh = duel.sheet
    carry = duel.fight(4).control("Carry over for Ann")
    first = duel.phone.press(carry).press(carry).app.route
    duel.fight(2, sheet=fresh).tap("Carry over for Ann")
    assert duel.sheet.constitution_lost == 6
    duel.phone.open(first).tap("Take back for Ann")
    assert duel.sheet.constitution_lost == 2


def test_taking_back_the_first_of_two_fights_leaves_all_of_the_second(duel):
    fresh = duel.sheet
    first = duel.fight(7).tap("Carry over").app.route
    duel.fight(6, sheet=fresh).tap("Carry over")
    with pytest.raises(Refusal, match=holding("Ann", "rest")):
        table_of("facility", [duel.sheet, brawler("Orc", 1)])
    duel.phone.open(first).tap("Take back")
    assert duel.sheet.constitution_lost == 6


def test_a_consequence_lasts_until_a_rest_which_can_be_undone(duel):
    duel.fight(4, Choice.of("consequence", stat="energy")).tap("Carry over")
    assert duel.sheet.stats_left["energy"] == 3
    duel.rest()
    assert duel.sheet.wear == {}
    duel.phone.tap("Undo")
    assert duel.sheet.stats_left["energy"] == 3


def test_a_rested_fight_cannot_be_taken_back_from_later_wounds(duel):
    first = duel.fight(4).tap("Carry over").app.route
    duel.rest()
    duel.fight(2).tap("Carry over")
    assert f"settled-{duel.id}" in duel.phone.open(first).screen.keys
    assert not duel.phone.shows("campaign.wounds.take_back")
    assert not duel.phone.shows("campaign.wounds.carry")


def test_a_rest_does_not_raise_the_dead(duel):
    duel.fight(4).tap("Carry over")
    assert duel.fight(9).gist("wound", "Constitution", "dead") == "Ann −5 Constitution dead"
    duel.phone.tap("Carry over")
    duel.rest()
    assert duel.sheet.dead
    assert duel.sheet.why_unfit()


def test_a_death_can_still_be_carried_over_after_a_rest(duel):
    duel.fight(4).tap("Carry over")
    route = duel.fight(9).app.route
    duel.rest()
    duel.rest()
    duel.phone.open(route).tap("Carry over")
    assert duel.sheet.wear == {"dead": 1}
    assert not duel.phone.shows("campaign.wounds.carry")
    duel.phone.tap("Take")
    assert not duel.sheet.wear
    duel.phone.tap("Carry over")
    assert duel.sheet.wear == {"dead": 1}


def test_an_ending_that_is_undone_is_taken_off_the_sheet(duel):
    phone = duel.fight(4).tap("Carry over")
    assert results(duel.repository).won[duel.id] == 1
    phone.tap("Undo")
    assert (duel.sheet.wear, results(duel.repository).won[duel.id]) == ({}, 0)
    phone.table.intervene(0, Choice.of("amend", gauge="constitution", value=8))
    phone.tap("GM’s tools", "Orc yields", "Carry over")
    assert duel.sheet.constitution_lost == 1


def test_no_tap_undoes_a_revival_by_hand(duel):
    duel.fight(4).tap("Carry over")
    carry = duel.fight(9).control("Carry over for Ann")
    take_back = duel.phone.press(carry).control("Take back for Ann")
    duel.repository.save_character("facility", duel.sheet.with_wear({"constitution": 2}), duel.id)
    assert f"settled-{duel.id}" in duel.phone.reloaded().screen.keys
    for stale in (carry, take_back):
        duel.phone.press(stale)
        assert duel.sheet.wear == {"constitution": 2}


@pytest.mark.parametrize("is_from_an_older_version", [False, True])
def test_a_rest_settles_a_drawn_fight_for_a_renamed_hero(duel, is_from_an_older_version):
    phone = duel.fight(4).tap("Undo")
    phone.table.end([])
    duel.repository.save_table(phone.app.route_args[0], phone.table)
    if is_from_an_older_version:
        duel.repository.save_career(duel.id, Career(duel.sheet, Ledger()), "")
    duel.repository.save_character(
        "facility", duel.sheet.model_copy(update={"name": "Anna"}), duel.id
    )
    assert f"offered-{duel.id}" in phone.reloaded().screen.keys
    duel.rest()
    assert f"settled-{duel.id}" in phone.reloaded().screen.keys


def test_an_outcome_that_comes_home_twice_counts_once(duel):
    outcome = Outcome(result="lost", cost={"constitution": 3})
    assert [bring_home(duel.repository, duel.id, "a" * 16, outcome) for _ in "12"] == [True, False]
    assert (duel.sheet.constitution_lost, results(duel.repository).lost[duel.id]) == (3, 1)


def test_a_fight_that_went_two_ways_counts_as_the_copy_that_stands(duel):
    def tally():
        found = results(duel.repository)
        return found.won[duel.id], found.lost[duel.id]

    fork = duel.fight(4).table.copy()
    fork.undo()
    id = duel.repository.add_table(fork)
    assert tally() == (1, 0)
    duel.phone.open(f"#/fight/{id}").tap("GM’s tools", "Ann yields")
    assert tally() == (0, 1)
    duel.phone.tap("Undo")
    assert tally() == (1, 0)
    duel.phone.tap("Redo", "Fight settings", "Delete this fight")
    assert tally() == (1, 0)
    undelete(duel.repository)
    assert tally() == (0, 1)


def test_copies_and_deleted_characters_carry_nothing(duel):
    table = played_out(table_of("facility", [duel.sheet] * 2))
    private = Private(seating=Seating(characters={0: duel.id, 1: duel.id}))
    id = duel.repository.add_table(PostTable(table.fight, private))
    assert not wounds_of(View.of(duel.phone.app, id))
    route = duel.fight(4).app.route
    duel.repository.delete_character(duel.id)
    assert not wounds_of(View.of(duel.phone.app, duel.phone.open(route).app.route_args[0]))


@pytest.mark.parametrize("system_id", WEARING)
@pytest.mark.parametrize("seed", range(5))
def test_every_system_brings_its_wear_to_the_next_fight(system_id, seed):
    fight = played_out(table_of(system_id, random_line_up(system_id, {}, Random(seed))), seed).fight
    model = registry.system(system_id).sheet
    for seat, sheet in enumerate(fight.header.fighters):
        worn = sheet.with_wear(fight.rules.wear(fight.now.state, seat))
        assert checked(model, worn.model_dump(mode="json")) == worn
        edited, _ = through_builder(system_id, worn)
        assert edited.wear == worn.wear
        if not worn.why_unfit():
            sheets = [worn if it is sheet else it for it in fight.header.fighters]
            rules = fight.header.varied(sheets).rules()
            assert rules.wear(rules.start(), seat) == worn.wear


def test_energy_spent_in_a_fight_and_its_rematch_adds_up_until_a_rest():
    phone, table = Phone(), table_of("besm")
    repository = phone.app.repository
    id = repository.save_character("besm", table.fight.header.fighters[0]).id
    phone.open(
        "#/fight/"
        + repository.add_table(PostTable(table.fight, Private(seating=Seating(characters={0: id}))))
    )
    for left, in_the_roster in ((25, 25), (45, 5)):
        phone.table.intervene(0, Choice.of("amend", gauge="energy", value=left))
        phone.table.end([0])
        repository.save_table(phone.app.route_args[0], phone.table)
        phone.open(phone.app.route).tap("Carry over", "Rematch")
        assert repository.character(id).sheet.energy_left == in_the_roster
    assert "−60 Energy" in phone.open(f"#/character/{id}").text
    phone.tap("Rest")
    assert repository.character(id).sheet.wear == {}


@pytest.mark.parametrize(("spent", "told"), [(1, "−1 re-roll"), (2, "−2 re-rolls")])
def test_spent_rerolls_are_counted_in_words(spent, told):
    assert registry.system("besm").example[0].tell_wear({"rerolls_spent": spent}) == told
