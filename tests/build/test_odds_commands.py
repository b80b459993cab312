import io
import json
from pathlib import Path

import pytest

from fightcard.analysis.questions import matchup as matchups
from fightcard.analysis.solver.solver import Solver
from fightcard.core import registry
from fightcard.fight.events import Picked
from fightcard.links import decode_fight
from fightcard_build import cli
from support import causes
from support.facts import gist
from support.odds import brawler, matchup

DUEL = [brawler("Zoë 悟空", 3, 3, 8, 6), brawler("Dan", 2, 5, 7, 4)]
ENERGY = {"stats": ["energy"]}
IDLERS = [{"name": "A", "styles": {}}, {"name": "B", "styles": {}}]
STANCE = {"tactical": "rash", "physical": "quick", "weapon": "blade"}


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, content, *flags):
        path = tmp_path / "matchup.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        status = cli.main([command, str(path), *flags])
        return status, *capsys.readouterr()

    return run


def test_odds_in_words_and_as_json(run):
    content = matchup("facility", DUEL, [ENERGY, ENERGY], consequences=False)
    status, text, _ = run("odds", content)
    assert status == 0
    assert gist(text.splitlines()[0], "Zoë 悟空", "Dan") == "Zoë 悟空 55.0% 9.0% Dan 36.0%"
    assert "plans" in text
    figures = json.loads(run("odds", content, "--json")[1])
    assert figures["round"] == pytest.approx({"win": 0.55, "tie": 0.09, "loss": 0.36})


def test_a_file_reads_the_same_however_it_was_saved_or_sent(run, monkeypatch, capsys):
    content = matchup("facility", DUEL, [ENERGY, ENERGY], consequences=False)
    clean = run("odds", content)
    text = json.dumps(content, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert run("odds", text.encode("utf-16")) == clean
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode("utf-8-sig"))))
    assert (cli.main(["odds", "-"]), *capsys.readouterr()) == clean


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"system": "sho', causes.CUT_SHORT),
        (b"[" * 99, causes.TOO_DEEP),
        (b" " * 2**21, causes.TOO_LARGE),
        ([], "JSON object"),
        ({}, "System is missing"),
        (matchup("chess", DUEL), "no system called “chess”"),
        (matchup("facility", DUEL[:1]), "2 to 24 fighters"),
        (matchup("facility", DUEL, mode="fast"), "Mode must be"),
        (matchup("facility", [brawler("A", 2.5), DUEL[1]]), "Fighter 1: Constitution"),
        (matchup("facility", DUEL) | {"plan": []}, "Plan is not a known field"),
        (matchup("facility", DUEL, [ENERGY] * 3), "3 plans for 2 fighters"),
        (matchup("facility", DUEL, [ENERGY, {"stats": ["luck"]}]), "Plan 2: Dan has no stat"),
        (matchup("facility", DUEL, [{"stats": ["energy"] * 2}]), causes.TWICE),
        (matchup("facility", DUEL, [{"stats": []}]), "Plan 1: Stats"),
        (matchup("shonen", IDLERS, [STANCE | {"weapon": "spoon"}]), "not “spoon”"),
        (matchup("shonen", IDLERS, [STANCE | {"weapon": 3}]), "name of a Style"),
        (matchup("shonen", IDLERS, [{"tactical": "rash"}]), "physical"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("command", ["odds", "play"])
def test_a_bad_file_is_refused_by_name(run, command, content, cause):
    status, out, error = run(command, content)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error


@pytest.mark.parametrize("system", registry.listings())
def test_play_prints_a_finished_fight_that_its_seed_repeats(run, system):
    sheets = [sheet.model_dump(mode="json") for sheet in registry.system(system).example]
    content = matchup(system, DUEL if system == "facility" else sheets)
    first, again, other = (run("play", content, "--seed", seed) for seed in "556")
    assert first == again != other
    (code,) = first[1].split()
    assert decode_fight(code).ending


def test_play_keeps_to_the_plans(run):
    plan = {"stats": ["Physical", "energy"]}
    code = run("play", matchup("facility", DUEL, [plan, plan]), "--seed", "1")[1]
    picks = [event for event in decode_fight(code).events if isinstance(event, Picked)]
    attacks = {(p.args["stat"], p.args["second"]) for p in picks if p.action == "attack"}
    assert attacks == {("physical", "energy")}


def test_play_refuses_a_fight_that_never_ends(run):
    status, out, error = run("play", matchup("shonen", IDLERS))
    assert (status, out) == (2, "")
    assert "never ends" in error


def test_play_refuses_a_fight_that_outgrows_the_log(run, monkeypatch):
    monkeypatch.setattr(matchups, "MAX_EVENTS", 50)
    status, _, error = run("play", matchup("facility", [brawler("Titan", 999, 5)] * 2))
    assert status == 2
    assert "does not end" in error


def test_names_are_printed_whatever_the_terminal_can_encode(run, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setattr("sys.stdout", terminal)
    assert run("odds", matchup("facility", DUEL, mode="single_roll"))[0] == 0
    assert "Zoë 悟空" in terminal.buffer.getvalue().decode()


def test_the_manuals_match_up_is_a_valid_file(run):
    manual = (Path(__file__).parents[2] / "docs" / "odds.md").read_text(encoding="utf-8")
    example = manual.partition("```json")[2].partition("```")[0]
    assert "Harry wins: 77.2%" in run("odds", example.encode())[1]


@pytest.mark.parametrize("style", ["magical  hax", "Origami"])
def test_a_plan_may_name_a_style_that_its_sheet_leaves_out(run, style):
    sheets = [{"name": "A", "styles": {"Ninja Crap": 9}}, {"name": "B", "styles": {"Origami": 1}}]
    content = matchup("shonen-classic", sheets, [{"style": style}])
    assert json.loads(run("odds", content, "--json")[1])["fight"]["loss"] == 1
    assert decode_fight(run("play", content)[1]).ending.winners == (1,)
    content["plans"] = [{"style": "Ninja Carp"}]
    assert "not “Ninja Carp”" in run("odds", content)[2]


@pytest.mark.parametrize("command", ["odds", "play", "replay"])
def test_a_closed_standard_input_is_refused(command, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", None)
    assert cli.main([command, "-"]) == 2
    assert "Standard input is closed" in capsys.readouterr().err


def test_play_solves_nothing_while_a_long_fight_is_getting_somewhere(run, monkeypatch):
    monkeypatch.delattr(Solver, "outlook")
    monkeypatch.setattr(matchups, "_LONG_FIGHT", 20)
    titans = [brawler("Titan", 400, 6), brawler("Giant", 100, 5)]
    assert decode_fight(run("play", matchup("facility", titans), "--seed", "1")[1]).now.round > 40


CHAMPION = {"rash": 1, "cautious": 2, "evasive": 2, "forceful": 2, "magic": 3}
TITLE_FIGHT = {
    "system": "shonen",
    "fighters": [IDLERS[0], {"name": "Champion", "styles": CHAMPION}],
}


def test_the_best_builds_against_a_champion(run):
    answer = json.loads(run("builds", TITLE_FIGHT, "--budget", "8", "--json")[1])
    wins = [build["win"] for build in answer["best"]]
    assert wins[0] == pytest.approx(0.9429658952434359, abs=1e-6)
    assert (wins, answer["exhaustive"]) == (sorted(wins, reverse=True), True)
    assert sum(answer["best"][0]["styles"].values()) == 8
    lines = run("builds", TITLE_FIGHT, "--budget", "8")[1].splitlines()
    assert gist(lines[0], "Champion") == "8 Champion"
    assert (lines[1].split()[0], gist(lines[-1], "No")) == ("94.3%", "No")


@pytest.mark.parametrize("budget", ["-1", "many"])
def test_a_bad_budget_is_refused(run, budget):
    status, out, error = run("builds", TITLE_FIGHT, "--budget", budget)
    assert (status, out, "budget" in error.lower()) == (2, "", True)
