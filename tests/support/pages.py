"""Driving the built app in a browser."""

import re

from playwright.sync_api import expect

from support.app import is_in_app

A_STYLE = re.compile("Rash and Quick|Magical Hax")
MOST_TAPS = 600


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name).first.click()


def next_step(page):
    """The bar's main button."""
    return page.locator("#bar .primary")


def is_over(page):
    return page.locator(".ending").count() > 0


def step(page):
    """Make the next move, with the defaults wherever there are any."""
    # Sent as events, because a real tap would wait out the guard against double taps.
    for style in page.get_by_role("button", name=A_STYLE).all():
        style.dispatch_event("click")
    next_step(page).dispatch_event("click")


def fight_to_the_end(page):
    for _ in range(MOST_TAPS):
        if is_over(page):
            break
        step(page)
    expect(page.locator(".ending")).to_be_visible()


def visit(page, route):
    """Go to a screen, and wait until the app has drawn it."""
    page.evaluate(
        """(route) => new Promise((drawn) => {
            addEventListener("hashchange", () => drawn(), { once: true });
            location.hash = route;
        })""",
        route,
    )


def records(page):
    stored = page.evaluate("({ ...localStorage })")
    return {key: text for key, text in stored.items() if re.match("fightcard:(char|fight)", key)}


def keyed(page, key):
    """The parts with this `data-key`, which the app must have."""
    assert is_in_app(key), f"The app has nothing called {key!r}"
    return page.locator(f"[data-key='{key}']")


def expect_next_step(page, action):
    expect(next_step(page)).to_have_attribute("data-do", action)
