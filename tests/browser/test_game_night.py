"""A game night in three real browsers, on a network of the test's own."""

import time

import pytest
from playwright.sync_api import expect

from fightcard_build import own_network
from fightcard_build.benchmark.samples import stored
from fightcard_build.browsers import PHONE
from support.hiding import SECRET_NAME
from support.pages import is_over, next_step, visit
from support.play import table_of

START_MS = 120_000
PLAY_SECONDS = 240
SPY = """
    window.peers = [];
    const Real = RTCPeerConnection;
    RTCPeerConnection = function (settings) {
        peers.push(Object.assign(new Real(settings), { settings }));
        return peers.at(-1);
    };
"""
HERO = {"abilities": dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 6), "health": 99}
FIGHTERS = [
    HERO | {"name": "Ash", "weapon": 6},
    HERO | {"name": "Bo", "weapon": 6},
    {"name": "Ogre", "challenge": 1, "health": 30},
    {"name": SECRET_NAME, "challenge": 1, "health": 6},
]


@pytest.fixture
def open_phone(playwright, site, page_faults):
    """Each in a browser of its own."""
    if reason := own_network.why_not_possible():
        pytest.skip(reason)
    with own_network.own_network(playwright, site) as network:

        def open_page(address):
            context = network.launch().new_context(**PHONE, service_workers="block")
            context.grant_permissions(["camera"])
            context.add_init_script(SPY)
            context.on("weberror", lambda failure: page_faults.append(str(failure.error)))
            context.on("console", lambda it: it.type == "error" and page_faults.append(it.text))
            page = context.new_page()
            page.goto(address if "://" in address else network.url + address)
            page.wait_for_selector("html[data-ready]", timeout=START_MS)
            return page

        yield open_page


def press(page, name):
    page.get_by_role("button", name=name).first.dispatch_event("click")


def key(page, name):
    return page.locator(f"[data-key='{name}']")


def link_in(page, fold=None):
    if fold:
        button = page.get_by_role("button", name=fold)
        if button.get_attribute("aria-expanded") == "false":
            button.dispatch_event("click")
    return page.locator("#box-link").input_value()


def follow(page, link):
    visit(page, "#" + link.partition("#")[2])


def tap_if(page, condition):
    """Looks and taps in one step, since a message may redraw the screen at any moment."""
    script = "(big) => { const it = document.querySelector(big); it?.click(); return !!it }"
    return page.evaluate(script, f"body{condition} #bar .primary")


def play_one_move(gm, players):
    """Whoever is asked taps their big button. Nobody is, while a move is on its way."""
    if not any(tap_if(player, ":has(.turn-strip.is-mine)") for player in players):
        tap_if(gm, ":not(:has(.awaited, .ending))")


def until(is_done):
    deadline = time.monotonic() + PLAY_SECONDS
    while not is_done():
        assert time.monotonic() < deadline, "The fight is stuck."
        yield


def test_pair_play_lose_a_connection_and_finish_by_hand(open_phone):
    table = table_of("combo", FIGHTERS)
    table.show([2], "word")
    table.show([3], "nothing")
    fight, records = stored(table)
    gm, players = open_phone("#/"), []
    gm.evaluate("(all) => Object.assign(localStorage, all)", records)
    gm.reload()
    gm.wait_for_selector("html[data-ready]", timeout=START_MS)
    desk = fight.replace("fight", "host")
    visit(gm, desk)
    gm.get_by_role("link", name="Pair a phone").click()
    for name in ("Ash", "Bo"):
        expect(key(gm, "pairing.showing")).to_be_visible()
        players.append(player := open_phone(link_in(gm, "Without a camera")))
        expect(key(player, "pairing.showing")).to_be_visible(timeout=START_MS)
        follow(gm, link_in(player, "If they have no camera"))
        press(player, name)
        expect(key(player, "stage.pick")).to_be_visible()
    ash, bo = players
    assert all(it.evaluate("peers.every((it) => !it.settings.iceServers.length)") for it in players)

    visit(gm, fight)
    for _ in until(lambda: gm.locator("h1").text_content() != "Round 1"):
        play_one_move(gm, players)
    expect(bo.locator("h1")).to_have_text("Round 2")
    assert not any(SECRET_NAME in it.content() for it in players)
    press(gm, f"Show {SECRET_NAME}")
    for player in players:
        expect(player.locator("#board")).to_contain_text(SECRET_NAME)

    bo.evaluate("peers.at(-1).close()")
    expect(key(bo, "connection.dropped")).to_be_visible()
    expect(gm.locator(".holder.is-dropped")).to_be_visible()
    for _ in until(lambda: is_over(gm)):
        if key(gm, "awaited.1").count() and not key(gm, "awaited.0").count():
            visit(gm, desk)
            follow(bo, link_in(gm))
            expect(bo.locator(".turn-strip.is-mine")).to_be_visible()
            next_step(bo).dispatch_event("click")
            follow(gm, link_in(bo, "The link as text"))
            press(gm, "Play it")
            gm.wait_for_selector("#play")
        else:
            play_one_move(gm, [ash])
    expect(key(ash, "stage.over")).to_be_visible()
    visit(gm, desk)
    follow(bo, link_in(gm))
    expect(key(bo, "stage.over")).to_be_visible()
    assert len({it.locator(".ending h2").text_content() for it in players}) == 1
