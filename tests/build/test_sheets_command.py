import json
import re

import pytest

from fightcard import matchup_odds
from fightcard_build.cli import main
from support import causes
from support.facts import holding
from support.sheets import workbook

TABLE = "Name;Cunning;Sword\nNoriko;2;4\nZen;1;3\n"


@pytest.fixture
def sheets(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "in.csv").write_bytes(
            text if isinstance(text, bytes) else text.encode("utf-16")
        )
        status = main(["sheets", str(tmp_path / "in.csv"), "--system", "shonen", *options])
        out, error = capsys.readouterr()
        return status, json.loads(out or "[]"), error

    return run


def test_its_sheets_are_a_match_ups_fighters(sheets):
    status, fighters, error = sheets(TABLE, "--column", "Sword=blade")
    assert (status, error, fighters[1]["styles"]) == (0, "", {"cunning": 1, "blade": 3})
    assert matchup_odds({"system": "shonen", "fighters": fighters})["fight"]["win"] > 0.5


def test_a_column_that_is_left_out_is_named(sheets):
    status, _, error = sheets(TABLE)
    assert (status, re.findall(r"Line (\d): “(.*?)”", error)) == (
        0,
        [("1", "Sword"), ("2", "4"), ("3", "3")],
    )


def test_what_a_sheet_has_no_place_for_goes_to_standard_error(sheets):
    _, _, error = sheets("Zen\nA calm monk\nCunning 1 (lazy)")
    assert re.findall("“(.*?)”", error) == ["A calm monk", "(lazy)"]


def test_of_several_sheets_one_must_be_chosen(sheets):
    book = workbook(Heroes=[["Name", "Rash"], ["Zen", 1]], Foes=[["Name", "Rash"], ["Oni", 2]])
    for options in ((), ("--sheet", "Pets")):
        status, fighters, error = sheets(book, *options)
        assert (status, fighters, "“Heroes”, “Foes”" in error) == (2, [], True)
    status, [oni], error = sheets(book, "--sheet", "foes")
    assert (status, oni["name"], "Heroes" in error) == (0, "Oni", True)


def test_a_bad_cell_is_refused_by_its_place_and_the_rest_is_printed(sheets):
    status, fighters, error = sheets(TABLE.replace("1", "x"), "--column", "Sword=blade")
    assert (status, [it["name"] for it in fighters]) == (2, ["Noriko"])
    assert holding("fightcard", 3, "Cunning", causes.NOT_WHOLE).match(error)
    assert error.count("\n") == 1


@pytest.mark.parametrize(("pair", "cause"), [("Axe=blade", "The headings"), ("Sword=axe", "Try")])
def test_a_bad_match_is_refused(sheets, pair, cause):
    status, _, error = sheets(TABLE, "--column", pair)
    assert (status, cause in error) == (2, True)
