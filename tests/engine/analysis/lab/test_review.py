from random import Random

import pytest

from fightcard.analysis import analyst
from fightcard.analysis.analysts import shared_analyst
from fightcard.analysis.bots import sparring
from fightcard.analysis.lab.bench import bench_of
from fightcard.analysis.lab.reviews import swings
from fightcard.analysis.lab.reviews.swings import Cause, account
from fightcard.analysis.lab.subject import share_of_win
from fightcard.analysis.simulation import simulate
from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.core.work import finish
from fightcard.errors import Refusal
from fightcard.fight.events import Ended, Intervened, Narrated, Picked, Rolled
from fightcard.table.by_post import PostTable
from support.facts import gist
from support.lab import chart, values
from support.odds import brawler
from support.play import played_out, table_of

SMALL_DUEL = [brawler("Ann", 3, 4, 2, 3), brawler("Bob", 3, 5, 1, 2)]
TWINS = [{"name": name, "styles": {"Poke": 1, "Nap": 0}} for name in ("Ann", "Bob")]
CAUSES = "causes"


def review(fight):
    return finish(bench_of(fight.header.system).review(fight))


def twins(*rounds, **rulings):
    """Each round is the two dice, with 0 for a fighter who naps."""
    fight = table_of("shonen-classic", TWINS, **rulings).fight
    for faces in rounds:
        for seat, face in enumerate(faces):
            fight.record(Picked.of(seat, Choice.of("style", style="Poke" if face else "Nap")))
        fight.record(*(Rolled(seat=seat, faces=(it,)) for seat, it in enumerate(faces) if it))
    return fight


def chief_cause(found):
    """The one that the headline names."""
    (key,) = (it.key for it in found.chart(CAUSES).figures if it.label in found.headline)
    return key


def shown(text):
    return float(text.replace("−", "-").rstrip("%"))


def test_a_duel_worked_out_by_hand():
    found = review(twins((1, 6), (6, 1), (3, 3), (2, 0)))
    assert values(found, "chance") == pytest.approx({"0": 50, "1": 25, "2": 50, "3": 50, "4": 100})
    assert values(found, CAUSES) == pytest.approx({"dice": 0, "choices": 50})
    inside = values(found, "choices")
    assert inside == pytest.approx({"0": 0, "1": 50, "outguessing": 0})
    assert chief_cause(found) == "choices"
    assert gist(found.summary, "Ann", "Bob") == "4 Ann 50.0% 100%"
    assert "Bob Nap 0" in [gist(it, "Bob", "Nap") for it in found.charts[0].story]


def test_it_is_told_from_the_winner_s_side():
    found = review(twins((1, 6), wins_needed=1))
    assert values(found, "chance") == pytest.approx({"0": 50, "1": 100})
    assert chief_cause(found) == "dice"


@pytest.mark.parametrize(
    ("system", "fighters", "rulings"),
    [
        ("shonen", None, {}),
        ("shonen", None, {"picks": "open"}),
        ("shonen-classic", None, {}),
        ("facility", SMALL_DUEL, {}),
        ("facility", SMALL_DUEL, {"mode": "single_roll"}),
    ],
)
def test_the_start_the_dice_and_the_choices_add_up_to_the_result(system, fighters, rulings):
    for seed in range(15):
        fight = played_out(table_of(system, fighters, seed, **rulings), seed).fight
        found = review(fight)
        start, *_, end = found.charts[0].figures
        assert end.value == (100 if fight.ending.winners else 50)
        assert start.value + sum(values(found, CAUSES).values()) == pytest.approx(end.value)
        texts = [figure.text for figure in chart(found, CAUSES).figures]
        assert round(start.value, 1) + sum(map(shown, texts)) == pytest.approx(end.value)
        own, theirs, _ = values(found, "choices").values()
        assert own <= 1e-6
        assert theirs >= -1e-6


def test_best_bots_lose_nothing_by_their_picks():
    for seed in range(10):
        table = table_of("facility", SMALL_DUEL, seed)
        table.private.seating.bots = {0: "best", 1: "best"}
        while not table.fight.ending:
            finish(sparring.move(table, shared_analyst(table.fight.header)))
        own, theirs, _ = values(review(table.fight), "choices").values()
        assert (own, theirs) == pytest.approx((0, 0), abs=1e-4)


def test_a_pick_that_also_settles_the_dice_is_split_between_them():
    def fought(early):
        fight = table_of("facility", SMALL_DUEL, mode="single_roll").fight
        first, second = (
            Picked.of(seat, Choice.of("attack", stat="energy", second="")) for seat in (0, 1)
        )
        roll = Rolled(seat=0, faces=(9,))
        fight.record(first, *((roll, second) if early else (second, roll)))
        fight.record(Rolled(seat=1, faces=(2,)))
        return values(review(fight), CAUSES)

    assert fought(early=True) == pytest.approx(fought(early=False))
    assert fought(early=True)["choices"] > 10


def test_sealed_picks_count_as_choices():
    plain = table_of("shonen-classic", TWINS, wins_needed=1)
    table = PostTable(plain.fight, random=Random(0))
    table.play_as([0])
    table.pick(0, Choice.of("style", style="Nap"))
    table.play_as([0, 1])
    table.pick(1, Choice.of("style", style="Poke"))
    assert "reveal" in {event.kind for event in table.fight.events}
    assert values(review(table.fight), CAUSES) == pytest.approx({"dice": 0, "choices": 50})


def test_the_gm_has_a_share_of_their_own():
    fight = twins()
    fight.record(Intervened.of(0, Choice.of("amend", gauge="wins", value=1)))
    fight.record(Ended(winners=(1,)), Narrated(text="A twist!"))
    found = review(fight)
    assert values(found, CAUSES) == pytest.approx({"dice": 0, "choices": 0, "gm": 50})
    assert chief_cause(found) == "gm"


def test_yielding_is_a_choice():
    fight = twins((6, 1))
    fight.record(Intervened.of(0, Choice("yield")))
    found = review(fight)
    assert values(found, CAUSES) == pytest.approx({"dice": -25, "choices": 75})
    assert values(found, "choices")["0"] == pytest.approx(75)


@pytest.fixture
def combo_duel():
    _, knight, _, bandit, *_ = registry.system("combo").presets
    fighters = [sheet.model_copy(update={"health": 8}) for sheet in (knight, bandit)]
    return played_out(table_of("combo", fighters)).fight


def test_a_duel_out_of_exact_reach_is_simulated_and_still_adds_up(combo_duel, monkeypatch):
    monkeypatch.setattr(swings, "_MOST_FIGHTS", 40)
    books = finish(account(combo_duel, 0))
    ends = map(sum, zip(books.start, *map(books.total, Cause), strict=True))
    assert list(ends) == pytest.approx([share_of_win(combo_duel.ending.winners, 0)] * 40)
    assert all(it.is_simulated and "40 seeded" in it.assumption for it in review(combo_duel).charts)


def long_duel(constitution):
    pair = [brawler(name, constitution, 5) for name in ("Ann", "Bob")]
    table = table_of("facility", pair, consequences=False)
    while not table.fight.ending:
        table.hand_to_bot([0, 1], "sensible")
        finish(sparring.move(table, shared_analyst(table.fight.header)))
    return table.fight


def test_a_long_duel_costs_no_more_than_its_length_and_still_adds_up(monkeypatch):
    monkeypatch.setattr(analyst, "MAX_POSITIONS", 0)
    monkeypatch.setattr(swings, "_MOVES", 1_500)
    monkeypatch.setattr(swings, "_FEWEST_FIGHTS", 4)
    monkeypatch.setattr(swings, "_MOST_FIGHTS", 4)
    played = []

    def counted(*args, **kwargs):
        bouts = yield from simulate(*args, **kwargs)
        played[-1] += len(bouts)
        return bouts

    monkeypatch.setattr(swings, "simulate", counted)
    for fight in (long_duel(30), long_duel(75)):
        played.append(0)
        found = review(fight)
        start, *_, end = chart(found, "chance").figures
        assert (end.key, end.value) == (str(fight.moments[-2].round), 100)
        assert start.value + sum(values(found, CAUSES).values()) == pytest.approx(100)
    # Ten stretches and the start, a pick's before and after in each, and the first sample.
    assert max(played) <= 4 * (11 + 2 * 10 + 1)


def test_stretches_put_a_blunder_down_to_choices(monkeypatch):
    monkeypatch.setattr(analyst, "MAX_POSITIONS", 0)
    monkeypatch.setattr(swings, "_MOVES", 1_000)
    monkeypatch.setattr(swings, "_FEWEST_FIGHTS", 100)
    monkeypatch.setattr(swings, "_STRETCHES", 1)
    causes = chart(review(twins((3, 3), (1, 0), wins_needed=1)), CAUSES)
    low, high = causes.figure("choices").interval
    assert 0 < low < 50 < high


def test_a_duel_too_long_to_simulate_is_refused(combo_duel, monkeypatch):
    monkeypatch.setattr(swings, "_MOVES", 10)
    with pytest.raises(Refusal, match="too long"):
        review(combo_duel)


def test_besm_is_reviewed_by_its_margins():
    fight = table_of("besm").fight
    for picks in (
        [Choice.of("commit", energy=0, rerolls=0)] * 2,
        [Choice("accept"), Choice.of("burn", energy=40, rerolls=0)],
        [Choice("accept")] * 2,
    ):
        fight.record(Picked.of(1, picks[1]), Picked.of(0, picks[0]))
    assert values(review(fight), "margins") == {
        "all-out": -7,
        "1": -3,
        "2": 1,
    }
