import pytest
from playwright.sync_api import expect

from fightcard.links import encode_fight
from support.odds import brawler
from support.pages import keyed
from support.play import table_of

SOLVING_MS = 60_000


def test_the_heat_map_fits_the_narrowest_phone(open_app):
    page = open_app("#/example/shonen", viewport={"width": 320, "height": 640})
    expect(page.locator("#odds")).to_contain_text("89.5%", timeout=SOLVING_MS)
    page.get_by_role("button", name="Every pair of picks").click()
    expect(page.locator('.heat [class*="heat-"]')).to_have_count(81)
    assert page.evaluate("() => document.documentElement.scrollWidth") == 320


def test_long_work_leaves_the_page_live_and_can_be_stopped(open_app):
    giants = [brawler("Ann", 22, 3, 8, 6), brawler("Bo", 22, 5, 7, 4)]
    page = open_app(f"#/f/{encode_fight(table_of('facility', giants).fight)}")
    page.get_by_role("button", name="I am only watching").click()
    page.get_by_role("button", name="Work them out").click()
    expect(page.locator("#odds progress")).to_be_visible()
    page.get_by_label("Tell what happens").fill("They circle.")
    page.get_by_role("button", name="Add to the log").click()
    expect(page.locator("#log .line-narration")).to_contain_text("They circle.")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Work them out")).to_be_visible()


def test_odds_that_grow_leave_the_narration_box_where_it_is(open_app):
    page = open_app("#/example/shonen")
    expect(page.locator("#odds")).to_contain_text("89.5%", timeout=SOLVING_MS)
    box = page.get_by_label("Tell what happens")
    box.evaluate("(it) => { it.focus(); it.scrollIntoView({ block: 'end' }) }")
    box.press_sequentially("A flash")
    before = box.bounding_box()["y"]
    page.get_by_role("button", name="This round and the rest").dispatch_event("click")
    expect(keyed(page, "round-tied")).to_be_visible()
    assert box.bounding_box()["y"] == pytest.approx(before, abs=1)
