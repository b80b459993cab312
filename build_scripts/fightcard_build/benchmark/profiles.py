"""A browser profile on disk, with its caches, that visits one site."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, Playwright

from fightcard_build.browsers import PHONE, find_chromium

PATIENCE_MS = 300_000
# Lets a closed tab's process end, and a new tab's settle, before anything is timed.
SETTLE_MS = 1_000
# With a new stamp, or static/js/page/mirror.js would put back what was there.
REPLACE_STORAGE = """(records) => {
    localStorage.clear();
    Object.assign(localStorage, records, { "fightcard-stamp": Date.now() });
}"""


@dataclass(slots=True)
class Profile:
    context: BrowserContext
    url: str
    slowdown: int = 1

    @contextmanager
    def visit(self, route: str = "") -> Iterator[Page]:
        """In a new tab, so that nothing is left in memory from the last visit."""
        page = self.context.new_page()
        session = self.context.new_cdp_session(page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": self.slowdown})
        page.wait_for_timeout(SETTLE_MS)
        page.goto(self.url + route, wait_until="commit")
        page.evaluate("probe.ready")
        yield page
        page.close()

    def install(self) -> None:
        """The first visit, until the app has prepared for the next."""
        with self.visit() as page:
            page.wait_for_selector("html[data-snapshot=compiled]")

    def repository(self, records: Mapping[str, str]) -> None:
        """Replaces all that is in localStorage."""
        page = self.context.new_page()
        page.goto(f"{self.url}licences.txt")
        page.evaluate(REPLACE_STORAGE, records)
        page.close()


@contextmanager
def new_profile(playwright: Playwright, url: str, slowdown: int = 1) -> Iterator[Profile]:
    with (
        tempfile.TemporaryDirectory() as folder,
        playwright.chromium.launch_persistent_context(
            folder, executable_path=find_chromium(playwright), **PHONE
        ) as context,
    ):
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(path=Path(__file__).with_name("probe.js"))
        yield Profile(context, url, slowdown)
