"""An entrant who travels without the tournament counts each bout once, as the bracket has it."""

import json
from pathlib import Path

import pytest

from fightcard_web.saved.arrivals import Arrivals
from support.app import Phone
from support.posting import route_of
from support.tournament import (
    FOUR,
    awarded,
    both,
    clashes,
    drawn,
    given,
    merged,
    on_its_page,
    previewing,
    stored,
    tally,
    won_by_yield,
)


def sent_alone(phone, other, name):
    (character,) = (it for it in other.app.repository.characters() if it.name == name)
    repository = phone.app.repository
    Arrivals(repository).of(character.without_history()).update(repository)
    return tally(phone).get(name)


def decided(phone, way, winner, loser):
    return won_by_yield(phone.tap("Fight:"), loser) if way == "fought" else awarded(phone, winner)


@pytest.mark.parametrize("way_here", ["fought", "awarded"])
@pytest.mark.parametrize("way_there", ["fought", "awarded"])
@pytest.mark.parametrize(("choice", "record"), [("Keep mine", (1, 0)), ("Take theirs", (0, 1))])
def test_a_disputed_bout_counts_once_when_its_entrant_arrives_first(
    way_here, way_there, choice, record
):
    here, there = both(drawn(("Ann", "Bob")))
    decided(here, way_here, "Ann wins", "Bob")
    decided(there, way_there, "Bob wins", "Ann")
    assert [sent_alone(here, there, "Ann") for _ in "12"] == [(1, 0)] * 2
    assert sent_alone(there, here, "Ann") == (0, 1)
    assert tally(merged(here, there, choice))["Ann"] == record
    assert sent_alone(here, there, "Ann") == record
    assert tally(merged(there, here))["Ann"] == record


def test_frozen_copies_still_know_which_bout_they_dispute():
    frozen = json.loads(
        (Path(__file__).parents[2] / "samples/tournament-parts-v2.json").read_bytes()
    )
    phone = given(Phone(), json.dumps(frozen["mine"])).tap("Import")
    assert tally(phone.open(frozen["entrant"]).tap("Update"))["Ann"] == (0, 1)
    assert clashes(given(phone, json.dumps(frozen["theirs"]))) == ["clash.bout.0-1"]
    assert tally(phone.tap("Import")) == {"Ann": (1, 0), "Bob": (1, 1), "Cy": (0, 1)}


def test_a_corrected_award_reaches_a_player_and_an_old_link_does_not_undo_it():
    gm, player = awarded(drawn(("Ann", "Bob")), "Ann wins"), Phone()
    before = merged(Phone(), gm)
    assert sent_alone(player, gm, "Ann") == (1, 0)
    on_its_page(gm).tap("Ann beat Bob", "Correct the result", "Bob wins")
    assert sent_alone(player, gm, "Ann") == (0, 1)
    assert sent_alone(player, before, "Ann") == (0, 1)


def test_a_bout_under_way_here_does_not_erase_its_result_from_elsewhere():
    here, there = both(drawn(FOUR).tap("Fight: Ann v Dee"))
    won_by_yield(there.tap("Ann v Dee", "Carry on"), "Dee")
    assert sent_alone(here, there, "Ann") == (1, 0)
    here.app.act("tournament.awarding.award", pair=[1, 2], verdict=1)
    assert sent_alone(there, here, "Ann") == (1, 0)


@pytest.mark.parametrize("way", ["fought", "awarded"])
@pytest.mark.parametrize("way_there", ["fought", "awarded"])
def test_a_disputed_bout_counts_in_each_of_two_tournaments_that_are_kept_apart(way, way_there):
    here, there = both(drawn(("Ann", "Bob")))
    decided(here, way, "Ann wins", "Bob")
    decided(there, way_there, "Bob wins", "Ann")
    previewing(here, there).tap("Keep both").wait().tap("Import")
    assert tally(here) == {"Ann": (1, 1), "Bob": (1, 1)}


def begun_by_post(gm):
    """Ann's own phone, in the bout that is due."""
    ann = Phone()
    sent_alone(ann, gm, "Ann")
    link = route_of(on_its_page(gm).tap("By post", "Copy the link").wait().host.copied)
    return ann.open(link).tap("Ann", "Play as Ann")


def test_an_award_stands_though_the_fight_ends_otherwise_on_the_players_phone():
    ann = begun_by_post(gm := drawn(("Ann", "Bob")))
    on_its_page(gm).app.act("tournament.awarding.award", pair=[0, 1], verdict=0)
    sent_alone(ann, gm, "Ann")
    assert sent_alone(gm, ann.tap("GM’s tools", "Ann yields"), "Ann") == (1, 0)
    assert tally(ann) == {"Ann": (1, 0)}


def test_a_bout_that_was_begun_again_counts_once_though_a_player_finished_the_first():
    ann = begun_by_post(gm := drawn(("Ann", "Bob"))).tap("GM’s tools", "Ann yields")
    gm.app.repository.delete_fight(gm.app.repository.fights()[0].id)
    won_by_yield(on_its_page(gm).tap("Fight:"), "Ann")
    assert sent_alone(gm, ann, "Ann") == sent_alone(ann, gm, "Ann") == (0, 1)


def test_a_voided_final_counts_for_nothing_though_a_player_finished_it():
    ann = begun_by_post(gm := awarded(drawn(FOUR), "Ann wins", "Bob wins"))
    on_its_page(gm).tap("Bob beat Cy", "Correct the result", "Cy wins")
    gm.app.act("tournament.awarding.award", pair=[1, 2], verdict=2, is_sure=True)
    assert sent_alone(gm, ann.tap("GM’s tools", "Ann yields"), "Ann") == (1, 0)


def test_a_device_that_is_behind_does_not_undo_a_correction_by_deciding_another_bout():
    here, there = both(awarded(drawn(FOUR), "Ann wins"))
    sent_alone(there, here.tap("Ann beat Dee", "Correct the result", "Dee wins"), "Ann")
    assert sent_alone(here, awarded(there, "Bob wins"), "Ann") == (0, 1)


@pytest.mark.parametrize("deleted", ["entrant", "tournament"])
def test_a_device_that_is_behind_does_not_undo_a_correction_by_undoing_a_deletion(deleted):
    here, there = both(awarded(drawn(FOUR), "Ann wins"))
    sent_alone(there, here.tap("Ann beat Dee", "Correct the result", "Dee wins"), "Ann")
    if deleted == "entrant":
        there.open(f"#/character/{there.app.repository.characters()[0].id}")
    assert sent_alone(here, there.tap("Delete", "Undo"), "Ann") == (0, 1)


def test_an_entrant_who_was_in_the_bin_during_a_correction_comes_back_corrected():
    phone = awarded(drawn(("Ann", "Bob")), "Ann wins")
    phone.app.repository.delete_character(phone.app.repository.characters()[0].id)
    on_its_page(phone).tap("Ann beat Bob", "Correct the result", "Bob wins")
    assert tally(phone.open("#/bin").tap("Restore")) == {"Ann": (0, 1), "Bob": (1, 0)}


def test_a_bracket_that_is_restored_over_an_older_one_brings_its_results():
    phone, older = both(awarded(drawn(("Ann", "Bob")), "Ann wins"))
    phone.tap("Ann beat Bob", "Correct the result", "Bob wins")
    previewing(phone, older).app.act("backup.restore.set_mode", replaces=True)
    phone.app.act("backup.restore.confirm")
    phone.wait().open("#/bin").tap(f"Restore {stored(phone).name}")
    assert tally(phone) == {"Ann": (0, 1), "Bob": (1, 0)}
