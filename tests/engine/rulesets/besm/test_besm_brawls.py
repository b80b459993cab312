"""Many against many, and late arrivals."""

from random import Random

import pytest

from fightcard import decode_fight, encode_fight
from fightcard.analysis.analysts import new_analyst
from fightcard.analysis.lab.bench import bench_of
from fightcard.analysis.lab.studies.stat_worths import stat_worths
from fightcard.analysis.lab.subject import Subject
from fightcard.core.protocol import Fate
from fightcard.core.work import finish
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.rulesets.besm.rules import ACCEPT, FLEE
from fightcard.table.table import Table
from support.besm import TABITHA, burn, commit, engage, exchange, fighter, scores
from support.facts import gist, gists
from support.line_ups import random_header
from support.play import intervene_at_random, random_move, table_of


def brawl(party, foes, **rulings):
    """The party are A, B, C and the foes W, X, Y, Z, with these totals."""
    fighters = [fighter(name, it, side="party") for name, it in zip("ABC", party, strict=False)]
    fighters += [fighter(name, it, side="foes") for name, it in zip("WXYZ", foes, strict=False)]
    return table_of("besm", fighters, **rulings)


def engaging(table, *targets):
    for target in targets:
        table.pick(table.to_pick[0].seat, engage(target))
    return table


def clashes(table):
    return [clash.seats for clash in table.fight.now.state.clashes]


def test_three_players_against_four_npcs_stay_so():
    table = engaging(brawl([10] * 3, [10] * 4), 0, 1, 2, 0)
    assert clashes(table) == [(0, 3, 6), (1, 4), (2, 5)]
    assert gists(table)[-1] == "A W Z B X C Y"
    assert [(offer.seat, offer.secret) for offer in table.to_pick] == [
        (s, True) for s in range(3, 7)
    ]
    exchange(table, commit(facing=3), *[commit()] * 6)
    assert scores(table) == [(9, 10), (9, 10), (10, 10), (10, 10)]


def test_either_side_can_gang_up():
    assert clashes(engaging(brawl([10] * 3, [10] * 3), 0, 0, 1, 5)) == [(0, 3, 4), (5, 1, 2)]


def test_one_against_several_needs_no_pairing_whichever_side_is_alone():
    assert clashes(brawl([10], [10, 10])) == [(0, 1, 2)]
    assert clashes(brawl([10, 10], [10])) == [(2, 0, 1)]


def test_each_clash_settles_by_itself_and_they_share_the_exchanges():
    table = exchange(engaging(brawl([10, 10], [9, 12]), 0, 1), *[commit()] * 4)
    exchange(table, ACCEPT, burn(30), ACCEPT, ACCEPT)
    assert table.fight.now.state.standing == (0, 1, 3)
    assert [offer.seat for offer in table.fight.now.question.offers] == [1, 3]
    assert exchange(table, None, ACCEPT, None, ACCEPT).fight.ending.winners == (0, 1)


def test_survivors_are_paired_again_and_what_they_burned_counts_no_longer():
    table = engaging(brawl([10, 3], [10, 12]), 0, 1)
    exchange(table, commit(50), commit(), commit(), commit())
    assert (clashes(table), gists(table)[-1]) == ([(0, 3)], "A X")
    assert table.fight.now.state.fighters[0].energy == 0
    assert scores(exchange(table, commit(), None, None, commit())) == [(10, 12)]


def test_a_brawl_in_which_nobody_gives_way_ends_with_no_winner():
    table = brawl([10, 10], [10, 10])
    for _ in range(2):
        assert not table.fight.ending
        exchange(exchange(engaging(table, 0, 1), *[commit()] * 4), *[ACCEPT] * 4)
    assert table.fight.ending.winners == ()


def test_a_flight_frees_an_opponent_for_the_next_pairing():
    table = exchange(engaging(brawl([10, 10], [10, 10]), 0, 1), *[commit()] * 4)
    exchange(table, FLEE, ACCEPT, ACCEPT, ACCEPT)
    assert clashes(table) == [(1, 2, 3)]
    assert table.fight.now.state.fighters[0].fate is Fate.ESCAPED


@pytest.mark.parametrize(
    ("sides", "message"),
    [("aaa", "same side"), ("abc", "one of two sides"), (["a", "b", None], "one of two sides")],
)
def test_there_must_be_two_sides(sides, message):
    with pytest.raises(Refusal, match=message):
        table_of("besm", [fighter("A", side=side) for side in sides])


def test_a_sheet_without_a_side_is_written_as_it_always_was():
    assert "side" not in TABITHA.model_dump()


def test_a_late_attacker_opens_while_the_others_fight_on():
    table = exchange(table_of("besm"), commit(), commit(20))
    table.join([fighter("Late", 9, side="attackers", npc=True)])
    assert [offer.seat for offer in table.to_pick] == [1, 2]
    assert scores(exchange(table, ACCEPT, ACCEPT, commit(10))) == [(11, 11), (11, 10)]


def test_a_late_ally_draws_off_one_of_several_attackers():
    table = table_of("besm", [fighter(name) for name in "AXY"])
    exchange(table, commit(facing=1), commit(), commit(20))
    table.join([fighter("Ally", side="defenders", npc=False)])
    assert clashes(engaging(table, 2)) == [(0, 1), (2, 3)]
    assert scores(exchange(table, ACCEPT, ACCEPT, commit(), commit())) == [(10, 10), (10, 10)]
    assert table.fight.now.state.fighters[2].energy == 30


def test_a_late_ally_turns_a_duel_into_two_against_one():
    table = exchange(table_of("besm"), commit(), commit(20))
    table.join([fighter("Ally", side="defenders", npc=False)])
    assert scores(exchange(table, ACCEPT, ACCEPT, commit())) == [(10, 12), (10, 10)]


def test_a_fight_tells_what_it_has_worn_from_a_sheet():
    table = table_of("besm", [TABITHA.with_spent(10, 0), fighter("B")])
    fight = exchange(table, commit(40, 1), commit()).fight
    assert fight.rules.wear(fight.now.state, 0) == {"energy_spent": 50, "rerolls_spent": 1}


@pytest.mark.parametrize("seed", range(60))
def test_any_fight_with_late_arrivals_keeps_its_clashes_sound_and_ends(seed):
    random = Random(seed)
    table = Table(Fight(random_header("besm", random)), random=random)
    fight = table.fight
    for _ in range(400):
        if fight.ending:
            break
        sides, state = fight.rules.sides, fight.now.state
        engaged = [seat for clash in state.clashes for seat in clash.seats]
        assert len(engaged) == len(set(engaged))
        assert all(set(it.attackers) <= set(sides.enemies(it.defender)) for it in state.clashes)
        luck = random.random()
        if luck < 0.15 and len(fight.names) < 9 and not table.why_not_join():
            table.join([fighter("Late", side=random.choice(sides.keys))] * random.randint(1, 2))
        elif luck < 0.25:
            intervene_at_random(table, random)
        else:
            random_move(table, random)
    assert fight.ending
    assert decode_fight(encode_fight(fight)).now.state == fight.now.state


def test_the_odds_and_the_lab_play_a_brawl_out():
    header = brawl([16, 10], [10, 12]).fight.header
    report = finish(new_analyst(header).report())
    assert (report.figures["totals"], report.figures["winners"]) == ([21, 15, 15, 17], [0, 1])
    assert "A X" in [gist(it, *"ABWX") for it in report.lines]
    assert gist(finish(bench_of("besm").outcome(Subject(header))).headline, *"ABWX") == "A"
    found = finish(stat_worths(Subject(header), 1))
    assert found.charts[0].figures[0].label in found.headline
