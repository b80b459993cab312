import json

import pytest

from fightcard.core import registry
from fightcard_build.cli import main
from support.facts import gist

FIGHTERS = [{"name": name, "styles": {"Big": 2, "Small": 1}} for name in "AB"]


def test_a_system_is_reported_on_with_its_example(capsys):
    assert main(["playtest", "besm", "--fights", "20", "--format", "markdown"]) == 0
    assert "**Going first makes no difference** (exact)" in capsys.readouterr().out


def test_a_files_edition_is_set_beside_the_authors(capsys, tmp_path):
    file, edition = tmp_path / "draft.json", {"name": "Coins", "die": 2}
    file.write_text(
        json.dumps({"system": "shonen-classic", "edition": edition, "fighters": FIGHTERS})
    )
    assert (
        main(["playtest", str(file), "--versus-authors", "--fights", "20", "--format", "page"]) == 0
    )
    page = capsys.readouterr().out
    authors = registry.system("shonen-classic").edition().title
    assert f"A Coins B {authors}" in gist(page, "A", "B", "Coins", authors)
    assert "Die 6 2" in gist(page, "Die")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["besm", "--fights", "0"], "from 2 to"),
        (["besm", "--versus-authors"], "with an edition"),
        (["chess"], "chess"),
    ],
)
def test_a_refusal_names_its_cause(capsys, arguments, cause):
    assert main(["playtest", *arguments]) == 2
    assert cause in capsys.readouterr().err
