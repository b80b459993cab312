"""Conditions and a called power in a real browser, on a narrow phone."""

import json

from playwright.sync_api import expect

import fightcard
from fightcard.core import registry
from support.app import Phone
from support.pages import keyed, tap

SIDEWAYS = "() => document.documentElement.scrollWidth > document.documentElement.clientWidth"


def test_a_new_condition_and_a_call_last_through_a_reload_and_reach_the_odds(open_app):
    system = registry.system("facility")
    harry, ninja = ({**dict(it), "constitution": 12} for it in system.example)
    powers = [it for it in system.sheet.scope.example_powers if it.when == "called"]
    fighters = [harry | {"powers": powers}, ninja]
    table = fightcard.new_table("facility", fighters, {"consequences": False})
    phone = Phone()
    route = f"#/fight/{phone.app.repository.add_table(table)}"
    stored = json.dumps(dict(phone.storage.items("")))
    seed = f"if (location.host && !localStorage.length) Object.assign(localStorage, {stored})"
    page = open_app(route, init_script=seed, viewport={"width": 320, "height": 640})
    tap(page, "Select Electroninja", "Condition")
    page.get_by_label("A new condition").fill("Burning")
    tap(page, "Constitution a round: less")
    assert not page.evaluate(SIDEWAYS)
    tap(page, "Put it on", "Call Overcharge")
    page.reload()
    page.wait_for_selector("html[data-ready]")
    expect(page.locator("[data-key='condition.1.burning']")).to_contain_text("2")
    expect(page.get_by_role("button", name="Call Overcharge")).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(keyed(page, "is-exact")).to_be_visible()
    tap(page, "Declare", "Declare", "Roll")
    expect(page.locator("[data-key='terms.0']")).to_contain_text("Overcharge")
    page.wait_for_timeout(1500)
