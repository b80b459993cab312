"""Shonen under an edition, in a real browser at the narrowest width."""

from playwright.sync_api import expect

from support.facts import holding
from support.pages import tap

SMALLEST_FIGURE = """Math.min(...[...document.querySelectorAll('.heat td')]
    .map(cell => parseFloat(getComputedStyle(cell).fontSize)))"""


def test_the_worked_edition_plays_and_its_heat_map_can_be_read(open_app):
    page = open_app("#/new/shonen", viewport={"width": 320, "height": 640})
    tap(page, "Add Example Noriko", "Add Example Zen")
    tap(page, "House rules", "Tournament arc", "Fight!", "Every pair of picks")
    expect(page.locator('.heat [class*="heat-"]')).to_have_count(81)
    assert page.evaluate(SMALLEST_FIGURE) >= 11
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    tap(page, "Rash and Quick", "Lock in", "Ready: Zen")
    tap(page, "Rash and Quick", "Unarmed 0", "Lock in")
    expect(page.locator(".modifiers li")).to_have_text([holding("Blade", "Unarmed", "Zen", -1)])
