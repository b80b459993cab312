"""Sharing, receiving and playing by post, through the screens."""

from copy import deepcopy
from random import Random

import pytest

from fightcard.core import registry
from fightcard.links import decode_fight, encode_character, encode_fight
from fightcard.text.transcript import lines, standing
from support import causes
from support.app import Phone
from support.by_post import devices, finish_by_post
from support.play import played_out, table_of
from support.posting import SEAL, holding, hosting, kinds, pasted, route_of, sent

AWKWARD_NAMES = ["Zoë 悟空 🔥", "<img src=x onerror=f()>", "{{7*7}}", "@everyone *x* [b]"]


@pytest.fixture
def duel():
    """Noriko has sealed and sent, and Zen has opened the link and taken his seat."""
    noriko = hosting("shonen", "Noriko").tap(*SEAL)
    link = sent(noriko)
    return noriko, Phone(route_of(link)).tap("Play as Zen"), link


def answer(zen):
    return sent(zen.tap("Cautious and Evasive", "Lock in"))


def test_the_bar_always_names_the_one_next_thing():
    noriko = hosting("shonen", "Noriko").tap(*SEAL)
    assert "unsent" in noriko.screen.keys
    zen = Phone(route_of(sent(noriko)))
    assert noriko.next_step == "receive.screen.paste_reply"
    assert zen.gist("next-movers") == "Zen"

    reply = answer(zen.tap("Play as Zen"))
    pasted(noriko, f"Take that! <{reply}>.")
    assert kinds(noriko) == ["seal", "pick", "reveal", "roll", "roll"]
    assert noriko.screen.notice.endswith(standing(noriko.table.fight))
    assert noriko.table.fight.now.round == 2
    zen.open(route_of(sent(noriko.tap(*SEAL))))
    assert kinds(zen)[-1] == "seal"
    assert "unverified" not in zen.screen.keys
    assert len(zen.app.repository.fights()) == len(noriko.app.repository.fights()) == 1


def test_a_host_who_does_not_move_first_is_asked_to_send():
    tabitha = Phone("#/example/besm").tap("Fight settings", "Tabitha", "Back to the fight")
    assert Phone(route_of(sent(tabitha))).gist("next-movers") == "Detective"


def test_a_reply_shows_who_plays_here_if_nobody_said():
    harry = Phone("#/example/facility").tap("Send", "Copy the link").wait()
    ninja = Phone(route_of(harry.host.copied)).tap("Play as Electroninja", "Declare", "Roll")
    harry.open(route_of(sent(ninja)))
    assert harry.notice_gist() == "Harry 1 Harry"
    assert harry.table.played_here == (0,)


def test_another_fights_link_leaves_the_one_in_play_alone(duel):
    noriko, _, _ = duel
    before = noriko.app.repository.records()
    noriko.open(f"#/f/{encode_fight(table_of('facility').fight)}")
    assert "newcomer" in noriko.screen.keys
    assert noriko.app.repository.records().items() > before.items()


def test_an_older_link_says_so_and_changes_nothing(duel):
    _, zen, first_link = duel
    answer(zen)
    before = zen.app.repository.records()
    assert "older" in zen.open(route_of(first_link)).screen.notice
    assert zen.app.repository.records() == before


def test_two_replies_to_one_round_are_both_kept(duel):
    noriko, zen, first_link = duel
    other_reply = answer(Phone(route_of(first_link)).tap("Play as Zen"))
    noriko.open(route_of(answer(zen)))
    before = noriko.app.repository.records()
    assert "forks" in noriko.open(route_of(other_reply)).screen.keys
    assert noriko.app.repository.records() == before

    noriko.tap("Keep both")
    assert kinds(noriko) == ["seal", "pick"]
    assert noriko.app.repository.records().items() > before.items()
    before = noriko.app.repository.records()
    assert noriko.open(route_of(other_reply)).screen.notice
    assert (noriko.shows("forks"), noriko.app.repository.records()) == (False, before)


def test_their_version_can_take_the_place_of_mine_and_still_opens_my_secret_pick(duel):
    noriko, zen, first_link = duel
    repository, mine = noriko.app.repository, noriko.app.route_args[0]
    repository.rename_fight(mine, "The final")
    noriko.table.set_roster_id(0, "a" * 16)
    other_reply = answer(Phone(route_of(first_link)).tap("Play as Zen"))
    noriko.open(route_of(answer(zen))).type("narration", "Half a thought")
    noriko.open(route_of(other_reply)).tap("Use theirs")

    assert kinds(noriko) == ["seal", "pick", "reveal", "roll", "roll"]
    assert noriko.table.fight.events[1] == decode_fight(other_reply).events[1]
    assert (noriko.table.played_here, noriko.table.roster_ids) == ((0,), {0: "a" * 16})
    assert [(it.title, it.series) for it in repository.fights()] == [("The final", mine)]
    assert noriko.app.form.text("narration") == "Half a thought"
    assert len(noriko.tap("Keep both").app.repository.fights()) == 2


def test_a_link_that_moves_for_my_fighter_asks_first():
    harry = hosting("facility", "Harry").tap("Send now", "Copy").wait()
    cheat = Phone(route_of(harry.host.copied)).tap("Harry", "Play as Harry")
    harry.open(route_of(sent(cheat.tap("Declare", "Roll"))))
    assert "overreaches" in harry.screen.keys
    assert kinds(harry.tap("Accept its moves")) == ["pick", "roll"]


def test_a_browser_without_the_sealed_pick_explains_and_takes_the_recovery_code(duel):
    noriko, zen, _ = duel
    safari = Phone(route_of(answer(zen)))
    assert safari.shows("secret-elsewhere")
    code = noriko.tap("Your secret pick", "Copy the recovery code").wait().host.copied
    assert code not in noriko.host.kept
    safari.tap("Scan or type").type("pasted", code)
    assert code not in safari.host.kept
    safari.tap("Open it")
    assert not any(code in route for route in safari.host.history)
    assert kinds(safari) == ["seal", "pick", "reveal", "roll", "roll"]
    assert safari.table.private.seating.plays == (0,)


def test_a_pick_held_on_one_phone_is_sealed_only_when_asked():
    phone = Phone("#/example/shonen").tap("Rash and Quick", "Lock in", "Send")
    assert kinds(phone) == []
    phone.tap("Go on and send", "Copy the link").wait()
    assert kinds(Phone(route_of(phone.host.copied))) == ["seal"]


def test_a_damaged_link_says_so_and_offers_the_box(duel):
    _, _, link = duel
    phone = Phone(route_of(link)[:100])
    assert causes.DAMAGED in phone.part("fault")
    assert phone.app.repository.records() == {}
    phone.type("pasted", "nonsense")
    assert "fault" in phone.screen.keys
    phone.type("pasted", f"{link[:90]}\n{link[90:]}").tap("Open it")
    assert "newcomer" in phone.screen.keys


def test_a_refused_clipboard_shows_the_text_selected():
    noriko = hosting("shonen", "Noriko").tap(*SEAL)
    noriko.host.allows_clipboard = False
    sent(noriko)
    assert noriko.host.selected == "box-link"
    assert encode_fight(noriko.table.fight) in noriko.text
    assert noriko.tap("As a post", "Copy the post").wait().host.selected == "box-post"


def test_a_reply_is_taken_from_the_clipboard_or_else_asked_for(duel):
    noriko, zen, _ = duel
    noriko.host.copied, noriko.host.allows_clipboard = answer(zen), False
    assert noriko.tap("Paste the reply").wait().host.selected == "field-pasted"
    noriko.host.allows_clipboard = True
    assert kinds(noriko.back().tap("Paste the reply").wait())[:3] == ["seal", "pick", "reveal"]
    assert noriko.screen.notice


def story(length):
    return Random(length).randbytes(length // 2).hex()


def test_a_long_link_is_offered_without_narration_or_as_a_file():
    table = table_of("facility")
    table.narrate(story(4_000))
    phone = holding(table.fight).tap("Send")
    assert "long-link" in phone.screen.keys
    assert len(phone.tap("Save the fight as a file").host.downloads) == 1
    phone.tap("Leave out the narration", "Copy the link").wait()
    assert len(phone.host.copied) < 450


def test_a_post_past_discords_limit_is_shortened_or_a_file():
    table = table_of("facility")
    table.narrate(story(1_200))
    phone = holding(table.fight).tap("Send", "As a post", "Markdown", "Copy the post").wait()
    assert "shortened" in phone.screen.keys
    assert story(1_200) in phone.host.copied
    assert len(phone.host.copied) <= 2_000

    table.narrate(story(1_000))
    phone = holding(table.fight).tap("Send", "As a post", "Markdown")
    assert "long-post" in phone.screen.keys
    assert story(1_000) in phone.tap("Save the post as a file").host.downloads["fightcard-post.md"]


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text_on_every_screen(name):
    first, second = registry.system("facility").example
    sheet = first.model_copy(update={"name": name})
    phone = Phone(f"#/f/{encode_fight(table_of('facility', [second, sheet]).fight)}")
    for taps in (["Play as"], ["Declare", "Roll"], ["Send", "As a post", "HTML"], ["Back"]):
        assert name in phone.tap(*taps).text
        assert "<img" not in phone.host.html
    assert name in phone.open(f"#/c/{encode_character('facility', sheet)}").text


def test_a_draft_goes_with_the_link_and_greets_its_reader(duel):
    noriko, zen, _ = duel
    zen.tap("Cautious and Evasive", "Lock in").type("narration", "Zen waits.")
    noriko.open(route_of(sent(zen)))
    heading = noriko.text.index(noriko.part("pick-heading"))
    his_pick = next(
        it.text for it in lines(noriko.table.fight) if (it.kind, it.seat) == ("pick", 1)
    )
    assert noriko.text.index("Zen waits.") < heading < noriko.text.index(his_pick)


def test_the_way_of_posting_is_remembered():
    harry = (
        hosting("facility", "Harry")
        .tap("Send now", "As a post", "BBCode", "Copy the post", "Back")
        .wait()
    )
    harry = harry.reloaded().tap("Declare", "Roll", "Copy the post").wait()
    assert harry.host.copied.endswith("[/url]")


def test_a_character_travels_once():
    sheet = registry.system("shonen").example[0]
    sender = Phone()
    sender.open(f"#/character/{sender.app.repository.save_character('shonen', sheet).id}")
    link = sender.tap("Send", "QR code", "Copy the link").wait().host.copied
    assert '<div class="qr"' in sender.host.html
    friend = Phone(route_of(link)).tap("Add to my roster")
    assert friend.open(route_of(link)).notice_gist() == sheet.name
    assert [record.sheet for record in friend.app.repository.characters()] == [sheet]


@pytest.mark.parametrize("system_id", registry.listings())
def test_the_replay_steps_through_a_fight_and_changes_nothing(system_id):
    phone = Phone(f"#/f/{encode_fight(played_out(table_of(system_id)).fight)}").tap("Replay")
    before, start = phone.app.repository.records(), phone.text
    screens = [start]
    while phone.shows("playing"):
        screens.append(phone.tap("Next").text)
    assert len(set(screens)) == len(screens)
    assert phone.tap("Previous").text == screens[-2]
    assert phone.type("step", "0").text == start
    assert phone.app.repository.records() == before


def test_a_reveal_that_this_device_could_not_check_is_marked():
    fight = finish_by_post(devices("shonen"))[0].fight
    phone = Phone(f"#/f/{encode_fight(fight)}")
    assert "unverified" in phone.screen.keys
    assert "unverified" in phone.tap("Replay", "Next").screen.keys


def test_an_answer_that_opens_our_seal_shows_the_result_and_is_not_called_false(duel):
    noriko, zen, _ = duel
    reply = answer(zen)
    noriko.host.in_view = ""
    without_poster = Phone(noriko.app.route, deepcopy(noriko.storage))
    bare = "/".join(route_of(reply).split("/")[:3])
    assert noriko.open(route_of(reply)).screen.notice == without_poster.open(bare).screen.notice
    assert noriko.host.in_view == "latest"
