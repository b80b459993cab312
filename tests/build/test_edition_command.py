import json

import pytest

from fightcard.analysis.questions.matchup import matchup_of
from fightcard.core import registry
from fightcard.errors import Refusal
from fightcard_build.cli import main
from support.facts import holding


def printed(capsys, system):
    assert main(["edition", system]) == 0
    return json.loads(capsys.readouterr().out)


def matchup(system_id, edition):
    fighters = [sheet.model_dump(mode="json") for sheet in registry.system(system_id).example]
    return matchup_of({"system": system_id, "edition": edition, "fighters": fighters})


@pytest.mark.parametrize("system_id", registry.listings())
def test_it_is_complete_and_reads_back_as_the_authors_rules(system_id, capsys):
    edition = printed(capsys, system_id.upper())
    # Only the editor gives an edition a lineage.
    assert edition.keys() == registry.system(system_id).edition.model_fields.keys() - {"lineage"}
    assert matchup(system_id, edition).header.edition.is_authors


def test_one_changed_number_is_the_only_difference(capsys):
    edition = printed(capsys, "combo") | {"name": "Draft 2"}
    edition["maneuvers"]["pummel"]["title"] = "Batter"
    written = matchup("combo", edition).header.edition.written()
    assert written == {"name": "Draft 2", "maneuvers": {"pummel": {"title": "Batter"}}}


def test_an_editions_file_may_be_pasted_whole_into_a_match_up():
    file = {"fightcard": "edition", "version": 1, "system": "facility", "edition": {"die": 6}}
    assert matchup("facility", file).header.edition.die == 6
    with pytest.raises(Refusal, match=holding("facility", "combo")):
        matchup("combo", file)


def test_an_unknown_system_is_refused_with_the_known_ones(capsys):
    assert main(["edition", "chess"]) == 2
    assert "Try: shonen, shonen-classic" in capsys.readouterr().err
