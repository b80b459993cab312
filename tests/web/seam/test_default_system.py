"""The architecture page's tiny system, played with nothing but its engine folder."""

import re
import sys
from pathlib import Path
from random import Random

import icepool
import pytest

import fightcard
from fightcard import Choice, rulesets
from fightcard.analysis.analysts import new_analyst
from fightcard.analysis.simulation import estimate, simulate
from fightcard.core import registry
from fightcard.core.work import finish
from fightcard.links.encoding.vocabulary import vocabulary
from support import causes, evening
from support.app import Phone
from support.facts import holding
from support.play import played_out, table_of
from support.seeded import seeded

PAGE = Path(__file__).parents[3] / "docs" / "architecture.md"
FILES = dict(
    re.findall(r"`(fencing/\w+\.py)`[^`]*```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)
)


@pytest.fixture(scope="module", autouse=True)
def fencing(tmp_path_factory):
    assert "fencing" not in registry.listings()
    folder = tmp_path_factory.mktemp("rulesets")
    (folder / "fencing").mkdir()
    for name, source in FILES.items():
        (folder / name).write_text(source, "utf-8")
    rulesets.__path__.append(str(folder))
    registry.listings.cache_clear()
    yield
    del registry.listings()["fencing"]
    rulesets.__path__.remove(str(folder))
    for name in [name for name in sys.modules if name.startswith("fightcard.rulesets.fencing")]:
        del sys.modules[name]


def test_it_is_tiny():
    assert sum(source.count("\n") for source in FILES.values()) <= 150


def test_a_character_is_built_from_its_sheet_model():
    phone = Phone("#/build").tap("Fencing").type("name", "Foil").type("skill", "7")
    assert holding("Skill", causes.AT_MOST, 6).search(phone.tap("Save").screen.problems["skill"])
    phone.type("skill", "5").tap("Stamina: more", "Feint", "Save")
    (character,) = phone.app.repository.characters()
    assert dict(character.sheet) == {"name": "Foil", "skill": 5, "stamina": 4, "forte": "feint"}
    assert "Skill 5 Stamina 4 Forte Feint" in phone.open(f"#/character/{character.id}").text


def test_a_bout_is_played_through_the_screens():
    phone = Phone().tap("Play", "Try it: Fencing")
    for _ in range(4):
        phone.tap("Feint", "Lock in", "Ready: Sabre", "Parry", "Lock in")
        if "faces.0" not in phone.screen.fields:
            phone.tap("My dice")
        phone.type("faces.0", "6").type("faces.1", "1").tap("Enter")
        assert "Rapier tries a feint." in phone.text
    assert [phone.gist(it) for it in ("ending-verdict", "ending-fates")] == ["Rapier", "Sabre"]
    assert "Rapier’s chance to win" in phone.tap("Review the fight").wait().text


@seeded("fencing")
def test_a_sealed_round_is_played_by_link():
    rapier = Phone("#/example/fencing")
    rapier.table.play_as([0])
    rapier.open(rapier.app.route).tap("Lock in")
    sabre = Phone(f"#/f/{fightcard.encode_fight(rapier.table.fight)}").tap("Play as Sabre")
    sabre.tap("Parry", "Lock in")
    rapier.open(f"#/f/{fightcard.encode_fight(sabre.table.fight)}")
    assert rapier.table.fight.now.round == 2
    assert "Sabre tries a parry." in rapier.text


def test_a_link_holds_a_whole_bout_in_its_own_words():
    fight = played_out(fightcard.new_table("fencing", rulings={"edge": 4}, seed=1)).fight
    again = fightcard.decode_fight(fightcard.encode_fight(fight))
    assert (again.header, again.events) == (fight.header, fight.events)
    assert {"skill", "edge", "fence", "move", "lunge", "stamina"} <= set(vocabulary("fencing"))


def test_its_odds_are_exact():
    fighters = [{"name": "A", "skill": 3, "stamina": 1}, {"name": "B", "stamina": 1}]
    plans = [{"action": "fence", "move": "lunge"}, {"action": "fence", "move": "parry"}]
    odds = fightcard.matchup_odds({"system": "fencing", "fighters": fighters, "plans": plans})
    lead = (icepool.d10 + 3) - (icepool.d6 + 2 + 2)
    expected = lead.probability(">", 0) / lead.probability("!=", 0)
    assert (odds["method"], odds["fight"]["win"]) == ("exact", pytest.approx(float(expected)))


def test_its_screens_show_odds_rules_and_studies():
    assert Phone("#/example/fencing").wait().shows("is-exact")
    assert "What the better move adds." in Phone("#/rules/fencing").text
    lab = Phone("#/lab/fencing").tap("Study the example").wait()
    assert lab.shows("chart.winners")
    assert "Skill 3 → 4" in lab.tap("What is too strong?", "Stats").wait().text


def test_its_bot_beats_random_play():
    twins = [{"name": name, "stamina": 5} for name in "AB"]
    analyst = new_analyst(fightcard.new_table("fencing", twins).fight.header)
    bouts = finish(simulate(analyst, levels=["sensible", "random"], fights=300))
    assert estimate(bout.winners == (0,) for bout in bouts).interval[0] > 0.5
    state = analyst.rules.start()
    pick = analyst.sensible(state, analyst.rules.ask(state).offers[0], Random(0))
    assert pick in [Choice.of("fence", move=move) for move in ("lunge", "parry", "feint")]


def test_it_can_be_hosted_against_a_masked_opponent():
    table = table_of("fencing")
    table.show([1], "word")
    gm = evening.host_of(table)
    rapier = evening.paired(gm).tap("Rapier")
    evening.settle(gm.tap("Go to the fight"), rapier)
    evening.settle(evening.big_button(rapier.tap("Parry")), gm)
    evening.settle(evening.big_button(evening.big_button(gm)), rapier)
    assert (gm.table.fight.now.round, gm.table.fight.events[0].args) == (2, {"move": "parry"})
    assert evening.stage(rapier) == "pick"
