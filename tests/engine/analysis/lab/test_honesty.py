"""A study never says more than it found, nor hides what it changed."""

import pytest

from fightcard.analysis.forecast import Share
from fightcard.analysis.lab.adapting import adaptations, moved_to
from fightcard.analysis.lab.bench import outcome_of
from fightcard.analysis.lab.exports.documents import as_page, as_post
from fightcard.analysis.lab.exports.spreadsheet import as_csv
from fightcard.analysis.lab.studies.comparisons import under_edition
from fightcard.analysis.lab.studies.playtest import playtest
from fightcard.analysis.lab.studies.stronger_play import stronger_play
from fightcard.analysis.lab.subject import Subject
from fightcard.analysis.simulation import Estimate
from fightcard.core import registry
from fightcard.core.work import finish
from fightcard.fight.header import Header
from fightcard.text.markup import FORMATS
from support.facts import gist
from support.lab import chart, subject_of, values
from support.odds import brawler

SHONEN = registry.system("shonen")
AUTHORS = SHONEN.edition()
MORE_STYLES = {"tactical": [*AUTHORS.tactical, "Sneaky"]}


def examples_under(system, edition):
    return Header.new(system.id, [edition.adapted(it) for it in system.example], None, edition)


@pytest.mark.parametrize(
    ("changes", "told"), [({"max_rating": 3}, "Blade 3 4"), (MORE_STYLES, "Sneaky 2")]
)
def test_the_examples_are_adapted_to_each_edition_apart(changes, told):
    header = examples_under(SHONEN, SHONEN.edition(name="Draft", **changes))
    found = finish(under_edition(Subject(header), AUTHORS))
    assert values(found, "winners", "B")["first"] == pytest.approx(89.5, abs=0.05)
    for export in (
        as_post(found, header, FORMATS["text"]),
        as_page(found, header),
        as_csv(found, header),
    ):
        assert told in gist(export, "Blade", "Sneaky")


def test_the_report_says_how_the_other_edition_changed_them():
    draft = SHONEN.edition(name="Draft", max_rating=3)
    report = finish(playtest(subject_of("shonen", fights=2), draft))
    assert report.compared.fighters[0].styles["blade"] == 3
    assert "Blade 3 4" in gist(report.summary, "Blade")


@pytest.mark.parametrize("system_id", registry.listings())
def test_the_examples_come_back_whole_from_every_worked_edition(system_id):
    system = registry.system(system_id)
    plain = Header.new(system_id, system.example)
    assert not adaptations(plain)
    for edition in system.editions:
        there, _ = moved_to(plain, edition)
        assert there.fighters == examples_under(system, edition).fighters
        back, notes = moved_to(there, system.edition())
        assert (back.fighters, notes) == (plain.fighters, [])


def test_somebody_s_own_character_with_an_example_s_name_is_left_alone():
    draft = SHONEN.edition(name="Draft", max_rating=3)
    own = [{"name": it.name, "styles": {"rash": 1, "blade": 3}} for it in SHONEN.example]
    header = Header.new("shonen", own, None, draft)
    assert not adaptations(header)
    assert moved_to(header, AUTHORS)[0].fighters == header.fighters


def test_a_plan_that_the_other_edition_forbids_is_set_aside_for_both():
    header = examples_under(SHONEN, SHONEN.edition(name="Draft", **MORE_STYLES))
    plan = {"tactical": "sneaky", "physical": "quick", "weapon": "blade"}
    found = finish(under_edition(Subject.planned(header, [plan], 10), AUTHORS))
    unplanned = finish(under_edition(Subject(header), AUTHORS))
    assert found.charts == unplanned.charts


@pytest.mark.parametrize("fights", [1, 21, 300, 5_000])
def test_more_wins_never_read_as_less_and_none_reads_as_certain(fights):
    def read(wins):
        seen = Estimate(wins, fights)
        text = Share("", seen.chance, interval=seen.interval).text
        number = float(text.strip("<>≈%"))
        assert text not in ("0%", "100%")
        assert not text.startswith(">") or 100 * seen.interval[0] > number
        assert not text.startswith("<") or 100 * seen.interval[1] < number
        return number + {">": 0.5, "<": -0.5}.get(text[0], 0)

    readings = [read(wins) for wins in range(fights + 1)]
    assert readings == sorted(readings)


def test_a_post_says_how_many_fights_its_figures_rest_on():
    subject = subject_of("facility", [brawler(it, 2, 5) for it in "ABC"], fights=21)
    assert "21 fights" in as_post(finish(outcome_of(subject)), subject.header, FORMATS["text"])


def test_best_play_is_never_play_under_a_file_s_plans():
    pair = [brawler("Ann", 1, 9), brawler("Bo", 1, 2)]
    planned, free = (
        subject_of("facility", pair, plans, fights=10, mode="single_roll")
        for plans in ([{"stats": ["energy"]}] * 2, None)
    )
    assert chart(finish(stronger_play(planned)), "bots") == chart(
        finish(stronger_play(free)), "bots"
    )
