"""A maneuver's odds against reference figures, icepool and the tracker; and the sensible bot."""

from collections import Counter
from itertools import product
from random import Random

import icepool
import pytest

from fightcard.analysis import pools
from fightcard.core import registry
from fightcard.core.choices import allows
from fightcard.core.work import finish
from fightcard.errors import Refusal
from fightcard.fight.events import Rolled
from fightcard.rulesets.combo.analysis.analyst import ComboAnalyst
from fightcard.rulesets.combo.analysis.forecast import odds_of
from fightcard.rulesets.combo.play.facts import Hit, Judged
from fightcard.rulesets.combo.play.state import Attempt
from fightcard.rulesets.combo.sheet import ABILITIES
from support import causes
from support.combo import BANDIT, HERO, adversary, amend, hero, staged, use
from support.facts import holding
from support.line_ups import random_line_up, random_rulings
from support.play import random_choice

OUTCOMES = ("judgment", "temperance", "fortune")
FOUR_AGAINST_TWO = (0.592592592593, 0.296296296296, 0.111111111111)
FIVE_AGAINST_THREE = (0.79012345679, 0.164609053498, 0.045267489712)
TWO = {"vulnerable": 2}


def figures(table, maneuver, consume):
    analyst = ComboAnalyst(table.fight.rules, [{"maneuver": maneuver, "consume": consume}])
    found = finish(analyst.report()).figures
    return [found["outcome"][outcome] for outcome in OUTCOMES], found["mean_damage"]


@pytest.mark.parametrize(
    ("maneuver", "consume", "bands", "outcomes", "damage"),
    [
        ("overpower", {}, "exact", FOUR_AGAINST_TWO, 3.888888888889),
        ("expose", {}, "exact", FIVE_AGAINST_THREE, 1.749657064472),
        ("mockery", {}, "exact", (0.888888888889, 0.098765432099, 0.012345679012), 0),
        ("feint", TWO, "exact", FIVE_AGAINST_THREE, 9.010288065844),
        ("pummel", TWO, "exact", FOUR_AGAINST_TWO, 7.222222222222),
        ("overpower", {}, "near_miss", (0.197530864198, 0.691358024691, 1 / 9), 3.888888888889),
    ],
)
def test_the_sample_stats(maneuver, consume, bands, outcomes, damage):
    chances, mean = figures(staged(bands=bands), maneuver, consume)
    assert [*chances, mean] == pytest.approx([*outcomes, damage], abs=1e-9)


def reference(maneuver, user, target, w, n, bands):
    """The rules written out again, for icepool."""
    half, none, d = (w // 2).clip(1, None), icepool.Die([0]), icepool.d
    pool, defences, damages = {
        "overpower": ("str con", "def con", (w, w, 2 @ w)),
        "expose": ("dex cha", "wis dex", (half, half, w)),
        "mockery": ("wis cha", "wis int", (none, none, none)),
        "feint": ("cha int", "wis dex", (w + n @ d(4), w + n @ d(6), w + n @ d(8))),
        "pummel": ("str con", "def con", (n @ w, n @ w, n @ w + n)),
    }[maneuver]
    successes = sum(user[a] for a in pool.split()) @ icepool.Die([0, 0, 1])
    margin = successes - max(target[a] for a in defences.split())
    low, high = {"exact": (0, 0), "near_miss": (-1, 0), "within_one": (-1, 1)}[bands]
    band = margin.map(lambda m: (m >= low) + (m > high))
    mean = band.map(lambda place: damages[place]).mean()
    return [float(band.probability(place)) for place in range(3)], float(mean)


@pytest.mark.parametrize("seed", range(12))
def test_random_sheets_agree_with_icepool(seed):
    random, d = Random(seed), icepool.d
    user, target = ({ability: random.randint(0, 6) for ability in ABILITIES} for _ in "ab")
    weapons = {"d6": d(6), "2d4+1": 2 @ d(4) + 1, "d4-1": d(4) - 1, "5": icepool.Die([5])}
    weapon, n = random.choice(list(weapons)), random.randint(1, 5)
    bands = random.choice(["exact", "near_miss", "within_one"])
    table = staged(hero(abilities=user, weapon=weapon), adversary(abilities=target), bands=bands)
    for key, maneuver in table.fight.rules.maneuvers.items():
        chances, mean = figures(table, key, {"vulnerable": n} if maneuver.spends else {})
        expected, expected_mean = reference(key, user, target, weapons[weapon], n, bands)
        assert [*chances, mean] == pytest.approx([*expected, expected_mean], abs=1e-9)


def brute_force(table):
    """Every roll through the tracker, taking the best of any dice on offer."""
    fight, found = table.fight, Counter()
    for fact in fight.now.facts:
        if isinstance(fact, Judged):
            found[fact.outcome] = 1
        elif isinstance(fact, Hit):
            found["damage"] = fact.damage
    length = len(fight.events)
    if pool := fight.now.pool(HERO):
        rolls = list(product(*(range(1, sides + 1) for sides in pool.dice)))
        for faces in rolls:
            fight.record(Rolled(seat=HERO, faces=faces))
            found.update({key: value / len(rolls) for key, value in brute_force(table).items()})
            fight.rewind(length)
    elif fight.now.question.topic == "die":
        branches = []
        for choice in table.to_pick[0].choices():
            table.pick(HERO, choice)
            branches.append(brute_force(table))
            fight.rewind(length)
        found.update(max(branches, key=lambda branch: round(branch["damage"], 9)))
    return found


@pytest.mark.parametrize("pick_a_die", [False, True])
@pytest.mark.parametrize("maneuver", ["overpower", "expose", "mockery", "feint", "pummel"])
def test_a_forecast_agrees_with_every_roll_through_the_tracker(maneuver, pick_a_die):
    ones = dict.fromkeys(ABILITIES, 1)
    fighters = hero(abilities=ones, weapon="d4+1"), adversary(abilities=ones, health=99)
    table = staged(*fighters, pick_a_die=pick_a_die)
    amend(table, BANDIT, vulnerable=1)
    spent = 1 if table.fight.rules.maneuvers[maneuver].spends else 0
    use(table, HERO, maneuver, BANDIT, vulnerable=spent)
    found = brute_force(table)
    odds = odds_of(table.fight.rules.resolver, Attempt(HERO, maneuver, BANDIT, spent))
    assert odds.mean_damage == pytest.approx(found["damage"])
    assert odds.outcomes == pytest.approx({outcome: found[outcome] for outcome in OUTCOMES})


@pytest.mark.parametrize("seed", range(8))
def test_picking_a_die_from_a_larger_pool_agrees_with_listing_every_hand(seed):
    random = Random(seed)
    user, target = ({ability: random.randint(1, 4) for ability in ABILITIES} for _ in "ab")
    fighters = (
        hero(abilities=user, weapon=random.choice(["d4", "d6", "4"])),
        adversary(abilities=target),
    )
    resolver = staged(*fighters, pick_a_die=True).fight.rules.resolver
    for key, spent in (("overpower", 0), ("expose", 0), ("feint", 3), ("pummel", 2)):
        attempt, expected = Attempt(HERO, key, BANDIT, spent), Counter()
        for hand, chance in pools.chances(resolver.pool(attempt)).items():
            results = (
                resolver.result(attempt, resolver.counted(hand.successes, d), d)
                for d in (None, *sorted(hand.faces))
            )
            best = max(results, key=lambda result: round(result.damage.mean, 9))
            expected.update({best.outcome: chance, "damage": chance * best.damage.mean})
        odds = odds_of(resolver, attempt)
        assert odds.mean_damage == pytest.approx(expected["damage"])
        assert odds.outcomes == pytest.approx({outcome: expected[outcome] for outcome in OUTCOMES})


@pytest.mark.parametrize(
    ("plans", "message"),
    [
        ([{"maneuver": "kick"}], "no maneuver called “kick”"),
        ([{"maneuver": "feint"}], "needs “consume”"),
        ([{"maneuver": "feint", "consume": {"strain": 1}}], "Feint cannot consume strain"),
        ([{"maneuver": "feint", "consume": {"torment": 1}}], "Bandit is immune to torment"),
        ([{"maneuver": "feint", "consume": {"vulnerable": -1}}], holding(causes.AT_LEAST, 0)),
        ([{"maneuver": "expose"}, {"maneuver": "expose"}], holding("Plan", 2, "Combo")),
    ],
)
def test_a_bad_plan_is_named(plans, message):
    rules = staged(hero(), adversary(immunities=["torment"])).fight.rules
    with pytest.raises(Refusal, match=message):
        ComboAnalyst(rules, plans)


def winners(table, sensible_seats, random):
    analyst = ComboAnalyst(table.fight.rules)
    while not table.fight.ending:
        assert table.fight.now.round < 200
        if not table.to_pick:
            table.roll()
        elif (offer := table.to_pick[0]).seat in sensible_seats:
            choice = analyst.sensible(table.fight.now.state, offer, random)
            assert allows(offer.options, choice)
            table.pick(offer.seat, choice)
        else:
            table.pick(offer.seat, random_choice(offer.options, random))
    return table.fight.ending.winners


@pytest.mark.parametrize("seed", range(20))
def test_sensible_bots_finish_any_fight(seed):
    random = Random(seed)
    rulings = random_rulings("combo", random)
    table = staged(*random_line_up("combo", rulings, random), **rulings)
    assert winners(table, range(5), random)


def test_sensible_adversaries_beat_their_random_twins_who_go_first():
    wins = 0
    for seed in range(40):
        table = staged(hero(), hero(), adversary(), adversary())
        table.random.seed(seed)
        wins += winners(table, (2, 3), Random(seed)) == (2, 3)
    assert wins >= 32


@pytest.mark.parametrize(("immunities", "maneuver"), [([], "mockery"), (["torment"], "expose")])
def test_a_sensible_bard_mocks_a_dim_ogre(immunities, maneuver):
    bard, knight, *_, ogre = registry.system("combo").presets
    table = staged(bard, knight, ogre.model_dump() | {"immunities": immunities})
    analyst = ComboAnalyst(table.fight.rules)
    assert analyst.sensible(table.fight.now.state, table.to_pick[0], Random(0)).action == maneuver
