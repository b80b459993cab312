"""One function a measure. Whatever is compared is taken in turn, so that drift hits both alike."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median, quantiles

from playwright.sync_api import Page, Playwright

from fightcard.core import registry
from fightcard_build.benchmark import samples
from fightcard_build.benchmark.profiles import Profile, new_profile
from fightcard_build.benchmark.slow_host import SlowHost
from fightcard_build.site.assemble import Site

BUDGET_MB = 6.5
SELDOM_USED = ("readers-", "barcode-detector-", "zxing-wasm-")
TAPS_PER_RUN = 20
NEXT_ACTION = "#next-action .primary"
TAPS_IN_A_ROUND = 3
_SCREEN_IS_STORED = "() => localStorage['fightcard:screen']?.includes(location.hash)"


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    value: float
    against: float
    unit: str = "ms"
    most: float | None = None
    """The highest ratio that we accept, where we have set one."""

    def __str__(self) -> str:
        places = 0 if self.unit == "ms" else 2
        sides = [f"{number:.{places}f} {self.unit}" for number in (self.value, self.against)]
        ratio, goal = self.value / self.against, ""
        if self.most is not None:
            goal = f"{self.most:.3g}x: {'met' if round(ratio, 3) <= self.most else 'MISSED'}"
        return f"| {self.name} | {ratio:.3f}x | {' | '.join(sides)} | {goal} |"


def download(app: Site, stock: Site, stock_fetched: set[str]) -> Iterator[Row]:
    def megabytes(files: list[bytes]) -> float:
        return sum(len(gzip.compress(data, 6)) for data in files) / 1e6

    theirs = [stock[path] for path in stock_fetched if path in stock]
    usual = megabytes([data for path, data in app.items() if not path.startswith(SELDOM_USED)])
    yield Row("Whole download, gzipped", megabytes([*app.values()]), megabytes(theirs), "MB")
    yield Row("Without the readers and the scanner, against the budget", usual, BUDGET_MB, "MB", 1)


def _ready(profile: Profile, route: str = "") -> float:
    with profile.visit(route) as page:
        return float(page.evaluate("probe.ready"))


def first_visit(
    playwright: Playwright, app: Site, stock: Site, runs: int, slowdown: int
) -> Iterator[Row]:
    """A stranger on mobile data opens a fight's link."""
    app_host, stock_host = SlowHost(app), SlowHost(stock)
    route = samples.first_link_route()
    stock_times, ready, readable = [], [], []
    with app_host.in_background(), stock_host.in_background():
        for _ in range(runs):
            with new_profile(playwright, stock_host.url, slowdown) as profile:
                stock_times.append(_ready(profile))
            with (
                new_profile(playwright, app_host.url, slowdown) as profile,
                profile.visit(route) as page,
            ):
                ready.append(page.evaluate("probe.ready"))
                readable.append(page.evaluate("probe.readable"))
    yardstick = median(stock_times)
    yield Row("First visit by a link, until the fight is readable", median(readable), yardstick)
    yield Row("First visit by a link, until ready", median(ready), yardstick, most=0.47)


def start_and_taps(app: Profile, stock: Profile, runs: int) -> Iterator[Row]:
    """All that is measured against the stock page's ready time."""
    fight, records = samples.stored(samples.long_fight(10))
    app.repository(records)
    stock_times, home, ready, readable = [], [], [], []
    for _ in range(runs):
        stock_times.append(_ready(stock))
        home.append(_ready(app))
        with app.visit(fight) as page:
            ready.append(page.evaluate("probe.ready"))
            page.wait_for_function(_SCREEN_IS_STORED)
        with app.visit(fight) as page:
            readable.append(page.evaluate("probe.readable"))
    yardstick = median(stock_times)
    yield Row("Repeat visit to home, until ready", median(home), yardstick, most=0.18)
    yield Row("Repeat visit to a fight, until ready", median(ready), yardstick, most=0.18)
    yield Row("Repeat visit, until the last screen is readable", median(readable), yardstick)
    for listing in registry.listings().values():
        with app.visit(f"#/example/{listing.id}") as page:
            times = page.evaluate("(taps) => probe.play(taps)", runs * TAPS_PER_RUN)
        slow_tap = quantiles(times, n=20)[-1]
        yield Row(f"A tap, 95th percentile: {listing.title}", slow_tap, yardstick, most=0.010)


def _round_and_undo(page: Page) -> float:
    """The mean tap of one round. Undoing it keeps the fight at its length."""
    times = [page.evaluate("(it) => probe.tap(it)", NEXT_ACTION) for _ in range(TAPS_IN_A_ROUND)]
    for _ in range(TAPS_IN_A_ROUND):
        page.evaluate("probe.tap('#undo')")
    return float(sum(times) / len(times))


def late_tap(app: Profile, runs: int) -> Iterator[Row]:
    fights = [samples.stored(samples.long_fight(events)) for events in (1_000, 10)]
    app.repository(fights[0][1] | fights[1][1])
    times: dict[str, list[float]] = {route: [] for route, _ in fights}
    with app.visit() as page:
        for _ in range(runs):
            for route in times:
                page.evaluate("(route) => probe.open(route)", route)
                times[route] += [_round_and_undo(page) for _ in range(3)]
    late, early = map(median, times.values())
    yield Row("A tap at event 1,000, against event 10", late, early)


def full_start(app: Profile, runs: int) -> Iterator[Row]:
    full = samples.full_storage(characters=500, fights=200)
    with_all, with_none = [], []
    for _ in range(runs):
        app.repository(full)
        with_all.append(_ready(app))
        app.repository({})
        with_none.append(_ready(app))
    name = "Start with 500 characters and 200 fights, against none"
    yield Row(name, median(with_all), median(with_none))


def long_link(app: Profile, runs: int) -> Iterator[Row]:
    app.repository({})
    times: dict[int, list[float]] = {1_000: [], 100: []}
    with app.visit() as page:
        for _ in range(runs):
            for events, taken in times.items():
                route = samples.link_route(events)
                taken.append(page.evaluate("(route) => probe.open(route)", route))
                page.wait_for_selector(NEXT_ACTION)
    yield Row(
        "Opening a link of 1,000 events, against 100", median(times[1_000]), median(times[100])
    )


def tap_during_a_study(app: Profile, runs: int) -> Iterator[Row]:
    app.repository({})
    ways = {"paused": (False, True), "tap": (True, True), "key": (True, False)}
    times: dict[str, list[float]] = {way: [] for way in ways}
    with app.visit("#/lab/combo") as page:
        with page.expect_worker():
            page.get_by_role("button", name="Playtest report").click()
        page.get_by_role("button", name="5,000").dispatch_event("click")
        for way, (running, by_finger) in [*ways.items()] * runs * 2:
            page.evaluate("(running) => probe.letWorkerRun(running)", running)
            asked = {"taps": TAPS_PER_RUN // 2, "byFinger": by_finger}
            taps = page.evaluate("(asked) => probe.redraw(asked)", asked)
            if not page.locator("#waiting").count():
                break
            times[way] += taps
    paused, by_tap, by_key = (quantiles(taken, n=20)[-1] for taken in times.values())
    told = f"95th percentile of {len(times['key'])}, against with it paused"
    yield Row(f"A tap during a study, {told}", by_tap, paused)
    yield Row(f"A key during a study, {told}", by_key, paused, most=1.2)


def memory(app: Profile) -> Iterator[Row]:
    app.repository({})
    used = []
    with app.visit("#/example/shonen") as page:
        session = app.context.new_cdp_session(page)
        for taps in (100, 900):
            page.evaluate("(taps) => probe.play(taps)", taps)
            session.send("HeapProfiler.collectGarbage")
            wasm = page.evaluate("probe.memory.buffer.byteLength")
            used.append((wasm / 1e6, session.send("Runtime.getHeapUsage")["usedSize"] / 1e6))
    for heap, early, late in zip(("Wasm", "JavaScript"), *used, strict=True):
        yield Row(f"{heap} heap after 1,000 taps, against 100", late, early, "MB")
