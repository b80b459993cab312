"""A move counts as sent only once it has left, so that two people never wait for each other."""

import re
from random import Random

import pytest

from fightcard.links import decode_fight
from fightcard.text.transcript import status
from support.app import Phone
from support.play import played_out, table_of
from support.posting import (
    as_a_post,
    attack,
    facility_duel,
    holding,
    hosting,
    kinds,
    received,
    route_of,
    sent,
)


@pytest.fixture
def harry():
    return hosting("facility", "Harry").tap("Declare", "Roll")


def listed(phone):
    return phone.app.repository.fight_summary(phone.app.route_args[0]).status


def whose_turn(phone):
    """With no word on what is sent."""
    table = phone.table
    return status(table.fight.now, table.fight.names, table.movers)


def is_unsent(phone):
    """By the fight screen and by Home, which must agree."""
    home = Phone("#/", phone.storage)
    fight = Phone(f"#/fight/{phone.app.route_args[0]}", phone.storage)
    assert listed(phone) in home.text
    at_home = "Electroninja" not in listed(phone)
    assert at_home == (fight.next_step != "receive.screen.paste_reply")
    return at_home


def test_a_cancelled_share_sheet_sends_nothing(harry):
    harry.host.can_share = harry.host.cancels_sharing = True
    assert harry.tap("Send the link").wait().screen.notice
    assert is_unsent(harry)
    assert is_unsent(harry.tap("Send", "Send the link").wait())


@pytest.mark.parametrize("resolves", [True, False])
def test_a_share_sheet_only_offers_the_move_whether_or_not_it_resolves(harry, resolves):
    harry.host.can_share = True
    harry.tap("Send the link")
    if resolves:
        harry.wait()
    harry = harry.reloaded()
    assert {"waiting", "offered"} <= harry.screen.keys.keys()
    assert listed(harry).startswith(whose_turn(harry))
    assert listed(harry) != whose_turn(harry)
    assert not is_unsent(harry.tap("Yes, it went"))
    assert "offered" not in harry.screen.keys


def test_a_reply_shows_that_an_offered_move_went():
    harry = attack(hosting("facility", "Harry"), 5)
    harry.host.can_share = True
    ninja = Phone(route_of(sent(harry))).tap("Play as")
    harry.open(route_of(sent(attack(attack(ninja, 6), 1))))
    assert (harry.table.outbox.unsent, harry.table.outbox.offered) == (False, False)


def test_a_fight_with_no_move_in_it_is_not_called_a_move(harry):
    tabitha = Phone("#/example/besm").tap("Fight settings", "Tabitha", "Back to the fight")
    assert listed(tabitha) not in (whose_turn(tabitha), listed(harry))


def test_a_tie_that_is_not_sent_is_said_although_the_next_move_is_ours_too():
    _, ninja, _ = facility_duel()
    assert listed(ninja) == whose_turn(ninja)
    assert listed(attack(ninja, 6)).startswith(f"{whose_turn(ninja)}. ")
    assert "unsent-round" in ninja.screen.keys
    assert listed(ninja.tap("Send now", "Copy").wait()) == whose_turn(ninja)


def test_narration_of_any_length_goes_whole(harry):
    story = "\n\n".join(f"Blow {number}. " + "And another. " * 60 for number in range(12)).strip()
    harry.type("narration", story).tap("Send", "Copy the link").wait()
    parts = [it.text for it in decode_fight(harry.host.copied).events if it.kind == "narrate"]
    assert len(parts) == 3
    assert " ".join(parts).split() == story.split()
    assert kinds(harry.tap("Back", "Undo")) == ["pick", "roll"]


@pytest.mark.parametrize(("label", "length"), [("Markdown", 1_200), ("BBCode", 3_900)])
def test_the_fight_screen_says_what_a_long_post_left_out_of_its_link(label, length):
    harry = hosting("facility", "Harry").tap("Send now", "As a post", label, "Copy the post")
    story = Random(0).randbytes(length // 2).hex()
    harry.wait().tap("Back", "Declare", "Roll").type("narration", story).tap("Copy the post").wait()
    assert "narration" in harry.screen.notice
    assert story in harry.host.copied
    assert [it.kind for it in decode_fight(harry.host.copied).events] == ["pick", "roll"]


def test_a_bbcode_post_opens_when_copied_from_a_page_of_phpbb(harry):
    def as_phpbb_shows(tag):
        address, text = tag[1] or tag[2], tag[2]
        return f"{text[:39]} ... {text[-10:]}" if text == address else text

    post = as_a_post(harry, "BBCode").screen.keys["post"]
    page = re.sub(r"\[url=?(.*?)](.*?)\[/url]", as_phpbb_shows, post)
    ninja = received(Phone(), page)
    assert (ninja.table.fight.events, ninja.table.sender) == (harry.table.fight.events, (0,))


def test_a_look_at_share_sends_nothing(harry):
    assert is_unsent(harry.tap("Send", "QR code", "As a post", "BBCode"))


def test_an_old_tab_on_share_sends_nothing():
    harry = hosting("facility", "Harry")
    old_tab = Phone(f"#/share/{harry.app.route_args[0]}", harry.storage)
    harry.tap("Declare", "Roll")
    old_tab.app.draw()
    assert is_unsent(harry)


def test_a_refused_clipboard_sends_nothing_until_the_player_says_so(harry):
    harry.host.allows_clipboard = False
    assert is_unsent(harry.tap("Send the link").wait())
    assert not is_unsent(harry.tap("I have sent it"))


@pytest.mark.parametrize("taps", [["Copy the link"], ["As a post", "Copy the post"]])
def test_copying_from_share_sends(harry, taps):
    assert not is_unsent(harry.tap("Send", *taps).wait())


def test_a_change_made_while_the_share_sheet_is_open_is_still_unsent(harry):
    harry.tap("Send the link")
    harry.reloaded().type("narration", "And stay down.").tap("Add to the log")
    assert is_unsent(harry.wait())


def test_a_rematch_by_post_is_unsent_until_it_is_sent():
    fight = played_out(table_of("besm")).fight
    phone = holding(fight)
    phone.table.play_as([0])
    assert phone.tap("Rematch").next_step == "by_post.sending.send"


def test_going_on_with_ones_own_version_asks_to_send_it():
    harry, ninja, link = facility_duel()
    harry.open(route_of(sent(attack(attack(ninja, 6), 1))))
    assert not harry.table.private.outbox.unsent
    other = attack(attack(Phone(route_of(link)).tap("Play as"), 6), 2)
    assert harry.open(route_of(sent(other))).tap("Go on with mine").table.private.outbox.unsent


@pytest.mark.parametrize("way", ["As a post or a QR code", "Send"])
def test_typed_narration_goes_by_way_of_the_share_screen(harry, way):
    harry.type("narration", "Harry *grins*.").tap(way, "As a post", "BBCode")
    assert "Harry [i]grins[/i]." in harry.text
    assert decode_fight(harry.text).events[-1].text == "Harry *grins*."
    assert kinds(harry) == ["pick", "roll"]

    post = harry.tap("Copy the post").wait().host.copied
    assert post.startswith("Harry [i]grins[/i].")
    assert decode_fight(post).events == harry.table.fight.events
    assert kinds(harry) == ["pick", "roll", "narrate"]
    assert not is_unsent(harry)


def test_a_link_too_long_for_one_qr_code_is_shown_as_frames():
    table = table_of("facility")
    assert "qr" in holding(table.fight).tap("Send", "QR code").screen.keys
    table.narrate(Random(0).randbytes(700).hex())
    assert "qr-frames" in holding(table.fight).tap("Send", "QR code").wait().screen.keys
    assert holding(table.fight).tap("Send", "QR code").host.awake


def test_the_big_button_copies_a_post_once_one_is_set_up_and_until_a_link_is_sent(harry):
    assert harry.tap("Send").next_step == "by_post.sending.send_link"
    assert harry.tap("As a post", "BBCode").next_step == "by_post.sending.copy_post"
    assert harry.tap("Copy the post").wait().reloaded().next_step == "by_post.sending.copy_post"
    assert harry.tap("Copy the link").wait().reloaded().next_step == "by_post.sending.send_link"


def test_the_narration_box_is_one_tap_from_sending(harry):
    assert "by_post.next_step.write" in harry.host.html
    assert harry.tap("Write what happens").host.selected == "field-narration"
    assert not harry.shows("with-narration")
    assert harry.type("narration", "Harry grins.").shows("with-narration")
    assert not harry.shows("by_post.next_step.write")


def test_the_whole_story_can_be_saved_as_a_file(harry):
    harry.type("narration", "Harry grins.").tap(
        "Send", "As a post", "Whole story", "Save the post as a file"
    )
    assert "Harry: Harry grins." in harry.host.downloads["fightcard-post.txt"]
