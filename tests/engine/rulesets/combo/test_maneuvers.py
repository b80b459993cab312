"""The author's worked examples, and every cell of the table of maneuvers."""

import pytest

from fightcard.rulesets.combo.maneuvers.model import Outcome
from fightcard.rulesets.combo.play import resolver
from fightcard.rulesets.combo.play.facts import Change, Declared, Hit, Judged, TokensChanged
from fightcard.rulesets.combo.tokens import Tokens
from support.combo import (
    BANDIT,
    HERO,
    SAMPLE,
    adversary,
    amend,
    fighter,
    hero,
    pick,
    stacks,
    staged,
    use,
)
from support.facts import facts, gists

TERMS = ("Overpower", "Feint", "Judgment", "Temperance", "Fortune", "Strain", "Vulnerable")


def test_the_authors_overpower_meets_its_target():
    table = staged()
    use(table, HERO, "overpower", BANDIT, "{4, 6 , 6,3)", "5")
    assert gists(table, *TERMS) == [
        "Hero Overpower Bandit",
        "Hero",
        "2 2 Temperance",
        "Hero",
        "Bandit 5 15",
        "Bandit 1 Strain",
        "Hero 1 Vulnerable",
    ]
    assert fighter(table, BANDIT)[:2] == (15, Tokens(strain=1))
    assert fighter(table, HERO)[:2] == (20, Tokens(vulnerable=1))


def test_the_authors_feint_adds_8_to_the_weapon():
    table = staged()
    amend(table, BANDIT, vulnerable=2)
    use(table, HERO, "feint", BANDIT, "{2,1,2,4,6)", vulnerable=2)
    assert table.fight.now.pool(HERO).dice == (6, 4, 4)
    table.enter_dice({HERO: "3 4 4"})
    assert gists(table, *TERMS)[1:] == [
        "Hero Feint Bandit 2 Vulnerable",
        "Hero",
        "1 3 Judgment",
        "Hero",
        "Bandit 11 9",
    ]
    assert not fighter(table, BANDIT).tokens


def by_margin(maneuver, margin, spent, **rulings):
    """Ten dice against 5, on a target with 3 of each token. Every damage die shows 3."""
    fives = dict.fromkeys([*SAMPLE, "def"], 5)
    table = staged(hero(abilities=fives), adversary(abilities=fives, health=99), **rulings)
    amend(table, BANDIT, vulnerable=3, strain=3, torment=3)
    use(table, HERO, maneuver, BANDIT, "6" * (5 + margin) + "4" * (5 - margin), **spent)
    dice = pool.dice if (pool := table.fight.now.pool(HERO)) else ()
    if dice:
        table.enter_dice({HERO: "3" * len(dice)})
    return table, dice


MIXED_FEINT, MIXED_PUMMEL = {"vulnerable": 1, "torment": 2}, {"vulnerable": 1, "strain": 2}


@pytest.mark.parametrize(
    ("maneuver", "margin", "spent", "dice", "damage", "on_target", "on_user"),
    [
        ("overpower", -5, {}, (6,), 3, (3, 1, 3), (1, 0, 0)),
        ("overpower", -1, {}, (6,), 3, (3, 2, 3), (1, 0, 0)),
        ("overpower", 0, {}, (6,), 3, (3, 4, 3), (1, 0, 0)),
        ("overpower", 3, {}, (6, 6), 6, (3, 4, 3), (1, 0, 0)),
        ("overpower", 4, {}, (6, 6), 6, (3, 5, 3), (1, 0, 0)),
        ("expose", -4, {}, (6,), 1, (4, 3, 3), (1, 0, 0)),
        ("expose", 0, {}, (6,), 1, (4, 3, 3), (0, 0, 0)),
        ("expose", 1, {}, (6,), 3, (4, 3, 3), (0, 0, 0)),
        ("expose", 5, {}, (6,), 3, (5, 3, 3), (0, 0, 0)),
        ("mockery", -4, {}, (), 0, (3, 3, 4), (1, 0, 0)),
        ("mockery", 0, {}, (), 0, (3, 3, 5), (0, 0, 0)),
        ("mockery", 1, {}, (), 0, (3, 3, 5), (0, 0, 0)),
        ("mockery", 4, {}, (), 0, (3, 3, 6), (0, 0, 0)),
        ("feint", -1, MIXED_FEINT, (6, 4, 4, 4), 12, (2, 3, 1), (0, 0, 0)),
        ("feint", 0, MIXED_FEINT, (6, 6, 6, 6), 12, (2, 3, 1), (0, 0, 0)),
        ("feint", 1, MIXED_FEINT, (6, 8, 8, 8), 12, (2, 3, 1), (0, 0, 0)),
        ("pummel", -1, MIXED_PUMMEL, (6, 6, 6), 9, (2, 1, 3), (1, 1, 0)),
        ("pummel", 0, MIXED_PUMMEL, (6, 6, 6), 9, (2, 1, 3), (1, 1, 0)),
        ("pummel", 1, MIXED_PUMMEL, (6, 6, 6), 12, (2, 1, 3), (1, 1, 0)),
    ],
)
def test_each_outcome(maneuver, margin, spent, dice, damage, on_target, on_user):
    table, rolled = by_margin(maneuver, margin, spent)
    assert rolled == dice
    assert fighter(table, BANDIT).health == 99 - damage
    assert fighter(table, BANDIT).tokens == stacks(*on_target)
    assert fighter(table, HERO).tokens == stacks(*on_user)


@pytest.mark.parametrize(
    ("margin", "splits"), [(-1, [(0, 2), (1, 1), (2, 0)]), (0, [(0, 1), (1, 0)]), (1, [])]
)
def test_a_pummels_user_splits_its_backlash(margin, splits):
    table, _ = by_margin("pummel", margin, MIXED_PUMMEL)
    offers = [offer for offer in table.to_pick if offer.seat == HERO]
    assert [(c["vulnerable"], c["strain"]) for o in offers for c in o.choices()] == splits
    if splits:
        pick(table, HERO, "backlash", vulnerable=0, strain=splits[0][1], torment=0)
        assert fighter(table, HERO).tokens == stacks(1, 1 + splits[0][1])
    assert table.movers == (BANDIT,)


@pytest.mark.parametrize(
    ("reading", "target", "user"),
    [("target_loses", 1, 0), ("target_gains", 5, 0), ("user_gains", 3, 2)],
)
def test_overpowers_minus_strain(reading, target, user):
    table, _ = by_margin("overpower", -4, {}, overpower_judgment=reading)
    assert [fighter(table, seat).tokens["strain"] for seat in (BANDIT, HERO)] == [target, user]


def test_strain_is_not_lost_below_zero():
    table = staged()
    use(table, HERO, "overpower", BANDIT, "1111", "2")
    assert fighter(table, BANDIT).tokens == Tokens()
    assert not [it for it in facts(table, TokensChanged) if it.change is Change.LOST]


@pytest.mark.parametrize(
    ("bands", "initials"), [("exact", "jjtff"), ("near_miss", "jttff"), ("within_one", "jtttf")]
)
def test_bands(bands, initials):
    assert "".join(resolver.outcome_of(margin, bands)[0] for margin in range(-2, 3)) == initials


@pytest.mark.parametrize(("weapon", "damage"), [(0, 1), (1, 1), (3, 1), (4, 2), (7, 3)])
def test_half_a_weapon_rounds_down_to_at_least_one(weapon, damage):
    table = staged(hero(weapon=weapon), adversary())
    use(table, HERO, "expose", BANDIT, "11111")
    assert fighter(table, BANDIT).health == 20 - damage


def test_a_weapon_is_rolled_again_with_its_flat_part():
    table = staged(hero(weapon="d4+d8+2"), adversary(health=50))
    use(table, HERO, "overpower", BANDIT, "6666")
    assert table.fight.now.pool(HERO).dice == (4, 4, 8, 8)
    table.enter_dice({HERO: "1 2 3 8"})
    assert fighter(table, BANDIT).health == 50 - 18


def test_the_higher_defence_counts_and_a_pool_may_have_one_ability():
    rules = staged(hero(), adversary(abilities=SAMPLE | {"def": 5})).fight.rules
    overpower = rules.maneuvers["overpower"]
    assert resolver.target_number(overpower, rules.sheets[BANDIT]) == 5
    assert (
        resolver.pool_size(overpower.model_copy(update={"pool": ("dex",)}), rules.sheets[HERO]) == 3
    )


@pytest.mark.parametrize("pick_a_die", [False, True])
def test_an_empty_pool_rolls_nothing_and_still_does_something(pick_a_die):
    table = staged(hero(abilities={}, weapon=4), adversary(), pick_a_die=pick_a_die)
    use(table, HERO, "overpower", BANDIT)
    assert gists(table, *TERMS)[1:3] == ["0 2 Judgment", "Bandit 4 16"]


def test_immunity_stops_the_tokens_but_not_the_damage_or_the_cost():
    table = staged(hero(), adversary(immunities=["strain"]))
    use(table, HERO, "overpower", BANDIT, "6611", "4")
    assert fighter(table, BANDIT).health == 16
    assert [(it.holder, it.change, it.tokens) for it in facts(table, TokensChanged)] == [
        (BANDIT, Change.RESISTED, Tokens(strain=1)),
        (HERO, Change.GAINED, Tokens(vulnerable=1)),
    ]
    assert not fighter(table, BANDIT).tokens


def test_torment_may_be_called_woe():
    table = staged(torment_name="Woe")
    use(table, HERO, "mockery", BANDIT, "6661")
    assert gists(table, "Woe", "Torment")[-1] == "Bandit 2 Woe"
    assert table.fight.rules.gauges(table.fight.now.state, BANDIT)[-1].label == "Woe"


@pytest.mark.parametrize(
    ("face", "verdict", "damage"),
    [(4, "3 2 Fortune", 8), (6, "2 2 Temperance", 6)],
)
def test_a_picked_die_is_the_weapon_and_no_longer_a_success(face, verdict, damage):
    table = staged(pick_a_die=True)
    use(table, HERO, "overpower", BANDIT, "4665")
    pick(table, HERO, "take_die", face=face)
    assert verdict in gists(table, *TERMS)
    assert fighter(table, BANDIT).health == 20 - damage


def test_only_a_rolled_face_may_be_picked_and_never_for_mockery():
    table = staged(pick_a_die=True)
    use(table, HERO, "overpower", BANDIT, "4664")
    assert [dict(c.args) for c in table.to_pick[0].choices()] == [{}, {"face": 4}, {"face": 6}]
    pick(table, HERO, "use_weapon")
    table.enter_dice({HERO: "1"})
    use(table, BANDIT, "mockery", HERO, "1234")
    assert table.fight.now.round == 2


def test_facts_say_who_did_what_with_which_maneuver():
    table = staged()
    amend(table, BANDIT, strain=1)
    use(table, HERO, "pummel", BANDIT, "6665", "2", strain=1)
    assert [fact for moment in table.fight.moments[2:] for fact in moment.facts] == [
        Declared(HERO, "pummel", BANDIT, Tokens(strain=1)),
        Judged(HERO, "pummel", 4, 2, Outcome.FORTUNE),
        Hit(HERO, "pummel", BANDIT, 3, 17),
        TokensChanged(HERO, "pummel", HERO, Change.GAINED, stacks(1, 1), table.fight.rules.kinds),
    ]
