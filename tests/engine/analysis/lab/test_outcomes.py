from collections import Counter

import pytest

from fightcard.analysis.lab import fight_lengths
from fightcard.analysis.lab.bench import bench_of
from fightcard.analysis.lab.fight_lengths import Ending
from fightcard.analysis.lab.findings import Kind
from fightcard.analysis.simulation import simulate
from fightcard.core import registry
from fightcard.core.work import finish
from fightcard.rulesets.facility.analysis.duel import is_lethal
from support.facts import gist, holding
from support.lab import chart, subject_of, values
from support.odds import brawler, outlook_of

SMALL_DUEL = [brawler("Ann", 3, 4, 2, 3), brawler("Bob", 2, 5, 1, 2)]
TWINS = [{"name": name, "styles": {"Poke": 1}} for name in ("Ann", "Bob")]


def outcome(subject):
    return finish(bench_of(subject.header.system).outcome(subject))


def test_one_die_each_has_the_lengths_worked_out_by_hand():
    found = outcome(subject_of("shonen-classic", TWINS, wins_needed=1))
    assert "even" in found.headline
    lengths = {"1": 100 * 5 / 6, "2": 100 * 5 / 36, "3": 100 / 36}
    assert values(found, "lengths") == pytest.approx(lengths)
    assert values(found, "length") == pytest.approx({"mean": 1.2, "half": 1, "most": 2})
    assert values(found, "endings") == pytest.approx({"0:1-0": 50, "1:1-0": 50})
    assert not any(chart.is_simulated for chart in found.charts)


@pytest.mark.parametrize(
    ("system", "fighters", "rulings"),
    [
        ("shonen", None, {"picks": "open", "wins_needed": 3}),
        ("facility", SMALL_DUEL, {}),
        ("facility", SMALL_DUEL, {"mode": "single_roll"}),
    ],
)
def test_following_best_play_forwards_agrees_with_the_solver(system, fighters, rulings):
    subject = subject_of(system, fighters, **rulings)
    found = finish(
        fight_lengths.exact_courses(
            subject.solver,
            lambda state, done, facts: Ending(done.winners, str(is_lethal(facts)), ""),
        )
    )
    outlook = outlook_of(subject.analyst)
    assert sum(found.values()) == pytest.approx(1)
    assert sum(rounds * p for (rounds, _), p in found.items()) == pytest.approx(outlook.rounds)
    assert sum(p for (_, end), p in found.items() if end.winners == (0,)) == pytest.approx(
        outlook.win
    )
    assert sum(p for (_, end), p in found.items() if end.kind == "True") == pytest.approx(
        outlook.tallied
    )


def test_exact_lengths_match_fights_between_best_bots():
    subject = subject_of("facility", SMALL_DUEL)
    bouts = finish(simulate(subject.analyst, levels=["best"] * 2, fights=1_000))
    seen, exact = Counter(b.rounds for b in bouts), values(outcome(subject), "lengths")
    for rounds in (2, 3, 4):
        assert seen[rounds] / 10 == pytest.approx(exact[str(rounds)], abs=4)


def test_too_many_courses_are_simulated_while_the_win_rate_stays_exact(monkeypatch):
    monkeypatch.setattr(fight_lengths, "MOST_STATES", 2)
    found = outcome(subject_of("shonen"))
    assert [chart.is_simulated for chart in found.charts] == [False, True, True, True]
    assert "60" in gist(chart(found, "endings").assumption).split()


@pytest.mark.parametrize("system", registry.listings())
def test_every_chart_names_its_assumption_and_wholes_add_up(system):
    fighters = SMALL_DUEL if system == "facility" else None
    for found in outcome(subject_of(system, fighters)).charts:
        assert found.assumption.startswith("Simulated" if found.is_simulated else "Exact")
        if found.kind in (Kind.SPLIT, Kind.COLUMNS) or found.key == "endings":
            assert sum(figure.value for figure in found.figures) == pytest.approx(100)


def test_a_group_fight_is_simulated_with_intervals_and_repeats_exactly():
    group = [*SMALL_DUEL, brawler("Cy", 30, 3)]
    found = outcome(subject_of("facility", group))
    assert found == outcome(subject_of("facility", group))
    assert len(chart(found, "lengths").figures) <= 10
    for figure in (figure for each in found.charts for figure in each.figures):
        assert figure.interval[0] <= figure.value <= figure.interval[1]


def test_a_fight_that_never_ends_says_so_and_has_no_length():
    found = outcome(subject_of("shonen", [{"name": "Ann"}, {"name": "Bob"}]))
    assert holding("No", "end").search(found.headline)
    assert holding("never", "ends").search(found.warning)
    assert [chart.key for chart in found.charts] == ["winners"]


def test_a_simulated_fight_that_never_ends_is_not_graded():
    harmless = {
        "name": "Ann",
        "weapon": "0",
        "health": 9_999,
        "immunities": ["vulnerable", "strain", "torment"],
    }
    found = outcome(subject_of("combo", [harmless, harmless | {"name": "Bob", "challenge": 1}]))
    assert holding("No", "end").search(found.headline)
    assert holding("may", "never").search(found.warning)
