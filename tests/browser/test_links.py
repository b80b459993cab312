"""Two profiles that share nothing but the links that they copy."""

import pytest
from playwright.sync_api import expect

from fightcard.core import registry
from fightcard.links import decode_fight
from support.pages import expect_next_step, keyed, next_step, step, tap, visit

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
NO_CLIPBOARD = "if (window.Clipboard) Clipboard.prototype.writeText = () => Promise.reject(Error())"
SHARE_SHEET = "navigator.share = async (data) => { window.shared = data.text }"
MOST_LINKS = 100
COPIED = "Copied"
SEND, PASTE = "by_post.sending.send", "receive.screen.paste_reply"


def hosting(open_app, system_id, **options):
    """The host plays the first fighter, with every ally."""
    page = open_app(f"#/example/{system_id}", **options)
    page.get_by_role("link", name="Play by post").click()
    for sheet in registry.system(system_id).example[: 3 if system_id == "combo" else 1]:
        page.get_by_role("button", name=sheet.name, exact=True).click()
    page.go_back()
    page.wait_for_selector("#stage")
    return page


def take_turn(page):
    """Press the bar's button for as long as it asks for a move."""
    while next_step(page).get_attribute("data-do") not in (SEND, PASTE, "setup.starting.rematch"):
        step(page)


def copied_link(page):
    if next_step(page).get_attribute("data-do") != SEND:
        page.get_by_role("link", name="Send", exact=True).first.click()
        page.get_by_role("button", name="Copy the link").click()
        expect(page.locator("#notice")).to_contain_text(COPIED)
        page.get_by_role("button", name="Back", exact=True).click()
        page.wait_for_selector("#stage")
    else:
        next_step(page).click()
        expect(page.locator("#notice")).to_contain_text(COPIED)
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("system_id", registry.listings())
def test_two_profiles_finish_a_fight_by_links_alone(open_app, system_id):
    sender = hosting(open_app, system_id, **CLIPBOARD)
    take_turn(sender)
    link = copied_link(sender)
    receiver = open_app(link[link.index("#") :], **CLIPBOARD)
    expect_next_step(receiver, "by_post.seats.play_as")

    for number in range(MOST_LINKS):
        sender, receiver = receiver, sender
        take_turn(sender)
        link = copied_link(sender)
        if number % 2:
            receiver.goto(link)
        else:
            receiver.evaluate("text => navigator.clipboard.writeText(text)", f"Your go: {link}.")
            receiver.get_by_role("button", name="Paste the reply").click()
        expect(receiver.locator("#notice")).to_contain_text("Their move is in")
        if decode_fight(link).ending:
            break

    fight = decode_fight(link)
    assert fight.ending
    assert ("reveal" in {e.kind for e in fight.events}) == (system_id not in ("facility", "combo"))
    verdict = sender.locator(".ending h2").text_content()
    receiver.reload()
    expect(receiver.locator(".ending h2")).to_have_text(verdict)
    expect(keyed(receiver, "unverified")).to_have_count(0)


def test_a_refused_clipboard_leaves_the_link_selected(open_app):
    page = hosting(open_app, "shonen", init_script=NO_CLIPBOARD)
    take_turn(page)
    next_step(page).click()
    box = page.locator("#box-link")
    expect(box).to_be_focused()
    selected = box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
    assert [event.kind for event in decode_fight(selected).events] == ["seal"]

    page.get_by_role("button", name="QR code").click()
    expect(page.get_by_role("img", name="A QR code")).to_be_visible()


def test_a_phone_with_a_share_sheet_uses_it(open_app):
    page = hosting(open_app, "facility", init_script=SHARE_SHEET)
    take_turn(page)
    next_step(page).click()
    expect_next_step(page, PASTE)
    assert len(decode_fight(page.evaluate("window.shared")).events) == 2


def test_an_open_challenge_is_answered_in_a_forum_post(open_app):
    challenger = open_app("#/new/facility", **CLIPBOARD)
    tap(challenger, "Add Example Harry", "Who is playing", "By post", "Send as an open challenge")
    next_step(challenger).dispatch_event("click")
    expect(challenger.locator("#notice")).to_contain_text(COPIED)
    link = challenger.evaluate("navigator.clipboard.readText()")

    stranger = open_app(link[link.index("#") :], **CLIPBOARD)
    expect(stranger.get_by_role("heading", name="Harry challenges you")).to_be_visible()
    take_turn(stranger)
    stranger.locator("#field-narration").fill("The ninja *crackles*.")
    stranger.get_by_role("link", name="As a post or a QR code").click()
    tap(stranger, "As a post", "BBCode", "Copy the post")
    expect(stranger.locator("#notice")).to_contain_text(COPIED)
    post = stranger.evaluate("navigator.clipboard.readText()")
    assert post.startswith("The ninja [i]crackles[/i].")

    visit(challenger, "#/receive")
    challenger.locator("#field-pasted").fill(f"[quote]Any takers? {link}[/quote]\n{post}")
    next_step(challenger).dispatch_event("click")
    expect(challenger.locator("#notice-text")).to_contain_text("Harry")
    expect(challenger.locator("#news")).to_contain_text("crackles")
