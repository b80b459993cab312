"""Turn order, shedding, the GM's part, endings and refusals."""

import pytest

from fightcard.core.choices import Choice
from fightcard.core.models import checked
from fightcard.core.protocol import Done, Fate
from fightcard.errors import Refusal
from fightcard.rulesets.combo.play.facts import Hit
from fightcard.rulesets.combo.sheet import ComboSheet
from fightcard.rulesets.combo.tokens import AUTHORS_TOKENS, MAX_STACK, TokenKinds, Tokens
from fightcard.text.transcript import lines
from support import causes
from support.combo import BANDIT, HERO, adversary, amend, fighter, hero, pick, stacks, staged, use
from support.facts import facts, gists, holding


def party(**rulings):
    return staged(hero("Ann"), adversary("Rat"), hero("Bo"), adversary("Bat"), **rulings)


ANN, RAT, BO, BAT = range(4)


def improvise(table, seat, target, damage, **tokens):
    table.intervene(
        seat,
        Choice.of(
            "improvise", target=target, damage=damage, **Tokens(tokens).as_args(AUTHORS_TOKENS)
        ),
    )


def test_heroes_act_once_each_in_any_order_and_then_adversaries():
    table = party()
    movers = []
    for seat in (BO, ANN, BAT, RAT):
        movers.append(table.movers)
        assert table.fight.now.round == 1
        pick(table, seat, "pass")
    assert movers == [(ANN, BO), (ANN,), (RAT, BAT), (RAT,)]
    assert (table.fight.now.round, table.movers) == (2, (ANN, BO))


@pytest.mark.parametrize(
    ("challenge", "held", "left"),
    [
        (1, {"strain": 3}, Tokens(strain=2)),
        (2, {"strain": 1, "torment": 1}, Tokens()),
        (5, {"strain": 1, "torment": 1}, Tokens()),
        (0, {"strain": 1, "torment": 1}, stacks(0, 1, 1)),
    ],
)
def test_shedding_is_not_asked_when_there_is_one_way(challenge, held, left):
    table = staged(hero(), adversary(challenge=challenge))
    amend(table, BANDIT, **held)
    pick(table, HERO, "pass")
    assert fighter(table, BANDIT).tokens == Tokens(**held)
    pick(table, BANDIT, "pass")
    assert fighter(table, BANDIT).tokens == left


def test_the_owner_chooses_what_to_shed_and_then_must_act():
    table = party()
    amend(table, ANN, strain=2, torment=1)
    with pytest.raises(Refusal, match=holding("Ann", 2, "Strain", 1, "Torment", "shed", 1)):
        pick(table, ANN, "pass")
    pick(table, ANN, "shed", vulnerable=0, strain=0, torment=1)
    assert table.movers == (ANN,)
    pick(table, ANN, "pass")
    assert fighter(table, ANN).tokens == Tokens(strain=2)


def test_the_largest_stack_is_the_one_suggested():
    kinds = TokenKinds(AUTHORS_TOKENS)
    assert kinds.from_largest(stacks(1, 4, 3), 3) == stacks(0, 2, 1)
    assert kinds.from_largest(stacks(1, 0, 1), 9) == stacks(1, 0, 1)


@pytest.mark.parametrize(("heroes_shed", "left"), [(1, 1), (0, 2)])
def test_heroes_shed_by_the_switch(heroes_shed, left):
    table = staged(heroes_shed=heroes_shed)
    amend(table, HERO, vulnerable=2)
    pick(table, HERO, "pass")
    assert fighter(table, HERO).tokens["vulnerable"] == left


def test_the_gm_may_enter_an_adversarys_turn():
    table = staged()
    amend(table, BANDIT, strain=1)
    with pytest.raises(Refusal, match="not on offer"):
        improvise(table, BANDIT, HERO, 4)
    pick(table, HERO, "pass")
    improvise(table, BANDIT, HERO, 4, strain=2, torment=1)
    assert gists(table, "Strain", "Torment")[2:] == [
        "Bandit 1 Strain",
        "Bandit Hero",
        "Hero 4 16",
        "Hero 2 Strain 1 Torment",
    ]
    assert (fighter(table, HERO)[:2], fighter(table, BANDIT).tokens) == (
        (16, Tokens(strain=2, torment=1)),
        Tokens(),
    )
    assert table.fight.now.round == 2


def test_the_last_blow_ends_the_fight_without_asking_for_backlash():
    table = staged(hero(), adversary(health=3))
    amend(table, BANDIT, strain=1)
    use(table, HERO, "pummel", BANDIT, "1111", "6", strain=1)
    assert table.fight.ending == Done((HERO,), (Fate.STANDING, Fate.OUT))
    assert [(it.target, it.damage, it.left) for it in facts(table, Hit)] == [(BANDIT, 6, 0)]


def test_the_fallen_lose_their_turn_and_share_the_win():
    table = party()
    amend(table, ANN, health=0)
    assert table.movers == (BO,)
    amend(table, RAT, health=0)
    table.intervene(BAT, Choice("yield"))
    assert table.fight.ending == Done((ANN, BO), (Fate.OUT, Fate.OUT, Fate.STANDING, Fate.YIELDED))


@pytest.mark.parametrize("leaver", [ANN, RAT])
def test_a_turn_ends_when_its_user_or_target_leaves(leaver):
    table = party()
    use(table, ANN, "expose", RAT)
    table.intervene(leaver, Choice("yield"))
    assert table.movers == (BO,)


def test_a_stack_stops_at_its_limit():
    table = staged()
    amend(table, BANDIT, torment=MAX_STACK)
    use(table, HERO, "mockery", BANDIT, "6666")
    assert fighter(table, BANDIT).tokens["torment"] == MAX_STACK


def test_undoing_to_pick_another_maneuver_brings_back_the_same_dice():
    table = staged()
    use(table, HERO, "overpower", BANDIT)
    table.roll()
    faces = table.fight.events[-1].faces
    table.undo()
    table.undo()
    use(table, HERO, "expose", BANDIT)
    table.roll()
    assert table.fight.events[-1].faces[:4] == faces
    assert table.fight.events[0].changed
    assert next(lines(table.fight)).remark


def feint(target, vulnerable, torment=0, **more):
    return Choice.of("feint", target=target, vulnerable=vulnerable, torment=torment, **more)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        (feint(RAT, 3), holding("Rat", 2, "Vulnerable", 3)),
        (feint(RAT, 1, 1), holding("Rat", "Torment", 1)),
        (feint(RAT, 0), holding("Feint", causes.AT_LEAST)),
        (feint(RAT, 1, strain=1), holding("Feint", "Strain")),
        (feint(RAT, -1), holding("Rat", 2, "Vulnerable", -1)),
        (feint(4, 1), holding("Feint", "Vulnerable", "Torment", "Cat")),
        (Choice.of("expose", target=BAT), holding("Bat", "out")),
        (Choice.of("expose", target=BO), holding("Bo", "Ann", "side")),
    ],
)
def test_a_bad_pick_is_named_and_changes_nothing(choice, message):
    table = staged(hero("Ann"), adversary("Rat"), hero("Bo"), adversary("Bat"), adversary("Cat"))
    amend(table, RAT, vulnerable=2)
    amend(table, BAT, health=0)
    before = table.fight.now
    with pytest.raises(Refusal, match=message):
        table.pick(ANN, choice)
    assert table.fight.now is before


def test_a_proc_offers_every_mix_once():
    table = staged()
    amend(table, BANDIT, vulnerable=2, strain=5, torment=1)
    feints = [c for c in table.to_pick[0].choices() if c.action == "feint"]
    mixes = sorted((c["vulnerable"], c["torment"]) for c in feints)
    assert mixes == [(0, 1), (1, 0), (1, 1), (2, 0), (2, 1)]


@pytest.mark.parametrize(
    ("fighters", "missing"), [((hero(), hero()), "adversary"), ((adversary(), adversary()), "hero")]
)
def test_a_fight_needs_both_sides(fighters, missing):
    with pytest.raises(Refusal, match=f"needs an? {missing}"):
        staged(*fighters)


@pytest.mark.parametrize(
    ("passed", "newcomer", "rest_of_round"),
    [
        ((ANN,), hero("Cy"), [(BO, 4), (4,), (RAT, BAT), (BAT,)]),
        ((ANN, BO), hero("Cy"), [(RAT, BAT), (BAT,)]),
        ((ANN, BO, RAT), adversary("Cat"), [(BAT, 4), (4,)]),
    ],
)
def test_a_late_arrival_acts_this_round_unless_their_side_is_done(passed, newcomer, rest_of_round):
    table = party()
    for seat in passed:
        pick(table, seat, "pass")
    table.join([checked(ComboSheet, newcomer)])
    movers = []
    while table.fight.now.round == 1:
        movers.append(table.movers)
        pick(table, table.movers[0], "pass")
    assert movers == rest_of_round
    assert (4 in table.movers) == ("challenge" not in newcomer)


def test_nobody_joins_in_the_middle_of_a_turn():
    table = party()
    use(table, ANN, "expose", RAT)
    with pytest.raises(Refusal, match=holding("Ann", "turn")):
        table.join([checked(ComboSheet, hero("Cy"))])


def test_lost_health_carries_over_and_tokens_do_not():
    table = staged(hero(health_lost=5), adversary())
    assert fighter(table, HERO).health == 15
    amend(table, HERO, strain=2, health=0)
    rules = table.fight.rules
    worn = rules.sheets[HERO].with_wear(rules.wear(table.fight.now.state, HERO))
    assert worn.wear == {"health": 20}
    with pytest.raises(Refusal, match=holding("Hero", "rest")):
        staged(worn, adversary())
    assert worn.rested().model_dump() == checked(ComboSheet, hero()).model_dump()
