"""Combo's builder, fight screen and rules page."""

import re
from random import Random

import pytest

from fightcard.rulesets.combo.play.facts import Declared, Shed
from fightcard.rulesets.combo.tokens import Tokens
from support import causes
from support.app import Phone
from support.combo import BANDIT, HERO, adversary, amend, fighter, hero, pick, stacks, staged, use
from support.facts import facts, gist, holding
from support.line_ups import random_line_up, random_rulings

PROCS = ("Feint", "Relentless Pummel")


def phone_at(table):
    phone = Phone()
    return phone.open(f"#/fight/{phone.app.repository.add_table(table)}")


def test_each_button_has_its_odds_or_its_reason():
    phone = phone_at(staged())
    assert phone.gist("maneuver-overpower") == "3.9"
    assert phone.part("mean-damage") in phone.part("maneuver-overpower")
    chances = re.findall(r"(Judgment|Temperance|Fortune) (\d+)%", phone.tap("Overpower").text)
    assert chances == [("Judgment", "59"), ("Temperance", "30"), ("Fortune", "11")]
    assert phone.gist("maneuver-feint", "Vulnerable", "Torment") == "Vulnerable Torment"


def test_odds_can_be_turned_off():
    table = staged()
    table.private.seating.show_odds = False
    phone = phone_at(table)
    assert phone.gist("maneuver-overpower") == "4d6 2"
    assert "%" not in phone.text


def test_pick_a_die_odds_say_what_they_assume():
    usual, picking = (phone_at(staged(pick_a_die=it)) for it in (False, True))
    assert picking.shows("mean-damage")
    assert len(picking.part("odds-assumption")) > len(usual.part("odds-assumption"))


def test_a_usual_turn_is_three_taps():
    phone = Phone("#/example/combo").tap("Expose", "Roll Expose", "Roll")
    assert phone.gist("pick-heading") == "Knight"
    assert phone.gist("turn-headline", "Expose") == "Bard Expose Bandit"
    assert fighter(phone.table, 3).tokens["vulnerable"]


def test_a_setup_says_what_it_opens_or_that_it_is_wasted():
    phone = Phone("#/example/combo").tap("Duelist", "Expose")
    assert phone.gist("opening-hint", *PROCS) == "Feint Relentless Pummel Bard Knight"
    phone.tap("Select Construct", "Vicious Mockery")
    assert phone.gist("immunity-warning", "Torment") == "Construct Torment"
    assert not phone.shows("opening-hint")
    assert phone_at(staged()).gist("opening-hint") == "Bandit 1"


def test_the_authors_feint_with_real_dice():
    table = staged()
    amend(table, BANDIT, vulnerable=3)
    phone = phone_at(table).tap("My dice", "Feint", "Spend Vulnerable: less")
    assert phone.gist("maneuver-feint") == "9.0"
    assert phone.gists("band-judgment")[-1].endswith("0 2")
    assert phone.gist("prospect-effect") == "d6 2d4"
    phone.tap("Declare Feint ×2").type("faces.0", "{2,1,2,4,6)").tap("Enter")
    phone.type("faces.0", "3 4 4").tap("Enter")
    assert phone.gist("verdict", "Judgment") == "1 3 Judgment"
    assert (fighter(phone.table, BANDIT).health, fighter(phone.table, BANDIT).tokens) == (
        9,
        stacks(1),
    )


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("9999999", holding("Bandit", 2, "Vulnerable", 9999999)),
        ("0", holding(causes.AT_LEAST)),
        ("-1", holding("Bandit", 2, "Vulnerable", -1)),
        ("2.5", holding("Vulnerable", causes.NOT_WHOLE)),
        ("", holding("Vulnerable", causes.NOT_WHOLE)),
    ],
)
def test_tokens_that_are_not_there_change_nothing_not_even_the_shedding(typed, message):
    table = staged()
    amend(table, BANDIT, vulnerable=2)
    amend(table, HERO, strain=1, torment=1)
    phone = phone_at(table).tap("Feint").type("spend.1.feint.vulnerable", typed).tap("Roll Feint")
    assert any(map(message.search, phone.screen.problems.values()))
    assert len(phone.table.fight.events) == 3


def test_shedding_is_part_of_the_turn_with_the_largest_stack_preselected():
    table = staged()
    amend(table, HERO, strain=1, torment=2)
    phone = phone_at(table)
    assert phone.control("1 Torment")["aria-pressed"] == "true"
    phone.tap("1 Strain", "Pass").tap("Pass", place=1)
    assert fighter(phone.table, HERO).tokens == Tokens(torment=2)
    assert phone.gist("pick-heading") == "Bandit"


def test_a_boss_sheds_by_steppers_and_the_gm_enters_its_attack():
    table = staged(hero(), adversary(challenge=3))
    amend(table, BANDIT, vulnerable=3, strain=3, torment=3)
    pick(table, HERO, "pass")
    phone = phone_at(table).tap("GM’s call").type("damage", "7").tap("Place Strain: more")
    assert (
        gist(phone.tap("Shed 3", "Shed Strain: more", "Apply").screen.problems["vulnerable"])
        == "3 3 3 3"
    )
    phone.tap("Shed Torment: less", "Apply")
    assert fighter(phone.table, BANDIT).tokens == stacks(2, 1, 3)
    assert fighter(phone.table, HERO)[:2] == (13, Tokens(strain=1))


def test_each_die_on_offer_shows_what_it_would_do():
    table = staged(pick_a_die=True)
    use(table, HERO, "overpower", BANDIT, "4665")
    phone = phone_at(table)
    assert "6 Temperance 6" in phone.gist("listed", "Temperance")
    phone.tap("Pick the 4: Fortune 8 damage", "Confirm")
    assert fighter(phone.table, BANDIT).health == 12


def test_the_backlash_is_split_by_a_tap():
    table = staged()
    amend(table, BANDIT, strain=1)
    use(table, HERO, "pummel", BANDIT, "1111", "2", strain=1)
    phone = phone_at(table).tap("1 Vulnerable and 1 Strain", "Confirm")
    assert fighter(phone.table, HERO).tokens == stacks(2, 2)


def test_turns_played_elsewhere_do_not_hide_the_players_own():
    table = staged()
    use(table, HERO, "overpower", BANDIT, "6611", "5")
    use(table, BANDIT, "mockery", HERO, "1111")
    table.private.seating.bots[BANDIT] = "sensible"
    turns = phone_at(table).gists("recap", "Overpower", "Vicious Mockery", "Temperance")
    assert turns[0].startswith("Hero Overpower Bandit Temperance Bandit 5")
    assert turns[1].startswith("Bandit Vicious Mockery Hero")


@pytest.mark.parametrize("seed", range(8))
def test_random_taps_never_break_the_screen(seed):
    random = Random(seed)
    rulings = random_rulings("combo", random)
    table = staged(*random_line_up("combo", rulings, random), **rulings)
    phone = phone_at(table)
    ours = ("ui.fields.put_all", "ui.fields.step", "systems.combo", "fight.moves.switch_to")
    for _ in range(40):
        if phone.table.fight.ending:
            break
        usable = [c for _, c in phone.screen.controls if "aria-disabled" not in c]
        if choices := [c for c in usable if c.get("data-do", "").startswith(ours)]:
            phone.press(random.choice(choices))
        phone.press(next(c for c in reversed(usable) if "primary" in c.get("class", "")))
    assert len(phone.table.fight.events) > 1


def test_building_a_construct_from_its_preset():
    phone = Phone("#/build/combo").tap("Start from an example", "Construct")
    assert (
        phone.gist("aptitudes", "Overpower", "STR+CON", "DEF/CON").count(
            "Overpower 7d6 STR+CON 3 DEF/CON"
        )
        == 1
    )
    assert "axe" in phone.type("weapon", "axe").tap("Save").screen.problems["weapon"]
    assert not phone.app.repository.characters()
    phone.tap("2d6", "Challenge Rating: more", "Save")
    (character,) = phone.app.repository.characters()
    sheet = character.sheet
    assert (sheet.weapon, sheet.challenge, sheet.immunities) == ("2d6", 2, ("torment",))
    assert phone.open(f"#/character/{character.id}").part("immune-to") == "Torment"


def test_a_hero_has_no_challenge_rating():
    phone = Phone("#/build/combo").type("name", "Ann").tap("Adversary", "Hero", "Save")
    assert not phone.app.repository.characters()[0].sheet.is_adversary


def test_the_rules_page_credits_the_author_and_agrees_with_the_maneuvers():
    text = Phone("#/rules/combo").text
    assert "Andreas Walters" in text
    for maneuver in staged().fight.rules.maneuvers.values():
        terms = maneuver.title, "+".join(maneuver.pool).upper(), "/".join(maneuver.defences).upper()
        assert " ".join(terms) in gist(text, *terms)


def test_the_second_roll_of_a_turn_is_named():
    phone = Phone("#/example/combo").tap("Overpower", "Roll Overpower")
    assert "damage" in phone.tap("Roll damage").text
    assert phone.gist("pick-heading") == "Knight"


def test_one_tap_that_sheds_declares_and_rolls_is_one_undo_and_one_redo():
    table = staged()
    amend(table, HERO, strain=1, torment=2)
    phone = phone_at(table).tap("Overpower")
    before = list(phone.table.fight.events)
    after = list(phone.tap("Roll Overpower").table.fight.events)
    assert len(after) == len(before) + 3
    assert list(phone.tap("Undo").table.fight.events) == before
    phone = phone.reloaded()
    assert list(phone.tap("Redo").table.fight.events) == after
    assert list(phone.tap("Undo", "Overpower", "Roll Overpower").table.fight.events) == after


def test_undo_takes_back_a_whole_tap_and_a_bots_reply():
    table = staged()
    table.private.seating.bots[BANDIT] = "sensible"
    phone = phone_at(table).tap("Vicious Mockery", "Roll Vicious Mockery").wait()
    assert phone.table.fight.now.round == 2
    assert not phone.tap("Undo").wait().table.fight.events


def test_undoing_typed_dice_keeps_the_declaration():
    phone = phone_at(staged()).tap("My dice", "Overpower", "Declare")
    assert (
        phone.type("faces.0", "6611").tap("Enter").gist("verdict", "Temperance") == "2 2 Temperance"
    )
    assert "faces.0" in phone.tap("Undo").screen.fields
    assert [it.kind for it in phone.table.fight.events] == ["pick"]


def test_the_odds_wear_the_boards_colours():
    html = phone_at(staged()).wait().tap("Work them out").wait().host.html
    assert '<ul class="corner-1" aria-label="The party">' in html
    assert re.search(r'<li class="corner-1"><b>[^<]*</b> <bdi>(Hero|The party)', html)


def test_the_result_shows_a_chosen_shed():
    table = staged()
    amend(table, HERO, strain=1, torment=2)
    phone = phone_at(table).tap("1 Strain", "Vicious Mockery", "Roll Vicious Mockery")
    (shed,) = facts(phone.table, Shed)
    assert shed.tokens == Tokens(strain=1)
    assert phone.part("aftermath").startswith(shed.tell(phone.table.fight.names))


def test_the_big_button_cashes_in_an_open_proc():
    table = staged()
    use(table, HERO, "expose", BANDIT, "11111", "1")
    pick(table, BANDIT, "pass")
    amend(table, BANDIT, torment=2)
    assert phone_at(table).control("Roll Feint ×2")


def test_a_preview_promises_no_loss_of_tokens_that_are_not_there():
    table = staged(hero(), adversary(abilities={"def": 4}))
    assert "Strain" not in phone_at(table).tap("Overpower").part("prospect-effect")
    amend(table, BANDIT, strain=3)
    effect = phone_at(table).tap("Overpower").part("prospect-effect")
    assert gist(effect, "Strain", "Vulnerable") == "d6 1 2 Strain 1 Vulnerable"


def test_a_tap_on_the_board_aims_even_before_a_shed():
    table = staged(hero(), adversary("Rat"), adversary("Bat"))
    amend(table, HERO, strain=1, torment=1)
    phone = phone_at(table).tap("Select Bat", "Expose", "Roll Expose")
    assert [(it.maneuver, it.target) for it in facts(phone.table, Declared)] == [("expose", 2)]


def test_a_bot_ally_waits_for_the_people_until_it_is_let_go():
    table = staged(hero("Ann"), hero("Bo"), hero("Cy"), adversary(health=99))
    table.private.seating.bots |= {0: "sensible", 1: "sensible"}
    phone = phone_at(table).wait()
    assert phone.gist("bots-waiting") == "Ann Bo"
    assert not phone.table.fight.events
    phone.tap("Let Ann go first").wait()
    assert phone.table.movers == (1, 2)
    assert phone.gist("pick-heading") == "Cy"
    assert not phone.tap("Undo").wait().table.fight.events
    assert phone.tap("Pass").tap("Pass", place=1).wait().table.movers == (3,)


def test_the_strongest_bot_takes_its_turn():
    table = staged(hero(health=6), adversary(health=6))
    table.private.seating.bots[BANDIT] = "best"
    phone = phone_at(table).tap("Pass").tap("Pass", place=1).wait()
    assert [it.seat for it in facts(phone.table, Declared)] == [BANDIT]


def test_a_new_fight_shows_at_most_thirty_numbers_and_no_empty_stack():
    phone = Phone("#/example/combo").wait()
    assert len(re.findall(r"\d+(?:\.\d+)?", phone.text)) <= 30
    assert not phone.shows("stack-")
