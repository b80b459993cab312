"""An injury stays on its stat when that is renamed, and can still be taken back or rested away."""

import pytest

from fightcard.table.ledger import Outcome
from fightcard_web.saved.outcomes import bring_home, in_own_names
from support.app import Phone
from support.characters import MIRA, accept, file, link, roster
from support.workshop import editing, only_edition, saved

FIRST, SECOND = "a" * 16, "b" * 16
STATS = {"physical": 4, "energy": 6, "intelligence": 3, "luck": 5}


def mira(phone):
    return roster(phone)[0]


def hurt(phone, fight, stat, amount, rules=None):
    """A fight's outcome arrives, in the names that the fight had."""
    repository, it = phone.app.repository, mira(phone)
    outcome = Outcome(result="lost", cost={f"stat:{stat}": amount})
    bring_home(
        repository, it.id, fight, in_own_names(repository, it.id, outcome, rules or it.rules)
    )


def builder(phone):
    return phone.open(f"#/build/facility/{mira(phone).id}")


def next_version(phone):
    (record,) = phone.app.repository.editions()
    saved(phone.open(f"#/edit-edition/facility/{record.id}").type("stats.1", "Charm"))
    return phone


def by_an_update(phone):
    return next_version(phone).tap("Bring them up to date", "Update")


def by_choosing_the_version(phone):
    builder(next_version(phone)).tap("Built for")
    phone.app.act("roster.build.use_edition", key=phone.app.repository.editions()[0].id)
    return phone.tap("Save")


def by_an_edit(phone):
    return builder(phone).type("stats.+.0.name", " Charm").reloaded().tap("Save")


def by_an_edit_that_raises_it(phone):
    return builder(phone).type("stats.+.0.name", "Charm").tap("Charm: more", "Save")


WAYS = pytest.mark.parametrize(
    ("stat", "rename"),
    [
        ("energy", by_an_update),
        ("energy", by_choosing_the_version),
        ("luck", by_an_edit),
        ("luck", by_an_edit_that_raises_it),
    ],
)


def injured(stat):
    phone = editing("facility")
    saved(phone)
    phone.app.repository.save_character(
        "facility", MIRA | {"stats": STATS}, edition=only_edition(phone)
    )
    hurt(phone, FIRST, stat, 2)
    return phone


def go_back(phone, place):
    """To before one of the history's entries, the latest first."""
    controls = phone.open(f"#/history/{mira(phone).id}").screen.controls
    buttons = [it for _, it in controls if it.get("data-do") == "roster.history.go_back"]
    return phone.press(buttons[place])


@WAYS
def test_the_injury_follows_and_is_still_that_fights(stat, rename):
    it = mira(rename(injured(stat)))
    assert it.sheet.stats_lost == {"charm": 2}
    assert it.career.taken_back(FIRST).sheet.stats_lost == {}
    assert it.history[-1].wear_before is None


@WAYS
def test_a_fight_from_before_the_rename_comes_home_once(stat, rename):
    phone = injured(stat)
    rules = mira(phone).rules
    phone = rename(phone)
    for fight, amount in ((FIRST, 2), (SECOND, 1), (SECOND, 1)):
        hurt(phone, fight, stat, amount, rules)
    assert mira(phone).sheet.stats_lost == {"charm": 3}


@WAYS
@pytest.mark.parametrize("send", [link, file])
@pytest.mark.parametrize("is_rename_here", [False, True])
def test_two_phones_add_up_their_injuries(stat, rename, send, is_rename_here):
    one = injured(stat)
    other = accept(Phone(), send(one, mira(one).id))
    hurt(other, SECOND, stat, 1)
    here, there = (rename(one), other)[:: 1 if is_rename_here else -1]
    it = mira(accept(here, send(there, mira(there).id)))
    assert it.sheet.stats_lost == {"charm": 3}
    assert it.career.taken_back(FIRST).sheet.stats_lost == {"charm": 1}


@WAYS
def test_going_back_on_the_rename_keeps_later_injuries(stat, rename):
    phone = rename(injured(stat))
    hurt(phone, SECOND, "charm", 1)
    it = mira(go_back(phone, 1))
    assert it.sheet.stats_lost == {stat: 3}
    assert it.career.taken_back(SECOND).sheet.stats_lost == {stat: 2}


@WAYS
def test_going_back_to_earlier_injuries_puts_them_on_the_new_name(stat, rename):
    phone = injured(stat)
    hurt(phone, SECOND, stat, 1)
    assert mira(go_back(rename(phone), 1)).sheet.stats_lost == {"charm": 2}


@pytest.mark.parametrize("stat", ["luck", "energy"])
def test_an_injury_that_comes_while_the_rename_is_unsaved_is_kept(stat):
    phone = builder(next_version(injured(stat)))
    if stat == "luck":
        phone.type("stats.+.0.name", "Charm")
    else:
        phone.app.act("roster.build.use_edition", key=phone.app.repository.editions()[0].id)
    assert phone.control("Charm lost: more")
    hurt(phone, SECOND, stat, 1)
    phone.app.draw()
    it = mira(phone.tap("Save"))
    assert it.sheet.stats_lost == {"charm": 3}
    assert it.career.taken_back(SECOND).sheet.stats_lost == {"charm": 2}


def test_a_stat_that_is_added_in_place_of_a_removed_one_is_not_injured():
    phone = builder(injured("luck")).tap("Remove luck", "Add a stat of your own")
    it = mira(phone.type("stats.+.1.name", "Charm").type("stats.+.1.value", "5").tap("Save"))
    assert it.sheet.stats_left["charm"] == 5
    assert it.career.entry(FIRST).state == "written"


def test_an_injury_under_a_short_name_counts_once_the_builder_has_spelled_it_out():
    phone = Phone()
    short = {"stats": {"int": 6}, "stats_lost": {"int": 2}}
    phone.app.repository.save_character("facility", MIRA | short)
    assert mira(builder(phone).tap("Save")).sheet.stats_left["intelligence"] == 4
