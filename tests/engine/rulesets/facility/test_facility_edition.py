from random import Random

import pytest

from fightcard import decode_fight, encode_fight, matchup_odds, new_table
from fightcard.analysis.questions.matchup import matchup_of
from fightcard.analysis.solver.game import Game
from fightcard.analysis.solver.solver import Solver
from fightcard.core.choices import Choice
from fightcard.core.models import checked
from fightcard.core.work import finish
from fightcard.errors import Refusal
from fightcard.rulesets.facility.edition import FacilityEdition
from fightcard.rulesets.facility.play.facts import Pressed
from fightcard.rulesets.facility.sheet import FacilitySheet
from support import causes
from support.facts import facts, gist, gists, holding
from support.line_ups import facility as random_facility
from support.odds import brawler, matchup, outlook_of

WIZARDS = {"die": 6, "stats": ["Might", "Wits"], "outwit_stat": "wits", "outwit_bonus": 3}


def sheet(name="A", constitution=5, **stats):
    return {"name": name, "stats": stats, "constitution": constitution}


def stats_in_a_fight(stats, edition=None):
    table = new_table("facility", [sheet(**stats), sheet("B")], edition=edition)
    return table.fight.header.fighters[0].stats


def test_another_die_agrees_with_the_reference():
    fighters = [brawler("A", 4, 3, 6, 4), brawler("B", 6, 8, 6, 4)]
    plans = [{"stats": ["energy"]}, {"stats": ["physical"]}]
    odds = matchup_odds(
        matchup("facility", fighters, plans, consequences=False) | {"edition": {"die": 6}}
    )
    assert odds["round"] == pytest.approx({"win": 6 / 36, "tie": 4 / 36, "loss": 26 / 36}, abs=1e-9)
    assert odds["fight"]["win"] == pytest.approx(0.01067075014, abs=1e-9)


def test_a_fight_follows_its_edition():
    table = new_table("facility", [sheet(wits=4), sheet("B", might=2)], edition=WIZARDS)
    for seat, stat in enumerate(["wits", "might"]):
        table.pick(seat, table.fight.rules.attack_choice(seat, [stat], 1 - seat))
    with pytest.raises(Refusal, match=holding("d6", 7)):
        table.enter_dice({0: "7"})
    table.enter_dice({0: "6", 1: "1"})
    table.pick(0, Choice.of("press", stat="wits"))
    assert facts(table, Pressed) == [Pressed(0, 1, "wits", 3)]
    assert gists(table, "wits")[-1] == "A +3 B wits"
    assert decode_fight(encode_fight(table.fight)).now == table.fight.now


@pytest.mark.parametrize(
    ("edition", "field", "message"),
    [
        ({"die": 1}, "die", holding(causes.AT_LEAST, 2)),
        ({"die": 101}, "die", holding(causes.AT_MOST, 100)),
        ({"stats": []}, "stats", holding(causes.AT_LEAST, 1)),
        ({"stats": [f"stat {n}" for n in range(13)]}, "stats", holding(causes.AT_MOST, 12)),
        ({"stats": ["intelligence", "Luck", "luck"]}, "stats.2", causes.TWICE),
        ({"stats": ["intelligence", "a/b"]}, "stats.1", "goes in tags"),
        ({"stats": ["Constitution"]}, "stats.0", "never rolled"),
        ({"stats": ["might"]}, "outwit_stat", holding("intelligence", "stats")),
        ({"outwit_bonus": -1}, "outwit_bonus", holding(causes.AT_LEAST, 0)),
    ],
)
def test_what_cannot_run_is_refused_by_its_field(edition, field, message):
    with pytest.raises(Refusal, match=message) as refusal:
        checked(FacilityEdition, edition)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("edition", "warning"),
    [
        ({"stats": ["intelligence"]}, "Nobody can do damage"),
        ({"outwit_stat": None, "outwit_bonus": 2}, "never given"),
        ({"die": 4, "outwit_bonus": 4}, "outweighs the d4"),
    ],
)
def test_what_makes_no_sense_is_named_and_can_still_be_played(edition, warning):
    assert FacilityEdition().warnings() == []
    (found,) = checked(FacilityEdition, edition).warnings()
    assert warning in found
    three = [sheet(name, intelligence=3) for name in "ABC"]
    assert matchup_odds(matchup("facility", three) | {"edition": edition})["fight"]["rounds"] > 0


def test_a_stat_that_the_rules_dropped_does_not_fit_unless_it_is_zero():
    edition, harry = checked(FacilityEdition, WIZARDS), checked(FacilitySheet, brawler("H", 5, 3))
    assert [misfit.field for misfit in edition.misfits(harry)] == ["stats.physical"]
    assert edition.ratings(harry)["physical"] == 3
    fitted = stats_in_a_fight({"luck": 2, "energy": 0, "wits": 1}, WIZARDS)
    assert list(fitted.items()) == [("might", 0), ("wits", 1), ("luck", 2)]


def test_the_example_characters_follow_renamed_stats():
    edition = {"stats": ["physical", "magic", "intelligence", "luck"]}
    harry = new_table("facility", edition=edition).fight.header.fighters[0]
    assert harry.stats == {"physical": 3, "magic": 8, "intelligence": 6, "luck": 5}


def test_the_stats_of_the_rules_count_towards_the_limit():
    with pytest.raises(Refusal, match=holding(causes.AT_MOST, 12, "stats")):
        stats_in_a_fight({f"stat {n}": 1 for n in range(10)})


@pytest.mark.parametrize(
    "stats",
    [
        {"int": 8, "energy": 2, "physical": 3},
        {"PHYS": 3, "NRG": 2, "Intel.": 8},
        {"p": 3, "e": 2, "i": 8},
        {"physique": 3, "en": 2, "IQ": 8},
        {"phisical": 3, "energy": 2, "inteligence": 8},
    ],
)
def test_short_names_read_like_the_clean_file(stats):
    clean = [("physical", 3), ("energy", 2), ("intelligence", 8)]
    assert list(stats_in_a_fight(stats).items()) == clean


def test_short_names_give_the_odds_of_the_clean_file():
    def odds(fighter, stat):
        plans = [{"stats": [stat]}, None]
        return matchup_odds(matchup("facility", [fighter, brawler("B", 2, 4)], plans))

    clean = odds(sheet(constitution=2, intelligence=8), "intelligence")
    assert odds({"name": "A", "stats": {"int": 8, "Con": 2}}, "INT") == clean
    assert odds({"name": "A", "stats": {"int": 8}, "con": 2}, "int") == clean


def test_two_short_names_for_one_stat_are_refused():
    with pytest.raises(Refusal, match=holding("intelligence", causes.TWICE)):
        stats_in_a_fight({"int": 8, "iq": 2})


def test_beside_its_full_name_a_short_name_is_a_stat_of_its_own_and_says_so():
    stats = {"physical": 1, "energy": 0, "intelligence": 0, "int": 8}
    rules = new_table("facility", [sheet(**stats), sheet("B")]).fight.rules
    assert rules.sheets[0].stats == stats
    assert not rules.outwits(["int"])
    assert [gist(it, "A", "int", "intelligence") for it in rules.warnings()] == [
        "A int intelligence"
    ]


@pytest.mark.parametrize("seed", range(6))
def test_the_solvers_shortcuts_hold_under_any_edition(seed):
    random = Random(seed)
    edition = random_facility.edition("facility", random) | {"die": random.randint(2, 5)}
    edition["stats"] = edition["stats"][:2]
    edition["outwit_stat"] = random.choice([*edition["stats"], None])
    fighters = [
        sheet(name, 2, **{stat: random.randint(0, 3) for stat in edition["stats"]}) for name in "AB"
    ]
    written = matchup("facility", fighters, consequences=False) | {"edition": edition}
    analyst = matchup_of(written).analyst
    plain = finish(Solver(Game(analyst.rules, analyst.by_plan)).outlook(analyst.rules.start()))
    assert outlook_of(analyst).worth == pytest.approx(plain.worth, abs=1e-9)


def test_a_duel_that_a_large_die_puts_out_of_reach_is_simulated():
    written = matchup("facility", [brawler(name, 15, 5, 5, 5) for name in "AB"])
    analyst = matchup_of(written).analyst
    assert analyst.solver(analyst.rules.start())
    assert matchup_odds(written | {"edition": {"die": 100}})["fight"]["simulated_fights"]
