"""A whole fight in Firefox and in WebKit, the engine of every iPhone's browser."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from fightcard_build.browsers import find_firefox, find_geckodriver, find_webkit_driver
from support.facts import gist

WAIT_SECONDS = 120
MOST_TAPS = 200
# A driven WebKit browses privately, and then forgets a cache that no page holds open.
HOLD_CACHE = "return caches.open(arguments[0]).then((cache) => { window.held = cache })"
# Only a start without the snapshot needs the decompressor.
USED_SNAPSHOT = """return performance.getEntriesByType("resource")
    .every(({ name }) => !name.includes("/xz-"))"""


def needed(path, name):
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needed(find_firefox(), "Firefox")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(needed(find_geckodriver(), "geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    path = needed(find_webkit_driver(), "WebKitWebDriver with Xvfb")
    xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


def wait_until(driver, condition):
    retried = (ElementClickInterceptedException, StaleElementReferenceException)
    return WebDriverWait(driver, WAIT_SECONDS, 0.1, retried).until(lambda _: condition())


def find(driver, selector):
    return driver.find_elements(By.CSS_SELECTOR, selector)


def tap(driver, selector):
    """Retries, since the action bar ignores taps for an instant after each move."""
    wait_until(driver, lambda: find(driver, selector)[0].click() is None)


def verdict_shown(driver):
    """It has no text until the reveal has faded it in."""
    return wait_until(driver, lambda: find(driver, ".ending h2")[0].text)


def wait_for_python(driver):
    wait_until(driver, lambda: find(driver, "[data-ready], [data-failed]"))
    assert not [cause.text for cause in find(driver, ".shell-cause")]


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_whole_fight_and_then_a_visit_with_the_server_stopped(launch, host):
    with launch() as driver:
        driver.set_window_size(500, 900)
        driver.get(f"{host.url}#/example/shonen")
        driver.execute_script(HOLD_CACHE, f"fightcard-snapshot-{host.url}")
        wait_for_python(driver)
        for _ in range(MOST_TAPS):
            if find(driver, ".ending"):
                break
            if find(driver, ".style-grid"):
                tap(driver, ".style-grid button")
            tap(driver, "#next-action .primary")
        verdict = verdict_shown(driver)
        assert gist(verdict.title(), "Noriko", "Zen") in ("Noriko", "Zen")

        wait_until(driver, lambda: find(driver, "[data-offline][data-snapshot]"))
        host.shutdown()
        host.server_close()
        address = driver.current_url
        driver.switch_to.new_window("tab")
        driver.get(address)
        wait_for_python(driver)
        assert verdict_shown(driver) == verdict
        assert driver.execute_script(USED_SNAPSHOT)
