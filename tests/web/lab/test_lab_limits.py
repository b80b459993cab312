"""Links that are inside every limit on their fields, and ask for far too much work."""

import os
import subprocess
import sys

import pytest

from fightcard.analysis.builds import best_answers, search
from fightcard.analysis.lab.cases import MAX_ENTRANTS, Case
from fightcard.analysis.lab.exports.study_links import LinkedStudy, encode_study
from fightcard.analysis.lab.studies import league
from fightcard.analysis.lab.subject import Subject
from fightcard.core.work import finish
from fightcard.errors import Refusal
from fightcard.fight.header import Header
from support.app import Phone
from support.facts import holding
from support.odds import brawler

# Each link gets the slices that the page gives a study before a worker takes it over.
UNDER_CAPS = """
import resource, sys
from support.app import Phone
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
resource.setrlimit(resource.RLIMIT_DATA, (200 << 20, 200 << 20))
for route in sys.stdin.read().split():
    phone = Phone(route)
    for _ in range(48):
        if phone.host.waiting:
            phone.host.waiting.pop(0)()
    print(bool(phone.screen.text))
"""


def circles(styles, rating, die=6):
    """Shonen with so many Styles in each group, each of which beats the next."""
    groups = {it: [f"{it}{n}" for n in range(styles)] for it in ("tactical", "physical", "weapon")}
    beats = {it: [group[n - 1]] for group in groups.values() for n, it in enumerate(group)}
    fighters = [{"name": name, "styles": dict.fromkeys(beats, rating)} for name in "AB"]
    edition = {"name": "Big", "max_rating": rating, "die": die, "beats": beats, **groups}
    return Header.new("shonen", fighters, None, edition)


def link(header, copies=0, **settings):
    sheet = header.fighters[0].model_dump(mode="json")
    case = Case(header=header).model_copy(update={"entrants": (sheet,) * copies})
    return f"#/s/{encode_study(LinkedStudy(case=case, settings=settings))}"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces both caps")
def test_no_link_freezes_the_page():
    heavy = [{"name": it, "styles": {f"S{n}": 50 for n in range(24)}} for it in "AB"]
    links = [
        link(circles(12, 2), study="builds"),
        link(circles(12, 50, die=100), study="builds", budget="900"),
        link(circles(4, 50, die=100), study="builds", budget="300"),
        link(Header.new("shonen-classic", heavy, None, {"name": "Big", "die": 100})),
        link(circles(3, 2), 300, study="everyone"),
        link(circles(3, 2), MAX_ENTRANTS, study="everyone", entrants="0 1 " * 50_000),
    ]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", UNDER_CAPS]
    printed = subprocess.check_output(command, input=" ".join(links), env=env, text=True)
    assert printed.split() == ["True"] * len(links)


def test_a_link_with_too_many_entrants_is_refused():
    assert Phone(link(circles(3, 2), MAX_ENTRANTS + 1)).app.route.startswith("#/s/")
    assert Phone(link(circles(3, 2), MAX_ENTRANTS)).app.route == "#/lab/shonen/results"


def test_builds_among_too_many_picks_are_refused_before_any_work():
    with pytest.raises(Refusal, match="1,728"):
        next(best_answers(circles(12, 2), 8))


def test_a_search_that_runs_out_of_effort_gives_its_best_so_far(monkeypatch):
    monkeypatch.setattr(search, "MOST_EFFORT", 0)
    ranking = finish(best_answers(circles(2, 3), 6))
    assert ranking.best
    assert not ranking.exhaustive


def test_a_table_of_long_fights_is_refused_after_its_first_few(monkeypatch):
    monkeypatch.setattr(league, "_MOST_MOVES", 1_000)
    header = Header.new("facility", [brawler(it, 200, 5) for it in "AB"])
    with pytest.raises(Refusal, match=holding(12)):
        finish(league.league(Subject(header, fights=1), [header.fighters[0]] * 12))
