import re

import pytest

from support.workshop import editing, only_edition, saved, with_edition


def card(phone):
    return re.search(r'id="live-card">(.*?)Odds for', phone.host.html, re.DOTALL)[1]


def test_a_token_with_a_setup_and_a_proc_takes_three_taps_and_three_names():
    phone = editing("combo").tap("Add token").type("tokens.3", "Burn")
    assert "Burn" in phone.text.partition("It runs, but")[2]
    phone.tap("Add a setup").type("maneuvers.5.title", "Ignite")
    phone.tap("Add a proc").type("maneuvers.6.title", "Blow up")
    edition = saved(phone)
    assert edition.maneuvers["ignite"].places == {"Burn"}
    assert edition.maneuvers["blow_up"].spends == ("Burn",)
    assert not edition.warnings()


def test_a_renamed_token_carries_through_every_maneuver():
    edition = saved(editing("combo").type("tokens.1", "Fatigue"))
    pummel = edition.maneuvers["pummel"]
    assert pummel.spends == ("vulnerable", "Fatigue")
    assert pummel.cost == {"vulnerable": 1, "Fatigue": 1}
    assert edition.maneuvers["overpower"].judgment.target_per_step == {"Fatigue": -1}


def test_a_removed_token_leaves_every_maneuver():
    edition = saved(editing("combo").tap("Remove Torment"))
    assert edition.maneuvers["feint"].spends == ("vulnerable",)
    assert not edition.maneuvers["mockery"].places


def test_a_maneuver_is_renamed_under_its_key_removed_and_duplicated():
    phone = editing("combo").tap("Expose").type("maneuvers.1.title", "Unmask").tap("Duplicate")
    edition = saved(phone.tap("Vicious Mockery", "Remove it"))
    assert list(edition.maneuvers) == ["overpower", "expose", "feint", "pummel", "unmask_2"]
    assert edition.written()["maneuvers"]["expose"] == {"title": "Unmask"}
    assert edition.maneuvers["unmask_2"].effects == edition.maneuvers["expose"].effects


def test_the_cards_odds_follow_each_edit():
    phone = editing("combo").tap("Overpower")
    cards = [card(phone)]
    for label in (
        "CON",
        "Success from: less",
        "Weapon rolls: more",
        "A fixed number",
        "Successes to meet: more",
    ):
        cards.append(card(phone.tap(label)))
    assert len({tuple(re.findall(r"[\d.]+", it)) for it in cards}) == len(cards)


def test_the_odds_are_shown_for_other_fighters_without_editing_anything():
    phone = editing("combo").tap("Feint", "Odds for")
    before = card(phone)
    assert card(phone.tap("Ogre", place=1)) != before
    assert phone.tap("5").gist("opens").split()[2] == "5"
    assert not phone.app.form.is_edited


def test_effects_are_added_and_dropped_by_chips():
    phone = editing("combo").tap("Feint", "Fortune", "Add or drop an effect", "Die a token")
    phone.tap("Add or drop an effect", "Healing").tap("Healing: less")
    phone.tap("Add or drop a cost").tap("Strain", place=1).tap("Strain on the user: more")
    assert saved(phone).written()["maneuvers"] == {
        "feint": {"cost": {"strain": 2}, "fortune": {"weapons": 1, "heal": 3}}
    }


def test_support_aims_at_a_friend_against_a_fixed_number():
    phone = editing("combo").tap("Add support", "Yourself", "Successes to meet: less")
    maneuver = saved(phone).maneuvers["new_support"]
    assert (maneuver.aim, maneuver.against, maneuver.heals) == ("self", 1, True)


def test_a_third_ability_pushes_the_first_out_of_the_pool():
    assert saved(editing("combo").tap("Overpower", "DEX")).maneuvers["overpower"].pool == (
        "con",
        "dex",
    )


@pytest.mark.parametrize(
    "field", ["maneuvers.0.fortune.weapons", "maneuvers.0.fortune.target_per_step.tokens-1"]
)
@pytest.mark.parametrize("typed", ["1000", "two"])
def test_saving_opens_the_maneuver_and_the_outcome_that_cannot_run(field, typed):
    phone = editing("combo").tap("Overpower", "Fortune").type(field, typed)
    phone.tap("Judgment", "Feint")
    assert f"Overpower {phone.part('problem')}" in phone.part("top-maneuvers.0")
    assert f'id="problem-{field}"' in phone.tap("Save").host.html


@pytest.mark.parametrize("title", ["Feint", "Pass", "🔥", "a.b", "İ" * 60, "<img src=x> {{7*7}}"])
def test_a_new_maneuver_may_have_any_name(title):
    phone = editing("combo").tap("Add a setup").type("maneuvers.5.title", title)
    assert "<img" not in phone.host.html
    maneuvers = saved(phone).maneuvers
    assert [it.title for it in maneuvers.values()][5:] == [title]
    assert maneuvers["feint"].spends


def test_an_edition_from_a_file_is_saved_as_it_came():
    twice = {
        "pool": ["str", "str"],
        "against": 0,
        "fortune": {"user": {"a.b c": -2}, "backlash": 1},
    }
    phone = with_edition(
        "combo",
        tokens=["a.b c", "vulnerable", "strain", "torment"],
        maneuvers={"mockery": None, "Odd.Key 1": twice},
    )
    before = only_edition(phone)
    assert saved(phone.tap("Edit")) == before
