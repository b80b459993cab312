"""An open challenge, from set-up to the challenger's first move."""

import re
from dataclasses import replace

import pytest

from fightcard.core import registry
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.links import encode_fight
from fightcard.links.challenge import Challenge, decode_challenge, encode_challenge
from fightcard_web.setup.line_up_form import LineUpForm
from support import causes
from support.app import Phone
from support.posting import received, route_of


def challenging(system_id, edition=None, **switches):
    phone, system = Phone(f"#/new/{system_id}"), registry.system(system_id)
    line_up = LineUpForm.shown(phone.app)
    line_up.add(phone.app.repository.save_character(system_id, system.example[0]).id)
    line_up.use(system.edition.model_validate(edition or {}))
    line_up.switches.fill(switches)
    phone.app.draw()
    return phone, phone.tap(
        "Who is playing", "By post", "Send as an open challenge", "Copy the link"
    ).wait().host.copied


def answered(phone):
    """Take up the challenge, and send the fight back with or without a move."""
    phone.tap("Fight as")
    return phone.tap("Send", "Copy").wait().tap("Back").host.copied


@pytest.mark.parametrize("system_id", registry.listings())
def test_the_challenger_knows_the_answer_as_theirs(system_id):
    challenger, link = challenging(system_id)
    receiver, name = Phone(route_of(link)), registry.system(system_id).example[0].name
    assert receiver.gist("greeting-heading") == name
    assert receiver.shows("how-to-win")

    challenger = challenger.reloaded().open(route_of(answered(receiver)))
    assert challenger.notice_gist().endswith(name)
    assert (challenger.table.private.seating.plays, receiver.table.private.seating.plays) == (
        (0,),
        (1,),
    )
    assert list(challenger.table.private.seating.characters) == [0]


def test_it_carries_the_switches_and_the_edition():
    _, link = challenging("shonen", {"name": "House rules"}, wins_needed=3)
    receiver = Phone(route_of(link))
    assert "House rules" in receiver.text
    header = receiver.tap("Fight as").table.fight.header
    assert (header.edition.name, header.rulings.wins_needed) == ("House rules", 3)


@pytest.mark.parametrize("name", ["Vesper", "Harry"])
def test_the_receiver_builds_their_own_and_comes_back(name):
    challenger, link = challenging("facility")
    receiver = Phone(route_of(link)).tap("Build a new character").type("name", name).tap("Save")
    assert receiver.next_step == "by_post.challenge.accept"
    assert name in receiver.screen.controls[-1][0]
    assert challenger.open(route_of(answered(receiver))).notice_gist().endswith("Harry")
    assert challenger.table.fight.names == ("Harry", "Harry 2" if name == "Harry" else name)


def test_two_people_answer_with_two_fights_and_nobody_answers_twice():
    challenger, link = challenging("facility")
    for _ in range(2):
        receiver = Phone(route_of(link))
        challenger.open(route_of(answered(receiver)))
    assert len({fight.fight_id for fight in challenger.app.repository.fights()}) == 2
    assert challenger.tap("Send").screen.keys["title"] == "Answer 2"
    rows = [name for name, _ in challenger.open("#/fights").screen.controls if "Answer" in name]
    assert {re.search(r"Answer \d", name)[0] for name in rows} == {"Answer 1", "Answer 2"}
    assert receiver.open(route_of(link)).screen.notice
    assert [f"#/fight/{it.id}" for it in receiver.app.repository.fights()] == [receiver.app.route]


def test_in_another_browser_the_challenger_is_offered_their_own_fighter():
    _, link = challenging("facility")
    phone = Phone(route_of(answered(Phone(route_of(link)))))
    assert (phone.next_step, phone.next_arguments) == ("by_post.seats.play_as", {"seats": [0]})


def test_an_answer_that_weakens_the_challenger_is_called_out():
    challenger, link = challenging("facility")
    challenge = decode_challenge(link)
    weaker = replace(challenge, sheet=challenge.sheet.model_copy(update={"constitution": 1}))
    header = weaker.answered_by(registry.system("facility").example[1])
    assert "changed" in challenger.open(f"#/f/{encode_fight(Fight(header))}").screen.notice
    assert challenger.table.private.seating.plays == ()


def test_a_character_who_cannot_meet_the_challenger_is_told_why():
    _, link = challenging("combo")
    receiver, hero = Phone(), registry.system("combo").example[1]
    receiver.app.repository.save_character("combo", hero)
    assert "adversary" in receiver.open(route_of(link)).tap(hero.name).part("cannot-meet")
    assert receiver.next_step == "setup.fighters.picker.build"


def test_a_cut_or_newer_challenge_is_refused():
    challenge = Challenge.new("facility", registry.system("facility").example[0], {}, {})
    code = encode_challenge(challenge)
    assert decode_challenge(f"Any takers? <https://x.example/#/v/{code}>.") == challenge
    assert causes.DAMAGED in Phone(f"#/v/{code[:-1]}").text
    with pytest.raises(Refusal, match=causes.NEWER):
        decode_challenge(encode_challenge(replace(challenge, revision=99)))


def test_a_sent_challenge_is_listed_backed_up_and_can_be_deleted():
    challenger, link = challenging("facility")
    (backup,) = challenger.open("#/backup").tap("Export everything").host.downloads.values()
    new_phone = received(Phone(), backup).wait().tap("Import").open("#/fights").tap("Facility")
    assert new_phone.tap("Copy the link").wait().host.copied == link
    assert new_phone.open(route_of(answered(Phone(route_of(link))))).table.played_here == (0,)
    assert "answers" in new_phone.open(route_of(link)).screen.keys
    assert "challenges" not in new_phone.tap("Delete this challenge").screen.keys
    assert "challenges" in new_phone.tap("Undo").screen.keys
