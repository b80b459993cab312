import json
import re
from functools import partial
from random import Random

import pytest

from fightcard.core import registry
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.table.table import Table
from fightcard_web.lab import results
from fightcard_web.lab.answers import short_answer
from fightcard_web.lab.screen import ask
from fightcard_web.lab.studies import QUESTIONS
from fightcard_web.shell import background
from support import causes
from support.app import Phone, Screen
from support.facts import gist, holding
from support.lab import asked
from support.odds import brawler, matchup
from support.play import played_out, table_of

NAME = "<img src=x> {{7*7}}"
SIDES = [brawler("Ann", 2, 5, side="Us"), brawler("Bo", 2, 3, side="Us"), brawler("Cy", 2, 6)]


@pytest.fixture(autouse=True)
def _small_samples(monkeypatch):
    monkeypatch.setattr(results, "SAMPLES", (10, 20))


def opened(data):
    phone = Phone("#/design")
    phone.app.act("lab.screen.from_file", data=data)
    return phone.wait()


def file_of(*args, **rulings):
    return json.dumps(matchup(*args, **rulings), indent=1)


def sides(phone):
    """Who shares each chance of winning."""
    rows = re.findall(r"[^%]+%", phone.wait().part("legend"))
    named = (" ".join(re.findall("Ann|Bo|Cy", row)) for row in rows)
    return [it for it in named if it]


def with_fight(table):
    phone = Phone()
    return phone.open(f"#/fight/{phone.app.repository.add_table(table)}")


@pytest.mark.parametrize("system_id", registry.listings())
def test_every_study_of_every_example_is_drawn_and_exported(system_id):
    phone = Phone(f"#/lab/{system_id}").tap("Study the example")
    for study in (
        "outcome",
        "stats",
        "switches",
        "maneuvers" if system_id == "combo" else "options",
    ):
        assert "<progress" in asked(phone, study).host.html
        assert phone.wait().shows("is-simulated" if system_id == "combo" else "is-exact")
        assert sum(key.startswith("chart.") for key in phone.screen.keys) == 1
        if phone.shows("fold.charts") and not phone.app.form.flag("fold.charts"):
            assert not re.search(r"\b(nan|inf)\b", phone.tap("More charts").host.html)
            phone.tap("More charts")
        phone.app.act("lab.running.export", route=phone.app.route)
        assert phone.host.downloads[f"fightcard-{system_id}-{study}.csv"].count("\n") > 1


@pytest.mark.parametrize("system_id", registry.listings())
def test_a_designer_s_three_questions_are_answered_on_another_screen(system_id):
    system = registry.system(system_id)
    edition, *_ = *system.editions, system.edition(name="Draft")
    phone = Phone()
    for question in QUESTIONS:
        draw = partial(short_answer, phone.app, system_id, edition, question)
        assert "<progress" in draw()
        phone.app.draw()
        phone.wait()
        assert f"answer.{question}" in Screen(draw()).keys
        assert 'class="chart"' in draw()


def test_a_change_is_told_from_the_side_of_the_changed_rules():
    phone, draft = Phone(), registry.system("shonen").edition(name="Draft", max_rating=3)
    phone.app.run(partial(ask, phone.app, "shonen", draft, "change"))
    assert phone.wait().gist("finding-headline", "Draft") == "Draft Zen"
    assert phone.gist("finding-summary", "A", "Draft").startswith("A Draft")
    assert "Noriko 64.0% A 89.5%" in phone.gist("finding-summary", "A")


def test_the_line_up_comes_from_the_roster_and_is_apart_from_set_up():
    phone = Phone("#/lab/shonen").tap("Add Example Zen", "Study it")
    assert phone.gist_of(phone.screen.problems[""]) == "2 1"
    phone.tap("Build a new character").type("name", NAME).type("styles.unarmed", "0").tap("Save")
    phone.tap("House rules", "3", "Study it").wait().tap("More charts")
    assert "Zen 3 0 100%" in phone.gist("chart.endings")
    assert phone.gist("legend") == f"Zen 100% {NAME} 0%"
    assert "<img" not in phone.host.html
    assert phone.open("#/new/shonen").shows("none-chosen")


def test_long_work_shows_progress_and_can_be_stopped_and_started_again(monkeypatch):
    monkeypatch.setattr(background, "SLICE_SECONDS", 0)
    phone = Phone("#/lab/shonen").tap("Study the example")
    phone.host.waiting.pop()()
    assert "<progress" in phone.host.html
    assert phone.tap("Stop").wait().shows("study-stopped")
    assert phone.tap("Start again").wait().gist("legend") == "Noriko 89.5% Zen 10.5%"
    assert phone.host.announced == phone.part("finding-headline") + "."


def test_a_finished_study_is_kept_and_a_changed_question_is_asked_afresh():
    phone = (
        Phone("#/lab/shonen")
        .tap("Study the example")
        .wait()
        .tap("What is too strong?", "Stats")
        .wait()
    )
    assert phone.gist("finding-headline", "Blade") == "Blade 4 5"
    assert "Blade" not in " ".join(phone.tap("Zen").screen.parts("finding-headline"))
    assert phone.tap("Is it fair?").gist("legend") == "Noriko 89.5% Zen 10.5%"
    assert (
        phone.tap("What did my change do?")
        .wait()
        .gist("finding-summary", "A", "B")
        .startswith("A 2 B 3")
    )
    assert phone.tap("House rules to try", "1").wait().gist("finding-headline") == "Zen"
    assert "same" in phone.tap("2").wait().text
    assert phone.gist("finding-headline") == ""


def test_switches_that_the_fighters_cannot_play_under_are_explained():
    fighters = [{"name": name, "styles": {"Poke": "d8"}} for name in "AB"]
    phone = opened(file_of("shonen-classic", fighters, any_dice=True).encode())
    assert (
        "lists its own dice"
        in phone.tap("What did my change do?", "House rules to try", "The usual die").wait().text
    )


def test_a_larger_sample_can_be_asked_for():
    phone = opened(file_of("facility", SIDES).encode())
    assert phone.gist("is-simulated") == "10"
    assert phone.tap("20").wait().gist("is-simulated") == "20"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_match_up_file_is_read_however_it_was_saved(encoding):
    fighters, plans = [brawler("Zoë", 1, 9), brawler("Bo", 1, 2)], [{"stats": ["energy"]}] * 2
    text = file_of("facility", fighters, plans, mode="single_roll").replace("\n", "\r\n")
    phone = opened(text.encode(encoding))
    assert phone.shows("plans-kept")
    assert phone.gist("legend", "Zoë").startswith("Zoë 50.0%")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"system": "shonen", "figh', causes.CUT_SHORT),
        (b"[" * 100_000, "nest"),
        (b" " * 2**21, causes.TOO_LARGE),
        (b'{"fightcard": "backup", "version": 1}', "System is missing"),
        (file_of("chess", []).encode(), "no system called “chess”"),
        (file_of("facility", [brawler("A", 0), brawler("B", 1)]).encode(), "Fighter 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    phone = opened(data)
    assert phone.app.route == "#/design"
    assert cause in phone.text


def test_a_fight_brings_its_sides_and_switches_to_the_lab():
    phone = with_fight(played_out(table_of("facility", SIDES, average="up")))
    assert sides(phone.tap("Study it in the lab")) == ["Ann Bo", "Cy"]
    assert phone.tap("Change the match-up").gist("fold.switches") == "1"
    assert sides(phone.tap("Study it")) == ["Ann Bo", "Cy"]
    phone.tap("Change the match-up", "Choose sides and parts afresh", "Study it")
    assert sides(phone) == ["Ann", "Bo", "Cy"]


def test_a_study_survives_a_reload_with_its_plans_and_controls():
    fighters, plans = [brawler("Ann", 1, 9), brawler("Bo", 1, 2)], [{"stats": ["energy"]}] * 2
    phone = (
        opened(file_of("facility", fighters, plans).encode())
        .tap("What is too strong?", "Stats", "Bo")
        .wait()
    )
    assert phone.shows("plans-kept")
    assert phone.reloaded().wait().text == phone.text


def test_a_finished_duel_has_a_review_with_a_text_alternative():
    phone = with_fight(played_out(table_of("shonen"))).tap("Review the fight").wait()
    turning_point = phone.part("turning-point")
    assert gist(turning_point).isdecimal()
    assert phone.shows("chart.causes")
    assert phone.tap("As a table").gist("numbers").startswith(("89.5%", "10.5%"))
    assert phone.reloaded().wait().part("turning-point") == turning_point


def test_a_group_fight_has_a_review_of_each_sides_health():
    phone = with_fight(played_out(table_of("combo"))).tap("Review the fight").wait()
    assert {"chart.health", "chart.fighters"} <= phone.screen.keys.keys()
    assert phone.tap("As a table").screen.keys["chart.health"].count("100%") >= 2
    phone.tap("Send this study", "Export as CSV")
    assert all(name in str(phone.host.downloads) for name in ("Bard", "Round 1"))


def test_there_is_no_review_before_the_end():
    phone = Phone("#/example/shonen")
    assert not phone.shows("#/review/")
    assert phone.open(phone.app.route.replace("fight", "review")).shows("refused")


def test_a_table_without_odds_gets_no_review():
    table = played_out(table_of("shonen"))
    table.private.seating.show_odds = False
    phone = with_fight(table)
    assert not phone.shows("#/review/")
    assert not phone.shows("lab.screen.from_fight")
    assert "odds" in phone.open(phone.app.route.replace("fight", "review")).part("refused")


def edition_file(system_id, fighters, **edition):
    data = matchup(system_id, fighters) | {"edition": {"name": "Draft 2", **edition}}
    return json.dumps(data).encode()


def test_a_files_edition_is_named_kept_and_set_beside_the_authors():
    phone = opened(edition_file("facility", [brawler("Ann", 1, 5), brawler("Bo", 1, 4)], die=2))
    # One ahead on a d2 wins or ties, and never loses.
    assert phone.gist("legend", "Ann").startswith("Ann 100%")
    assert "Facility · Draft 2" in phone.tap("Change the match-up").text
    assert phone.tap("Study it").wait().gist("legend", "Ann").startswith("Ann 100%")
    phone.tap("What did my change do?").wait()
    assert phone.gist("finding-headline", "Draft 2", "Ann", "Bo") == "Draft 2 Ann"
    authors = registry.system("facility").edition().title
    assert phone.gist("finding-summary", "A", "B", "Draft 2", authors).startswith(
        f"A Draft 2 B {authors}"
    )
    files = phone.tap("Send this study", "Other ways", "Export as CSV").host.downloads
    assert "Draft 2" in files["fightcard-facility-editions.csv"]


def test_fighters_who_do_not_fit_the_other_edition_are_adapted():
    fighters = [{"name": name, "styles": {"rash": 1, "blade": 7}} for name in "AB"]
    phone = (
        opened(edition_file("shonen", fighters, max_rating=7)).tap("What did my change do?").wait()
    )
    assert holding("A", "Blade", 5, 7).search(phone.part("finding-summary"))
    assert "chart.winners" in phone.screen.keys


def test_a_fight_brings_its_edition_to_the_review_and_the_lab():
    header = Header.new("shonen", registry.system("shonen").example, None, {"name": "D8", "die": 8})
    phone = with_fight(played_out(Table(Fight(header), random=Random(1))))
    assert "The fight in review · D8" in phone.tap("Review the fight").wait().text
    assert "· D8" in phone.tap("Study it in the lab").wait().text
    assert phone.gist("legend") == "Noriko 81.0% Zen 19.0%"


def test_an_unchanged_line_up_keeps_the_files_plans():
    fighters, plans = [brawler("Ann", 1, 9), brawler("Bo", 1, 2)], [{"stats": ["energy"]}] * 2
    phone = opened(file_of("facility", fighters, plans).encode())
    assert phone.tap("Change the match-up", "Study it").shows("plans-kept")
    phone.tap("Change the match-up", "Remove Bo", "Add Example Harry", "Study it")
    assert not phone.shows("plans-kept")


def test_the_party_wears_the_boards_colour():
    phone = Phone("#/lab/combo").tap("Study the example").wait()
    legend = re.search(r'<li class="corner-(\d)">.*?Bard', phone.host.html, re.DOTALL)
    assert legend[1] == "1"


@pytest.mark.parametrize("showing", ["numbers", "word"])
def test_sending_a_study_of_a_fight_with_secrets_is_named_as_for_another_gm(showing):
    phone = Phone("#/example/shonen-classic")
    phone.table.show([1], showing)
    phone.tap("Fight settings", "Study it in the lab").wait()
    (label,) = (
        name for name, it in phone.screen.controls if it.get("data-do") == "lab.running.send"
    )
    assert ("GM" in label) == (showing == "word")
