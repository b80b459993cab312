"""Fights under editions: reference odds, help, switches, bots, and the largest of everything."""

from itertools import product
from math import prod
from random import Random

import pytest

from fightcard.analysis.questions.matchup import matchup_of
from fightcard.analysis.simulation import simulate
from fightcard.core.choices import Choice
from fightcard.core.work import finish
from fightcard.errors import Refusal
from fightcard.rulesets.combo.analysis.analyst import ComboAnalyst
from fightcard.rulesets.combo.maneuvers.model import MAX_WEAPONS, Outcome
from fightcard.rulesets.combo.manifest import COMBO
from fightcard.rulesets.combo.play.facts import Declared
from fightcard.rulesets.combo.play.options import MOST_SPLITS
from fightcard.rulesets.combo.play.resolver import MAX_DAMAGE_DICE
from fightcard.rulesets.combo.play.results import Damage
from fightcard.rulesets.combo.tokens import AUTHORS_TOKENS, Tokens
from fightcard.rulesets.combo.worked_edition import FIRE_AND_RALLY
from support.combo import BANDIT, HERO, adversary, amend, fighter, hero, largest, pick, under, use
from support.facts import gist, gists, holding

STRONG = {"str": 4, "dex": 5, "con": 3, "int": 3, "wis": 3, "cha": 2, "def": 3}
ANN, BO, RAT = range(3)
DETONATE = {
    "pool": ["int", "wis"],
    "defences": ["con", "def"],
    "spends": ["burn", "strain"],
    "judgment": {"damage_per_token": 2},
    "temperance": {"weapons": 1, "die_per_token": 8},
    "fortune": {"weapons_per_token": 1, "damage_per_token": 3},
}
BLUNT = {"judgment": {}, "temperance": {"weapons": 1}, "fortune": {"weapons": 3}}


@pytest.mark.parametrize(
    ("edition", "plan", "expected"),
    [
        (
            {"tokens": [*AUTHORS_TOKENS, "burn"], "maneuvers": {"detonate": DETONATE}},
            {"maneuver": "detonate", "consume": {"burn": 1, "strain": 1}},
            (0.351165980796, 0.329218106996, 0.319615912209, 9.674897119342),
        ),
        (
            {"die": 10, "success_from": 7, "maneuvers": {"overpower": BLUNT}},
            {"maneuver": "overpower"},
            (0.1586304, 0.2612736, 0.580096, 7.0054656),
        ),
    ],
)
def test_reference_odds(edition, plan, expected):
    fighters = [hero(abilities=STRONG), adversary()]
    matchup = matchup_of(
        {"system": "combo", "edition": edition, "fighters": fighters, "plans": [plan]}
    )
    figures = finish(matchup.analyst.report()).figures
    assert [*figures["outcome"].values(), figures["mean_damage"]] == pytest.approx(
        expected, abs=1e-9
    )


@pytest.mark.parametrize("runs", [(), ((1, 1),), ((2, 3),), ((1, 4), (2, 5)), ((1, 1), (2, 2))])
@pytest.mark.parametrize("lowest", range(4))
def test_the_mean_of_halved_damage_agrees_with_every_roll(runs, lowest):
    damage = Damage(runs, lowest - sum(count for count, _ in runs), halved=True)
    sides = damage.dice.sides
    rolls = product(*(range(1, most + 1) for most in sides))
    dealt = sum(damage.dealt(sum(faces) + damage.flat) for faces in rolls)
    assert damage.mean == pytest.approx(dealt / prod(sides))


def test_the_step_is_the_editions():
    table = under({"step": 1})
    use(table, HERO, "mockery", BANDIT, "1111")
    use(table, BANDIT, "overpower", HERO, "6666", "1 1")
    assert fighter(table, HERO).tokens["strain"] == 2


def party(edition=FIRE_AND_RALLY, **ann):
    return under(edition, hero("Ann", **ann), hero("Bo"), adversary("Rat"))


def test_help_heals_up_to_full_health_and_clears_the_largest_stacks():
    table = party()
    amend(table, BO, health=15, burn=3, strain=1)
    use(table, ANN, "rally", BO, "6666")
    assert gists(table, "Fortune", "Burn")[-3:] == ["4 2 Fortune", "Bo 5 20", "Bo 2 Burn"]
    assert fighter(table, BO)[:2] == (20, Tokens(burn=1, strain=1))


@pytest.mark.parametrize(
    ("action", "target", "message"),
    [
        ("rally", ANN, holding("Rally", "ally")),
        ("rally", RAT, holding("Rally", "ally")),
        ("rally", BO, holding("Bo", "out")),
        ("expose", RAT, holding("Ann", "know", "Expose")),
    ],
)
def test_a_bad_pick_is_named(action, target, message):
    table = party(maneuvers=["rally"])
    amend(table, BO, health=0)
    with pytest.raises(Refusal, match=message):
        pick(table, ANN, action, target=target)


def test_a_fighter_sheds_before_spending_their_own_tokens():
    effects = {str(outcome): {"heal_per_token": 2} for outcome in Outcome}
    breathe = {"aim": "self", "pool": ["con"], "against": 0, "spends": ["strain"], **effects}
    table = party({"maneuvers": {"breathe": breathe}})
    amend(table, ANN, health=5, strain=3)
    with pytest.raises(Refusal, match=holding("Ann", 2, "Strain", 3)):
        use(table, ANN, "breathe", ANN, strain=3)
    use(table, ANN, "breathe", ANN, "11", strain=2)
    assert fighter(table, ANN)[:2] == (9, Tokens())
    assert "Ann Breathe 2 Strain" in gists(table, "Breathe", "Strain")


def test_a_line_up_that_can_do_nothing_is_warned_of():
    rules = under(None, hero(maneuvers=[]), adversary(maneuvers=["mockery", "pummel"])).fight.rules
    assert [gist(it, "Hero", "Bandit") for it in rules.warnings()] == ["Hero"]
    rules = under(None, hero(maneuvers=["feint"]), adversary(maneuvers=["pummel"])).fight.rules
    assert [gist(it, "Hero", "Bandit", "damage") for it in rules.warnings()] == ["damage"]


@pytest.mark.parametrize(
    ("judgment", "on_user"), [({"target_per_step": {"strain": -2}}, 2), ({"heal": 1}, 0)]
)
def test_the_overpower_switch_rereads_only_a_minus_strain(judgment, on_user):
    edition = {"maneuvers": {"overpower": {"judgment": judgment}}}
    table = under(edition, overpower_judgment="user_gains")
    use(table, HERO, "overpower", BANDIT, "1111")
    assert fighter(table, HERO).tokens["strain"] == on_user


def test_torment_keeps_its_name_beside_a_token_called_woe():
    kinds = under({"tokens": [*AUTHORS_TOKENS, "woe"]}, torment_name="Woe").fight.rules.kinds
    assert list(map(kinds.label, kinds.names)) == ["Vulnerable", "Strain", "Torment", "Woe"]


def test_a_picked_die_is_one_of_the_editions():
    table = under({"die": 10, "success_from": 8}, pick_a_die=True)
    use(table, HERO, "overpower", BANDIT, "7 8 9 10")
    pick(table, HERO, "take_die", face=10)
    assert gists(table, "Temperance")[3:5] == ["2 2 Temperance", "Bandit 10 10"]


def test_of_millions_of_ways_to_shed_few_are_listed_and_any_is_taken():
    table = largest()
    names = table.fight.rules.kinds.names
    pick(table, HERO, "shed", **Tokens({names[0]: 1}).as_args(names))
    pick(table, HERO, "pass")
    assert len(table.to_pick[0].options) < MOST_SPLITS + 20
    split = dict.fromkeys(names, 1) | {names[0]: 9}
    with pytest.raises(Refusal, match=holding("shed", 20)):
        table.pick(BANDIT, Choice.of("shed", **split | {names[1]: 2}))
    table.pick(BANDIT, Choice.of("shed", **split))
    assert fighter(table, BANDIT).tokens[names[0]] == 90


def test_damage_dice_past_the_limit_count_as_their_average():
    table = largest(heroes_shed=0)
    held = fighter(table, BANDIT).tokens
    use(table, HERO, "m0", BANDIT, " ".join(["1"] * 40), **held.counts)
    pool = table.fight.now.pool(HERO)
    dice = 20 * MAX_WEAPONS * held.total + held.total
    assert len(pool.dice) == MAX_DAMAGE_DICE
    assert pool.scoring.start == (dice - MAX_DAMAGE_DICE) * 50.5


def suggestion(table):
    return ComboAnalyst(table.fight.rules).sensible(
        table.fight.now.state, table.to_pick[0], Random(0)
    )


def test_the_bot_rallies_only_an_ally_in_need():
    table = party()
    assert suggestion(table).action != "rally"
    amend(table, BO, health=3, vulnerable=2)
    assert suggestion(table) == Choice.of("rally", target=BO)


def test_the_bot_places_no_token_that_its_side_cannot_spend():
    bard, knight, *_, ogre = COMBO.presets
    assert suggestion(under(None, bard, knight, ogre)).action == "mockery"
    assert suggestion(under({"maneuvers": {"feint": None}}, bard, knight, ogre)).action != "mockery"


def test_bots_use_all_that_the_worked_edition_adds_and_finish_their_fights():
    used = set()

    def watch(state, answer, facts):
        used.update(fact.maneuver for fact in facts if isinstance(fact, Declared))

    analyst = ComboAnalyst(under(FIRE_AND_RALLY, *COMBO.example).fight.rules)
    bouts = finish(simulate(analyst, fights=40, watch=watch))
    assert used >= {"ignite", "detonate", "rally"}
    assert max(bout.rounds for bout in bouts) < 15
