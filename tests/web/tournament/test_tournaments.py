import re

import pytest

from fightcard.core import registry
from fightcard.core.models import checked
from fightcard.core.wear import DEAD
from fightcard.errors import Refusal
from fightcard.links import encode_fight
from fightcard_web.backup import exports
from fightcard_web.saved.models.tournament import Tournament
from fightcard_web.tournament.creating import picker
from support import causes
from support.app import Phone
from support.facts import gist
from support.posting import route_of
from support.saved import undelete
from support.tournament import FOUR, awarded, creating, drawn, stored, tally, won_by_yield


def test_a_knock_out_with_a_bye_is_fought_to_its_champion():
    phone = drawn()
    assert stored(won_by_yield(phone.tap("Fight: Bob v Cy"), "Bob")).results == {(1, 2): 2}
    assert stored(won_by_yield(phone.tap("Fight: Ann v Cy"), "Ann")).champions == [2]
    assert tally(phone) == {"Ann": (0, 1), "Bob": (0, 1), "Cy": (2, 0)}
    assert "Cy wins" in phone.open("#/tournaments").text


@pytest.mark.parametrize("system_id", ["shonen", "shonen-classic", "facility", "besm"])
def test_bots_fight_a_bout_from_one_tap(system_id):
    phone = drawn(("Ann", "Bob"), system_id).tap("Bots").wait()
    assert phone.table.fight.ending
    assert f"#/tournament/{phone.app.repository.documents.all(Tournament)[0].id}" in (
        phone.next_step,
        *phone.next_arguments.values(),
    )
    assert stored(phone).results == {(0, 1): next(iter(phone.table.fight.ending.winners), "draw")}


def test_combo_has_no_tournaments():
    routes = {it.get("href") for _, it in Phone("#/new-tournament").screen.controls}
    assert routes & {"#/new-tournament/combo", "#/new-tournament/besm"} == {"#/new-tournament/besm"}
    assert Phone("#/new-tournament/combo").shows("refused")


def test_a_bout_by_post_comes_back_with_its_last_link():
    phone = drawn()
    route = phone.app.route
    link = phone.tap("By post", "Copy the link").wait().host.copied
    assert Phone(route_of(link)).tap("Bob", "Play as Bob").table.played_here == (0,)
    cy = Phone(route_of(link)).tap("Cy", "Play as Cy", "GM’s tools", "Cy yields")
    phone.open(f"#/f/{encode_fight(cy.table.fight)}")
    assert stored(phone).results == {(1, 2): 1}
    phone.open(route).tap("Bob beat Cy", "Correct the result", "Cy wins")
    assert stored(phone).results == {(1, 2): 2}
    assert tally(phone) == {"Bob": (0, 1), "Cy": (1, 0)}


def test_an_undone_result_is_taken_out_of_the_bracket():
    phone = won_by_yield(drawn().tap("Fight: Bob v Cy"), "Bob")
    phone.tap("Cy beat Bob", "Open the fight", "Undo").back()
    assert (stored(phone).due, tally(phone)) == ([(1, 2)], {})


def test_a_drawn_knock_out_bout_is_fought_again():
    phone = drawn().tap("Fight: Bob v Cy")
    phone.table.end([])
    phone.app.repository.save_table(phone.app.route_args[0], phone.table)
    assert stored(phone.back()).results == {(1, 2): "draw"}
    assert phone.tap("Fight: Bob v Cy").table.fight.events == []


def test_a_bout_started_in_two_tabs_is_one_fight():
    phone = drawn()
    other_tab = phone.reloaded()
    assert phone.tap("Bots").app.route == other_tab.tap("Fight: Bob v Cy").app.route


def test_it_outlives_its_characters_and_fights_and_is_in_a_backup():
    phone = drawn()
    route, repository = phone.app.route, phone.app.repository
    phone.tap("Fight: Bob v Cy", "GM’s tools", "Bob yields", "Fight settings", "Delete this fight")
    for character in repository.characters():
        repository.delete_character(character.id)
    new_phone = Phone()
    new_phone.app.act("backup.restore.choose", data=exports.everything(repository).text.encode())
    new_phone.wait().tap("Import").wait()
    assert stored(new_phone.open(route)).results == {(1, 2): 2}
    assert new_phone.tap("Fight: Ann v Cy").table.fight.names == ("Ann", "Cy")


def test_a_round_robin_has_standings_and_copies_as_a_post():
    phone = creating(("Ann", "@everyone *x*", "Cy")).tap("Round robin", "Draw the bouts")
    phone.tap("Award", "@everyone *x* wins", "Award", "Cy wins")
    phone.tap("@everyone *x* beat Cy", "Correct the result", "Take the result back")
    assert len(stored(phone).results) == 1
    post = phone.tap("Send the standings", "Markdown", "Copy the post").wait().host.copied
    assert "- 1\\. Cy: won 1, drew 0, lost 0" in post
    assert "- Cy beat Ann (awarded)" in post
    assert "@everyone" not in post
    plain = phone.tap("Text", "Copy the post").wait().host.copied
    assert "@\N{ZERO WIDTH SPACE}everyone *x*" in plain


def test_its_house_rules_hold_in_every_bout():
    phone = creating(system_id="shonen").tap("House rules")
    phone.app.edit("switch.wins_needed", "3")
    assert phone.tap("Draw the bouts", "Fight:").table.fight.header.rulings.wins_needed == 3


def test_too_few_entrants_or_a_stray_winner_is_refused():
    assert gist(drawn(("Ann",)).screen.problems["entrants"]) == "2 32 1"
    fields = stored(drawn()).model_dump(mode="json")
    with pytest.raises(Refusal, match="not in it"):
        checked(Tournament, fields | {"meetings": [{"pair": [1, 2], "winner": 0}]})


@pytest.mark.parametrize("lost", [3, 100])
def test_entrants_start_unhurt_and_the_dead_cannot_enter(lost):
    phone, sheet = Phone(), registry.system("facility").example[0]
    for name, wear in (("Ann", {"constitution": lost}), ("Bob", {}), ("Cy", {DEAD: 1})):
        worn = sheet.model_copy(update={"name": name}).with_wear(wear)
        assert any(worn.wear.values()) == bool(wear)
        phone.app.repository.save_character("facility", worn)
    offered = picker(phone.open("#/new-tournament/facility").app, "facility").candidates()
    assert [it.sheet.name for it in offered if it.roster_id] == ["Ann", "Bob"]
    fight = phone.tap("Ann", "Bob", "Draw the bouts", "Fight: Ann v Bob").table.fight
    assert not any(fight.header.fighters[0].wear.values())


def test_a_record_that_could_not_be_drawn_is_refused():
    fields = stored(drawn()).model_dump(mode="json")
    with pytest.raises(Refusal, match=causes.TWICE):
        checked(Tournament, fields | {"meetings": [{"pair": [0, 1]}] * 2})
    sheet = fields["entrants"][0]["sheet"]
    sheet["Name"] = sheet.pop("name")
    with pytest.raises(Refusal, match="needs a “name”"):
        checked(Tournament, fields)


def test_the_next_bout_keeps_numbers_from_the_second_window_if_the_last_did():
    phone = drawn().tap("Fight: Bob v Cy")
    phone.table.private.gm.showing[1] = "word"
    phone = won_by_yield(phone, "Bob").tap("Fight: Ann v Cy")
    assert phone.table.private.gm.showing == {0: "word", 1: "word"}


def test_the_second_window_goes_on_to_the_next_bout():
    phone = drawn().tap("Fight: Bob v Cy")
    window = Phone(f"#/players/{phone.app.route_args[0]}", phone.storage)
    won_by_yield(phone, "Bob").tap("Fight: Ann v Cy")
    assert "Ann" in window.reloaded().text
    assert phone.app.repository.fights()[0].title == "Final: Facility tournament"


def test_an_award_stands_however_its_fight_then_ends():
    phone = drawn(("Ann", "Bob"))
    fight = phone.tap("Fight:").app.route
    awarded(phone.back(), "Ann wins").open(fight).tap("GM’s tools", "Ann yields")
    assert "overruled" in phone.screen.keys
    assert (stored(phone).champions, tally(phone)) == ([0], {"Ann": (1, 0), "Bob": (0, 1)})
    phone.tap("Back to the tournament", "Ann beat Bob", "Correct the result", "Take the result")
    assert (stored(phone).champions, tally(phone)) == ([1], {"Ann": (0, 1), "Bob": (1, 0)})


def test_an_award_can_be_a_draw_or_a_forfeit_by_both():
    phone = awarded(drawn(FOUR), "A draw")
    assert (stored(phone).due, tally(phone)) == ([(0, 3), (1, 2)], {})
    awarded(phone.tap("Correct the result", "Both forfeit"), "Cy wins")
    assert stored(phone).champions == [2]
    assert tally(phone) == {"Ann": (0, 1), "Bob": (0, 1), "Cy": (1, 0), "Dee": (0, 1)}


def test_a_correction_names_what_it_voids_and_can_be_undone():
    phone = awarded(drawn(FOUR), "Ann wins", "Bob wins")
    final = (
        won_by_yield(phone.tap("Fight: Ann v Bob"), "Bob").tap("Ann beat Bob").control("Open the")
    )
    before = stored(phone), tally(phone)
    phone.tap("Ann beat Dee", "Correct the result", "Dee wins")
    assert phone.gist("voids") == "Ann Bob"
    assert (stored(phone), tally(phone)) == before
    phone.tap("Change it anyway")
    assert tally(phone) == {"Ann": (0, 1), "Bob": (1, 0), "Cy": (0, 1), "Dee": (1, 0)}
    phone.tap("Undo")
    assert (stored(phone), tally(phone)) == before

    phone.tap("Correct the result", "Take the result back", "Change it anyway", "Award", "Ann wins")
    assert stored(phone).due == [(0, 1)]
    phone.press(final).tap("Undo", "Redo")
    assert (stored(phone).due, tally(phone)["Ann"]) == ([(0, 1)], (1, 0))


def test_undoing_a_semi_finals_fight_does_not_remove_the_final():
    phone = awarded(won_by_yield(drawn().tap("Fight: Bob v Cy"), "Bob"), "Ann wins")
    before = stored(phone), tally(phone)
    assert "overruled" in phone.tap("Cy beat Bob", "Open the fight", "Undo").screen.keys
    assert (stored(phone), tally(phone)) == before


def test_a_bout_that_went_two_ways_goes_by_the_copy_that_ended_last():
    phone = drawn(("Ann", "Bob")).tap("Fight:")
    fork, repository = phone.table.copy(), phone.app.repository
    id = repository.add_table(fork, series=repository.series_of(phone.app.route_args[0]))
    won_by_yield(phone, "Bob").open(f"#/fight/{id}").tap("GM’s tools", "Ann yields")
    assert (stored(phone).champions, tally(phone)) == ([1], {"Ann": (0, 1), "Bob": (1, 0)})


def test_whoever_joins_a_bout_late_neither_wins_nor_loses():
    phone = creating().tap(
        "Cy", "Draw the bouts", "Fight:", "GM’s tools", "Bring in reinforcements"
    )
    phone.tap("Cy", "Bring in").table.end([0])
    repository, id = phone.app.repository, phone.app.route_args[0]
    repository.save_table(id, phone.table)
    assert tally(phone) == {"Ann": (1, 0), "Bob": (0, 1)}
    repository.delete_fight(id)
    undelete(repository)
    assert tally(phone.open(f"#/fight/{id}").tap("Undo")) == {}


def test_a_bout_leaves_no_wounds():
    phone = drawn(("Ann", "Bob")).tap("Bots").wait()
    assert not phone.shows("campaign.wounds.")
    assert not any(it.sheet.wear for it in phone.app.repository.characters())


def test_the_bout_for_third_place_comes_before_the_final():
    phone = creating(FOUR).tap("A bout for third place", "Draw the bouts")
    assert stored(awarded(phone, "Ann wins", "Bob wins")).due == [(2, 3), (0, 1)]
    assert phone.tap("Fight: Cy v Dee").app.repository.fights()[0].title.startswith("Third place")
    assert creating().tap("A bout for third place", "Draw the").screen.problems.keys() == {
        "entrants"
    }


def test_a_random_draw_shuffles_the_seeds(monkeypatch):
    monkeypatch.setattr("random.SystemRandom.shuffle", lambda self, items: items.reverse())
    phone = creating(FOUR).tap("A random draw", "Draw the bouts")
    entrants = stored(phone).entrants
    assert tuple(it.sheet["name"] for it in entrants) == FOUR[::-1]
    assert tuple(phone.app.repository.character(it.character).name for it in entrants) == FOUR[::-1]


def out_of_view(phone):
    return re.findall(r'class="round is-far" aria-label="(.*?)"', phone.host.html)


def test_a_phone_pages_through_the_rounds_of_a_large_bracket():
    phone = drawn([f"N{number:02}" for number in range(17)])
    assert out_of_view(phone) == ["Semi-finals", "Final"]
    assert out_of_view(phone.tap("Later rounds", "Later rounds")) == ["Round 1", "Round 2"]
