"""A tournament that two devices carry on from one backup."""

from collections import Counter
from random import Random

import pytest

from fightcard_web.saved.models.tournament import Tournament
from support.tournament import (
    FOUR,
    awarded,
    both,
    clashes,
    creating,
    drawn,
    merged,
    on_its_page,
    previewing,
    stored,
    tally,
    won_by_yield,
)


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


def test_a_preview_promises_no_tally_that_an_answer_could_change():
    here, there = both(drawn(FOUR))
    awarded(there, "Ann wins")
    assert "change.results" in previewing(here, there).screen.keys
    awarded(on_its_page(here), "Dee wins")
    awarded(there, "Bob wins", "Ann wins")
    assert not previewing(here, there).shows("change.results")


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
