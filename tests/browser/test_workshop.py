"""A designer's whole path on a narrow phone, and a playtester's from the link."""

from playwright.sync_api import expect

from support.facts import holding
from support.pages import keyed, tap

NARROW = {"width": 320, "height": 640}


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def add_and_name(page, button, name):
    """The new name is selected, so typing replaces it with no tap on the field."""
    tap(page, button)
    expect(page.locator("input:focus")).to_have_count(1)
    page.keyboard.type(name)
    expect(page.locator("input:focus")).to_have_value(name)


def test_a_token_with_a_setup_and_a_proc_reaches_a_playtester(open_app):
    page = open_app("#/workshop/combo", viewport=NARROW)
    follow(page, "Change a rule")
    add_and_name(page, "Add token", "Frost bite")
    add_and_name(page, "Add a setup", "Chill")
    add_and_name(page, "Add a proc", "<b>Shatter")
    card = page.locator("#live-card")
    expect(card).to_contain_text("Frost bite")
    before = card.inner_text()
    page.get_by_role("group", name="Rolls against").get_by_text("A fixed number").click()
    tap(page, "Successes to meet: less")
    expect(card).not_to_have_text(before, use_inner_text=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= NARROW["width"]

    page.reload()
    page.wait_for_selector("html[data-ready]", timeout=90_000)
    tap(page, "Save")
    expect(page.locator("#differences")).to_contain_text("<b>Shatter")
    follow(page, "Send it")
    tap(page, "Other ways")
    link = page.locator("#box-link").input_value()

    tester = open_app(link[link.index("#") :], viewport=NARROW)
    expect(keyed(tester, "difference.tokens")).to_contain_text("Frost bite")
    tap(tester, "Keep it", "Play it", "Add Example Bard", "Add Example Bandit", "Fight!")
    expect(tester.locator("#edition")).to_contain_text("Draft 1")


def test_an_editions_file_goes_out_and_comes_in(open_app):
    page = open_app("#/edit-edition/facility/authors/copy")
    page.get_by_label("Name of stat 3").fill("Wits")
    tap(page, "Save")
    follow(page, "Send it")
    tap(page, "Other ways")
    with page.expect_download() as download:
        tap(page, "Save as a file")
    other = open_app("#/receive")
    other.get_by_label("Open a file").set_input_files(download.value.path())
    expect(other.locator("main")).to_contain_text("Draft 1")


def test_the_workshop_works_offline_and_by_keyboard(open_app, host):
    page = open_app(url=host.url, service_workers="allow")
    page.wait_for_selector("html[data-offline]", timeout=120_000)
    host.shutdown()
    host.server_close()
    page = open_app("#/edit-edition/shonen/authors/copy", url=host.url, context=page.context)
    for name in ("Remove Weird", "Weapon triangle", "Each beats the next", "Save"):
        page.get_by_role("button", name=name).press("Enter")
        expect(page.locator("#app :focus")).to_have_count(1)
    expect(page.locator("#differences")).to_contain_text(holding("Magic", "Blade"))
    follow(page, "Send it")
    tap(page, "QR code")
    expect(page.locator("#qr svg")).to_be_visible()
