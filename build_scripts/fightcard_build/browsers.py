"""Finds the browsers that the tests and the benchmark drive. Run it to install missing ones."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Playwright, sync_playwright

from fightcard_build.site.cache import cache_folder, progress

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
GECKODRIVER = "geckodriver=0.37.1"


def find_program(*names: str) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)


def find_chromium(playwright: Playwright) -> str | None:
    own = playwright.chromium.executable_path
    return os.environ.get("FIGHTCARD_CHROMIUM") or find_program(*CHROMIUM_NAMES, own)


def find_firefox() -> str | None:
    return find_program("firefox-esr", "firefox")


def find_geckodriver() -> str | None:
    return find_program("geckodriver", str(_tools() / "bin" / "geckodriver"))


def find_webkit_driver() -> str | None:
    """WebKitGTK has no headless mode, so it is of use only with a virtual screen."""
    return find_program("Xvfb") and find_program("WebKitWebDriver")


def launch_chromium(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=find_chromium(playwright))


def _tools() -> Path:
    return cache_folder("tools") / "geckodriver"


def _has_chromium() -> bool:
    with sync_playwright() as playwright:
        return find_chromium(playwright) is not None


def _apt_install(packages: list[str]) -> None:
    """Install packages only as root on Debian, as in a container, never on a personal machine."""
    release = Path("/etc/os-release")
    if packages and release.exists() and "ID=debian" in release.read_text() and os.geteuid() == 0:
        progress(f"Installing {', '.join(packages)}")
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.call(["apt-get", "update", "-qq"], env=quiet)
        install = ["apt-get", "install", "-qq", "--no-install-recommends", *packages]
        subprocess.call(install, env=quiet, stdout=subprocess.DEVNULL)


def install_chromium() -> None:
    if _has_chromium():
        return
    _apt_install(["chromium", "fonts-dejavu-core"])
    if not _has_chromium():
        subprocess.call([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"])
    if not _has_chromium():
        sys.exit("Install Chromium or Chrome, or set FIGHTCARD_CHROMIUM to its path.")


def install_other_browsers() -> None:
    """Install what this machine allows. A missing browser's tests are skipped, except in CI."""
    firefox = [] if find_firefox() else ["firefox-esr"]
    _apt_install(firefox + ([] if find_webkit_driver() else ["webkit2gtk-driver", "xvfb"]))
    conda = find_program("micromamba", "mamba", "conda")
    if conda and find_firefox() and not find_geckodriver():
        progress("Installing geckodriver")
        where = ["--prefix", str(_tools()), "--channel", "conda-forge"]
        subprocess.call([conda, "create", "--yes", "--quiet", *where, GECKODRIVER])


if __name__ == "__main__":
    install_chromium()
    if sys.argv[1:] != ["chromium"]:
        install_other_browsers()
