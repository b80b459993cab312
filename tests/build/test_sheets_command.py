import json

import pytest

from fightcard import matchup_odds
from fightcard_build.cli import main

TABLE = "Name;Cunning;Sword\nNoriko;2;4\nZen;1;3\n"


@pytest.fixture
def sheets(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "in.csv").write_bytes(text.encode("utf-16"))
        status = main(["sheets", str(tmp_path / "in.csv"), "--system", "shonen", *options])
        out, error = capsys.readouterr()
        return status, json.loads(out or "[]"), error

    return run


def test_its_sheets_are_a_match_ups_fighters(sheets):
    status, fighters, error = sheets(TABLE, "--column", "Sword=blade")
    assert (status, error, fighters[1]["styles"]) == (0, "", {"cunning": 1, "blade": 3})
    assert matchup_odds({"system": "shonen", "fighters": fighters})["fight"]["win"] > 0.5


def test_a_column_that_is_left_out_is_named(sheets):
    assert sheets(TABLE)[::2] == (0, "fightcard: “Sword” is left out.\n")


def test_a_bad_cell_is_refused_by_its_place_and_the_rest_is_printed(sheets):
    status, fighters, error = sheets(TABLE.replace("1", "x"), "--column", "Sword=")
    assert (status, [it["name"] for it in fighters]) == (2, ["Noriko"])
    assert error == "fightcard: Row 3, column “Cunning”: Cunning must be a whole number.\n"


@pytest.mark.parametrize(("pair", "cause"), [("Axe=blade", "The headings"), ("Sword=axe", "Try")])
def test_a_bad_match_is_refused(sheets, pair, cause):
    status, _, error = sheets(TABLE, "--column", pair)
    assert (status, cause in error) == (2, True)
