"""Diceless BESM in a real browser, from the builder to the rest afterwards."""

from playwright.sync_api import expect

from support.facts import holding
from support.pages import keyed, tap, visit


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_built_character_holds_off_three_detectives_and_rests(open_app):
    page = open_app("#/build/besm", viewport={"width": 320, "height": 640})
    page.get_by_label("Name", exact=True).fill("Mika")
    tap(page, "From Stats")
    for stat in ("Body", "Mind", "Soul"):
        page.get_by_role("textbox", name=stat).fill("8")
    expect(page.locator("#running-total b")).to_have_text(["13", "21"])
    assert fits(page)
    tap(page, "Save")
    expect(page.locator("#notice-text")).to_contain_text("Mika")

    visit(page, "#/new/besm")
    tap(page, "Add Mika", "Three Detectives", "Fight!", "All out", "Lock in")
    expect(keyed(page, "pass-to")).to_contain_text("Mika")
    page.reload()
    page.wait_for_selector("html[data-ready]")
    tap(page, "Ready: Mika")
    expect(page.locator("#board")).to_contain_text("40/40 EP")
    tap(page, "Announce")
    expect(keyed(page, "margin.open")).to_contain_text(holding("Detective 1", 2))
    assert fits(page)

    tap(page, "Ready: the GM", "Lock in", "Ready: Mika", "70 Energy to win quickly", "Announce")
    expect(keyed(page, "ending-verdict")).to_contain_text("Mika")
    tap(page, "Carry")
    visit(page, "#/roster")
    page.get_by_role("link", name="Mika").click()
    expect(page.locator(".vitals")).to_contain_text("10/80")
    tap(page, "Rest")
    expect(page.locator(".vitals")).not_to_contain_text("10/80")
    expect(page.locator(".vitals")).to_contain_text("80")


def test_a_brawl_is_paired_off_and_fought_on_a_narrow_phone(open_app):
    page = open_app("#/new/besm", viewport={"width": 320, "height": 640})
    tap(page, "Add Example Tabitha", "Add Example Samurai", "Three Detectives")
    page.get_by_role("group", name="Samurai").get_by_role("button", name="Party").click()
    tap(page, "Fight!")
    expect(page.locator(".clash-list li")).to_have_count(2)
    assert fits(page)
    page.get_by_role("button", name="Engage", exact=True).click()
    tap(page, "Lock in", "Ready: the players", "Announce")
    expect(page.locator(".pairings button")).to_have_count(3)
    assert fits(page)
