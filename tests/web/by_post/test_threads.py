"""Replies as people paste them: with quotes, signatures, other links and mistakes."""

import re
from html import unescape

import pytest

from fightcard.links import encode_fight
from support import causes
from support.app import Phone
from support.play import table_of
from support.posting import (
    as_a_post,
    attack,
    facility_duel,
    hosting,
    kinds,
    pasted,
    route_of,
    sent,
)

SIGNATURE = "\n\n-- \nBest roll: 10. My other fight: {}"
QUOTES = {
    "BBCode": '[quote="Harry"]{}[/quote]\n'.format,
    "Markdown": lambda post: re.sub("(?m)^", "> ", post) + "\n\n",
    "HTML": "<blockquote>{}</blockquote>".format,
    "Text": "Harry wrote:\n{}\n\n".format,
}
TIE = "The ninja *crackles*.\n\n[Stat: energy, 7. Roll: 6]"


def post_of(phone, format_label="Text", story="Fire!"):
    as_a_post(phone.type("narration", story), format_label).tap("Copy the post").wait()
    return phone.tap("Back").host.copied


def other_link():
    return f"https://fightcard.example/#/f/{encode_fight(table_of('facility').fight)}"


def stories(phone):
    return [(it.seat, it.text) for it in phone.table.fight.events if it.kind == "narrate"]


@pytest.fixture
def harry():
    return attack(hosting("facility", "Harry"), 5)


@pytest.mark.parametrize("format_label", QUOTES)
def test_a_whole_thread_with_a_writer_who_quotes_every_post(harry, format_label):
    for number in range(1, 4):
        post = post_of(harry, format_label, f"Blast {number}.")
        assert "crackles" not in post
        assert re.findall(r"Blast \d", post) == [f"Blast {number}"]
        last = "Last round: tied 13-13. " * (number > 1)
        reply = QUOTES[format_label](post) + TIE.replace("[", f"[{last}")
        pasted(harry, reply + SIGNATURE.format(other_link())).tap("Play it")
        assert harry.table.fight.now.round == number + 1
        attack(harry, 5)
    assert stories(harry)[:2] == [(0, "Blast 1."), (1, "The ninja *crackles*.")]
    story = as_a_post(harry, "HTML").tap("Whole story", "Copy the post").wait().host.copied
    assert story.count("<i>crackles</i>") == 3
    assert len(harry.app.repository.fights()) == 1


def test_our_post_copied_above_the_reply_with_no_mark_is_passed_over(harry):
    pasted(harry, f"{post_of(harry)}\n\n{TIE}").tap("Play it")
    assert harry.table.fight.events[-1].kind in ("roll", "narrate")
    assert harry.table.fight.now.round == 2
    assert stories(harry) == [(0, "Fire!"), (1, "The ninja *crackles*.")]


def test_a_link_in_the_story_does_not_hide_the_tag(harry):
    sent(harry)
    pasted(harry, f"As last time ({other_link()}).\n{TIE}").tap("Play it")
    assert harry.table.fight.now.round == 2


def test_a_wrong_paste_is_mended_without_blaming_them(harry):
    sent(harry)
    pasted(harry, "[Stat: physical, 5. Roll: 8]").tap("Play it", "Undo")
    pasted(harry, TIE).tap("Play it")
    events = attack(harry, 5).table.fight.events
    assert not [it for it in events if it.kind in ("pick", "roll") and it.changed]


@pytest.mark.parametrize("format_label", QUOTES)
def test_an_app_users_post_is_read_by_its_link_even_when_copied_from_the_page(format_label):
    harry, ninja, link = facility_duel()
    post = post_of(attack(attack(ninja, 6), 2), format_label)
    as_shown = unescape(re.sub(r"</?[abip]\b[^>]*>|\[/?(?:url(?:=[^]]*)?|b|i)\]", " ", post))
    pasted(harry, QUOTES[format_label](f"Your go: {link}") + as_shown)
    assert harry.table.fight.events == ninja.table.fight.events
    assert harry.tap("Receive").type("pasted", post).tap("Open it").screen.notice
    assert harry.table.fight.events == ninja.table.fight.events


def test_a_post_whose_link_the_forum_cut_short_is_not_played_by_its_tag():
    harry, ninja, _ = facility_duel()
    post = post_of(attack(attack(ninja, 6), 2))
    for cut in (post[: post.index("#/f/") + 20] + "…", post[: post.index(": https")]):
        assert causes.CUT_SHORT in pasted(harry, cut).text
    assert kinds(harry) == ["pick", "roll"]


def test_a_tag_and_then_the_link_of_the_same_move_make_one_fight():
    harry, ninja, _ = facility_duel()
    pasted(harry, "[Stat: energy, 7. Roll: 6]").tap("Play it")
    harry.open(route_of(sent(attack(attack(ninja, 6), 2))))
    assert harry.table.fight.events == ninja.table.fight.events


def test_a_forwarded_link_opens_although_it_is_quoted():
    harry, ninja, _ = facility_duel()
    link = sent(attack(attack(ninja, 6), 2))
    assert pasted(harry, f"See below.\n> {link[:70]}\n> {link[70:]}").screen.notice
    assert harry.table.fight.events == ninja.table.fight.events


def test_a_whole_copied_thread_opens_at_its_last_link():
    harry, ninja, first = facility_duel()
    thread = f"Harry\n{first}\n\nNinja\n{sent(attack(attack(ninja, 6), 2))}\nReply  Share"
    assert pasted(harry, thread).screen.notice
    assert harry.table.fight.events == ninja.table.fight.events


def test_a_link_that_yields_for_my_fighter_asks_first():
    harry, ninja, _ = facility_duel()
    ninja.tap("GM’s tools", "Harry yields")
    harry.open(f"#/f/{encode_fight(ninja.table.fight)}")
    assert "overreaches" in harry.screen.keys


def test_deleting_a_fight_and_reopening_its_link_buys_no_fresh_roll():
    harry = hosting("facility", "Harry").tap("Send now", "Copy").wait()
    ninja = Phone(route_of(harry.host.copied)).tap("Play as", "Declare", "Roll")
    rolled = list(ninja.table.fight.events)
    ninja.tap("Fight settings", "Delete this fight").open(route_of(harry.host.copied))
    assert "bin" in ninja.screen.notice
    assert (ninja.table.fight.events, ninja.next_step) == (rolled, "by_post.sending.send")
