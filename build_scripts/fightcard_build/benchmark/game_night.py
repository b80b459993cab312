"""From a player's tap until every phone shows it, against a tap on one phone.

The host and all the phones share this machine's cores, as real phones do not. So it is taken
twice: with all the phones at work at once, and with each in turn while the others wait for it.
"""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from fightcard_build import own_network
from fightcard_build.benchmark import samples
from fightcard_build.benchmark.measures import NEXT_ACTION, Row
from fightcard_build.benchmark.profiles import PATIENCE_MS
from fightcard_build.browsers import PHONE
from fightcard_build.site.assemble import build_site

EVENTS = 1_000
_SETTLE_SECONDS = 1.2
"""Until the last tap's animations have ended, which would take the cores from the next."""
_UNDISTURBED_SECONDS = 0.5
"""How long nothing is asked of the browser after a tap, for the same reason."""


def rows(runs: int) -> Iterator[Row]:
    (hosted, records), (alone, more) = (samples.stored(samples.party_fight(EVENTS)) for _ in "ab")
    with (
        sync_playwright() as playwright,
        own_network.own_network(playwright, build_site()) as network,
    ):
        browser = network.launch()
        gm = _open(browser, network.url, hosted.replace("fight", "host"), records)
        one_phone = _open(browser, network.url, alone, more)
        players = [_pair(browser, gm, name) for name in samples.PARTY]
        gm.evaluate("(route) => probe.open(route)", hosted)
        together, taps = list[float](), list[float]()
        apart: list[list[float]] = [[] for _ in players]
        for _ in range(runs):
            for player, delays in zip(players, apart, strict=True):
                delays.append(_delay(gm, players, timed=[player]))
                together.append(_delay(gm, players, timed=players))
                time.sleep(_SETTLE_SECONDS)
                taps.append(one_phone.evaluate("(it) => probe.tap(it)", NEXT_ACTION))
    told = f"a tap at event {EVENTS:,}, against a tap on one phone"
    name = f"Until all {len(players)} phones, sharing the cores, show {told}"
    yield Row(name, median(together), median(taps), most=3)
    name = f"Until the slowest of them, with the cores to itself, shows {told}"
    yield Row(name, max(map(median, apart)), median(taps), most=3)


def _open(browser: Browser, url: str, route: str, records: dict[str, str]) -> Page:
    context = browser.new_context(**PHONE, service_workers="block", permissions=["camera"])
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(path=Path(__file__).with_name("probe.js"))
    page = context.new_page()
    page.goto(f"{url}licences.txt")
    page.evaluate("(all) => { Object.assign(localStorage, all) }", records)
    page.goto(url + route)
    page.evaluate("probe.ready")
    return page


def _link(page: Page, fold: str) -> str:
    page.wait_for_selector("[data-key='pairing.showing']")
    if not page.locator("#box-link").count():
        page.get_by_role("button", name=fold).dispatch_event("click")
    return "#" + page.locator("#box-link").input_value().partition("#")[2]


def _pair(browser: Browser, gm: Page, name: str) -> Page:
    if "#/pair/" not in gm.url:
        gm.get_by_role("link", name="Pair a phone").click()
    player = _open(browser, gm.url.partition("#")[0], _link(gm, "Without a camera"), {})
    gm.evaluate("(route) => probe.open(route)", _link(player, "If they have no camera"))
    player.get_by_role("button", name=name).dispatch_event("click")
    player.wait_for_selector(".seen-cards.is-mine")
    return player


def _delay(gm: Page, players: list[Page], timed: list[Page]) -> float:
    """From the next player's tap until the last of `timed` shows it. The GM's taps are untimed."""
    while True:
        mover = next((it for it in players if it.locator(".turn-strip.is-mine").count()), None)
        for player in players:
            player.evaluate("(waits) => probe.watchForView(waits)", player not in timed)
        time.sleep(_SETTLE_SECONDS)
        (mover or gm).evaluate("probe.tapSoon('#bar .primary')")
        time.sleep(_UNDISTURBED_SECONDS)
        shown = max(player.evaluate("probe.viewShown") for player in timed)
        for player in players:
            player.evaluate("probe.hearAgain()")
        if mover:
            return float(shown - mover.evaluate("probe.tapped"))
