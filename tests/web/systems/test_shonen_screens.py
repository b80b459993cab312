import re
from random import Random

import pytest

from fightcard.analysis.chance import percent
from fightcard.analysis.pools import chances
from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.core.models import checked
from fightcard.core.work import finish
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.rulesets.shonen.analysis import rounds
from fightcard.rulesets.shonen.editions import ModelTwoEdition
from fightcard.table.by_post import PostTable
from fightcard_web.seam.manifest import builder_of
from fightcard_web.setup.fighters.building import build_under
from support.app import Phone, Screen
from support.building import through_builder
from support.facts import gist
from support.line_ups import random_header
from support.shonen import rated, rings

SHONEN = registry.system("shonen")


def fighting(header):
    phone = Phone()
    return phone.open(f"#/fight/{phone.app.repository.add_table(PostTable(Fight(header)))}")


def building(system_id, **written):
    phone = Phone()
    build_under(phone.app, system_id, checked(registry.system(system_id).edition, written))
    return phone.open(phone.host.history[-1]).type("name", "Mika")


def only_sheet(phone):
    (character,) = phone.app.repository.characters()
    return character.sheet


def test_a_budget_warns_and_still_saves():
    phone = building("shonen", budget=15)
    assert phone.gist("running-total") == "15 15 0"
    assert not phone.shows("over-budget")
    assert phone.tap("Rash: more").gist("over-budget") == "16 1 15"
    assert sum(only_sheet(phone.tap("Save")).styles.values()) == 16


@pytest.mark.parametrize("system_id", ["shonen", "shonen-classic"])
def test_a_new_character_starts_within_a_small_budget(system_id):
    phone = building(system_id, budget=5, die=8)
    assert phone.gist("running-total") == "5 5 0"
    assert "d8" in phone.text
    assert "d6" not in phone.text.replace("2d20+d6", "")


def test_the_builder_keeps_ratings_that_the_rules_have_no_style_for():
    phone = Phone()
    sheet = {"name": "Mika", "styles": {"iron will": 3, "rash": 7, "blade": 2}}
    saved = phone.app.repository.save_character("shonen", sheet)
    assert phone.open(f"#/character/{saved.id}").gist("other-styles", "Iron will") == "Iron will 3"
    phone.open(f"#/build/shonen/{saved.id}").tap("Blade: more", "Save")
    assert only_sheet(phone).styles.items() >= {("iron will", 3), ("rash", 7), ("blade", 3)}
    phone.open(f"#/build/shonen/{saved.id}").type("styles.iron%20will", "x").tap("Save")
    assert 'id="problem-styles.iron%20will"' in phone.host.html
    phone.type("styles.iron%20will", "0").tap("Rash: less", "Save")
    assert not ModelTwoEdition().misfits(only_sheet(phone))


@pytest.mark.parametrize("seed", range(20))
def test_the_builders_pools_and_mean_are_what_a_fight_rolls(seed):
    header = random_header("shonen", Random(seed))
    rules, builder = header.rules(), builder_of("shonen", header.edition)
    sheet = header.fighters[0]
    assert through_builder("shonen", sheet, header.edition)[0] == sheet
    pools = {}
    for pick in rules.option(0).choices():
        state, _ = rules.apply(rules.start(), {0: pick, 1: pick})
        pools[pick] = rules.ask(state).pools[0]
    sizes = {(it["tactical"], it["physical"]): len(pool.dice) for it, pool in pools.items()}
    expected = [sizes[t, p] for t in rules.groups["tactical"] for p in rules.groups["physical"]]
    card = builder.card(sheet)
    assert list(map(int, re.findall(r"<td>(\d+)</td>", card))) == expected
    best = max(sum(n * p for n, p in chances(pool).items()) for pool in pools.values())
    shown = gist(Screen(card).part("best-styles")).split()[-1]
    assert float(shown) == pytest.approx(best, abs=0.0501)


@pytest.mark.parametrize("seed", range(10))
def test_the_pool_on_a_square_is_the_pool_that_is_rolled(seed):
    random = Random(seed)
    header = random_header("shonen", random).varied(rulings={"picks": "open"})
    phone, promised = fighting(header), []
    for _ in header.fighters:
        squares = [it for it in phone.screen.controls if re.search(r": \d+d\d+$", it[0])]
        label, square = random.choice(squares)
        dice, sides = map(int, label.rpartition(" ")[2].split("d"))
        promised.append((sides,) * dice)
        phone.press(square).tap("Declare")
    rules, events = phone.table.fight.rules, phone.table.fight.events
    assert [rules.pool(event.seat, event.choice).dice for event in events[:2]] == promised
    assert "<b>x</b>" not in phone.host.html


@pytest.mark.parametrize("seed", range(10))
def test_the_heat_map_shows_each_rounds_odds(seed):
    header = random_header("shonen", Random(seed))
    rules, phone = header.rules(), fighting(header).wait().tap("Every pair of picks").wait()
    sides = []
    for seat, name in enumerate(rules.names):
        used = re.search(rf"{name} uses (.+?)(, and|\.\s*</p>)", phone.host.html)[1]
        (weapon,) = (
            key for key in rules.groups["weapon"] if rules.labels[key] == Screen(used).text
        )
        sides.append([it for it in rounds.table_picks(rules, seat) if it["weapon"] == weapon])
    shown = [[] for _ in sides[0]]
    for table in re.findall(r'<tbody class="corner-0">.*?</tbody>', phone.host.html, re.S):
        for line, row in zip(shown, table.split("<tr>")[1:], strict=True):
            cells = re.findall(r'heat-\d">(.*?)<', row)
            assert len(cells) <= 9
            line += (Screen(cell).text for cell in cells)
    splits = finish(rounds.table(rules, *sides))
    assert shown == [[percent(it.win, 0).removesuffix("%") for it in row] for row in splits]


def test_the_heat_map_can_be_drawn_for_another_weapon():
    noriko, zen = SHONEN.example
    noriko = noriko.model_copy(update={"styles": noriko.styles | {"unarmed": 1}})
    phone = fighting(Header.new("shonen", [noriko, zen], None, SHONEN.editions[0]))
    weapons = ("Blade", "Unarmed", "Magic")
    assert (
        phone.wait().tap("Every pair of picks").wait().gist("heat-legend", *weapons)
        == "Noriko Blade Zen Magic"
    )
    phone.tap("Unarmed").wait()
    assert phone.gist("heat-legend", *weapons) == "Noriko Unarmed Zen Magic"


def test_many_styles_are_picked_group_by_group():
    written = rings(12, 12, 12, die=8, penalty=2)
    phone = fighting(Header.new("shonen", rated(written, lambda: 2), {"picks": "open"}, written))
    assert "tactical" in phone.tap("Declare").screen.problems
    assert phone.tap("Tactical 12", "Physical 3", "Weapon 5").gist("pool-size").startswith("4d8")
    phone.tap("Declare", "Tactical 1 ", "Physical 3", "Weapon 4", "Declare")
    assert (
        phone.gist("modifiers", "Tactical", "Weapon")
        == "Tactical 12 Tactical 1 B -2 Weapon 4 Weapon 5 A -2"
    )
    assert phone.gist("to-roll") == "A 4d8 2"
    phone.wait().tap("Work them out").wait()
    assert "A Weapon 1" in phone.tap("Every pair of picks").wait().gist("heat-legend", "Weapon 1")


@pytest.mark.parametrize("seed", range(8))
def test_the_odds_on_a_square_are_the_rounds_against_what_was_declared(seed):
    random = Random(seed)
    phone = fighting(random_header("shonen", random).varied(rulings={"picks": "open"}))
    rules = phone.table.fight.rules
    phone.tap(f"{rules.labels[rules.groups['tactical'][0]]} and ", "Declare").wait()
    label, square = random.choice([it for it in phone.screen.controls if it[0].endswith("%")])
    picks = tuple(
        event.choice for event in phone.press(square).tap("Declare").table.fight.events[:2]
    )
    assert label.endswith(f", {percent(finish(rounds.Rounds(rules).split(picks)).loss, 0)}")


@pytest.mark.parametrize("system_id", ["shonen", "shonen-classic"])
def test_the_odds_on_a_secret_pick_do_not_depend_on_what_was_locked(system_id):
    seen = set()
    for place in (0, 2):
        phone = Phone(f"#/example/{system_id}").wait()
        squares = [it for label, it in phone.screen.controls if label.endswith("%")]
        seen.add(phone.press(squares[place]).tap("Lock in", "Ready").wait().text)
    assert len(seen) == 1
    assert phone.gist("odds-caption") == "Noriko"


def test_a_table_without_odds_has_none_on_its_picks():
    phone = Phone("#/example/shonen")
    table = phone.table
    table.private.seating.show_odds = False
    phone.app.repository.save_table(phone.app.route_args[0], table)
    assert "%" not in phone.reloaded().wait().text


@pytest.mark.parametrize(
    ("system_id", "pick"),
    [("shonen", "picks Rash 3, Quick 3, Blade 4"), ("shonen-classic", "picks Ninja Crap")],
)
def test_against_a_bot_the_big_button_alone_plays_the_largest_pool(system_id, pick):
    phone = Phone(f"#/example/{system_id}")
    table = phone.table
    table.private.seating.bots[1] = "sensible"
    phone.app.repository.save_table(phone.app.route_args[0], table)
    assert f"Noriko {pick}" in phone.reloaded().tap("Lock in").wait().text


def test_classics_result_shows_a_flat_bonus():
    sheets = [{"name": "A", "styles": {"X": "2d6+3"}}, {"name": "B", "styles": {"X": "d4-1"}}]
    phone = fighting(Header.new("shonen-classic", sheets, {"any_dice": True}))
    table = phone.table
    for seat in (0, 1):
        table.pick(seat, Choice.of("style", style="X"))
    table.enter_dice({0: "1 2", 1: "4"})
    phone.app.repository.save_table(phone.app.route_args[0], table)
    assert phone.reloaded().gist("face-off", "X") == "A X 1 2 3 6 B X 4 1 3"
    assert phone.reloaded().screen.keys_under("flat.") == {"plus", "minus"}


def test_the_rules_page_follows_the_fights_switches_and_marks_its_changes():
    rulings = {"wins_needed": 3, "picks": "open", "ties": "advantage", "negative_successes": True}
    written = SHONEN.editions[0].written() | {"die": 8, "penalty": 2}
    page = fighting(Header.new("shonen", SHONEN.example, rulings, written)).tap("Rules").screen
    rules = ("wins", "roll", "penalty", "rating", "budget")
    assert [gist(page.part(f"rule.{it}")) for it in rules] == ["3", "d8", "2", "0 5", "18"]
    assert page.keys_under("changed.") == {"die", "penalty", "beats", "budget"}
    weapons = gist(page.parts("rule.triangle")[-1], "Blade", "Unarmed", "Projectile")
    assert weapons == "Blade Unarmed Projectile Blade Unarmed Projectile"
    switched = ("picks-are-open", "ties-go-to-advantage", "successes-go-below-0")
    assert all(map(page.shows, switched))
    for system_id in ("shonen", "shonen-classic"):
        assert not any(map(Phone(f"#/rules/{system_id}").shows, ("changed.", *switched)))
