"""The service worker and the snapshot: offline, and wholly one version or wholly the other."""

import pytest
from playwright.sync_api import expect

from fightcard_build.site.assemble import build_site
from fightcard_build.site.bundles import app_files
from support.hosts import cut_short, missing
from support.pages import records, visit

PREPARE_MS = 120_000
CHECK_FOR_UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return installing.state;
}"""
FILL_STORAGE = """() => {
    Storage.prototype.setItem = () => { throw new DOMException("Full", "QuotaExceededError") };
}"""
TAP_UPDATE_TWICE = """() => {
    for (const _ of [1, 2]) document.querySelector("#shell [name=update]").click();
}"""
SAVED_FILES_SERVED = """performance.getEntriesByType("resource")
    .flatMap((it) => it.responseStatus === 200 && it.name.match(/saved.(\\w+)/)?.[1] || [])"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15"
# Pyodide's two wasm-gc modules are known by what they export.
WATCH_WASM_GC = """window.wasmGC = [];
const note = (instance) => {
    wasmGC.push(...["trampoline_call", "JsvError_Check"].filter((it) => instance.exports?.[it]));
    return instance;
};
const { instantiate, Instance } = WebAssembly;
WebAssembly.instantiate = (...args) => instantiate(...args).then(note);
WebAssembly.Instance = new Proxy(Instance, { construct: (_, args) => note(new Instance(...args)) });
"""


def release(app, name):
    """The app with a mark in the engine, which a snapshot holds, and one draw of `random`."""
    app["fightcard/errors.py"] += f"\nimport sys\nRELEASE = {name!r}\n".encode()
    app["fightcard/errors.py"] += b"WARMED = 'warm_up' in sys.modules\n"
    app["fightcard_web/main.py"] += b"""
import js, random, fightcard.errors as marks
js.window.release, js.window.warmed, js.window.draw = marks.RELEASE, marks.WARMED, random.random()
"""
    return build_site(app)


@pytest.fixture(scope="module")
def releases():
    app = app_files()
    return {name: release(dict(app), name) for name in ("old", "new")}


@pytest.fixture
def installed(open_app, host, releases):
    """The old release, ready for offline use and in the middle of a fight."""
    host.site = releases["old"]
    page = open_app("#/example/facility", url=host.url, service_workers="allow")
    expect(page.locator("#shell-notices .shell-passing")).to_be_visible(timeout=PREPARE_MS)
    page.wait_for_selector("html[data-offline][data-snapshot]", timeout=PREPARE_MS)
    return page


def running_release(page):
    page.wait_for_selector("html[data-ready], html[data-failed]", timeout=PREPARE_MS)
    return page.evaluate("window.release ?? document.body.innerText")


def reload(page):
    page.reload()
    return running_release(page)


def go_offline(page, host):
    host.shutdown()
    host.server_close()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def test_later_visits_start_offline_from_the_snapshot_with_fresh_randomness(installed, host):
    assert not installed.evaluate("warmed")
    screen = installed.inner_text("#board")
    go_offline(installed, host)
    draws = set()
    for _ in range(2):
        assert reload(installed) == "old"
        assert installed.evaluate("warmed")
        assert installed.inner_text("#board") == screen
        draws.add(installed.evaluate("draw"))
    assert len(draws) == 2
    # Only these can come with their compiled code.
    assert sorted(installed.evaluate(SAVED_FILES_SERVED)) == ["extension", "interpreter"]


@pytest.mark.parametrize(
    ("user_agent", "platform", "touch_points", "gc_modules"),
    [(IPHONE, "iPhone", 5, 0), (MAC, "MacIntel", 5, 0), (MAC, "MacIntel", 0, 2)],
    ids=["iPhone", "iPad", "Mac"],
)
def test_wasm_gc_stays_off_on_ios_and_a_second_visit_resumes(
    open_app, host, releases, user_agent, platform, touch_points, gc_modules
):
    host.site = releases["old"]
    device = f"""Object.defineProperties(navigator, {{
        platform: {{ value: "{platform}" }}, maxTouchPoints: {{ value: {touch_points} }} }});"""
    page = open_app(
        "#/example/facility",
        url=host.url,
        service_workers="allow",
        user_agent=user_agent,
        init_script=device + WATCH_WASM_GC,
    )
    assert len(page.evaluate("wasmGC")) == gc_modules
    page.wait_for_selector("html[data-snapshot]", timeout=PREPARE_MS)
    assert reload(page) == "old"
    assert page.evaluate("warmed")
    assert len(page.evaluate("wasmGC")) == gc_modules
    expect(page.locator("#board")).to_be_visible()


@pytest.mark.parametrize("part", ["snapshot?", "memory?"])
def test_a_damaged_snapshot_costs_one_retry(installed, page_faults, part):
    damage = """async (part) => {
        const cache = await caches.open((await caches.keys()).find((it) => /snapshot/.test(it)));
        const key = (await cache.keys()).find(({ url }) => url.includes(part));
        const { headers } = await cache.match(key);
        await cache.put(key, new Response(new Uint8Array(32 << 20), { headers }));
    }"""
    installed.evaluate(damage, part)
    installed.reload()
    installed.get_by_role("button", name="Try again").click()
    installed.wait_for_selector("html[data-ready]", timeout=PREPARE_MS)
    assert not installed.evaluate("warmed")
    page_faults.clear()


def test_an_update_is_offered_fetches_only_the_app_and_keeps_the_data(
    installed, host, releases, open_app
):
    before, old = records(installed), host.site
    assert before
    installed.evaluate("window.untouched = true")
    host.site = releases["new"]
    host.asked.clear()
    assert installed.evaluate(CHECK_FOR_UPDATE) == "installed"
    (changed,) = host.site.keys() - old.keys()
    assert changed.startswith("base-")
    assert set(host.asked) == {"sw.js", "index.html", changed}

    installed.get_by_role("button", name="Later").click()
    other_tab = open_app(url=host.url, context=installed.context)
    assert running_release(other_tab) == "old"

    go_offline(other_tab, host)
    with other_tab.expect_navigation():
        other_tab.get_by_role("button", name="Update").click()
    assert running_release(other_tab) == "new"
    assert records(other_tab) == before
    assert installed.evaluate("window.untouched")


def test_update_asks_before_it_drops_what_storage_refused(installed, host, releases):
    installed.evaluate(FILL_STORAGE)
    visit(installed, "#/example/shonen")
    expect(installed.locator("#trouble")).to_be_visible()
    host.site = releases["new"]
    assert installed.evaluate(CHECK_FOR_UPDATE) == "installed"
    expect(installed.get_by_role("button", name="Update")).to_be_visible()
    installed.evaluate(TAP_UPDATE_TWICE)
    expect(installed.get_by_text("loses what is not saved")).to_be_visible()
    assert (
        installed.evaluate("navigator.serviceWorker.ready.then((it) => it.waiting.state)")
        == "installed"
    )
    with installed.expect_navigation():
        installed.get_by_role("button", name="Update and lose it").click()
    assert running_release(installed) == "new"


def test_an_interrupted_update_leaves_the_old_version_whole(installed, host, releases):
    before = records(installed)
    host.site = releases["new"]
    for name, fault in (("base-", missing), ("base-", cut_short), ("index.html", cut_short)):
        host.faults = {name: fault}
        assert installed.evaluate(CHECK_FOR_UPDATE) == "redundant"
    expect(installed.get_by_role("button", name="Update")).to_have_count(0)
    go_offline(installed, host)
    assert reload(installed) == "old"
    assert records(installed) == before


def test_the_browser_finds_the_app_installable(installed):
    session = installed.context.new_cdp_session(installed)
    assert session.send("Page.getAppManifest")["errors"] == []
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
