"""Every screen passes axe-core, light and dark, and never scrolls sideways."""

from functools import cache

import pytest

from fightcard.core import registry
from fightcard.links import encode_fight
from fightcard_build.site.vendor import npm_package
from fightcard_web.routes import screen_named
from support import routes
from support.gallery import bare_names, gallery_of
from support.odds import brawler
from support.pages import visit
from support.play import table_of

AXE_VERSION = "4.14.1"
GALLERIES = ["general", *registry.listings()]
VIOLATIONS = """async (options) => {
    document.getAnimations().forEach((animation) => animation.cancel());
    const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
}"""
EVERY_RULE = {"rules": {"target-size": {"enabled": True}}}
# The dark theme changes colours alone.
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
TOO_WIDE = """(textSize) => {
    const root = document.documentElement;
    root.style.fontSize = textSize;
    const scrolls = (it) => it === root || /auto|scroll/.test(getComputedStyle(it).overflowX);
    const all = [root, ...document.querySelectorAll("#app *")];
    const wide = all.find((it) => it.scrollWidth > it.clientWidth && scrolls(it));
    const culprit = all.findLast((it) => it.getBoundingClientRect().right > root.clientWidth);
    root.style.fontSize = "";
    return wide ? [`too wide at ${textSize}: ${(culprit ?? wide).outerHTML.slice(0, 120)}`] : [];
}"""

gallery = cache(gallery_of)


def faults_of(page):
    found = page.evaluate(TOO_WIDE, "100%") + page.evaluate(TOO_WIDE, "200%")
    for scheme, rules in (("light", EVERY_RULE), ("dark", COLOUR_RULES)):
        page.emulate_media(color_scheme=scheme)
        found += [f"{scheme} {fault}" for fault in page.evaluate(VIOLATIONS, rules)]
    return found


@pytest.fixture
def page(open_app):
    # Tall, so that the sticky bars cover nothing that axe-core should measure.
    page = open_app(viewport={"width": 320, "height": 4000})
    page.evaluate((npm_package("axe-core", AXE_VERSION) / "axe.min.js").read_text("utf-8"))
    return page


@pytest.mark.parametrize("name", GALLERIES)
def test_every_screen_is_accessible(page, name):
    faults = {}
    for route, html in gallery(name).screens:
        page.evaluate("(html) => { document.getElementById('app').innerHTML = html }", html)
        found = faults_of(page) + [f"not isolated: {text}" for text in bare_names(html)]
        faults = dict.fromkeys(found, route) | faults
    assert not faults, "\n".join(f"{route} {fault}" for fault, route in faults.items())


def test_the_page_for_a_failed_start_is_accessible(page):
    page.evaluate("dispatchEvent(new CustomEvent('fightcard:failed', { detail: 'A cause' }))")
    page.wait_for_selector("html[data-failed]")
    assert faults_of(page) == []


def test_the_checks_notice_a_bad_screen(page):
    html = "<main><h1>Bad</h1><button></button><canvas width='400'></canvas></main>"
    page.evaluate("(html) => { document.getElementById('app').innerHTML = html }", html)
    found = " ".join(faults_of(page))
    assert "too wide at 100%: <canvas" in found
    assert "light button-name" in found


def test_the_galleries_leave_out_no_screen():
    every = {screen_named(name).show.__module__ for name in routes.NAMES}
    only_redirects = {"fightcard_web.setup.example"}
    assert set().union(*(gallery(name).modules for name in GALLERIES)) == every - only_redirects


def test_a_duellists_name_is_not_broken_on_a_small_phone(open_app):
    page = open_app("#/example/facility", viewport={"width": 320, "height": 640})
    page.evaluate("document.fonts.ready")
    name = page.locator(".fighter-name bdi", has_text="Electroninja")
    assert name.evaluate("(it) => it.getClientRects().length") == 1
    fighters = [brawler(it, 5, 5) for it in ("Harry", "Schwarzenegger")]
    visit(page, f"#/f/{encode_fight(table_of('facility', fighters).fight)}")
    name = page.locator(".fighter-name bdi", has_text="Schwarzenegger")
    assert name.evaluate("(it) => it.getClientRects().length") == 1
