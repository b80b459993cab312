"""Who speaks first, long combats, and one against several."""

import pytest

from fightcard.core.choices import Choice
from fightcard.core.protocol import Fate
from fightcard.errors import Refusal
from fightcard.rulesets.besm.play.lengths import length_of
from fightcard.rulesets.besm.play.state import MAX_MODIFIERS
from fightcard.rulesets.besm.rules import ACCEPT, FLEE
from support import causes
from support.besm import burn, commit, exchange, fighter, modifier, scores
from support.facts import gists, holding
from support.play import table_of, told

STANDING, OUT, ESCAPED = Fate.STANDING, Fate.OUT, Fate.ESCAPED


def opened(*totals, **rulings):
    """A fight after an opening in which nobody spent anything."""
    fighters = [fighter(name, total) for name, total in zip("ABCD", totals, strict=False)]
    table = table_of("besm", fighters, **rulings)
    facing = {"facing": 1} if len(totals) > 2 else {}
    return exchange(table, commit(**facing), *[commit()] * (len(totals) - 1))


def ending(table):
    return table.fight.ending.winners, table.fight.ending.fates


def amend(gauge, value):
    return Choice.of("amend", gauge=gauge, value=value)


def test_the_gm_goes_first_and_out_of_sight_in_every_exchange():
    table = table_of("besm")
    for npc, player in ((commit(30), commit()), (burn(10), burn(10))):
        before = told(table), table.fight.now
        with pytest.raises(Refusal, match=holding("waiting", "Detective")):
            table.pick(0, player)
        table.pick(1, npc)
        assert (told(table), table.fight.now) == before
        table.pick(0, player)
    assert scores(table) == [(13, 13)]


@pytest.mark.parametrize(
    ("marks", "secret"),
    [
        ((None, None, None), [1, 2]),
        ((True, None, None), [0]),
        ((None, False, None), [2]),
        ((False, None, True), [2]),
        ((False, False, False), [0, 1, 2]),
    ],
)
def test_who_picks_in_secret(marks, secret):
    table = table_of("besm", [fighter("A", npc=mark) for mark in marks])
    assert [(offer.seat, offer.secret) for offer in table.to_pick] == [(s, True) for s in secret]


@pytest.mark.parametrize("long_margin", [0, 4, 9])
def test_a_combat_is_long_up_to_the_switchs_margin(long_margin):
    assert not opened(10 + long_margin, 10, long_margin=long_margin).fight.ending
    assert ending(opened(11 + long_margin, 10, long_margin=long_margin)) == ((0,), (STANDING, OUT))


def test_exchanges_go_on_until_nobody_spends():
    table = exchange(opened(10, 12), burn(30), ACCEPT)
    assert (scores(table), table.fight.ending, table.fight.now.round) == ([(13, 12)], None, 3)
    exchange(table, burn(10), burn(30))
    assert (scores(table), table.fight.ending) == ([(14, 15)], None)
    assert ending(exchange(table, ACCEPT, ACCEPT)) == ((1,), (OUT, STANDING))
    assert [f.energy for f in table.fight.now.state.fighters] == [10, 20]


def test_burning_past_the_long_margin_ends_it():
    assert ending(exchange(opened(12, 10), burn(30), ACCEPT)) == ((0,), (STANDING, OUT))


def test_a_reroll_may_be_added_later():
    table = exchange(table_of("besm"), commit(), commit(40))
    assert scores(exchange(table, burn(rerolls=1), ACCEPT)) == [(14, 13)]


def test_an_accepted_stalemate_has_no_winner():
    assert ending(exchange(opened(10, 10), ACCEPT, ACCEPT)) == ((), (STANDING, STANDING))


def test_fleeing_works_whatever_the_other_side_burns():
    assert ending(exchange(opened(10, 14), FLEE, burn(50))) == ((), (ESCAPED, STANDING))


def test_a_dramatic_campaign_takes_hours():
    table, slowest = opened(11, 10, dramatic=True), length_of(1, dramatic=True).name
    assert slowest != length_of(1, dramatic=False).name
    assert f"A B 11 10 1 {slowest}" in gists(table, slowest)


def test_a_power_counts_at_the_next_reveal_and_can_be_answered():
    table = opened(10, 12)
    table.pick(1, ACCEPT)
    table.intervene(0, modifier("Force field", 3))
    table.pick(0, ACCEPT)
    assert (scores(table), table.fight.ending) == ([(13, 12)], None)
    assert "A 10 +0 +0 Force field +3 13" in gists(table, "Force field")


def test_a_modifier_is_replaced_or_removed_by_its_name():
    table = table_of("besm", [fighter("A"), fighter("B")])
    for label, value in (("Cover", 1), ("Out of reach", -5), ("cover", 2), ("Out of reach", 0)):
        table.intervene(0, modifier(label, value))
    assert scores(exchange(table, commit(), commit())) == [(12, 10)]


def test_modifiers_are_limited():
    table = table_of("besm")
    for number in range(MAX_MODIFIERS):
        table.intervene(0, modifier(f"Power {number}", 1))
    with pytest.raises(Refusal, match=holding(causes.AT_MOST, 20, "modifiers")):
        table.intervene(0, modifier("One more", 1))
    table.intervene(0, modifier("Power 3", 0))


def test_amended_health_changes_the_total_and_none_puts_a_fighter_out():
    table = opened(10, 12)
    table.intervene(0, amend("health", 60))
    assert scores(exchange(table, ACCEPT, ACCEPT)) == [(13, 12)]
    table.intervene(0, amend("health", 0))
    assert ending(table) == ((1,), (OUT, STANDING))


@pytest.mark.parametrize(
    ("pick", "field", "message"),
    [
        (commit(70), "energy", "Tabitha has 65 Energy left and cannot burn 70."),
        (commit(9999999), "energy", "Tabitha has 65 Energy left and cannot burn 9999999."),
        (commit(15), "energy", "Energy is burned 10 at a time, so 15 will not do."),
        (commit(-10), "energy", "The energy must be from 0 to 60 in steps of 10, not “-10”."),
        (commit(0, 2), "rerolls", "Tabitha has 1 re-roll left and cannot apply 2."),
        (FLEE, "action", "Only a long combat leaves time to flee."),
    ],
)
def test_a_bad_pick_is_named_and_changes_nothing(pick, field, message):
    table = table_of("besm")
    table.pick(1, commit(40))
    with pytest.raises(Refusal) as refusal:
        table.pick(0, pick)
    assert (str(refusal.value), refusal.value.field) == (message, field)
    assert (table.movers, len(table.private.picks.held), table.fight.events) == ((0,), 1, [])


@pytest.mark.parametrize(
    ("attackers", "defences", "each", "total"),
    [(4, 1, 1, 8), (4, 1, 2, 6), (2, 1, 1, 10), (2, 5, 1, 10), (3, 0, 1, 8)],
)
def test_the_penalty_counts_heads(attackers, defences, each, total):
    gang = [fighter("Thug", extra_attacks=1)] * attackers
    table = table_of("besm", [fighter("A", extra_defences=defences), *gang], gang_penalty=each)
    exchange(table, commit(facing=1), *[commit()] * attackers)
    assert [defence for defence, _ in scores(table)] == [total] * attackers


@pytest.mark.parametrize(
    ("ruling", "stance", "totals"),
    [
        ("faced", {"facing": 1}, [14, 14]),
        ("faced", {"facing": 2}, [12, 12]),
        ("per_attacker", {}, [14, 12]),
    ],
)
def test_facing_and_energy_paid_once(ruling, stance, totals):
    fighters = [fighter("A", weapon_level=4), fighter("Bare"), fighter("Plated", armour=20)]
    table = table_of("besm", fighters, defender_total=ruling)
    exchange(table, commit(30, **stance), commit(), commit())
    assert [defence for defence, _ in scores(table)] == totals
    assert table.fight.now.state.fighters[0].energy == 20


def test_the_defender_falls_on_losing_any_pairing_and_each_has_its_own_result():
    assert ending(opened(12, 3, 9, 15)) == ((1, 2, 3), (OUT, OUT, OUT, STANDING))


def test_a_quick_loser_drops_out_but_still_counts():
    table = opened(13, 3, 11)
    assert [offer.seat for offer in table.fight.now.question.offers] == [0, 2]
    exchange(table, ACCEPT, None, ACCEPT)
    assert scores(table) == [(12, 3), (12, 11)]
    assert ending(table) == ((0,), (STANDING, OUT, OUT))


def test_an_attacker_who_flees_no_longer_counts():
    table = exchange(opened(11, 10, 10), ACCEPT, FLEE, ACCEPT)
    assert scores(table)[1] == (11, 10)
    assert ending(exchange(table, ACCEPT, None, ACCEPT)) == ((0,), (STANDING, ESCAPED, OUT))


def test_a_fallen_attacker_cannot_be_faced():
    table = table_of("besm", [fighter(name) for name in "ABC"])
    table.intervene(1, amend("health", 0))
    table.pick(2, commit())
    with pytest.raises(Refusal, match=holding("B", "no longer")):
        table.pick(0, commit(facing=1))


def test_any_one_fighter_may_be_the_defender():
    party = [fighter("A"), fighter("B"), fighter("Boss", 20, npc=True, defender=True)]
    table = exchange(table_of("besm", party), commit(), commit(), commit(facing=0))
    assert ending(table) == ((2,), (OUT, OUT, STANDING))
    with pytest.raises(Refusal, match=holding("one", "defender")):
        table_of("besm", [fighter("A", defender=True)] * 2)
