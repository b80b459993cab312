"""What a stranger can read before Python is up, and the parts that arrive after it."""

from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from fightcard.core import registry
from fightcard.links import encode_fight, poster
from fightcard.links.poster import Corner, Poster, Stage
from fightcard_build.browsers import PHONE
from fightcard_build.site.assemble import build_site
from fightcard_build.site.bundles import app_files
from support.hosts import missing
from support.pages import keyed, visit
from support.play import played_out, table_of

START_MS = 120_000
FIGHT = played_out(table_of("facility"), most_moves=4).fight
LINK = f"#/f/{encode_fight(FIGHT)}"


@pytest.fixture
def held():
    """The requests for Python, which never get an answer unless a test gives one."""
    return []


@pytest.fixture
def page(browser, held, page_faults):
    with browser.new_context(**PHONE, service_workers="block") as context:
        context.on("weberror", lambda failure: page_faults.append(str(failure.error)))
        context.route("**/python-*.wasm.xz", lambda route: held.append(route))
        yield context.new_page()


def open_until_python_is_due(page, url):
    with page.expect_request("**/python-*.wasm.xz", timeout=START_MS):
        page.goto(url)


def let_python_start(page, held):
    page.wait_for_selector("html[data-painted]", state="attached")
    held[0].continue_()
    page.wait_for_selector("html[data-ready]", timeout=START_MS)


def duel(stage, *marked):
    corners = (Corner(name, "Health 3", name in marked) for name in ("Ann", "Bo"))
    return Poster("besm", stage, 4, tuple(corners))


def test_a_poster_says_who_which_game_how_it_stands_and_whose_move(page, site_url):
    crowd = (Corner("Ann", "Health 3", True), Corner("", marked=True), Corner(""))
    for shown, words in [
        (duel(Stage.RUNNING, "Bo"), ["Diceless BESM", "Ann", "Health 3", "4: Bo to move."]),
        (duel(Stage.RUNNING, "Ann", "Bo"), ["Ann and Bo to move."]),
        (duel(Stage.OVER, "Ann"), ["Ann wins."]),
        (duel(Stage.OVER), ["No winner."]),
        (poster.of_challenge("facility", ["Cy"]), ["Facility", "Cy", "An open challenge"]),
        (Poster("combo", Stage.RUNNING, 2, crowd), ["and 2 more", "Ann and 1 more to move."]),
    ]:
        letters = poster.encode(shown)
        page.goto(f"{site_url}{LINK}/{letters[:20]}%0A{letters[20:]}/by1")
        for each in words:
            expect(page.locator("main.poster")).to_contain_text(each)
    expect(page.get_by_role("heading", name="Fightcard")).to_be_visible()
    expect(page.locator("html[data-ready]")).to_have_count(0)


def test_names_on_a_poster_stay_text_and_are_isolated(page, site_url):
    names = ["<img src=x>", "דנה -1"]
    corners = tuple(Corner(name, "<b>1</b>", True) for name in names)
    page.goto(site_url + poster.attach(LINK, Poster("besm", Stage.RUNNING, 1, corners)))
    expect(page.locator(".poster bdi")).to_have_text(names * 2)
    expect(page.locator("#app :is(img, b)")).to_have_count(0)


def test_a_link_with_no_poster_or_a_damaged_one_shows_the_title(page, site_url):
    whole = poster.attach(LINK, poster.of_fight(FIGHT))
    unknown = poster.attach(LINK, replace(poster.of_fight(FIGHT), system="constructor"))
    for link in (LINK, f"{LINK}/by1", whole[:-1], f"{whole[:-30]}77{whole[-30:]}", unknown):
        page.goto(site_url + whole)
        expect(page.locator(".poster")).to_be_visible()
        page.goto(site_url + link)
        expect(page.locator("#app .shell-title")).to_be_visible()


def test_a_lying_poster_gives_way_to_the_fight(page, held, site_url):
    open_until_python_is_due(page, site_url + poster.attach(LINK, duel(Stage.OVER, "Ann")))
    expect(page.locator(".poster")).to_contain_text("Ann")
    let_python_start(page, held)
    expect(page.locator("#app")).to_contain_text(FIGHT.names[0])
    expect(page.locator("#app")).not_to_contain_text("Ann")


def test_home_and_the_rules_can_be_read_meanwhile_and_the_place_is_kept(page, held, site_url):
    open_until_python_is_due(page, site_url)
    page.get_by_role("link", name="Rules").click()
    page.get_by_role("link", name="Combo-Based Combat").click()
    before = page.locator("article.reference").inner_text()
    page.evaluate("new Promise((done) => { onscroll = done; scrollTo(0, 500) }).then(() => {})")
    let_python_start(page, held)
    assert page.locator("article.reference").inner_text() == before
    assert page.evaluate("scrollY") == 500
    page.get_by_role("button", name="Back").click()
    expect(page).to_have_url(f"{site_url}#/rules")


def test_somebody_who_has_fights_is_not_shown_an_empty_home(page, site_url):
    page.add_init_script("localStorage['fightcard:fight:a'] = '{}'")
    page.goto(site_url)
    expect(page.locator("#app .shell-title")).to_be_visible()


def test_play_needs_no_features_and_one_opened_early_comes_by_itself(open_app, host):
    host.faults["features"] = missing
    page = open_app(url=host.url)
    for system_id in registry.listings():
        visit(page, f"#/example/{system_id}")
        expect(page.locator("#board")).to_be_visible()
        for screen in ("new", "build", "rules"):
            visit(page, f"#/{screen}/{system_id}")
            expect(keyed(page, "still-arriving")).to_have_count(0)
    for route in (LINK, "#/roster", "#/fights", "#/backup", "#/receive"):
        visit(page, route)
        expect(keyed(page, "still-arriving")).to_have_count(0)
    for route in ("#/workshop", "#/lab"):
        visit(page, route)
        expect(keyed(page, "still-arriving")).to_be_visible()
    expect(page.locator("#shell-notices [name=later]")).to_be_visible()
    host.faults.clear()
    expect(page.locator("#shell-notices")).to_be_empty(timeout=START_MS)
    expect(page.locator("#games-heading")).to_be_visible(timeout=START_MS)


def test_a_qr_code_asked_for_early_comes_by_itself(open_app, host):
    host.faults["features"] = missing
    table = table_of("facility")
    table.narrate(Random(0).randbytes(1_000).hex())  # Only a long link's codes are a job.
    page = open_app(f"#/f/{encode_fight(table.fight)}", url=host.url)
    page.get_by_role("link", name="Send", exact=True).first.dispatch_event("click")
    page.get_by_role("button", name="QR code").dispatch_event("click")
    expect(page.locator("#app main progress")).to_be_visible()
    host.faults.clear()
    expect(page.locator("#qr > svg")).to_be_visible(timeout=START_MS)


READ_WORKBOOK = b"""
import io
from fightcard_web.shell.routing import action

@action
def read(app):
    import charset_normalizer, openpyxl
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = str(charset_normalizer.from_bytes("Zo\\xeb".encode("utf-16")).best())
    book.save(file)
    app.tell(openpyxl.load_workbook(file, read_only=True).active["A1"].value)
"""


def test_a_tap_that_needs_the_readers_fetches_them_and_carries_on(open_app, host):
    host.site = build_site(app_files() | {"fightcard_web/sheets/trial.py": READ_WORKBOOK})
    page = open_app("#/workshop", url=host.url)
    expect(page.locator("#games-heading")).to_be_visible()
    assert not [path for path in host.asked if path.startswith("readers")]
    button = page.get_by_role("button", name="Back")
    button.evaluate("it => { it.dataset.do = 'sheets.trial.read'; delete it.dataset.args }")
    button.click()
    expect(page.locator("#notice-text")).to_have_text("Zoë")
