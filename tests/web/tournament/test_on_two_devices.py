"""A tournament that two devices carry on from one backup."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from fightcard_web.backup import exports
from fightcard_web.saved.arrivals import Arrivals
from fightcard_web.saved.models.tournament import Tournament
from support.app import Phone
from support.tournament import FOUR, awarded, creating, drawn, stored, tally, won_by_yield


def given(phone, backup):
    phone.open("#/backup").app.act("backup.restore.choose", data=backup.encode())
    return phone.wait()


def previewing(phone, other):
    return given(phone, exports.everything(other.app.repository).text)


def on_its_page(phone):
    (record,) = phone.app.repository.documents.all(Tournament)
    return phone.open(f"#/tournament/{record.id}")


def merged(phone, other, *taps):
    return on_its_page(previewing(phone, other).tap(*taps, "Import"))


def both(phone):
    other = merged(Phone(), phone)
    return on_its_page(phone), other


def sent_alone(phone, other, name):
    (character,) = (it for it in other.app.repository.characters() if it.name == name)
    repository = phone.app.repository
    Arrivals(repository).of(character.without_history()).update(repository)
    return tally(phone).get(name)


def decided(phone, way, winner, loser):
    return won_by_yield(phone.tap("Fight:"), loser) if way == "fought" else awarded(phone, winner)


def clashes(phone):
    return [it for it in phone.screen.keys if it.startswith("clash.")]


def has_news(phone, other):
    return previewing(phone, other).shows("backup.restore.confirm")


def test_bouts_fought_on_each_device_come_together():
    here, there = both(drawn(FOUR))
    won_by_yield(here.tap("Fight: Ann v Dee"), "Dee")
    there.app.act("tournament.screen.select", pair=[1, 2])
    won_by_yield(there.tap("Fight: Bob v Cy"), "Bob")
    assert "change.bout.1-2" in previewing(here, there).screen.keys
    assert not clashes(here)
    for phone, other in ((here, there), (there, here)):
        assert stored(merged(phone, other)).results == {(0, 3): 0, (1, 2): 2}
        assert tally(phone) == {"Ann": (1, 0), "Bob": (0, 1), "Cy": (1, 0), "Dee": (0, 1)}
    assert not has_news(there, here)


@pytest.mark.parametrize("is_one_fight", [False, True])
@pytest.mark.parametrize(("choice", "winner"), [("Keep mine", 0), ("Take theirs", 1)])
def test_a_bout_fought_on_both_counts_once_as_chosen(is_one_fight, choice, winner):
    phone = drawn(("Ann", "Bob"))
    here, there = both(phone.tap("Fight:") if is_one_fight else phone)
    for phone, loser in ((here, "Bob"), (there, "Ann")):
        won_by_yield(phone.tap("Carry on" if is_one_fight else "Fight:"), loser)
    assert clashes(previewing(here, there)) == ["clash.bout.0-1"]
    expected = [winner], {"Ann": (1 - winner, winner), "Bob": (winner, 1 - winner)}
    assert (stored(merged(here, there, choice)).champions, tally(here)) == expected
    assert len(here.app.repository.fights()) == 2
    assert not clashes(previewing(here, there))
    assert not clashes(previewing(there, here))
    assert (stored(merged(there, here)).champions, tally(there)) == expected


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
def test_a_disputed_bout_counts_in_each_of_two_tournaments_that_are_kept_apart(way):
    here, there = both(drawn(("Ann", "Bob")))
    decided(here, way, "Ann wins", "Bob")
    decided(there, "fought", "Bob wins", "Ann")
    previewing(here, there).tap("Keep both").wait().tap("Import")
    assert tally(here) == {"Ann": (1, 1), "Bob": (1, 1)}


@pytest.mark.parametrize(
    ("choice", "results"),
    [("Keep mine", {(0, 3): 0, (1, 2): 1, (0, 1): 0}), ("Take theirs", {(0, 3): 3, (1, 2): 1})],
)
def test_a_correction_asks_before_it_voids_a_bout_that_it_never_saw(choice, results):
    here, there = both(awarded(drawn(FOUR), "Ann wins", "Bob wins"))
    awarded(here, "Ann wins")
    there.tap("Ann beat Dee", "Correct the result", "Dee wins")
    assert clashes(previewing(here, there)) == ["clash.bout.0-3"]
    assert here.gist("clash.bout.0-3").count("Bob") == 1
    assert stored(merged(here, there, choice)).results == results
    assert tally(here)["Ann"] == ((2, 0) if choice == "Keep mine" else (0, 1))


def test_both_can_be_kept_and_what_they_share_counts_once():
    here, there = both(awarded(drawn(FOUR), "Ann wins"))
    awarded(here, "Bob wins")
    fight = there.tap("Fight: Bob v Cy").app.route
    previewing(here, there).tap("Keep both").wait().tap("Import")
    assert not has_news(here, there)
    won_by_yield(here.open(fight), "Bob")
    winners = {it.document.results[1, 2] for it in here.app.repository.documents.all(Tournament)}
    assert (winners, tally(here)["Ann"]) == ({1, 2}, (1, 0))


@pytest.mark.parametrize("format", ["Round robin", "A bout for third place"])
def test_awards_and_merges_at_random_leave_one_bracket_that_the_roster_follows(format):
    random, phones = Random(1), both(creating(FOUR).tap(format, "Draw the bouts"))
    for _ in range(60):
        phone, other = random.sample(phones, 2)
        if random.random() < 0.7:
            pair = random.choice(stored(phone).pairs)
            award = {"pair": list(pair), "verdict": random.choice([*pair, *pair, None])}
            on_its_page(phone).app.act("tournament.awarding.award", **award)
            phone.app.act("tournament.awarding.award", **award, is_sure=True)
        elif has_news(phone, other):
            if clashes(phone) and random.random() < 0.5:
                phone.tap("Take theirs", place=0)
            assert not clashes(previewing(phone.tap("Import"), other))
        results = stored(on_its_page(phone)).results
        won = Counter(FOUR[it] for it in results.values())
        lost = Counter(FOUR[sum(pair) - it] for pair, it in results.items())
        assert tally(phone) == {name: (won[name], lost[name]) for name in won | lost}
