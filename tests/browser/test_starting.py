"""From the first byte to data-ready, and what is left when Python never comes."""

import json

import pytest
from playwright.sync_api import expect

from fightcard_build.browsers import find_chromium
from fightcard_build.site.assemble import build_site
from fightcard_build.site.bundles import app_files
from fightcard_web.saved.storage import StorageBlocked
from support.hosts import cut_short, login_page, missing
from support.pages import step

RECORD_PROGRESS = """window.progress = [];
new MutationObserver(([{ target }]) => progress.push(target.value))
    .observe(document, { subtree: true, attributeFilter: ["value"] });"""
COUNT_SEARCHES = """window.searches = 0;
const { evaluate } = XPathExpression.prototype;
XPathExpression.prototype.evaluate = function (...args) {
    searches += 1;
    return evaluate.apply(this, args);
};"""
STORED = {
    "fightcard:character:a": '{"name": "Zoë 悟空 🔥"}',
    "fightcard:character:b": '{"name": "cut',
    "fightcard:fight:c": '{"log": [1, 2]}',
    "fightcard:fight:d": "[]",
    "fightcard:edition:e": '{"name": "Draft"}',
    "fightcard:draft:#/build/besm": '{"version": 1}',
    "fightcard:screen": "{}",
    "another-app": "{}",
}


def hold_python_back(page):
    held = []
    page.route("**/python-*.wasm.xz", lambda route: held.append(route))
    return held


def test_the_first_visit_shows_how_far_the_download_is(open_app):
    page = open_app(init_script=RECORD_PROGRESS)
    progress = page.evaluate("progress")
    assert progress == sorted(progress)
    assert progress[0] < progress[-1] == 1
    expect(page.locator("#shell-starting")).to_be_hidden()


def test_the_last_screen_is_painted_at_once_and_cannot_be_tapped_yet(open_app):
    page = open_app("#/example/facility")
    page.wait_for_function("() => localStorage['fightcard:screen']?.includes(location.hash)")
    before = page.inner_text("#board")
    held = hold_python_back(page)
    with page.expect_request("**/python-*.wasm.xz"):
        page.reload()
    assert page.inner_text("#board") == before
    expect(page.locator("#app[inert]")).to_be_visible()
    expect(page.locator("#shell-starting")).to_be_visible()
    expect(page.locator("html[data-ready]")).to_have_count(0)

    held[0].continue_()
    page.wait_for_selector("html[data-ready] #app:not([inert])")
    expect(page.locator("#shell-starting")).to_be_hidden()


@pytest.mark.parametrize("stored", ['{"hash": "#/other", "html": "<p>Old</p>"}', "{", "null"])
def test_another_or_a_damaged_last_screen_leaves_the_title(browser, site_url, stored):
    page = browser.new_page()
    page.add_init_script(f"localStorage['fightcard:screen'] = {json.dumps(stored)}")
    hold_python_back(page)
    page.goto(f"{site_url}#/fights")
    expect(page.locator("#app .shell-title")).to_be_visible()
    page.close()


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("python-", missing),
        ("python-", cut_short),
        ("python-", login_page),
        ("pyodide.asm.js", missing),
        ("pydantic-core", cut_short),
        ("stdlib", login_page),
        ("libraries", cut_short),
        ("app-", missing),
        ("download-worker.js", missing),
        ("xz-", missing),
        ("core-", missing),
        ("error-", missing),
        ("boot.js", missing),
    ],
)
def test_a_file_that_fails_to_load_gets_a_message(open_app, host, page_faults, name, fault):
    host.faults[name] = fault
    page = open_app(url=host.url)
    expect(page.locator(".shell-alert [data-when]")).to_have_attribute("data-when", "other")
    expect(page.locator(".shell-cause")).not_to_be_empty()
    expect(page.locator("#shell-starting")).to_be_hidden()
    page.close()
    page_faults.clear()


@pytest.mark.parametrize(
    ("lack", "unreadable", "advice"),
    [
        ("delete window.WebAssembly", None, "off"),
        ("delete window.DecompressionStream", "pyodide.asm.js", "old"),
        ("CSS.supports = () => false", "boot.js", "old"),
    ],
)
def test_a_browser_that_cannot_run_the_app_is_told_what_it_needs(
    open_app, host, page_faults, lack, unreadable, advice
):
    if unreadable:
        host.faults[unreadable] = lambda _script: b"syntax of later years"
    page = open_app(url=host.url, init_script=lack)
    expect(page.locator(".shell-alert [data-when]")).to_have_attribute("data-when", advice)
    page.close()
    page_faults.clear()


def test_home_leads_to_the_licences(open_app):
    page = open_app()
    with page.expect_popup() as popup:
        page.get_by_role("link", name="licences").click()
    expect(popup.value.locator("body")).to_contain_text("Inside pyodide")


def test_without_python_there_is_a_backup_and_a_retry(open_app, host):
    host.faults["python-"] = missing
    page = open_app(url=host.url)
    page.evaluate("(stored) => Object.assign(localStorage, stored)", STORED)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a backup").click()
    assert json.loads(download.value.path().read_bytes()) == {
        "fightcard": "backup",
        "version": 3,
        "drafts": [{"route": "#/build/besm", "draft": {"version": 1}}],
        "documents": [],
        "editions": [{"name": "Draft"}],
        "characters": [{"name": "Zoë 悟空 🔥"}],
        "fights": [{"log": [1, 2]}],
        "unreadable": [
            {"key": "fightcard:character:b", "text": '{"name": "cut'},
            {"key": "fightcard:fight:d", "text": "[]"},
        ],
    }

    host.faults.clear()
    page.get_by_role("button", name="Try again").click()
    page.wait_for_selector("html[data-ready]")


def test_it_starts_in_a_browser_set_to_block_all_site_data(playwright, site_url, tmp_path):
    (tmp_path / "Default").mkdir()
    blocking = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(blocking))
    chromium = find_chromium(playwright)
    with playwright.chromium.launch_persistent_context(tmp_path, executable_path=chromium) as it:
        page = it.new_page()
        page.goto(site_url)
        page.wait_for_selector("html[data-ready]", timeout=60_000)
        expect(page.locator("#app")).to_contain_text(StorageBlocked.trouble)


def test_pyscript_does_not_search_what_a_tap_draws(open_app):
    page = open_app("#/example/combo", init_script=COUNT_SEARCHES)
    at_the_start = page.evaluate("searches")
    step(page)
    expect(page.locator("#latest")).to_be_visible()
    assert page.evaluate("searches") == at_the_start > 0


def test_an_error_in_python_shows_its_cause_and_no_traceback(open_app, host):
    host.site = build_site(app_files() | {"fightcard_web/main.py": b"raise KeyError('gone')"})
    page = open_app(url=host.url)
    expect(page.locator(".shell-cause")).to_have_text("KeyError: 'gone'")


def test_pruning_keeps_all_that_the_app_can_import(open_app, host):
    app = app_files()
    app["fightcard_web/main.py"] += b"""
import importlib, pkgutil, js
from pyodide.ffi import create_proxy
from fightcard_web.shell.page import StillArriving

def import_all():
    try:
        import segno, openpyxl, charset_normalizer
    except StillArriving as missing:
        js.fightcard.loadBundle(missing.bundle)
        return None
    for name in ("fightcard", "fightcard_web"):
        for found in pkgutil.walk_packages(importlib.import_module(name).__path__, name + "."):
            importlib.import_module(found.name)
    for codec in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "latin-1"):
        "Zo\\xeb".encode(codec).decode(codec)
    return segno.make("Fightcard").svg_inline()

js.window.importAll = create_proxy(import_all)
"""
    host.site = build_site(app)
    page = open_app(url=host.url)
    assert page.wait_for_function("() => importAll()").json_value().startswith("<svg")


def test_the_policy_stops_injected_scripts_and_requests(open_app, host, page_faults):
    page = open_app()
    page.evaluate("(html) => { app.innerHTML = html }", "<img src=icons/icon.svg onload=ran=1>")
    page.wait_for_function("() => app.firstChild.complete")
    page.evaluate("(url) => fetch(url, { mode: 'no-cors' }).catch(() => {})", host.url)
    assert page.evaluate("window.ran") is None
    assert not host.asked
    page.close()
    assert any("script-src" in fault for fault in page_faults)
    page_faults.clear()
