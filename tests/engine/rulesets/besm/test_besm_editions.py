"""Other exchange rates, and every preview against what play then does."""

from random import Random

import pytest

from fightcard.analysis.questions.matchup import matchup_of
from fightcard.core.models import checked
from fightcard.core.work import finish
from fightcard.errors import Refusal
from fightcard.fight.header import Header
from fightcard.rulesets.besm.analysis.playing import paired_off
from fightcard.rulesets.besm.appraisal import appraisals
from fightcard.rulesets.besm.break_evens import Assumption, assuming, best_stance, least_spends
from fightcard.rulesets.besm.edition import BesmEdition
from fightcard.rulesets.besm.play.totals import burnable
from fightcard.rulesets.besm.sheet import BesmSheet
from support.besm import commit, compared, fighter
from support.facts import gist, holding
from support.line_ups import random_header

RATES = {
    "damage_per_point": 6,
    "health_per_point": 14,
    "energy_per_point": 15,
    "attack_bonus": 3,
    "reroll_bonus": 1,
}


def planned(*plans):
    first = fighter("A", 6, damage_multiplier=7, weapon_level=6, health=77, energy=90, rerolls=2)
    second = fighter("B", 11, weapon_level=3, health=96, energy=90, extra_attacks=1, rerolls=2)
    file = {"system": "besm", "edition": RATES, "fighters": [first, second], "plans": list(plans)}
    return finish(matchup_of(file).analyst.report())


def test_totals_follow_the_rates():
    assert planned({"energy": 90}, {"energy": 60}).figures["totals"] == [24, 26]
    assert planned({"rerolls": 2}, {}).figures["totals"] == [20, 22]
    with pytest.raises(Refusal, match=holding("Energy", 15, 10)):
        planned({"energy": 10})


def test_the_report_counts_a_reroll_that_the_plan_leaves_unused():
    report = planned({}, {"energy": 45})
    assert report.figures["break_evens"] == {"tie": None, "win": None, "quick": None}
    assert gist(report.lines[-1], "A").startswith("A 2 75 90")


@pytest.mark.parametrize("field", ["damage_per_point", "health_per_point", "energy_per_point"])
@pytest.mark.parametrize("rate", [0, 1_001])
def test_a_rate_out_of_bounds_is_refused_by_its_field(field, rate):
    with pytest.raises(Refusal) as refused:
        checked(BesmEdition, {field: rate})
    assert refused.value.field == field


def test_a_bonus_of_nothing_is_warned_of():
    assert not BesmEdition().warnings()
    assert len(BesmEdition(attack_bonus=0, reroll_bonus=0).warnings()) == 2


def total_in_play(header, sheet, weapon, all_out):
    sheet = sheet.model_copy(update={"defender": False, "side": None})
    rules = Header.new("besm", [sheet, fighter("Dummy")], header.rulings, header.edition).rules()
    start = rules.start()
    stance = {"weapon": weapon} if len(sheet.weapons) > 1 else {}
    pick = commit(*(rules.all_out(start, 0) if all_out else (0, 0)), **stance)
    return rules.apply(start, {0: pick, 1: commit()})[0].pairings[0].total(0)


@pytest.mark.parametrize("seed", range(20))
def test_an_appraisal_is_what_the_sheet_totals_in_play(seed):
    header = random_header("besm", Random(seed))
    sheet = header.fighters[0]
    for weapon, appraisal in enumerate(appraisals(header.edition, sheet)):
        assert appraisal.base == total_in_play(header, sheet, weapon, all_out=False)
        assert appraisal.all_out == total_in_play(header, sheet, weapon, all_out=True)
        for field, breakpoint in zip(("health", "energy"), appraisal.breakpoints[-2:], strict=True):
            enough = getattr(sheet, field) + int(breakpoint.split()[0])
            for points, gain in ((enough - 1, 0), (enough, 1)):
                raised = checked(BesmSheet, sheet.model_dump() | {field: points})
                total = total_in_play(header, raised, weapon, all_out=True)
                assert total.value == appraisal.all_out.value + gain


def lead_in_play(rules, state, seat, assumption, energy, rerolls):
    picks = {other: rules.spend(state, other, 0, 0) for other in state.fighting}
    for other in state.opponents(seat):
        spent = rules.all_out(state, other) if assumption is Assumption.ALL_OUT else (0, 0)
        picks[other] = rules.spend(state, other, *spent, **best_stance(rules, state, other, seat))
    stance = best_stance(rules, assuming(rules, state, seat, assumption), seat)
    picks[seat] = rules.spend(state, seat, energy, rerolls, **stance)
    pairings = compared(rules.apply(state, picks)[1])
    return min(pairing.lead(seat) for pairing in pairings if seat in pairing.seats)


@pytest.mark.parametrize("assumption", Assumption)
def test_the_least_spends_are_the_least_that_do_it_in_play(assumption):
    with_rerolls = 0
    for seed in range(80):
        random = Random(seed)
        rules = random_header("besm", random).rules()
        state, seat = paired_off(rules), random.randrange(len(rules.names))
        left = state.fighters[seat]
        leads = {
            (energy, rerolls): lead_in_play(rules, state, seat, assumption, energy, rerolls)
            for rerolls in range(left.rerolls + 1)
            for energy in burnable(rules.edition, left.energy)
        }
        least = [
            next((spend for spend, lead in leads.items() if lead >= margin), None)
            for margin in (0, 1, rules.rulings.long_margin + 1)
        ]
        assert least_spends(rules, state, seat, assumption) == least, seed
        with_rerolls += any(spend and spend[1] for spend in least)
    assert with_rerolls
