"""The main job, on the built site: build, fight, close the tab, and find it all again."""

from playwright.sync_api import expect

from support.facts import holding
from support.pages import keyed, next_step, tap

WINNING_DICE = {"faces.0": "1111", "faces.1": "66"}


def build(page, name, *taps):
    tap(page, "Build a new character")
    page.get_by_label("Name", exact=True).fill(name)
    tap(page, *taps, "Save")
    expect(page.get_by_role("group", name=name, exact=True)).to_be_visible()


def test_build_two_fight_to_the_end_and_find_it_all_again(open_app):
    page = open_app()
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_role("link", name="Fighting Shonen Now").click()
    build(page, "Rin", *["Rash: more"] * 2, *["Quick: less"] * 2, "Blade: more")
    build(page, "Zoë 悟空", "Rash: less", "Quick: less", "Magic: more")
    tap(page, "Fight!")
    for round_number in (1, 2):
        tap(page, "Rash and Quick", "Lock in", "Ready: Zoë", "Rash and Quick", "Lock in")
        if round_number == 1:
            tap(page, "My dice")
        for name, faces in WINNING_DICE.items():
            page.locator(f"[name='{name}']").fill(faces)
        tap(page, "Enter")
    expect(keyed(page, "ending-verdict")).to_contain_text("Rin")

    context = page.context
    page.close()
    page = open_app(context=context)
    expect(page.get_by_role("link", name="Roster 2")).to_be_visible()
    page.get_by_role("link", name="Fights 1").click()
    page.get_by_role("link", name="Rin v Zoë 悟空").click()
    expect(page.locator("#log .line-fact").filter(has_text=holding("Rin", 4, 0))).to_have_count(2)


def test_neither_back_nor_a_reload_gives_the_first_pick_away(open_app):
    page = open_app()
    page.get_by_role("link", name="Play", exact=True).click()
    tap(page, "Try it: Fighting Shonen Now", "Rash and Quick", "Lock in")
    hand_over = keyed(page, "pass-to").filter(has_text="Zen")
    page.go_back()
    expect(page.get_by_role("link", name="Noriko v Zen")).to_contain_text("Zen to pick")
    page.go_forward()
    expect(hand_over).to_be_visible()
    page.reload()
    page.wait_for_selector("html[data-ready]")
    expect(hand_over).to_be_visible()
    tap(page, "Ready: Zen")
    expect(page.locator(".style-grid [aria-pressed=true]")).to_have_count(0)
    expect(page.locator("#log")).not_to_contain_text("Rash")


def test_focus_and_scroll_survive_a_redraw(open_app):
    page = open_app("#/build/shonen")
    more = page.get_by_role("button", name="Weird: more")
    more.click()
    scrolled = page.evaluate("scrollY")
    page.keyboard.press("Enter")
    expect(page.get_by_role("textbox", name="Weird")).to_have_value("2")
    expect(more).to_be_focused()
    assert page.evaluate("scrollY") == scrolled > 0


def test_a_printed_sheet_leaves_out_the_controls(open_app):
    page = open_app("#/build/facility")
    tap(page, "Start from an example", "Harry", "Save")
    page.get_by_role("link", name="Harry").click()
    page.emulate_media(media="print")
    expect(page.get_by_role("heading", name="Harry")).to_be_visible()
    expect(page.locator("#app :is(button, a):visible")).to_have_count(0)


def test_a_hosted_fight_opens_at_its_top_however_far_its_set_up_was_scrolled(open_app):
    page = open_app("#/new")
    tap(page, "On their own phones")
    page.get_by_role("link", name="Combo-Based Combat").click()
    tap(page, "Add the example party", "Add Example Bandit")
    page.evaluate("scrollTo(0, 500)")
    next_step(page).dispatch_event("click")
    page.get_by_role("button", name="The fight", exact=True).dispatch_event("click")
    expect(page.locator("#board")).to_be_visible()
    assert page.evaluate("scrollY") == 0
