"""A whole Combo fight in a real browser."""

from playwright.sync_api import expect

SIDEWAYS = "() => document.documentElement.scrollWidth > document.documentElement.clientWidth"


def test_a_party_sets_up_procs_and_fights_to_the_end_on_a_narrow_phone(open_app):
    page = open_app("#/new/combo", viewport={"width": 320, "height": 640})
    page.get_by_role("button", name="Add the example party").click()
    page.locator("#candidates").get_by_role("button", name="Bandit").click()
    page.get_by_role("button", name="Fight!").click()
    expect(page.locator("#maneuver-feint")).to_be_disabled()
    page.locator("#maneuver-mockery").click()
    page.get_by_role("button", name="Roll Vicious Mockery").click()
    expect(page.locator("#fighter-3 .held")).to_contain_text("Torment")

    page.reload()
    page.wait_for_selector("html[data-ready]")
    page.locator("#maneuver-feint").click()
    page.get_by_role("button", name="Roll Feint").click()
    expect(page.locator("#fighter-3 .held")).to_have_count(0)

    for _ in range(400):
        assert not page.evaluate(SIDEWAYS)
        if page.locator(".ending").count():
            break
        if page.locator("#maneuver-overpower").count():
            page.locator("#maneuver-overpower").dispatch_event("click")
        page.locator("#next-action .primary").dispatch_event("click")
    expect(page.locator(".ending[class*=corner-]:not(.no-corner)")).to_be_visible()
