import pytest

from support.app import Phone
from support.besm import fighter, scores


def set_up(*entries):
    """Each is the name of a roster hero to add, or of a button that adds examples."""
    phone = Phone()
    for name in {"Mika", "Rin", "Ken"}.intersection(entries):
        phone.app.repository.save_character("besm", fighter(name, 12))
    phone.open("#/new/besm")
    return phone.tap(*(f"Add {it}" if it in ("Mika", "Rin", "Ken") else it for it in entries))


def three_against_four():
    return set_up("Mika", "Rin", "Ken", "Three Detectives", "Add Example Samurai").tap("Fight!")


@pytest.mark.parametrize("hero_comes", range(3))
def test_a_hero_is_a_player_in_the_party_whenever_they_are_added(hero_comes):
    entries = ["Add Example Detective", "Add Example Samurai"]
    entries.insert(hero_comes, "Mika")
    fighters = set_up(*entries).tap("Fight!").table.fight.header.fighters
    assert {(it.name, it.side, it.npc) for it in fighters} == {
        ("Mika", "party", False),
        ("Detective", "foes", True),
        ("Samurai", "foes", True),
    }


def test_a_hero_stands_in_for_the_foes_only_in_a_duel_and_is_told_so():
    assert set_up("Mika", "Rin").screen.keys_under("stands-in.") == {"foes"}
    assert not set_up("Mika", "Rin", "Ken").shows("stands-in.")
    assert "same side" in set_up("Mika", "Rin", "Ken").text


def test_the_gm_pairs_three_against_four_in_one_tap_or_as_they_like():
    phone = three_against_four()
    assert phone.gist("clash-list").startswith("Mika Detective 1 Samurai Rin Detective 2")
    phone.tap("Samurai engages Mika", "Ken", "Engage")
    assert [it.seats for it in phone.table.fight.now.state.clashes] == [(0, 3), (1, 4), (2, 5, 6)]
    assert "Samurai v Ken" in phone.tap("Samurai holds back").text
    assert not phone.tap("Undo").table.fight.events


def test_a_brawls_picks_take_a_line_each_and_can_be_set_together():
    phone = three_against_four().tap("Engage", "Everyone all out")
    assert phone.gists("fold.squad-")[-2:] == ["Detective 3 40 13", "Samurai 90 30"]
    phone.tap("Samurai burns").type("energy.6", "20").tap("Lock in", "Ready", "Announce")
    assert [attack for _, attack in scores(phone.table)] == [13, 23, 13, 13]


def test_the_big_button_plays_a_brawl_to_its_end():
    phone = three_against_four().tap("Engage", "Lock in", "Ready: the players", "Announce")
    assert "11 21 Mika Samurai Samurai 10" in phone.gist("pairings")
    assert phone.shows("margin.final")
    for _ in range(40):
        if phone.table.fight.ending:
            break
        phone.press(
            next(it for _, it in phone.screen.controls if it.get("class") == "button primary")
        )
    assert phone.gist("ending-verdict") == "Samurai"


def test_reinforcements_take_the_side_that_is_chosen():
    phone = Phone("#/example/besm").tap("Lock in", "Ready", "Announce")
    phone.open(f"#/join/{phone.app.route_args[0]}").tap(
        "Example Samurai", "With Tabitha, as a player"
    )
    phone.press(next(it for _, it in phone.screen.controls if it.get("class") == "button primary"))
    phone.tap("Ready: the GM", "Lock in", "Ready: the players", "Announce")
    assert scores(phone.table) == [(8, 12), (8, 21)]


def test_against_a_bot_the_big_button_alone_spends_enough_to_win():
    phone = Phone("#/example/besm")
    table = phone.table
    table.private.seating.bots[1] = "sensible"
    phone.app.repository.save_table(phone.app.route_args[0], table)
    assert phone.reloaded().wait().tap("Announce").wait().table.fight.ending.winners == (0,)
