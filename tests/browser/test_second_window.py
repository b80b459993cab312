"""The players' view in a second window, while a tournament's bout is played in the first."""

from playwright.sync_api import expect

from support.pages import expect_next_step, keyed, step, tap

OVERFLOW = """() => {
    const page = document.documentElement;
    return [page.scrollWidth - innerWidth, page.scrollHeight - innerHeight];
}"""


def test_a_second_window_follows_a_bout_and_fills_a_television(open_app):
    gm = open_app("#/new-tournament/facility")
    tap(gm, "Harry", "Electroninja", "Draw the bouts")
    expect_next_step(gm, "tournament.screen.start")
    step(gm)
    gm.get_by_role("link", name="Fight settings").click()
    gm.get_by_role("link", name="What players see").click()
    gm.get_by_role("group", name="Electroninja").get_by_role("button", name="A word").click()
    with gm.context.expect_page() as opened:
        gm.get_by_role("link", name="Open the second window").click()
    window = opened.value
    window.set_viewport_size({"width": 1920, "height": 1080})
    window.wait_for_selector("html[data-ready]", timeout=240_000)
    expect(window.locator(".seen-card").last).to_contain_text("unhurt")

    tap(gm, "Back to the fight")
    gm.get_by_role("link", name="GM’s tools").click()
    tap(gm, "Electroninja yields")
    expect(keyed(window, "seen-status")).to_contain_text("Harry")
    expect(window.locator(".seen-card.no-corner")).to_contain_text("Electroninja")
    assert window.evaluate(OVERFLOW) == [0, 0]
    assert window.locator(".players-view").bounding_box()["width"] > 1_800

    tap(gm, "Back to the tournament")
    expect(gm.get_by_role("button", name="Harry beat Electroninja")).to_be_visible()
