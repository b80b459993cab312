import re
from random import Random

import pytest

from fightcard.core import registry
from fightcard.core.facts import Escaped
from fightcard.core.protocol import Fate
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.rulesets.besm.edition import BesmEdition
from fightcard.rulesets.besm.play.facts import Scene
from fightcard.rulesets.besm.play.lengths import length_of
from fightcard.rulesets.besm.sheet import Stats, Weapon
from fightcard.rulesets.besm.taking_six import Check
from fightcard.table.by_post import PostTable
from support import causes
from support.app import Phone, Screen
from support.besm import DETECTIVE, TABITHA, fighter, scores
from support.building import through_builder
from support.facts import facts, gist, holding
from support.line_ups import random_header, random_line_up, random_rulings
from support.play import table_of


def set_up(*fighters):
    """The set-up screen with these roster characters, or presets by name, in the line-up."""
    phone = Phone()
    sheets = [it for it in fighters if not isinstance(it, str)]
    for sheet in sheets:
        phone.app.repository.save_character("besm", sheet)
    phone.open("#/new/besm")
    for it in fighters:
        phone.tap(it if isinstance(it, str) else f"Add {dict(it)['name']}")
    return phone


def long_combat():
    """Tabitha 12, Detective 13, and the phone is with Tabitha for the second exchange."""
    phone = Phone("#/example/besm").tap("All out", "Lock in", "Ready", "Announce")
    return phone.tap("Ready: the GM", "Lock in", "Ready")


def fighting(header):
    phone = Phone()
    return phone.open(f"#/fight/{phone.app.repository.add_table(PostTable(Fight(header)))}")


def only_sheet(phone):
    (character,) = phone.app.repository.characters()
    return character.sheet


def test_the_worked_example_is_revealed_term_by_term():
    phone = Phone("#/example/besm").tap("All out", "Lock in", "Ready", "All out", "Announce")
    terms = ("Combat Value", "Damage", "Health", "Re-rolls", "Energy")
    assert phone.gist("tape", *terms) == (
        "Tabitha Detective 7 Combat Value 6 +2 4 5 20 Damage +1 3 5 15 +3 60 Health +2 45 "
        "+2 1 Re-rolls +6 60 Energy +4 40 20 13"
    )
    assert phone.gist("margin.final") == "Tabitha 7"
    assert length_of(7, False).name in phone.part("margin.final")
    assert phone.tells(facts(phone.table, Scene)[-1])


def test_what_the_players_see_does_not_depend_on_what_the_gm_locked():
    seen = set()
    for energy in ("0", "40"):
        phone = Phone("#/example/besm").type("energy.1", energy)
        assert "Detective Total 9" in Screen(phone.host.kept).text
        phone.tap("Lock in")
        screens = [phone.host.html, phone.tap("Ready").host.html]
        screens += [phone.reloaded().tap("Ready").host.html, phone.tap("Undo").host.html]
        seen.add("".join(screens).replace(phone.app.route_args[0], ""))
    assert len(seen) == 1


def test_break_evens_name_their_assumption_follow_the_rerolls_and_fill_the_stepper():
    phone = Phone("#/example/besm")
    assert phone.gist("break-evens") == "Tabitha 30 40 Tabitha"
    assert len(phone.screen.parts("cannot-win")) == 1
    assert phone.tap("Lock in", "Ready").gist("break-evens").endswith("Detective 10 20 60")
    assert phone.tap("Re-rolls: more").gist("break-evens").endswith("Detective 0 0 40")
    assert "Tabitha Total 18" in phone.tap("40 Energy to win quickly").text


def test_break_evens_count_a_reroll_that_is_not_yet_applied():
    phone = set_up(fighter("Mika", 8, rerolls=2), fighter("Oni", 14, energy=0)).tap("Fight!")
    phone.tap("Lock in", "Ready")
    assert phone.shows("break-evens")
    assert not phone.shows("cannot-win")
    phone.tap("50 +1 re-roll: 50 Energy and 1 more re-roll to win.", "Announce")
    assert scores(phone.table) == [(15, 14)]


def test_a_poor_weapon_is_not_called_hopeless_while_another_would_win():
    weapons = [{"name": "Knife", "level": 0}, {"name": "Rifle", "level": 20}]
    phone = set_up(fighter("Mika", 5, weapons=weapons), fighter("Oni", 14, energy=0))
    assert phone.tap("Fight!", "Lock in", "Ready", "Knife").shows("no-win-yet")
    assert not phone.shows("cannot-win")


def test_break_evens_go_when_the_table_turns_odds_off():
    phone = Phone("#/example/besm")
    table = phone.table
    table.private.seating.show_odds = False
    phone.app.repository.save_table(phone.app.route_args[0], table)
    assert not phone.reloaded().shows("break-evens")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("50", holding("Detective", 40, 50)),
        ("9999999", holding(40, 9999999)),
        ("15", holding(10, 15)),
        ("-1", holding(0, 40)),
        ("2.5", holding(causes.NOT_WHOLE)),
        ("", holding(causes.NOT_WHOLE)),
    ],
)
def test_bad_energy_is_named_beside_its_field(typed, message):
    phone = Phone("#/example/besm").type("energy.1", typed).tap("Lock in")
    assert message.search(phone.screen.problems["energy.1"])
    assert 'id="problem-energy.1"' in phone.host.html
    assert not phone.table.private.picks.held


def test_a_long_combat_can_be_accepted_turned_or_fled():
    accepted = long_combat().tap("Announce: accept")
    assert accepted.gist("margin.final") == "Detective 1"
    assert length_of(1, False).name in accepted.part("margin.final")
    assert length_of(0, False).name in long_combat().tap("Burn more", "Announce").part(
        "margin.even"
    )
    fled = long_combat().tap("Flee", "Announce")
    assert fled.gist("margin.broken-off") == "Detective 1"
    assert length_of(1, False).name not in fled.part("margin.broken-off")
    assert (fled.table.fight.ending.fates[0], fled.gist("ending-fates")) == (
        Fate.ESCAPED,
        "Tabitha",
    )


def test_a_power_keeps_the_half_made_pick_and_can_be_taken_off():
    phone = long_combat().tap("Burn more", "Use a power")
    assert "power.label" in phone.tap("Add to Tabitha").screen.problems
    phone.type("power.label", "Health").tap(*["Modifier: less"] * 4, "Add to Tabitha")
    assert "Tabitha Total 11" in phone.text
    assert "−2 Health 11 Total 13" in phone.tap("Announce").text
    phone.tap("Use a power", "Remove Health from Tabitha")
    assert phone.table.fight.now.state.fighters[0].modifiers == ()


def test_three_detectives_are_one_tap_to_add_and_one_to_lock():
    phone = set_up("Add Example Samurai", "Three Detectives").tap("Fight!")
    assert phone.gist("squad-head") == "Detective 1 2 3 9"
    phone.tap("All out", "Lock in", "Ready", "Detective 2", "Announce")
    assert scores(phone.table) == [(19, 13)] * 3
    assert phone.table.fight.now.state.clashes[0].facing == 2
    assert phone.tap("19–13 Samurai v Detective 3").gist("scene").startswith("Samurai Detective 3")


def test_one_bad_number_locks_none_of_the_npcs():
    phone = set_up("Three Detectives", "Add Example Samurai").tap("Fight!", "Choose for each one")
    phone.type("energy.0", "10").type("energy.2", "70").tap("Lock in")
    assert phone.gist_of(phone.screen.problems["energy.2"]) == "Detective 3 40 70"
    assert not phone.table.private.picks.held
    phone.type("energy.2", "30").tap("Lock in", "Ready", "Announce")
    assert scores(phone.table) == [(19, 10), (19, 9), (19, 12)]


def test_a_party_announces_together_against_a_lone_npc():
    phone = set_up("Add Example Tabitha", "Add Example Detective", "Add Example Samurai")
    phone.tap("Party", place=1).tap("Fight!", "Lock in", "Ready: the players")
    phone.type("energy.0", "60").type("energy.1", "10").tap("Announce")
    assert scores(phone.table) == [(20, 18), (20, 10)]


def test_in_a_groups_long_combat_the_phone_goes_back_to_the_gm_for_each_exchange():
    phone = set_up(fighter("Mika"), fighter("Rin"), fighter("Oni", 11))
    phone.tap("Foes", place=2).tap("Fight!", "Lock in", "Ready: the players", "Announce")
    for _ in range(2):
        for screen in (phone.screen, phone.reloaded().screen):
            assert "energy.2" not in screen.fields
            assert not screen.shows("fight.moves.pick")
            assert not screen.shows("squad-")
        phone.tap("Ready: the GM", "Burn more", "Lock in", "Ready: the players")
        assert {"energy.0", "energy.1"} == {n for n in phone.screen.fields if "energy" in n}
        phone.type("energy.0", "10").tap("Announce")
    assert scores(phone.table) == [(12, 12), (12, 10)]


def test_two_players_each_pick_in_secret():
    phone = set_up("Add Example Tabitha", "Add Example Samurai").tap("Player", place=1)
    assert phone.tap("Fight!").gist("pick-heading") == "Tabitha"
    assert phone.tap("Lock in", "Ready: Samurai").gist("pick-heading") == "Samurai"


def test_the_best_weapon_is_preselected_and_another_can_be_chosen():
    weapons = [{"name": "Knife", "level": 1}, {"name": "Rifle", "level": 6}]
    phone = set_up(fighter("Mika", weapons=weapons), "Add Example Detective")
    assert "Mika Total 13" in phone.tap("Fight!", "Lock in", "Ready").text
    assert "Mika Knife" in phone.tap("Knife", "Announce").gists("line-pick", "Knife", "Rifle")


def burning(phone, energy):
    """Tabitha wins quickly against a Detective who spends nothing."""
    return phone.tap("Lock in", "Ready").type("energy.0", str(energy)).tap("Announce")


def test_what_was_spent_carries_over_and_a_rest_restores_it():
    phone = set_up(TABITHA, "Add Example Detective")
    phone.tap("Fight!", "Lock in", "Ready", "All out", "Announce")
    assert phone.gist("wound", "Energy") == "Tabitha −60 Energy −1"
    assert only_sheet(phone) == TABITHA
    assert only_sheet(phone.tap("Carry")) == TABITHA.with_spent(60, 1)
    phone.open(f"#/character/{phone.app.repository.characters()[0].id}").tap("Rest")
    assert only_sheet(phone) == TABITHA


@pytest.mark.parametrize(("second", "left"), [(20, 5), (30, 0)])
def test_a_rematch_adds_its_cost_to_that_of_the_first_fight(second, left):
    phone = burning(set_up(TABITHA, "Add Example Detective").tap("Fight!"), 40)
    assert only_sheet(phone.tap("Carry")).energy_left == 25
    assert only_sheet(burning(phone.tap("Rematch"), second).tap("Carry")).energy_left == left


def test_the_builder_derives_values_and_keeps_adjustments_through_an_edit():
    phone = Phone("#/build/besm").type("name", "Mika").tap("From Stats", "Body: more")
    phone.tap("Adjust these", "Health adjustment: more", "Add a weapon", "Remove Weapon")
    phone.tap("Ranged", "Ranged Combat: more", "Combat Mastery: more")
    assert phone.gist("running-total") == "9 13"
    assert phone.gist("training-heading") == "26"
    assert "10 HP +1" in phone.gist("breakpoints", "HP")
    sheet = only_sheet(phone.tap("Save"))
    assert (sheet.stats, sheet.health) == (Stats(body=5, mind=4, soul=4), 50)
    assert sheet.weapons == (Weapon(name="Weapon 2", level=2, kind="ranged"),)
    phone.open(f"#/build/besm/{phone.app.repository.characters()[0].id}").tap("Save")
    assert only_sheet(phone) == sheet


def test_leaving_the_stats_keeps_the_numbers_that_they_gave():
    phone = Phone("#/build/besm").type("name", "Mika").tap("From Stats")
    for stat in Stats.model_fields:
        phone.type(f"stats.{stat}", "9")
    sheet = only_sheet(phone.tap("Enter directly", "Enter directly", "Save"))
    assert (sheet.combat_value, sheet.health, sheet.energy, sheet.stats) == (9, 90, 90, None)


def test_a_look_at_the_stats_keeps_the_numbers_that_were_typed():
    phone = Phone("#/build/besm").type("combat_value", "9").tap("From Stats", "Enter directly")
    assert phone.screen.fields["combat_value"] == "9"


def test_the_builder_and_the_rules_page_follow_the_edition_and_the_switches():
    edition = BesmEdition(health_per_point=14, energy_per_point=15, reroll_bonus=3)
    builder = Screen(through_builder("besm", TABITHA, edition)[1])
    assert gist(builder.part("running-total")) == "13 20"
    hints = [gist(builder.around[it]) for it in ("health", "energy", "rerolls")]
    assert hints == ["+1 14", "+1 15", "+3"]
    rulings = {"long_margin": 2, "dramatic": True, "gang_penalty": 2}
    phone = fighting(Header.new("besm", [TABITHA, DETECTIVE], rulings, edition)).tap("Rules")
    assert phone.screen.keys_under("changed.") == {
        "health_per_point",
        "energy_per_point",
        "reroll_bonus",
    }
    rules = [phone.gist(f"rule.{it}") for it in ("health", "damage", "burning", "long", "gang")]
    assert rules == ["+1 14", "+1 10", "0 15", "2", "−2"]
    slowest = length_of(1, True).name
    assert phone.gist("rule.lengths", slowest).startswith(f"1 2 {slowest}")


def test_a_preset_goes_through_the_builder_unchanged():
    phone = Phone("#/build/besm").tap("Start from an example", "Detective", "Save")
    assert only_sheet(phone) == DETECTIVE


@pytest.mark.parametrize("typed", ["-1", "", "2.5", "9999999"])
@pytest.mark.parametrize("field", ["armour", "weapons.0.level", "stats.soul"])
def test_a_bad_number_in_the_builder_is_marked_and_not_saved(field, typed):
    phone = Phone("#/build/besm").type("name", "Mika").tap("From Stats").type(field, typed)
    assert f'id="problem-{field}"' in phone.tap("Save").host.html
    assert not phone.app.repository.characters()


def test_taking_six_from_a_sheet():
    phone = Phone()
    sheet = {"name": "Mika", "stats": {"body": 3, "mind": 8, "soul": 4}}
    phone.open(f"#/character/{phone.app.repository.save_character('besm', sheet).id}")
    plain = Check(value=8, against=12).outcome().verdict
    assert phone.tap("Take 6 on Mind").gist("outcome", plain) == f"14 12 {plain}"
    opposed = Check(value=7, against=6, opposed=True).outcome().verdict
    assert phone.tap("Opposed", "Modifier: less").gist("outcome", opposed) == f"13 12 {opposed}"
    assert "rival" in phone.type("rival", "x").screen.problems


def test_names_and_modifiers_stay_text():
    name = "<img src=x>{winner}{{7*7}}"
    phone = set_up(fighter(name, 20, weapons=[{"name": name, "level": 1}]), "Three Detectives")
    phone.tap("Fight!", "Use a power").type("power.label", name).tap("Add to")
    phone.tap("Lock in", "Ready", "Announce")
    assert name in phone.part("scene")
    assert "<img" not in phone.host.html


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_taps_on_any_line_up_draws(seed):
    random = Random(seed)
    rulings = random_rulings("besm", random)
    fight = table_of("besm", random_line_up("besm", rulings, random), **rulings).fight
    phone = Phone()
    phone.open(f"#/fight/{phone.app.repository.add_table(PostTable(fight))}")
    while not phone.table.fight.ending:
        buttons = [it for _, it in phone.screen.controls if "aria-disabled" not in it]
        edits = [it for it in buttons if it.get("data-do", "").startswith("ui.fields.put")]
        (forward,) = (it for it in buttons if it.get("class") == "button primary")
        phone.press(random.choice(edits) if random.random() < 0.7 else forward)
        assert not phone.app.form.problems
    assert phone.shows("ending-verdict")


@pytest.mark.parametrize("seed", range(12))
def test_a_running_total_is_the_total_that_is_revealed(seed):
    random = Random(seed)
    header = random_header("besm", random)
    first, second = header.fighters[:2]
    phone, promised = fighting(header.varied([first, second])), {}
    while not phone.table.fight.ending:
        buttons = [it for label, it in phone.screen.controls if "aria-disabled" not in it]
        edits = [
            it for it in buttons if re.search("energy|rerolls|weapon", it.get("data-args", ""))
        ]
        if edits and random.random() < 0.7:
            phone.press(random.choice(edits))
            continue
        promised |= dict(re.findall(r"(Dan \d) Total (-?\d+)", phone.text))
        exchange = phone.table.fight.now.round
        fight = phone.press(
            next(b for b in buttons if b.get("class") == "button primary")
        ).table.fight
        if fight.now.round > exchange and not facts(phone.table, Escaped):
            (pairing,) = fight.now.state.pairings
            assert promised == {n: str(pairing.total(s).value) for s, n in enumerate(fight.names)}


def test_one_undo_takes_back_all_that_the_gm_locked_with_one_tap():
    phone = set_up("Add Example Tabitha", "Three Detectives").tap("Fight!", "Lock in")
    assert len(phone.table.private.picks.held) == 3
    assert phone.tap("Undo").table.private.picks.held == []


def test_it_speaks_of_exchanges_and_never_of_rounds():
    phone = long_combat()
    exchange, round_name = (registry.listing(it).round_name for it in ("besm", "facility"))
    assert f"{exchange} 2" in phone.text
    assert round_name not in phone.text + phone.tap("Send").text + phone.open("#/").text
