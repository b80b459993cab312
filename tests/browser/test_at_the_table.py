"""A phone in one hand: quick taps, no minus key, and a screen that must stay on."""

from playwright.sync_api import expect

from support.pages import next_step, records, step, tap, visit

TOUCH = {"has_touch": True, "is_mobile": True}
# As in a real browser, hiding the page drops every lock.
WAKE_LOCKS = """
const held = new Set();
window.locks = () => held.size;
Object.defineProperty(navigator, "wakeLock", { value: { request: async () => {
    const lock = { release: async () => { held.delete(lock) } };
    held.add(lock);
    return lock;
} } });
window.setHidden = (hidden) => {
    if (hidden) held.clear();
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
};"""


def tap_fast(page, target, times):
    """Touch one spot again and again, whatever comes to be under it."""
    target.hover()
    box = target.bounding_box()
    # Animations stand still meanwhile, so that a slow machine's taps count as quick ones too.
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    for _ in range(times):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_ten_quick_taps_add_ten_and_do_not_zoom(open_app):
    page = open_app("#/build/facility", **TOUCH)
    field = page.get_by_role("textbox", name="Energy")
    before = int(field.input_value())
    more = page.get_by_role("button", name="Energy: more")
    tap_fast(page, more, 10)
    expect(field).to_have_value(str(before + 10))
    expect(more).to_have_css("touch-action", "manipulation")
    assert page.evaluate("visualViewport.scale") == 1


def test_a_double_tap_on_roll_rolls_once_and_does_nothing_else(open_app):
    page = open_app("#/example/facility", **TOUCH)
    step(page)
    step(page)
    expect(next_step(page)).to_have_text("Roll")
    tap_fast(page, next_step(page), 2)
    expect(page.locator("#log")).to_contain_text("Electroninja rolls")
    [record] = records(page).values()
    assert (record.count('["pick"'), record.count('["roll"')) == (2, 2)


def test_healing_and_a_modifier_of_minus_two_need_no_keyboard(open_app):
    page = open_app("#/example/besm", **TOUCH)
    tap(page, "Use a power")
    page.get_by_label("What it is").fill("Smoke")
    usual = int(page.get_by_role("textbox", name="Modifier").input_value())
    tap(page, *["Modifier: less"] * (usual + 2), "Add to", "Use a power")
    expect(page.locator(".modifier")).to_contain_text("Smoke −2")
    page.get_by_role("link", name="GM’s tools").click()
    tap(page, "Health: less", "Health: less", "Set Health to 58")
    tap(page, "Health: more", "Set Health to 59", "Back to the fight")
    expect(page.locator("#log")).to_contain_text("Health 58 → 59")


def test_the_screen_stays_awake_in_a_fight_and_again_after_switching_apps(open_app):
    page = open_app("#/example/facility", init_script=WAKE_LOCKS)
    page.wait_for_function("() => locks() === 1")
    page.evaluate("setHidden(true)")
    assert page.evaluate("locks()") == 0
    page.evaluate("setHidden(false)")
    page.wait_for_function("() => locks() === 1")
    visit(page, "#/")
    page.wait_for_function("() => locks() === 0")
