"""The playtest report, the table of duels and the fitted encounter."""

import pytest

from fightcard.analysis.lab.bench import bench_of, fitted
from fightcard.analysis.lab.exports.documents import as_page, as_post
from fightcard.analysis.lab.exports.spreadsheet import as_csv
from fightcard.analysis.lab.studies.league import league
from fightcard.analysis.lab.studies.playtest import playtest
from fightcard.analysis.lab.subject import Subject
from fightcard.analysis.lab.trials import forbidding
from fightcard.analysis.questions.difficulty import GRADES
from fightcard.analysis.solver.game import Game
from fightcard.analysis.solver.solver import Solver
from fightcard.core import registry
from fightcard.core.models import checked
from fightcard.core.work import finish
from fightcard.fight.header import Header
from fightcard.text.markup import FORMATS
from support.facts import gist
from support.lab import chart, subject_of, values
from support.odds import brawler


def section(report, key):
    (found,) = (part for part in report.parts if part.chart(key))
    return found


def worth(solver, subject):
    return finish(solver.outlook(subject.rules.start())).worth


def test_a_forbidden_style_costs_what_the_dice_say():
    fighters = [{"name": "A", "styles": {"Big": 2, "Small": 1}}, {"name": "B"}]
    report = finish(playtest(subject_of("shonen-classic", fighters, wins_needed=1)))
    options = section(report, "without-winning")
    # Of 216 rolls, one die beats two in 20 and ties in 15.
    assert values(options, "without-winning") == pytest.approx(
        {"Big": 100 * 20 / 201 - 50, "Small": 0}
    )
    assert options.headline == "Dominant: Big"
    assert "Small." in options.summary.partition("Dead or replaceable for")[2]


def test_shonens_handicaps_agree_with_the_plain_solver_on_narrowed_offers():
    styles = {"cunning": 2, "rash": 1, "evasive": 1, "quick": 2, "blade": 3, "magic": 2}
    fighters = [{"name": it, "styles": styles} for it in "AB"]
    edition = {"name": "Few", "weapon": ["blade", "magic"], "physical": ["evasive", "quick"]}
    subject = Subject(Header.new("shonen", fighters, {"wins_needed": 1}, edition))
    handicaps = {it.key: it.subject for it in bench_of("shonen").trials.handicaps(subject)}
    for style in ("cunning", "quick", "blade"):
        plain = forbidding(subject, lambda pick, style=style: style in dict(pick.args).values())
        expected = worth(Solver(Game(plain.rules, plain.analyst.by_plan)), plain)
        assert worth(handicaps[style].solver, subject) == pytest.approx(expected, abs=1e-6)
        assert expected < 0.5


def test_a_forbidden_stat_in_facility_is_not_averaged_in_either():
    stats = {"physical": 5, "energy": 4, "intelligence": 0}
    fighters = [{"name": it, "constitution": 1, "stats": stats} for it in "AB"]
    report = finish(playtest(subject_of("facility", fighters, mode="single_roll")))
    # One behind wins 36 pairs of dice and loses 55.
    losses = values(section(report, "without-winning"), "without-winning")
    assert losses.pop("stats.physical") == pytest.approx(100 * 36 / 91 - 50)
    assert list(losses.values()) == pytest.approx([0, 0, 0])


def test_going_first_matters_only_where_picks_are_open():
    secret, seen = (finish(playtest(subject_of("shonen", picks=it))) for it in ("secret", "open"))
    assert "no difference" in secret.parts[0].headline
    assert values(secret.parts[0], "going-first") == pytest.approx({"first": 50})
    assert values(seen.parts[0], "going-first") != pytest.approx({"first": 50})


def test_a_game_with_one_pick_is_all_luck():
    fighters = [{"name": it, "styles": {"Only": 2}} for it in "AB"]
    report = finish(playtest(subject_of("shonen-classic", fighters, fights=400)))
    low, high = chart(section(report, "luck"), "luck").figures[0].interval
    assert low < 50 < high


def test_a_fight_that_cannot_end_is_reported_as_such():
    report = finish(playtest(subject_of("shonen", [{"name": "A"}, {"name": "B"}], fights=2)))
    assert "not end" in report.parts[1].headline
    assert report.parts[1].warning


def test_the_report_is_shown_as_it_grows():
    subject, seen = subject_of("besm"), []
    subject.show = seen.append
    report = finish(playtest(subject))
    assert [len(it.parts) for it in seen] == list(range(1, len(report.parts) + 1))


def test_the_page_needs_nothing_else_and_names_stay_text():
    name = "<script src=x> @everyone [b]"
    subject = subject_of(
        "shonen-classic", [{"name": name, "styles": {name: 2, "B": 1}}, {"name": "B"}]
    )
    report = finish(playtest(subject))
    page = as_page(report, subject.header)
    assert "&lt;script src=x&gt;" in page
    assert not [it for it in ("<script", "<link", "<img", "http", "url(") if it in page]
    assert "@everyone" not in as_post(report, subject.header, FORMATS["markdown"])


def test_the_table_is_exact_and_ranks_by_the_mean():
    sheet = registry.system("facility").sheet
    entrants = [
        checked(sheet, brawler(name, 1, stat, side="Us"))
        for name, stat in zip("ABC", (4, 5, 4), strict=True)
    ]
    found = finish(league(subject_of("facility", mode="single_roll"), entrants))
    ahead = 100 * 55 / 91
    assert gist(found.headline, "A", "B", "C") == "B"
    assert values(found, "ranking") == pytest.approx(
        {"1": ahead, "0": (150 - ahead) / 2, "2": (150 - ahead) / 2}
    )
    cells = {(it.label, it.against): it.value for it in chart(found, "duels").figures}
    assert cells["A", "B"] == pytest.approx(100 - ahead)


def test_a_tables_exports_name_its_entrants_and_keep_its_shape():
    subject, sheet = subject_of("shonen-classic"), registry.system("shonen-classic").sheet
    entrants = [checked(sheet, {"name": f"P{n}", "styles": {"Poke": n}}) for n in (1, 2, 3)]
    found = finish(league(subject, entrants))
    post = as_post(found, subject.header, FORMATS["text"])
    page = as_page(found, subject.header)
    for text in (post, page, as_csv(found, subject.header)):
        assert "P1, P2, P3" in text
        assert "Noriko" not in text
    assert page.partition("Each duel")[2].count("<tr>") == 4


def test_equals_have_no_leader_though_going_first_helps():
    bard = registry.system("combo").example[0]
    found = finish(league(subject_of("combo", fights=100), [bard, bard]))
    assert found.headline
    assert bard.name not in found.headline
    assert "both sides" in found.charts[0].assumption


def test_a_harder_grade_takes_more_health_and_is_checked_on_fresh_fights():
    subject = subject_of("combo", fights=45)
    easy, deadly = (finish(fitted(subject, it)) for it in GRADES if it.key in ("easy", "deadly"))
    assert gist(deadly.headline, *(it.label for it in GRADES)).startswith(
        next(it.label for it in GRADES if it.key == "deadly")
    )
    healths = [it.suggestions[0].header.fighters[-1].health for it in (easy, deadly)]
    assert healths[0] < subject.header.fighters[-1].health < healths[1]
    assert 20 <= chart(deadly, "wins").figures[0].value < 60
