"""Combo's screens under changed rules."""

from random import Random

import pytest

from fightcard.core.models import checked
from fightcard.rulesets.combo.edition import ComboEdition
from fightcard.rulesets.combo.play.facts import Healed
from fightcard.rulesets.combo.rulings import ComboRulings
from fightcard.rulesets.combo.sheet import ComboSheet
from fightcard.rulesets.combo.tokens import AUTHORS_TOKENS, MAX_TOKENS, Tokens
from fightcard.rulesets.combo.worked_edition import FIRE_AND_RALLY
from fightcard_web.seam.manifest import builder_of
from fightcard_web.shell.rendering import macro
from fightcard_web.systems.combo import cards
from support.app import Phone, Screen
from support.building import through_builder
from support.combo import BANDIT, HERO, adversary, amend, fighter, hero, largest, under, use
from support.facts import facts, gist
from support.line_ups import random_rulings
from support.line_ups.combo import edition, line_up


def phone_at(table):
    phone = Phone()
    return phone.open(f"#/fight/{phone.app.repository.add_table(table)}")


def test_help_goes_to_the_ally_in_need_unless_another_is_tapped():
    table = under(FIRE_AND_RALLY, hero("Ann"), hero("Bo"), hero("Cy"), adversary())
    amend(table, 1, health=19)
    amend(table, 2, health=3, burn=1)
    phone = phone_at(table)
    assert phone.gist("mean-healing") == "3.0"
    assert phone.gists("band-fortune")[-1].endswith("3 4")
    assert phone.gists("prospect-effect", "Burn")[-1] == "6 1 Burn"
    phone.tap("My dice").tap("Bo", place=1)
    assert phone.gists("band-judgment")[-1].endswith("0 1")
    assert phone.gist("prospect-effect") == "1"
    phone.tap("Declare Rally").type("faces.0", "1111").tap("Enter")
    assert phone.gist("turn-headline", "Rally") == "Ann Rally Bo"
    (healed,) = facts(phone.table, Healed)
    assert (healed.target, healed.gained, healed.health, phone.tells(healed)) == (1, 1, 20, True)


def test_a_fighter_is_offered_only_what_they_know_and_can_reach():
    phone = phone_at(under(FIRE_AND_RALLY, hero(maneuvers=["ignite", "rally"]), adversary()))
    assert len(phone.screen.parts("maneuver")) == 2
    assert phone.part("why-not") in phone.screen.parts("maneuver")[1]


def test_a_backlash_with_many_splits_is_chosen_by_steppers():
    wide = {"spends": AUTHORS_TOKENS, "judgment": {"backlash": 4}}
    table = under({"maneuvers": {"feint": wide}})
    amend(table, BANDIT, strain=1)
    use(table, HERO, "feint", BANDIT, "11111", strain=1)
    phone = phone_at(table).tap("Take Strain: more", "Confirm")
    assert "Hero 4" in [phone.gist_of(it) for it in phone.screen.problems.values()]
    phone.tap("Take Torment: less", "Confirm")
    assert fighter(phone.table, HERO).tokens == Tokens(strain=1, torment=3)


@pytest.mark.parametrize("seed", range(12))
def test_random_taps_never_break_the_screen_or_let_a_name_become_markup(seed):
    random = Random(seed)
    written, rulings = edition("combo", random), random_rulings("combo", random)
    phone = phone_at(under(written, *line_up("combo", rulings, random, written), **rulings))
    ours = ("ui.fields.put_all", "ui.fields.step", "systems.combo", "fight.moves.switch_to")
    for _ in range(25):
        assert "<b>woe" not in phone.host.html
        assert "<i>祈" not in phone.host.html
        if phone.table.fight.ending:
            break
        usable = [c for _, c in phone.screen.controls if "aria-disabled" not in c]
        if choices := [c for c in usable if c.get("data-do", "").startswith(ours)]:
            phone.press(random.choice(choices))
        phone.press(next(c for c in reversed(usable) if "primary" in c.get("class", "")))
    assert len(phone.table.fight.events) > 1


def test_the_largest_edition_plays_on_the_screen():
    phone = phone_at(largest()).tap("Roll M0").tap("Roll damage")
    assert phone.table.fight.ending


def test_every_token_has_its_own_shape_and_colour():
    for tokens in (["burn", *AUTHORS_TOKENS], [str(number) for number in range(MAX_TOKENS)]):
        symbols = [macro("systems/combo/tokens.html", "symbol", tokens, it) for it in tokens]
        assert len({it.split('"')[1] for it in symbols}) == len(tokens)
        assert len({it.split(" d=")[1] for it in symbols}) == len(tokens)


def test_the_rules_page_follows_the_edition_and_the_switches():
    changes = {"die": 10, "success_from": 7, "step": 3}
    draft = checked(ComboEdition, FIRE_AND_RALLY.written() | changes)
    rulings = ComboRulings(bands="within_one", overpower_judgment="user_gains", torment_name="Woe")
    usual_reading = ComboRulings(bands="within_one", torment_name="Woe")
    page = Screen(cards.rules_page("combo", rulings, draft))
    numbers = [gist(page.part(f"rule.{it}")) for it in ("roll", "compare", "steps")]
    assert numbers == ["d10 7", "1 1", "3"]
    new = {"tokens.burn", "maneuvers.ignite", "maneuvers.detonate", "maneuvers.rally"}
    assert page.keys_under("changed.") == {*changes, *new}
    rules = {it.split()[0]: it for it in page.parts("maneuver-rule")}
    assert gist(rules["Feint"], "Vulnerable", "Woe").startswith("Vulnerable Woe")
    assert gist(rules["Rally"], "WIS+CHA").startswith("WIS+CHA 2")
    assert rules["Overpower"] not in Screen(cards.rules_page("combo", usual_reading, draft)).text
    assert "Torment" not in page.text
    authors = Screen(cards.rules_page("combo", ComboRulings(), ComboEdition()))
    assert "Torment" in authors.text
    assert not Screen(cards.rules_page("combo", rulings, ComboEdition())).shows("changed.")


def test_a_card_has_exact_odds():
    card = Screen(cards.card(ComboEdition(), "feint"))
    assert gist(card.part("prospects"), "W", "Nd4").startswith("79.0% W Nd4")
    assert gist(card.part("opens")) == "5d6 3 2 9.0"


def test_the_builder_keeps_and_shows_what_its_rules_lack():
    sheet = checked(ComboSheet, hero(immunities=["burn"], maneuvers=["feint", "rally"]))
    builder = builder_of("combo")
    saved, fields = through_builder("combo", sheet)
    assert saved == sheet
    asides = Screen(fields).parts("not-in-these-rules")
    assert [it.split()[0] for it in asides] == ["Burn", "Rally"]
    assert Screen(builder.card(sheet)).part("known-maneuvers") == "Feint, Rally"


def test_a_fighter_can_be_given_fewer_maneuvers():
    phone = Phone("#/build/combo").type("name", "Ann").tap("Only some", "Feint", "Expose", "Save")
    (character,) = phone.app.repository.characters()
    assert character.sheet.maneuvers == ("overpower", "mockery", "pummel")
