"""A result plays out once, and never holds anybody up."""

import pytest
from playwright.sync_api import expect

from support.pages import expect_next_step, step

# Each animation's end, in ms. They are paused, so that the machine's speed does not matter.
FREEZE = """() => document.getAnimations().filter((it) => it.effect.target.closest("#latest"))
    .map((it) => (it.pause(), it.effect.getComputedTiming().endTime))"""
PICK_AND_FREEZE = (
    f"() => {{ document.querySelector('#bar .primary').click(); return ({FREEZE})() }}"
)


def ready_to_roll(open_app, **options):
    page = open_app("#/example/shonen", **options)
    for _ in range(3):
        step(page)
    expect_next_step(page, "fight.moves.roll")
    return page


def test_a_reveal_takes_about_a_second_and_a_tap_ends_it(open_app):
    page = ready_to_roll(open_app, reduced_motion="no-preference")
    assert 800 <= max(page.evaluate(PICK_AND_FREEZE)) <= 1_200
    expect(page.locator(".outcome")).to_have_css("opacity", "0")
    assert page.locator(".outcome").inner_text() in page.locator("#announcer").inner_text()
    page.locator("h1").tap()
    expect(page.locator(".outcome")).to_have_css("opacity", "1")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_nothing_moves_under_reduced_motion_or_on_coming_back(open_app, motion):
    page = ready_to_roll(open_app, reduced_motion=motion)
    assert bool(page.evaluate(PICK_AND_FREEZE)) == (motion != "reduce")
    page.get_by_role("link", name="Fight settings").dispatch_event("click")
    page.get_by_role("button", name="Back to the fight").dispatch_event("click")
    expect(page.locator("#latest")).to_be_visible()
    assert page.evaluate(FREEZE) == []
