"""The lab's larger studies on the page, and how a study travels."""

import json
from functools import partial
from pathlib import Path

import pytest

from fightcard.analysis.lab.cases import Case
from fightcard.analysis.lab.exports.study_links import LinkedStudy, decode_study, encode_study
from fightcard.core import registry
from fightcard.fight.header import Header
from fightcard_web.lab import results
from fightcard_web.lab.screen import ask
from support import causes
from support.app import Phone
from support.facts import holding
from support.lab import asked
from support.workshop import with_edition

NAME = "<img src=x> @everyone"


@pytest.fixture(autouse=True)
def _small_samples(monkeypatch):
    monkeypatch.setattr(results, "SAMPLES", (12, 24))


def example(system_id, *taps):
    return Phone(f"#/lab/{system_id}").tap("Study the example", *taps).wait()


def found(phone):
    return phone.text.partition("my change do?")[2].partition("Send this study")[0]


def by_link(phone):
    link = phone.tap("Send this study", "Copy the link").wait().back().host.copied
    return Phone(link.removeprefix(phone.host.address)).wait()


@pytest.mark.parametrize("system_id", ["shonen", "besm", "combo"])
def test_the_report_is_one_tap_and_leaves_as_a_page_and_a_post(system_id):
    phone = Phone(f"#/lab/{system_id}").tap("Playtest report").wait()
    first_part = phone.screen.parts("finding-headline")[1]
    assert phone.shows("chart.going-first")
    page = phone.tap("Send this study", "Other ways", "Save as a page").host.downloads
    assert first_part in page[f"fightcard-{system_id}-report.html"]
    assert (
        f"[b]{first_part}" in phone.tap("As a post", "BBCode", "Copy the post").wait().host.copied
    )


def test_an_editions_report_stands_beside_another_on_a_strangers_phone():
    phone = with_edition("shonen-classic", die=20)
    phone.app.repository.save_edition("shonen-classic", {"name": "Tiny dice", "die": 2})
    phone.tap("Playtest report", "Beside another edition", "Tiny dice").wait()
    assert (
        phone.gist("finding-summary", "A", "B", "Draft", "Tiny dice").count("A Draft B Tiny dice")
        == 1
    )
    report = found(phone).partition("Playtest report")[2]
    assert report in by_link(phone).text


def test_everyone_in_the_roster_meets_and_a_link_carries_them():
    phone = Phone()
    for rating in range(1, 9):
        sheet = {"name": f"{NAME} {rating}", "styles": {"Poke": rating}}
        phone.app.repository.save_character("shonen-classic", sheet)
    phone.open("#/lab/shonen-classic").tap("Study the example", "Everyone").wait()
    assert phone.gist("finding-headline") == f"{NAME} 8"
    phone.tap("Who takes part", f"{NAME} 8").wait()
    for each in (phone, by_link(phone)):
        assert each.gist("finding-headline", NAME) == f"{NAME} 7"
        assert "<img" not in each.host.html
    assert holding(2, 32, 0).search(phone.tap("Take everyone out").wait().text)


def test_a_table_of_32_is_a_heat_map_that_is_read_a_row_at_a_time():
    phone = Phone()
    for place in range(32):
        sheet = {"name": f"No. {place}", "styles": {"Poke": place // 8 + 1}}
        phone.app.repository.save_character("shonen-classic", sheet)
    phone.open("#/lab/shonen-classic").tap("Study the example", "Everyone").wait()
    assert phone.tap("More charts").host.html.count("h.9v.9") == 32 * 31
    row = phone.tap("Read one row", "No. 0").screen.parts("bars")[-1]
    assert row.count("50.0%") == 7
    assert "Noriko" not in phone.text
    top_two = phone.tap("Fight this", "Fight!").table.fight.header.fighters
    assert [it.styles["Poke"] for it in top_two] == [4, 4]


def test_stopping_keeps_what_was_found():
    phone = Phone("#/lab/combo").tap("Playtest report")
    while not phone.tap("12").shows("finding1"):
        phone.host.waiting.pop(0)()
    first_part = phone.tap("Stop").wait().part("finding1")
    assert phone.shows("study-stopped")
    assert first_part not in phone.tap("Is it fair?").text


def test_a_solved_duel_is_checked_against_best_play_and_a_diceless_one_is_not():
    phone = example("shonen")
    assert "89.5%" in phone.press(
        *phone.screen.offers("lab.results.choose", study="bots")
    ).wait().part("finding")
    assert not example("besm").shows("study.bots")


@pytest.mark.parametrize("system_id", ["shonen", "besm", "combo"])
def test_the_examples_meet_while_the_roster_is_empty(system_id):
    phone = example(system_id, "Everyone")
    assert all(it.name in found(phone) for it in registry.system(system_id).presets)


def test_a_fitted_encounter_can_be_fought():
    phone = example("combo", "Fit", "Hopeless")
    fight = phone.tap("Hopeless:", "Fight!").table.fight
    usual = registry.system("combo").example
    assert fight.header.fighters[:3] == tuple(usual[:3])
    assert fight.header.fighters[3].health > usual[3].health


@pytest.mark.parametrize("button", ["Fight this", "Fight this one"])
def test_the_best_build_is_found_and_can_be_fought(button):
    phone = (
        example("shonen-classic").tap("What is too strong?", "Builds").type("budget", "9").wait()
    )
    assert "exhaustive" in phone.part("finding-summary")
    assert phone.shows("chart.answers")
    label = next(name for name, _ in phone.screen.controls if name.endswith(button))
    best, _ = phone.tap(label, "Fight!").table.fight.header.fighters
    assert max(best.styles.values()) == 9


def test_a_budget_out_of_range_is_explained():
    assert holding("budget", 1, "2,500").search(
        example("shonen").tap("What is too strong?", "Builds").type("budget", "0").wait().text
    )


def test_powers_are_weighed_only_where_somebody_has_one():
    zeal = {"name": "Zeal", "when": "start", "roll": 1}
    phone, edition = Phone(), registry.system("shonen-classic").edition(powers=[zeal])
    phone.app.run(partial(ask, phone.app, "shonen-classic", edition, "powers"))
    assert any("Zeal" in text for key, text in phone.wait().screen.keys.items() if "chart." in key)
    assert "study.powers" not in asked(example("shonen-classic"), "stats").screen.keys


def test_a_budget_that_is_no_number_runs_no_study():
    phone = example("shonen-classic").tap("What is too strong?", "Builds").wait()
    assert "chart.answers" in phone.screen.keys
    assert "chart.answers" not in phone.type("budget", "abc").wait().screen.keys
    assert causes.NOT_WHOLE in phone.text


def test_an_example_that_was_changed_to_fit_is_told_on_every_study():
    phone = with_edition("shonen", max_rating=3).tap("Study a match-up", "Study the example")
    assert "Blade 3" in phone.screen.keys["adapted"]
    assert "adapted" not in example("shonen").screen.keys


def test_a_released_link_names_its_grade_by_label():
    case = Case(header=Header.new("combo", registry.system("combo").example))
    code = encode_study(LinkedStudy(case=case, settings={"study": "fit", "grade": "Hopeless"}))
    chips = [
        it for _, it in Phone(f"#/s/{code}").screen.controls if '"grade"' in it.get("data-args", "")
    ]
    assert [
        json.loads(it["data-args"])["value"] for it in chips if it["aria-pressed"] == "true"
    ] == ["hopeless"]


def test_fight_this_sets_up_the_match_up_under_study():
    phone = (
        with_edition("shonen-classic", die=8).tap("Study a match-up", "Study the example").wait()
    )
    assert phone.tap("Fight this", "Fight!").table.fight.header.edition.die == 8


def test_a_frozen_link_opens_its_study_when_pasted_in_a_sentence():
    frozen = Path(__file__).parents[2] / "samples" / "links-v2.json"
    code = json.loads(frozen.read_text("utf-8"))["study"]
    linked = decode_study(code)
    assert linked.case.plans == ({"stats": ["energy"]}, None)
    assert (linked.case.header.rulings.consequences, linked.settings) == (False, {"study": "stats"})
    phone = Phone("#/receive").type("pasted", f"Look: <https://example.org/#/s/{code}>.")
    phone.tap("Open it")
    assert "Electroninja" in phone.wait().text
    assert phone.app.route == "#/lab/facility/results"


def test_a_cut_or_changed_link_opens_no_other_study():
    link = example("besm").tap("Send this study", "Copy the link").wait().host.copied
    start, _, code = link.removeprefix("https://fightcard.example/").rpartition("/")
    for place in range(1, len(code), 23):
        changed = code[:place] + ("A" if code[place] != "A" else "B") + code[place + 1 :]
        for bad in (code[:place], changed):
            assert causes.DAMAGED in Phone(f"{start}/{bad}").text


@pytest.mark.parametrize(
    "study",
    ["strong", "editions", "stats", "switches", "report", "bots", "everyone", "builds", "none"],
)
def test_settings_that_make_no_sense_fall_back(study):
    phone = example("shonen-classic")
    junk = dict.fromkeys(["seat", "fights", "b.wins_needed", "rival", "entrants", "post"], "-77")
    phone.app.form.values |= junk | {"study": study}
    assert not phone.open(phone.app.route).wait().shows("lab-waiting")
