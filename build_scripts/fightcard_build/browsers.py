"""Finds the browsers that the tests and the benchmark drive. Run it to install missing ones."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Playwright, sync_playwright

PHONE: dict[str, Any] = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
}
CHROMIUM_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def find_program(*names: str) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)


def find_chromium(playwright: Playwright) -> str | None:
    own = playwright.chromium.executable_path
    return os.environ.get("FIGHTCARD_CHROMIUM") or find_program(*CHROMIUM_NAMES, own)


def launch_chromium(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=find_chromium(playwright))


def main() -> None:
    with sync_playwright() as playwright:
        if find_chromium(playwright):
            return
    if hasattr(os, "geteuid") and os.geteuid() == 0 and Path("/etc/debian_version").exists():
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-qqy", "chromium"], check=True)
    elif subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]):
        sys.exit("Install Chromium or Chrome, or set FIGHTCARD_CHROMIUM to its path.")


if __name__ == "__main__":
    main()
