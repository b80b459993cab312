"""Real touches, two on one spot: the second must not act on what the first put there."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from support.pages import (
    expect_next_step,
    fight_to_the_end,
    keyed,
    next_step,
    records,
    step,
    tap,
    visit,
)

# A second touch that waited for the frame is handled straight after it.
PAINT_SLOWLY = """() => {
    window.underTheFinger = new Promise((found) => addEventListener("click", ({ x, y }) => {
        requestAnimationFrame(() => {
            for (const start = performance.now(); performance.now() < start + 600; );
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => found(document.elementFromPoint(x, y).id);
            port2.postMessage(null);
        });
    }));
}"""


@contextmanager
def in_an_instant(page):
    """Animations stand still meanwhile, so that a slow machine's taps count as quick ones too."""
    session = page.context.new_cdp_session(page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    yield
    session.send("Animation.setPlaybackRate", {"playbackRate": 1})


def tap_fast(page, target, times=2, gap_ms=150):
    """Touch one spot again and again, a little unsteadily, whatever comes to be under it."""
    target.hover()
    box = target.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    with in_an_instant(page):
        for touch in range(times):
            page.touchscreen.tap(x + 6 * (touch % 2), y - 6 * (touch % 2))
            page.wait_for_timeout(gap_ms)


def button(page, name):
    return page.get_by_role("button", name=name).first


@pytest.fixture
def page(open_app):
    """As slow as a cheap phone."""
    page = open_app()
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 6})
    return page


def test_the_guard_outlasts_a_paint_that_takes_longer_than_it_does(page):
    visit(page, "#/example/facility")
    page.evaluate(PAINT_SLOWLY)
    next_step(page).tap()
    assert page.evaluate("underTheFinger") == "tap-guard"
    expect(page.locator("#tap-guard")).to_be_hidden()


def test_back_to_an_entry_that_the_browser_has_dropped_still_leaves(open_app):
    page = open_app()
    visit(page, "#/roster")
    page.context.new_cdp_session(page).send("Page.resetNavigationHistory")
    tap(page, "Back")
    expect(page.get_by_role("heading", level=1)).to_have_text("Fightcard")


def test_in_the_builder(page):
    visit(page, "#/build/facility")
    field, more = page.get_by_role("textbox", name="Energy"), button(page, "Energy: more")
    before = int(field.input_value())
    tap_fast(page, more, times=10, gap_ms=0)
    expect(field).to_have_value(str(before + 10))
    expect(more).to_have_css("touch-action", "manipulation")
    assert page.evaluate("visualViewport.scale") == 1

    visit(page, "#/build/shonen-classic")
    rows = page.locator(".named-row")
    expect(rows).to_have_count(8)
    tap_fast(page, button(page, "Remove"))
    expect(rows).to_have_count(7)


def test_in_lists_and_on_links(page):
    for system_id in ("facility", "shonen", "combo"):
        visit(page, f"#/example/{system_id}")
    visit(page, "#/fights")
    tap_fast(page, button(page, "Delete"))
    assert len(records(page)) == 2
    tap(page, "Undo")
    assert len(records(page)) == 3

    visit(page, "#/new")
    tap_fast(page, page.get_by_role("link", name="Fighting Shonen Now"))
    expect(keyed(page, "none-chosen")).to_be_visible()
    tap_fast(page, button(page, "Back"))
    expect(page.locator("#game-heading")).to_be_visible()


def test_in_a_fight(page):
    visit(page, "#/example/facility")
    step(page)
    step(page)
    expect_next_step(page, "fight.moves.roll")
    tap_fast(page, next_step(page))
    [record] = records(page).values()
    assert (record.count('["pick"'), record.count('["roll"')) == (2, 2)

    visit(page, "#/example/facility")
    page.get_by_role("link", name="GM’s tools").click()
    tap(page, "Constitution: less")
    tap_fast(page, button(page, "Set Constitution"))
    assert not any("yield" in record for record in records(page).values())

    visit(page, "#/example/besm")
    tap(page, "Lock in")
    tap_fast(page, button(page, "Ready"))
    expect_next_step(page, "fight.moves.pick")


def test_the_last_move_does_not_start_a_rematch(page):
    visit(page, "#/example/facility")
    fight_to_the_end(page)
    tap(page, "Undo")
    tap_fast(page, next_step(page))
    assert len(records(page)) == 1


def test_stop_does_not_start_the_study_again(page):
    visit(page, "#/lab/combo")
    next_step(page).click()
    tap(page, "What is too strong?")
    tap_fast(page, page.get_by_role("button", name="Stop", exact=True))
    expect(page.get_by_role("button", name="Stop", exact=True)).to_have_count(0)


def test_a_touch_elsewhere_acts_at_once_and_the_same_spot_soon_after(page):
    visit(page, "#/new/facility")
    harry, chosen = button(page, "Add Example Harry"), page.locator(".entrant")
    with in_an_instant(page):
        harry.tap()
        button(page, "Add Example Electroninja").tap()
        expect(chosen).to_have_count(2)
    button(page, "Add Example Electroninja").tap()
    expect(chosen).to_have_count(3)
