from random import Random

import pytest

from fightcard.core import registry
from fightcard.rulesets.facility.sheet import FacilitySheet
from fightcard.table.ledger import Career, Ledger, Outcome
from fightcard.table.ledger_merging import merged_careers
from support.odds import brawler
from support.play import played_out, table_of

A, B, C = (letter * 16 for letter in "abc")


def ann(constitution):
    return FacilitySheet(**brawler("Ann", constitution))


def fresh():
    return Career(ann(50), Ledger())


def costing(amount, **more):
    return Outcome(result="lost", cost={"constitution": amount, **more})


def fought(*costs, write=True):
    career = fresh()
    for id, cost in zip((A, B, C), costs, strict=False):
        career = career.entered(id, costing(cost), write=write)
    return career


def edited(career, **wear):
    return Career(career.sheet.with_wear(wear), career.ledger)


def lost(career):
    return career.sheet.constitution_lost


def test_fights_add_up_to_what_there_is_to_lose_and_are_taken_back_exactly():
    career = fought(40, 20)
    assert [lost(it) for it in (career, career.taken_back(A), career.taken_back(B))] == [50, 20, 40]


def test_entering_a_fight_again_changes_nothing_even_after_it_was_taken_back():
    for career in (fought(7), fought(7).taken_back(A), fought(7).rested()):
        assert career.entered(A, costing(7), write=True) == career


def test_an_offered_fight_is_on_the_sheet_only_once_it_is_carried():
    career = fought(7, write=False)
    assert (lost(career), lost(career.carried(A).carried(A))) == (0, 7)


def test_an_ending_that_is_undone_leaves_neither_wounds_nor_a_result():
    career = fought(7, 2).entered(A, Outcome(), write=True)
    assert (lost(career), career.entry(A).result) == (2, "neither")
    assert lost(career.entered(A, costing(3), write=True)) == 5


def test_an_edit_by_hand_settles_the_fights_before_it_and_no_others():
    dead = fought(5, write=False).entered(B, costing(50, dead=1), write=True)
    revived = edited(dead, constitution=10)
    for tap in (revived.carried(A), revived.carried(B), revived.taken_back(B)):
        assert tap.sheet == revived.sheet
    later = revived.entered(C, costing(4), write=True)
    assert (lost(later), lost(later.taken_back(C))) == (14, 10)


def test_a_rest_settles_all_but_a_death_that_is_still_to_be_written():
    career = fought(5, write=False).entered(B, costing(50, dead=1), write=False).rested().rested()
    assert career.carried(A).sheet.wear == {}
    assert career.carried(B).sheet.wear == {"dead": 1}


def test_no_number_of_later_fights_lets_an_old_one_be_written_twice():
    career = fought(7).rested()
    for number in range(150):
        career = career.entered(f"{number:016x}", costing(1), write=True).rested()
    assert lost(career.entered(A, costing(7), write=True).carried(A)) == 0


def test_merging_counts_each_fight_once_and_keeps_this_copys_numbers():
    improved = Career(ann(60), Ledger()).entered(B, costing(2), write=True)
    merged = merged_careers(improved, fought(7, 2))
    assert (merged.sheet.constitution, lost(merged)) == (60, 9)
    assert merged_careers(merged, fought(7, 2)) == merged


def test_an_older_copy_undoes_neither_a_rest_nor_an_edit():
    old = fought(7)
    for new, left in ((old.rested(), 0), (edited(old, constitution=3), 3)):
        assert lost(merged_careers(new, old)) == lost(merged_careers(old, new)) == left


@pytest.mark.parametrize("is_rested", [False, True])
def test_an_ending_that_was_undone_yields_to_the_new_one_though_nobody_was_hurt(is_rested):
    old = fought(7).entered(B, Outcome(result="won"), write=True)
    new = old.entered(B, Outcome(), write=True).entered(B, Outcome(result="lost"), write=True)
    old = old.rested() if is_rested else old
    assert (
        merged_careers(old, new).entry(B).result
        == merged_careers(new, old).entry(B).result
        == "lost"
    )


def test_the_fields_of_version_2_become_a_ledger_that_takes_back_the_same():
    sheet = ann(50).with_wear({"constitution": 9})
    carried = {A: {"rested": 1}, B: {"passed_over": 1}, C: {"constitution": 4}}
    career = Career(sheet, Ledger.from_version_2(sheet, carried, {A: "won"}))
    assert lost(career.taken_back(C)) == 5
    assert career.entry(A).result == "won"
    for id in (A, B):
        assert lost(career.entered(id, costing(7), write=True)) == 9


@pytest.mark.parametrize("seed", range(20))
def test_the_sheet_agrees_with_a_plain_list_of_the_fights_that_stand(seed):
    random, career, before, standing, ended = Random(seed), fresh(), 0, {}, {}
    for number in range(40):
        step = random.choice(["fight", "fight", "take back", "carry", "rest", "edit"])
        if step == "fight":
            id, cost = f"{number:016x}", random.randint(1, 30)
            career = career.entered(id, costing(cost), write=True)
            standing[id] = ended[id] = cost
        elif step == "take back" and ended:
            id = random.choice(list(ended))
            career = career.taken_back(id)
            standing.pop(id, None)
        elif step == "carry" and ended:
            id = random.choice(list(ended))
            career, standing[id] = career.carried(id), ended[id]
        elif step == "rest":
            career, before, standing, ended = career.rested(), 0, {}, {}
        elif step == "edit" and (amount := random.randint(0, 50)) != lost(career):
            career = edited(career, constitution=amount).awarded(A, "won")
            before, standing, ended = amount, {}, {}
        assert lost(career) == min(50, before + sum(standing.values()))


@pytest.mark.parametrize("system_id", registry.listings())
def test_every_system_has_an_outcome_only_once_its_fight_is_over(system_id):
    table = table_of(system_id)
    assert Outcome.of(table.fight, 0) == Outcome()
    fight = played_out(table).fight
    for seat in fight.ending.winners:
        assert Outcome.of(fight, seat).result == "won"
