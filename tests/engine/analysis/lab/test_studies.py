import csv
import re
from io import StringIO

import pytest

from fightcard.analysis.lab.bench import bench_of
from fightcard.analysis.lab.exports.spreadsheet import as_csv
from fightcard.analysis.lab.studies.comparisons import side_by_side
from fightcard.analysis.lab.studies.stat_worths import stat_worths
from fightcard.analysis.questions.difficulty import GRADES
from fightcard.core import registry
from fightcard.core.work import finish
from support.facts import gist, holding
from support.lab import chart, subject_of, values
from support.odds import brawler, outlook_of

PAIR = [brawler("Ann", 1, 4), brawler("Bob", 1, 4)]
TABITHA, DETECTIVE, _ = registry.system("besm").presets
BARD, KNIGHT, _, BANDIT, _, OGRE = registry.system("combo").presets


def outcome(subject):
    return finish(bench_of(subject.header.system).outcome(subject))


@pytest.mark.parametrize("seat", [0, 1])
def test_one_more_point_on_a_single_roll_is_worth_what_two_d10_say(seat):
    found = finish(stat_worths(subject_of("facility", PAIR, mode="single_roll"), seat))
    worths = values(found, "winning")
    # One ahead wins 55 pairs of dice and loses 36. Ties are rolled again.
    assert worths.pop("stats.physical") == pytest.approx(100 * 55 / 91 - 50)
    assert list(worths.values()) == pytest.approx([0, 0, 0])
    assert gist(found.headline, "Physical") == "Physical 4 5"


def test_plans_are_kept_when_a_stat_is_raised():
    plans = [{"stats": ["energy"]}] * 2
    found = finish(stat_worths(subject_of("facility", PAIR, plans, mode="single_roll"), 0))
    assert gist(found.headline, "Energy") == "Energy 0 1"
    assert "plans" in found.charts[0].assumption


def test_a_stat_at_its_limit_is_named_and_left_out():
    fighters = [{"name": "Ann", "styles": {"blade": 5}}, {"name": "Bob", "styles": {"magic": 4}}]
    found = finish(stat_worths(subject_of("shonen", fighters), 0))
    assert "Blade" in found.summary
    assert len(found.charts[0].figures) == 10


def test_a_simulated_change_is_paired_and_never_claims_certainty():
    group = [brawler("Ann", 4, 6), brawler("Bob", 4, 5), brawler("Cy", 4, 5)]
    found = finish(stat_worths(subject_of("facility", group, fights=100, consequences=False), 0))
    unused = next(it for it in found.charts[0].figures if it.label == "Energy 0 → 1")
    assert (unused.value, unused.interval) == (0, pytest.approx((-3, 3)))
    assert values(found, "winning")["stats.physical"] > 0


def test_two_sets_of_switches_each_match_their_own_odds():
    subject = subject_of("shonen")
    found = finish(side_by_side(subject, {"wins_needed": 1}))
    a, b = (outlook_of(it.analyst).win for it in (subject, subject_of("shonen", wins_needed=1)))
    assert values(found, "winners", "A")["first"] == pytest.approx(100 * a)
    assert values(found, "winners", "B")["first"] == pytest.approx(100 * b)
    assert values(found, "winning") == pytest.approx({"b": 100 * (b - a)})
    assert gist(found.headline, "Noriko", "Zen") == "Zen"
    assert gist(found.summary, "A", "B").startswith("A 2 B 1")
    endings = {(it.key, it.series): it.text for it in chart(found, "endings").figures}
    assert endings["0:2-0", "B"] == "none"


def test_besm_gives_margins():
    found = outcome(subject_of("besm"))
    assert found.headline == "Tabitha by 7"
    assert values(found, "margins") == {
        "all": 7,
        "none": 3,
        "ours": 11,
        "theirs": -1,
    }


def test_besm_margins_follow_plans_as_the_odds_do():
    subject = subject_of("besm", plans=[{"energy": 10}, {"energy": 30}])
    margin = finish(subject.analyst.report()).figures["margin"]
    assert values(outcome(subject), "margins")["planned"] == margin == 1


def test_besm_shows_the_least_raise_that_counts():
    found = finish(stat_worths(subject_of("besm"), 1))
    worths = values(found, "margin")
    assert chart(found, "margin").figure("health").label == "Health 45 → 60"
    assert worths["health"] == worths["combat_value"] == 1
    assert (worths["rerolls"], worths["melee_combat"]) == (2, 0)


def test_besm_raises_what_follows_from_body_mind_and_soul():
    derived = {"name": "Ann", "stats": {"body": 4, "mind": 4, "soul": 3}}
    worths = values(finish(stat_worths(subject_of("besm", [derived, DETECTIVE]), 0)), "margin")
    # Combat Value 3 to 4, Health 35 to 40 and Energy 35 to 40.
    assert worths["stats.soul"] == 3


def test_besm_compares_the_gang_penalties():
    subject = subject_of("besm", [TABITHA, *[DETECTIVE] * 3])
    found = finish(side_by_side(subject, {"gang_penalty": 2}))
    assert values(found, "margin") == {"b": -2}
    assert holding("worse", "Tabitha").search(found.headline)


@pytest.mark.parametrize(
    ("fighters", "grade"),
    [([BANDIT, *[KNIGHT] * 5], "Trivial"), ([BARD, OGRE, OGRE], "Hopeless")],
)
def test_an_encounter_is_graded_from_the_party_s_side(fighters, grade):
    assert (
        gist(outcome(subject_of("combo", fighters)).headline, *(it.label for it in GRADES)) == grade
    )


def test_maneuvers_account_for_the_party_s_damage_and_each_is_taken_away():
    subject = subject_of("combo", [KNIGHT, KNIGHT, BANDIT], fights=160)
    maneuvers, _teamwork = bench_of("combo").own_studies()
    found = finish(maneuvers.run(subject))
    damage, uses = values(found, "damage"), values(found, "uses")
    assert BANDIT.health <= sum(damage.values()) < 2 * BANDIT.health
    assert damage["mockery"] == 0
    assert max(uses, key=uses.get) == "overpower"
    missed = chart(found, "without-health").figures[0]
    assert missed.key == "overpower"
    assert missed.interval[1] < 0
    assert found.headline == "Most missed: Overpower"
    assert (
        "Vicious Mockery" in re.search("Dead or replaceable for the party[^.]*", found.summary)[0]
    )


def rows(subject):
    text = as_csv(outcome(subject), subject.header)
    assert text.startswith("\ufeff")
    return text[1:]


def test_csv_holds_numbers_as_numbers_with_their_assumption():
    table = list(csv.reader(StringIO(rows(subject_of("besm"))), quoting=csv.QUOTE_NONNUMERIC))
    found = {row[2]: dict(zip(table[0], row, strict=True)) for row in table[1:]}
    assert found["Only Detective goes all out"]["value"] == -1
    assert found["To win"]["value"] == ""
    assert all(row["assumption"].startswith("Exact") for row in found.values())


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "a;=1+1", 'a;"=1'])
@pytest.mark.parametrize("separator", ",;")
def test_no_name_becomes_a_formula(name, separator):
    text = rows(
        subject_of("shonen-classic", [{"name": name, "styles": {"Poke": 1}}, {"name": "B"}])
    )
    cells = [cell for row in csv.reader(StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@＝"))]


def test_other_names_come_through_whole():
    name = 'Zoë, "悟空" 🔥'
    text = rows(subject_of("shonen", [{"name": name, "styles": {"blade": 1}}, {"name": "B"}]))
    assert next(csv.DictReader(StringIO(text)))["label"].startswith(f"{name} ")


def test_switches_are_compared_by_one_method_when_only_one_set_can_be_solved():
    stats = ({"physical": 3, "energy": 5, "intelligence": 9}, {"physical": 7, "energy": 7})
    fighters = [
        {"name": n, "constitution": 30, "stats": s} for n, s in zip("AB", stats, strict=True)
    ]
    subject = subject_of("facility", fighters, fights=20, consequences=False)
    found = finish(side_by_side(subject, {"consequences": True}))
    assert subject.solver
    assert "simulated" in found.summary
    assert all(it.interval for it in chart(found, "winners").figures)


def test_each_csv_row_of_a_comparison_stands_alone():
    subject = subject_of("shonen")
    found = finish(side_by_side(subject, dict(subject.header.rulings) | {"wins_needed": 1}))
    table = list(csv.DictReader(StringIO(as_csv(found, subject.header)[1:])))
    switches = {row["series"]: row["switches"] for row in table}
    assert "wins_needed: 2" in switches["A"]
    assert "wins_needed: 1" in switches["B"]
    assert switches[""] == f"A: {switches['A']} | B: {switches['B']}"
    assert {(row["edition"], row["finding"]) for row in table} == {
        (subject.header.edition.title, f"{found.headline}. {found.summary}")
    }
    assert table[0]["shown_as"] == "89.5%"
