"""A fight's links and files say who is in it, so each side's own sheet gets the end once."""

import json
from pathlib import Path
from random import Random

import pytest

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.fight.events import Revealed
from fightcard.links import encode_fight
from fightcard.links.fights import decode_linked_fight
from fightcard.text.markup import LONGEST_IN_CHAT
from fightcard_web.backup import exports
from fightcard_web.by_post.outgoing import WholeFight
from fightcard_web.fight.moves import finish_move
from fightcard_web.saved.outcomes import results
from fightcard_web.seam.view import View
from support.app import Phone
from support.by_post import take_turn
from support.characters import MIRA, accept, edit, link, owner_of_mira, wound
from support.posting import route_of

FROZEN = json.loads((Path(__file__).parents[2] / "samples" / "identities-v3.json").read_bytes())
REX = MIRA | {"name": "Rex"}


class Duel:
    """The rival has set it up between their Rex and their copy of the owner's Mira."""

    def __init__(self, copy_named="Mira"):
        self.owner, self.mira = owner_of_mira()
        self.rival = accept(Phone(), link(self.owner, self.mira))
        self.rex = self.rival.app.repository.save_character("facility", REX).id
        edit(self.rival, self.mira, name=copy_named)
        self.rival.open("#/new/facility").tap("Add Rex", f"Add {copy_named}")
        self.rival.app.act("setup.screen.start")
        self.rival.app.act("by_post.seats.play_as", seats=[0])
        self.id = self.rival.app.route_args[0]

    def link(self):
        return link_of(self.rival, self.id)

    def file(self):
        return exports.fight(self.rival.app.repository, self.id).text.encode()

    def end(self):
        lost_by(self.rival.open(f"#/fight/{self.id}"), 0)
        return self


def link_of(phone, id=""):
    return route_of(WholeFight(View.of(phone.app, id or phone.app.route_args[0])).link())


def lost_by(phone, seat):
    """Mira's seat loses 3 and the other 5, and then this one yields."""
    view = View.of(phone.app, phone.app.route_args[0])
    for hurt, name in enumerate(view.fight.names):
        left = 17 if name == "Mira" else 15
        view.table.intervene(hurt, Choice.of("amend", gauge="constitution", value=left))
    view.table.intervene(seat, Choice.of("yield"))
    finish_move(view, 0)
    return phone


def sheet(phone, id):
    """Constitution lost, wins and losses."""
    repository = phone.app.repository
    counted = results(repository)
    return repository.character(id).sheet.constitution_lost, counted.won[id], counted.lost[id]


def test_both_sides_own_sheets_get_the_end_once():
    duel = Duel()
    owner = duel.owner.open(duel.link()).tap("Play as Mira")
    end = duel.end().link()
    for _ in range(2):
        assert sheet(owner.open(end).reloaded(), duel.mira) == (3, 1, 0)
        assert sheet(duel.rival.open(link_of(owner)), duel.rex) == (5, 0, 1)
    assert sheet(duel.rival, duel.mira) == (0, 1, 0)
    assert sheet(owner.tap("Take back").open(end), duel.mira) == (0, 1, 0)


def test_it_may_all_come_in_files():
    duel = Duel()
    owner = accept(duel.owner, duel.file()).open(f"#/fight/{duel.id}").tap("Play as Mira")
    end = duel.end().file()
    assert sheet(accept(accept(owner, end), end), duel.mira) == (3, 1, 0)


def test_she_is_known_under_a_new_name_and_beside_a_namesake():
    duel = Duel()
    edit(duel.owner, duel.mira, name="Mira the Bold")
    other = duel.owner.app.repository.save_character("facility", MIRA).id
    owner = duel.owner.open(duel.link()).tap("Play as Mira").open(duel.end().link())
    assert (sheet(owner, duel.mira), sheet(owner, other)) == ((3, 1, 0), (0, 0, 0))


@pytest.mark.parametrize("seats", [None, [], [0]], ids=["unseen", "watched", "fought against"])
def test_a_copy_that_somebody_else_played_changes_nothing_until_it_is_counted(seats):
    duel = Duel()
    if seats is not None:
        duel.owner.open(duel.link()).app.act("by_post.seats.play_as", seats=seats)
    end = duel.end().link()
    owner = duel.owner.open(end)
    if seats:
        owner.tap("Accept its moves")
    assert sheet(owner, duel.mira) == (0, 0, 0)
    assert sheet(owner.tap("Count it for Mira").open(end), duel.mira) == (3, 1, 0)
    assert not owner.shows("uncounted-")


def test_a_copy_that_was_made_into_somebody_else_is_only_offered():
    duel = Duel(copy_named="Ogre")
    owner = duel.owner.open(duel.link()).tap("Play as Ogre").open(duel.end().link())
    assert sheet(owner, duel.mira) == (0, 0, 0)
    assert owner.shows("uncounted-")


@pytest.mark.parametrize("end_comes_first", [True, False])
def test_the_rivals_unhurt_copy_does_not_heal_her_when_it_comes_back(end_comes_first):
    duel = Duel()
    owner, end = duel.owner.open(duel.link()).tap("Play as Mira"), duel.end().link()
    if end_comes_first:
        owner.open(end)
    wound(duel.rival, duel.mira, 1, 4)
    assert sheet(accept(owner, link(duel.rival, duel.mira)).open(end), duel.mira) == (7, 1, 1)
    assert sheet(accept(duel.rival, link(owner, duel.mira)), duel.mira) == (7, 1, 1)


def test_wounds_that_were_taken_back_stay_off_when_an_older_copy_has_them():
    duel = Duel()
    owner = duel.owner.open(duel.link()).tap("Play as Mira").open(duel.end().link())
    fight, hurt = owner.app.route, link(owner, duel.mira)
    assert sheet(accept(owner.open(fight).tap("Take back"), hurt), duel.mira) == (0, 1, 0)


@pytest.mark.parametrize("named_first", [True, False])
def test_links_with_and_without_identities_are_one_fight(named_first):
    duel = Duel()

    def sent(is_named):
        return duel.link() if is_named else f"#/f/{encode_fight(duel.rival.table.fight)}"

    owner = duel.owner.open(sent(named_first)).tap("Play as Mira")
    duel.end()
    assert sheet(owner.open(sent(not named_first)), duel.mira) == (3, 1, 0)
    assert len(owner.app.repository.fights()) == 1


def test_a_sealed_duel_is_verified_though_one_side_drops_the_identities():
    phones = [Phone(), Phone()]
    first, second = registry.system("shonen").example
    id = phones[1].app.repository.save_character("shonen", second).id
    accept(phones[0], link(phones[1], id)).app.repository.save_character("shonen", first)
    phones[0].open("#/new/shonen").tap("Add Noriko", "Add Zen").app.act("setup.screen.start")
    phones[0].app.act("by_post.seats.play_as", seats=[0])
    phones[1].open(link_of(phones[0])).tap("Play as Zen")
    random = Random(1)
    while not all(it.table.fight.ending for it in phones):
        for phone, other in (phones, phones[::-1]):
            view = View.of(phone.app, phone.app.route_args[0])
            take_turn(view.table, random)
            view.table.expose()
            finish_move(view, 0)
            other.open(link_of(phone) if other is phones[1] else f"#/f/{encode_fight(view.fight)}")
    table, counted = phones[1].table, results(phones[1].app.repository)
    reveals = [it for it in table.fight.events if isinstance(it, Revealed) and it.seat == 0]
    assert reveals
    assert not any(map(table.is_unverified, reveals))
    assert counted.won[id] + counted.lost[id] == 1


def test_a_rematch_names_the_same_characters():
    duel = Duel()
    owner = duel.owner.open(duel.link()).tap("Play as Mira").open(duel.end().link())
    owner.app.act("setup.starting.rematch")
    rival = duel.rival.open(link_of(owner)).tap("Play as Rex")
    assert sheet(rival.open(link_of(lost_by(owner, 1))), duel.rex) == (10, 1, 1)


def test_an_answer_names_the_challenger_on_any_of_her_owners_phones():
    (owner, mira), rival = owner_of_mira(), Phone()
    tablet = accept(Phone(), link(owner, mira))
    rex = rival.app.repository.save_character("facility", REX).id
    owner.open("#/new/facility").tap("Add Mira").app.act("by_post.challenge.issue")
    rival.open(owner.app.route).app.act("by_post.challenge.accept", key=rex)
    tablet.open(link_of(rival)).tap("Play as Mira")
    owner.open(link_of(rival))
    end = link_of(lost_by(rival, 1))
    assert sheet(owner.open(end), mira) == sheet(tablet.open(end), mira) == (3, 1, 0)
    assert sheet(accept(owner, link(tablet, mira)), mira) == (3, 1, 0)
    assert sheet(rival, rex) == (5, 0, 1)


def test_a_bout_brings_its_result_home_and_no_wounds():
    duel = Duel()
    organiser = duel.rival.open("#/new-tournament/facility").tap("Rex", "Mira")
    organiser.type("name", "Cup").tap("Draw the bouts")
    organiser.app.act("tournament.screen.start", pair=[0, 1], how="table")
    organiser.app.act("by_post.seats.play_as", seats=[0])
    owner = duel.owner.open(link_of(organiser)).tap("Play as Mira")
    owner.open(link_of(lost_by(organiser, 0)))
    assert sheet(owner, duel.mira) == (0, 1, 0)
    assert not owner.shows("aftermath")
    assert sheet(accept(owner, link(organiser, duel.mira)), duel.mira) == (0, 1, 0)


@pytest.mark.parametrize("how", ["word", "nothing"])
def test_another_gms_link_and_file_hide_the_same_and_name_nobody_hidden(how):
    duel = Duel()
    gm = duel.rival
    gm.app.act("by_post.seats.play_as", seats=None)
    gm.open(f"#/audience/{duel.id}").app.act("players.choosing.choose", seats=[0], how=how)
    duel.end()
    assert decode_linked_fight(duel.link()).briefing.characters == {1: duel.mira}
    assert duel.rex.encode() not in duel.file()
    by_file = accept(Phone(), duel.file()).open(f"#/fight/{duel.id}")
    for other in (Phone(duel.link()), by_file):
        assert (other.table.showing(0), other.table.by_post) == (how, False)


def test_a_link_gives_up_its_identities_to_fit_a_chat_message(monkeypatch):
    duel = Duel()
    sending = WholeFight(View.of(duel.rival.app, duel.id))
    spare = LONGEST_IN_CHAT - len(sending.link(with_poster=False))
    for extra, named in ((spare, 2), (spare + 1, 0)):
        monkeypatch.setattr(duel.rival.host, "address", "https://fightcard.example/" + "a" * extra)
        assert len(sending.link()) <= LONGEST_IN_CHAT
        assert len(decode_linked_fight(sending.link()).briefing.characters) == named


@pytest.mark.parametrize("sent", ["link", "file"])
def test_a_frozen_duel_comes_home(sent):
    owner = accept(Phone(), FROZEN["character"])
    if sent == "link":
        owner.open(FROZEN["link"])
    else:
        accept(owner, json.dumps(FROZEN["file"]).encode())
    [fight] = owner.app.repository.fights()
    assert owner.open(f"#/fight/{fight.id}").table.identities[1] == FROZEN["id"]
    assert sheet(owner.tap("Count it"), FROZEN["id"]) == (3, 1, 0)


def test_a_frozen_challenge_names_its_challenger_and_a_frozen_bout_leaves_no_wounds():
    answer = Phone(FROZEN["challenge"])
    assert answer.press(answer.screen.controls[-1][1]).table.identities == {0: FROZEN["id"]}
    assert not Phone(FROZEN["bout"]).table.leaves_wounds
