"""The built site, served from a sub-path, and Chromium to drive it."""

import pytest
from playwright.sync_api import expect, sync_playwright

from fightcard_build.browsers import PHONE, launch_chromium
from fightcard_build.server import SiteServer
from fightcard_build.site.assemble import build_site
from support.hosts import Host

START_MS = 90_000
ACTION_MS = 20_000
# A page reports what its Content-Security-Policy blocks to nobody, unless asked.
RAISE_POLICY_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) => {
    throw new Error(`${event.violatedDirective} blocked ${event.blockedURI}`);
})"""

expect.set_options(timeout=ACTION_MS)


@pytest.fixture(scope="session")
def site():
    return build_site()


@pytest.fixture(scope="session")
def site_url(site):
    server = SiteServer(site, prefix="/some/sub-path/")
    with server.in_background():
        yield server.url


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    return launch_chromium(playwright)


@pytest.fixture
def page_faults():
    """Page errors and outside requests. A test that provokes one on purpose clears the list."""
    faults = []
    yield faults
    assert not faults


@pytest.fixture
def open_app(browser, site_url, page_faults):
    """Opens a route in a fresh phone-sized profile, and waits until Python handles taps.

    `init_script` runs before each page's own scripts, `context` opens another tab of an earlier
    profile, and `url` names another server. Other options go to Playwright's `new_context`.
    """
    contexts = []

    def new_context(url, options):
        def check_request(request):
            if not request.url.startswith((url, "blob:", "data:")):
                page_faults.append(f"Outside request: {request.url}")

        context = browser.new_context(**PHONE | {"service_workers": "block"} | options)
        context.set_default_timeout(ACTION_MS)
        context.add_init_script(RAISE_POLICY_VIOLATIONS)
        context.on("weberror", lambda failure: page_faults.append(str(failure.error)))
        context.on("request", check_request)
        contexts.append(context)
        return context

    def open_page(route="#/", *, init_script=None, context=None, url=site_url, **options):
        context = context or new_context(url, options)
        if init_script:
            context.add_init_script(init_script)
        page = context.new_page()
        page.goto(url + route)
        page.wait_for_selector("html[data-ready], html[data-failed]", timeout=START_MS)
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def host(site):
    """A server of this test's own, to stop, break or deploy to."""
    server = Host(site)
    with server.in_background():
        yield server
