"""What the GM hides is absent from the players' view, not covered."""

import json
from pathlib import Path

import pytest

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.errors import Refusal
from fightcard.fight.events import Narrated
from fightcard.links import decode_fight
from fightcard.links.views import decode_view, encode_view
from fightcard.table.by_post import PostTable
from fightcard.text.transcript import verdict
from fightcard_web.saved.keys import FIGHTS
from support import causes
from support.app import Phone, Screen
from support.play import played_out, table_of
from support.posting import route_of

HERO = registry.system("combo").example[0]
CHIEF = {"name": "Chief", "challenge": 2}


def gm_with(table, **showing):
    phone = Phone()
    record_id = phone.app.repository.add_table(PostTable(table.fight, table.private))
    phone.open(f"#/fight/{record_id}").tap("Fight settings", "What players see")
    for name, how in showing.items():
        phone.app.act("players.choosing.choose", seats=[table.fight.names.index(name)], how=how)
    return phone


def window_of(gm):
    return Phone(gm.control("Open the second window")["href"], gm.storage)


def link_of(gm):
    link = gm.tap("Send a link for watching", "Copy the link").wait().host.copied
    gm.back()
    return link


def all_that_players_get(gm):
    link = link_of(gm)
    return window_of(gm).host.html, link, Phone(route_of(link)).host.html


def amend(table, seat, value, gauge="health"):
    table.intervene(seat, Choice.of("amend", gauge=gauge, value=value))


def health(table, seat):
    return table.fight.rules.gauges(table.fight.now.state, seat)[0]


def test_fights_that_differ_in_an_adversarys_numbers_and_in_notes_look_alike():
    views = []
    for challenge, note in ((1, "He flees at 10."), (3, "He never flees.")):
        table = table_of("combo", [HERO, CHIEF | {"challenge": challenge}])
        amend(table, 1, health(table, 1).value - challenge)
        table.pick(0, Choice.of("mockery", target=1))
        table.enter_dice({0: " ".join("1" * len(table.to_roll[0].dice))})
        table.private.gm.notes.append(Narrated(text=note, round=1))
        views.append(all_that_players_get(gm_with(table, Chief="word")))
    assert views[0] == views[1]
    window = Screen(views[0][0])
    assert "Chief" in window.parts("seen-card")[1]
    assert window.shows("seen-word")
    assert "Bard" in window.part("seen-told")


def test_fights_that_differ_in_who_is_not_shown_yet_look_alike():
    views = []
    for lurkers in (["Spy"], ["Ghoul", "Ghost"]):
        table = table_of("combo", [*({"name": it, "challenge": 1} for it in lurkers), HERO, CHIEF])
        table.narrate("I wait in the rafters.", 0)
        table.pick(len(lurkers), Choice("pass"))
        views.append(all_that_players_get(gm_with(table, **dict.fromkeys(lurkers, "nothing"))))
    assert views[0] == views[1]


def test_fights_that_differ_in_a_hidden_energy_and_a_locked_pick_look_alike():
    tabitha, detective = registry.system("besm").example
    views = []
    for energy in (10, 30):
        table = table_of("besm", [tabitha, detective])
        amend(table, 1, energy, "energy")
        table.pick(1, Choice.of("commit", energy=energy, rerolls=0))
        views.append(all_that_players_get(gm_with(table, Detective="word")))
    assert views[0] == views[1]


@pytest.mark.parametrize(
    ("share", "word"), [(1, "unhurt"), (0.6, "hurt"), (0.3, "badly hurt"), (0.1, "barely standing")]
)
def test_a_word_says_how_hurt_and_tokens_stay_in_sight(share, word):
    table = table_of("combo", [HERO, CHIEF])
    amend(table, 1, round(share * health(table, 1).value))
    token = table.fight.rules.gauges(table.fight.now.state, 1)[1]
    amend(table, 1, 2, token.key)
    card = decode_view(link_of(gm_with(table, Chief="word"))).cards[1]
    assert (card.word, [(it.label, it.value) for it in card.counts]) == (word, [(token.label, 2)])


def test_the_second_window_follows_the_fight_and_offers_no_way_into_it():
    gm = gm_with(table_of("facility"))
    window = window_of(gm)
    gm.tap("Back to the fight", "Declare", "Harry rolls", "Roll")
    window.app.stored_elsewhere(a_record=True)
    assert window.gist("seen-told").startswith("Harry 8 Harry")
    assert window.gist("seen-status") == "Electroninja"
    assert window.screen.controls == []


def test_a_whole_side_is_hidden_by_one_tap_and_stays_hidden():
    gm = gm_with(table_of("combo"))
    sides = [
        it
        for name, it in gm.screen.controls
        if name == "Hidden" and "," in it["data-args"].split("]")[0]
    ]
    assert len(decode_view(link_of(gm.press(sides[1]).reloaded())).cards) == 3


@pytest.mark.parametrize("system_id", registry.listings())
def test_a_view_only_link_shows_any_fight_and_stores_nothing(system_id):
    table = played_out(table_of(system_id))
    link = link_of(gm_with(table))
    phone = Phone("#/receive").type("pasted", link).tap("Open it")
    assert all(name in phone.text for name in table.fight.names)
    assert phone.part("seen-status") == verdict(table.fight.ending, table.fight.names)
    assert phone.app.repository.records() == {}
    with pytest.raises(Refusal, match="not a fight’s link"):
        decode_fight(link)
    assert causes.DAMAGED in Phone(route_of(link)[:-1]).text


def test_a_name_stays_text():
    name = "<img src=x onerror=f()>"
    html, _, linked = all_that_players_get(gm_with(table_of("combo", [{"name": name}, CHIEF])))
    assert "<img" not in html + linked


def test_a_rematch_hides_what_the_fight_hid():
    table = table_of("combo", [HERO, CHIEF])
    table.end([0])
    gm = gm_with(table, Chief="nothing")
    gm.open(f"#/fight/{gm.app.route_args[0]}").tap("Rematch")
    gm.tap("Fight settings", "What players see")
    assert "Chief" in gm.text
    assert HERO.name in window_of(gm).text
    assert all("Chief" not in it for it in all_that_players_get(gm))


def test_an_arrival_does_not_inherit_what_was_shown_of_an_undone_one():
    table = table_of("combo", [HERO, CHIEF])
    table.private.gm.showing[1] = "word"
    [seat] = table.join([CHIEF | {"name": "Guard"}])
    table.private.gm.showing[seat] = "numbers"
    table.undo()
    table.join([CHIEF | {"name": "Dragon"}])
    gm = gm_with(table)
    assert "Dragon" in gm.text
    assert "Chief" in window_of(gm).text
    assert all("Dragon" not in it for it in all_that_players_get(gm))


@pytest.mark.parametrize("in_sight", [1, 2])
def test_numbering_tells_of_no_hidden_copy(in_sight):
    without = gm_with(table_of("combo", [HERO, *[CHIEF] * in_sight]))
    hiding = gm_with(table_of("combo", [HERO, *[CHIEF] * (in_sight + 1)]), **{"Chief 1": "nothing"})
    assert link_of(hiding) == link_of(without)


def test_the_second_window_goes_on_to_a_rematch_and_never_shows_what_that_hides(monkeypatch):
    table = table_of("combo", [HERO, CHIEF])
    table.end([0])
    gm = gm_with(table, Chief="nothing")
    window, first, seen = window_of(gm), gm.app.route_args[0], []
    store = gm.storage.set

    def store_and_look(key, text):
        store(key, text)
        if key.startswith(FIGHTS):
            window.app.stored_elsewhere(a_record=True)
            seen.append(window.text)

    monkeypatch.setattr(gm.storage, "set", store_and_look)
    gm.open(f"#/fight/{first}").tap("Rematch").open("#/example/shonen")
    assert window.gist("seen-title") == "1"
    assert seen[-1] == window.text
    assert not any("Chief" in text for text in seen)
    gm.app.repository.delete_fight(first)
    assert window.reloaded().part("seen-title") == window.part("seen-title")


def test_whoever_is_hidden_is_shown_by_one_tap_on_the_fight_screen():
    table = table_of("combo", [HERO, CHIEF])
    table.join([CHIEF | {"name": "Dragon"}])
    table.private.gm.showing[1] = "word"
    gm = gm_with(table)
    window = window_of(gm)
    assert gm.tap("Back to the fight").shows("hidden-fighters")
    assert not gm.tap("Show Dragon").shows("hidden-fighters")
    assert (
        window.reloaded().screen.parts("seen-card")[-1]
        == "Dragon " + window.reloaded().screen.parts("seen-word")[-1]
    )


def test_a_winner_who_is_out_is_not_said_to_win():
    table = table_of("combo", [HERO, CHIEF, CHIEF | {"name": "Guard"}])
    amend(table, 1, 0)
    amend(table, 0, 0)
    assert decode_view(link_of(gm_with(table))).status == "Guard wins"


def test_dice_are_drawn_on_the_second_window_and_by_its_link():
    table = table_of("combo", [HERO, CHIEF])
    table.pick(0, Choice.of("mockery", target=1))
    count = len(table.to_roll[0].dice)
    table.enter_dice({0: " ".join(["6", *"1" * (count - 1)])})
    window, _, watched = all_that_players_get(gm_with(table, Chief="word"))
    for html in (window, watched):
        assert (html.count("face-6 counts"), html.count('face-1"')) == (1, count - 1)


def test_frozen_links_for_watching_open_with_dice_or_without():
    samples = Path(__file__).parents[2] / "samples"
    without, with_dice = (
        decode_view(json.loads((samples / name).read_text("utf-8"))["view"])
        for name in ("links-v2.json", "watching-with-dice.json")
    )
    assert {type(it) for it in without.told} == {str}
    assert [die.face for die in with_dice.told[1].shown] == [6, 5, 1, 1]
    assert [encode_view(it)[:4] for it in (without, with_dice)] == ["FC2w", "FC3w"]
    newest = json.loads((samples / "newer-fields-v3.json").read_text("utf-8"))
    assert decode_view(newest["view"]) == with_dice
