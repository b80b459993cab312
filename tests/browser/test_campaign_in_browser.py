"""A GM's evening: three encounters, an ambusher, a reinforcement and a rematch, with reloads."""

from playwright.sync_api import expect

from support.facts import holding
from support.pages import keyed, next_step, step, tap

START_MS = 90_000
PARTY = ("Knight", "Bard", "Duelist")
HEALTHS = "(bars) => bars.map((bar) => bar.value)"


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name).first.click()


def reload(page):
    page.reload()
    page.wait_for_selector("html[data-ready]", timeout=START_MS)


def prepare(page, name, *foes):
    follow(page, "Prepare an")
    page.get_by_label("Name", exact=True).fill(name)
    tap(page, *(f"Add Example {foe}" for foe in foes))


def healths(page):
    """The party's, from the board of a fight."""
    bars = (page.locator(f"#fighter-{seat} progress").first for seat in range(len(PARTY)))
    return [bar.evaluate("(bar) => bar.value") for bar in bars]


def won_at_a_cost(page):
    """The GM hurts a hero and gives the party the fight. By the dice, it may win unhurt."""
    before = healths(page)
    step(page)
    tap(page, f"Select {PARTY[0]}", "Hurt", "Hurt 3")
    follow(page, "GM’s tools")
    page.get_by_role("group", name="Winners").get_by_role("button", name=PARTY[0]).click()
    tap(page, "End it now")
    expect(page.locator("[data-key^=written-]").first).to_be_visible()
    after = healths(page)
    assert sum(after) < sum(before)
    reload(page)
    return after


def test_a_campaign_of_three_encounters_survives_a_reload_between_each(open_app):
    gm = open_app("#/new")
    follow(gm, "Campaigns")
    gm.get_by_label("Name").fill("The long road")
    tap(gm, "Combo", "Begin it", *(f"Add Example {name}" for name in PARTY))
    campaign = gm.url
    prepare(gm, "The bridge", "Bandit")
    tap(gm, "Save")
    prepare(gm, "The ambush", "Bandit", "Construct")
    tap(gm, "What players see")
    gm.get_by_role("group", name="Construct").get_by_role("button", name="Hidden").click()
    tap(gm, "Save")
    prepare(gm, "The lair", "Bandit")
    tap(gm, "Save")
    reload(gm)

    tap(gm, "Next: The bridge")
    left = won_at_a_cost(gm)
    tv = open_app(f"#/players/{campaign.rpartition('/')[2]}", context=gm.context)
    seen = tv.locator(".seen-card h3")

    tap(gm, "Next: The ambush")
    expect(gm.locator("#fighter-4")).to_contain_text("Construct")
    assert healths(gm) == left
    expect(keyed(tv, "seen-title")).to_contain_text(holding(1))
    expect(seen).to_have_count(4)
    follow(gm, "GM’s tools", "Bring in reinforcements")
    tap(gm, "In this fight Construct", "Bring in this fighter")
    reload(gm)
    tap(gm, "Show Construct 2")
    expect(seen).to_have_count(5)
    expect(seen.last).to_have_text("Construct")
    won_at_a_cost(gm)

    tap(gm, "Rest the party", "Rematch")
    expect(gm.locator("#fighter-5")).to_have_count(0)
    expect(seen).to_have_count(4)
    assert healths(gm) == [24, 18, 20]
    left = won_at_a_cost(gm)

    tap(gm, "Next: The lair")
    expect(gm.locator("#fighter-4")).to_have_count(0)
    assert healths(gm) == left
    left = won_at_a_cost(gm)

    tap(gm, "Back to the campaign")
    expect(next_step(gm)).to_have_attribute("href", f"#/encounter/{campaign[-16:]}/new")
    assert gm.locator(".hero progress").evaluate_all(HEALTHS) == left
    expect(gm.locator("#fought a")).to_have_count(4)
    gm.locator(".hero a").first.click()
    expect(keyed(gm, "won-and-lost")).to_have_text(holding(4, 0))
