import pytest

from fightcard.core.choices import Choice
from fightcard.core.models import checked
from fightcard.core.protocol import Done, Fate
from fightcard.errors import Refusal
from fightcard.rulesets.facility.play.facts import Injured
from fightcard.rulesets.facility.sheet import FacilitySheet
from support import causes
from support.facility import attack, play_round
from support.facts import facts, gists, holding
from support.play import table_of


def fighter(name, constitution=10, side=None, **stats):
    stats = {"physical": 5, "energy": 5, "intelligence": 5} | stats
    return {"name": name, "stats": stats, "constitution": constitution, "side": side}


def decide(table, seat, action, **args):
    table.pick(seat, Choice.of(action, **args))


def fighters(table):
    return table.fight.now.state.fighters


def test_the_authors_examples():
    table = table_of("facility", consequences=False)
    play_round(table, ("energy", 1, 6), ("energy/physical", 0, 4))
    assert gists(table, "physical/energy", "energy") == [
        "Harry energy 8",
        "Harry",
        "Electroninja physical/energy 6",
        "Electroninja",
        "Harry 8 6 14",
        "Electroninja 6 4 10",
        "Harry Electroninja 14 10 4",
        "Electroninja 4 2",
    ]
    assert [it.constitution for it in fighters(table)] == [5, 2]


@pytest.mark.parametrize(("average", "rating"), [("down", 5), ("up", 6)])
def test_an_odd_sum(average, rating):
    table = table_of("facility", average=average)
    attack(table, 0, "physical/energy", 1)
    assert gists(table, "physical/energy") == [f"Harry physical/energy {rating}"]


def test_equal_totals_do_nothing():
    table = table_of("facility")
    start = table.fight.now.state
    play_round(table, ("energy", 1, 5), ("energy", 0, 6))
    assert (table.fight.now.state, table.fight.now.round) == (start, 2)


def test_exactly_zero_is_out_with_no_question_of_pulling():
    table = table_of("facility", consequences=False)
    play_round(table, ("energy", 1, 6), ("energy", 0, 1))
    assert table.fight.ending.fates == (Fate.STANDING, Fate.OUT)


@pytest.mark.parametrize(
    ("action", "fate", "left"), [("pull", Fate.OUT, 0), ("kill", Fate.DEAD, -4)]
)
def test_a_lethal_blow_asks_the_loser_and_then_the_winner(action, fate, left):
    table = table_of("facility")
    play_round(table, ("energy", 1, 10), ("energy", 0, 1))
    assert table.movers == (1,)
    decide(table, 1, "endure")
    assert table.movers == (0,)
    decide(table, 0, action)
    assert (fighters(table)[1].fate, fighters(table)[1].constitution) == (fate, left)
    assert table.fight.ending.winners == (0,)


@pytest.mark.parametrize(
    ("value", "at_five", "after"),
    [(7, "halve", 3), (6, "zero", 3), (5, "halve", 2), (5, "zero", 0), (4, "halve", 0)],
)
def test_a_consequence_cancels_the_damage_once(value, at_five, after):
    line_up = [fighter("A"), fighter("B", physical=value)]
    table = table_of("facility", line_up, consequence_at_five=at_five)
    play_round(table, ("energy", 1, 4), ("energy", 0, 1))
    decide(table, 1, "consequence", stat="physical")
    assert (fighters(table)[1].stats[0], fighters(table)[1].constitution) == (after, 10)
    play_round(table, ("energy", 1, 4), ("energy", 0, 1))
    assert (fighters(table)[1].constitution, table.fight.now.round) == (7, 3)


def test_a_stat_at_zero_cannot_be_given_up():
    table = table_of("facility", [fighter("A"), fighter("B", physical=0)])
    play_round(table, ("energy", 1, 4), ("energy", 0, 1))
    with pytest.raises(Refusal, match=holding("energy", "intelligence")):
        decide(table, 1, "consequence", stat="physical")


def test_outwitting_forces_a_stat_and_gives_the_winner_one_for_one_round():
    table = table_of("facility", [fighter("A"), fighter("B", physical=0)], consequences=False)
    for _ in range(2):
        play_round(table, ("energy/intelligence", 1, 9), ("physical", 0, 1))
        decide(table, 0, "press", stat="physical")
        assert [(f.constitution, f.bonus) for f in fighters(table)] == [(10, 1), (10, 0)]
    with pytest.raises(Refusal, match=holding("physical", "alone")):
        attack(table, 1, "energy", 0)
    play_round(table, ("energy", 1, 1), ("physical", 0, 6))
    assert [(f.constitution, f.bonus, f.forced) for f in fighters(table)] == [
        (10, 0, ""),
        (9, 0, ""),
    ]


def test_an_escape_ends_a_duel_with_no_winner():
    table = table_of("facility")
    play_round(table, ("intelligence", 1, 9), ("energy", 0, 1))
    decide(table, 0, "escape")
    assert table.fight.ending == Done((), (Fate.ESCAPED, Fate.STANDING))
    assert gists(table, kind="ending") == ["Harry"]


def two_on_one(constitution=10, **rulings):
    line_up = [fighter("A", side="x"), fighter("B", side="X"), fighter("C", constitution)]
    return table_of("facility", line_up, **rulings)


def test_in_a_group_damage_adds_up_and_one_consequence_cancels_it_all():
    table = two_on_one()
    play_round(table, ("energy", 2, 5), ("energy", 2, 6), ("energy", 0, 2))
    decide(table, 2, "consequence", stat="energy")
    assert facts(table, Injured) == [Injured(2, "energy", 5, 2, cancelled=7, by_order=False)]
    assert gists(table, "energy")[-1] == "C energy 5 2 7"


def test_a_fighter_affects_only_their_target():
    table = two_on_one(consequences=False)
    play_round(table, ("energy", 2, 1), ("energy", 2, 4), ("energy", 1, 6))
    assert [f.constitution for f in fighters(table)] == [10, 8, 10]


@pytest.mark.parametrize(("second", "fate"), [("pull", Fate.OUT), ("kill", Fate.DEAD)])
def test_a_victim_lives_only_if_everyone_pulls(second, fate):
    table = two_on_one(4, consequences=False)
    play_round(table, ("energy", 2, 5), ("energy", 2, 5), ("energy", 0, 2))
    decide(table, 0, "pull")
    decide(table, 1, second)
    assert (table.fight.ending.fates[2], table.fight.ending.winners) == (fate, (0, 1))


def test_damage_is_simultaneous():
    table = table_of("facility", [fighter(name, 2) for name in "ABC"], consequences=False)
    play_round(table, ("energy", 1, 5), ("energy", 2, 3), ("energy", 0, 1))
    assert table.fight.ending.fates == (Fate.STANDING, Fate.OUT, Fate.OUT)
    assert (table.fight.ending.winners, gists(table, kind="ending")) == ((0,), ["A B C"])


def test_escape_needs_beating_everyone_who_targeted_you():
    table = two_on_one()
    play_round(table, ("energy", 2, 1), ("energy", 2, 6), ("intelligence", 0, 6))
    with pytest.raises(Refusal, match="not on offer"):
        decide(table, 2, "escape")


def test_of_two_outwitters_the_larger_margin_picks_the_stat():
    table = two_on_one()
    play_round(table, ("intelligence", 2, 4), ("intelligence", 2, 8), ("energy", 0, 1))
    decide(table, 1, "press", stat="physical")
    with pytest.raises(Refusal):
        decide(table, 0, "press", stat="energy")
    decide(table, 0, "press", stat="")
    assert [(f.bonus, f.forced) for f in fighters(table)] == [(1, ""), (1, ""), (0, "physical")]


def test_allies_and_the_fallen_are_not_targets():
    with pytest.raises(Refusal, match=holding("B", "enemy")):
        attack(two_on_one(), 0, "energy", 1)


def test_a_single_roll_goes_again_on_a_tie_and_does_no_damage():
    table = table_of("facility", [fighter(name) for name in "ABC"], mode="single_roll")
    play_round(table, ("energy", None, 7), ("intelligence", None, 7), ("energy", None, 2))
    assert table.movers == (0, 1)
    play_round(table, ("energy", None, 1), ("intelligence", None, 2))
    assert table.fight.ending.winners == (1,)
    assert [f.constitution for f in fighters(table)] == [10, 10, 10]


def test_a_yield_in_half_a_round_keeps_the_dice_that_were_rolled():
    table = table_of("facility", [fighter(name) for name in "ABC"])
    attack(table, 0, "energy", 1)
    table.enter_dice({0: "2"})
    table.intervene(1, Choice("yield"))
    attack(table, 0, "energy", 2)
    assert (table.fight.now.faces, table.fight.now.to_roll) == ({0: (2,)}, ())


def test_standing_orders_settle_a_round_without_asking():
    table = table_of("facility")
    table.intervene(0, Choice.of("orders", always_pull=1, last_resort=""))
    table.intervene(1, Choice.of("orders", always_pull=0, last_resort="physical"))
    play_round(table, ("energy", 1, 1), ("energy", 0, 1))
    assert (fighters(table)[1].constitution, fighters(table)[1].took_consequence) == (5, False)
    play_round(table, ("energy", 1, 10), ("energy", 0, 1))
    assert (fighters(table)[1].constitution, fighters(table)[1].stats[0]) == (5, 2)
    play_round(table, ("energy", 1, 10), ("energy", 0, 1))
    assert table.fight.ending.fates == (Fate.STANDING, Fate.OUT)


def test_one_side_is_no_fight():
    with pytest.raises(Refusal, match="same side"):
        table_of("facility", [fighter("A", side=1), fighter("B", side="1")])


@pytest.mark.parametrize(
    ("stats", "message"),
    [
        ({"Constitution": 3}, "never rolled"),
        ({"a/b": 3}, "goes in tags"),
        ({"Luck": 1, "luck": 2}, causes.TWICE),
        ({"luck": 100}, holding("Luck", causes.AT_MOST, 99)),
    ],
)
def test_a_bad_stat_is_named(stats, message):
    with pytest.raises(Refusal, match=message):
        checked(FacilitySheet, {"name": "A", "stats": stats, "constitution": 1})
