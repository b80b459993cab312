"""What the lab needs of a real browser: files in and out, and a page that stays live."""

import json

from playwright.sync_api import expect

from support.odds import matchup
from support.pages import fight_to_the_end, tap

PATIENCE = 60_000


def test_a_match_up_file_goes_in_and_csv_comes_out(open_app):
    fighters = [{"name": name, "styles": {"Poke": 1}} for name in ("=Zoë", "Bo")]
    data = json.dumps(matchup("shonen-classic", fighters)).encode("utf-16")
    page = open_app("#/receive")
    file = {"name": "duel.json", "mimeType": "application/json", "buffer": data}
    page.get_by_label("Open a file").set_input_files(file)
    expect(page.locator("#finding")).to_contain_text("An even match", timeout=PATIENCE)
    with page.expect_download() as download:
        tap(page, "Send this study", "Other ways", "Export as CSV")
    assert '"\'=Zoë wins",50.0' in download.value.path().read_text("utf-8-sig")


def test_long_work_shows_progress_and_stops_at_a_tap(open_app):
    page = open_app("#/lab/combo")
    tap(page, "Study the example", "5,000", "What is too strong?")
    expect(page.locator("#waiting")).to_contain_text("%", timeout=PATIENCE)
    tap(page, "Stop")
    expect(page.get_by_text("Stopped.")).to_be_visible()


def test_a_duel_is_reviewed(open_app):
    page = open_app("#/example/shonen")
    fight_to_the_end(page)
    page.get_by_role("link", name="Review the fight").click()
    expect(page.locator(".graph")).to_be_visible(timeout=PATIENCE)


def test_charts_fit_a_narrow_phone(open_app):
    page = open_app("#/lab/shonen", viewport={"width": 320, "height": 640})
    tap(page, "Study the example")
    for tab in ("Is it fair?", "What is too strong?", "What did my change do?"):
        tap(page, tab)
        expect(page.locator("#finding")).to_be_visible(timeout=PATIENCE)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_report_survives_a_reload_and_leaves_as_a_page_that_stands_alone(open_app):
    page = open_app("#/lab/shonen", viewport={"width": 320, "height": 640})
    tap(page, "Playtest report")
    expect(page.locator("#finding1")).to_contain_text("Going first", timeout=PATIENCE)
    page.reload()
    expect(page.locator("html[data-ready] [data-do$=send]")).to_be_visible(timeout=3 * PATIENCE)
    tap(page, "Send this study", "Other ways")
    with page.expect_download() as download:
        tap(page, "Save as a page")
    reader = page.context.new_page()
    reader.set_content(download.value.path().read_text("utf-8"))
    expect(reader.get_by_role("heading", name="Dominant: Blade")).to_be_visible()
    for each in (page, reader):
        assert each.evaluate("document.documentElement.scrollWidth") <= 320
