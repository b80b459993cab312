"""Long jobs in a real worker, with a task of the test's own."""

import pytest

from fightcard_build.site.assemble import build_site
from fightcard_build.site.bundles import app_files

PREPARE_MS = 180_000
TASK = b"""
import sys

def where(sheet, show):
    # On the page it never ends, unless it is told that it may.
    while "pyscript" in sys.modules and not hasattr(sys, "may_end"):
        yield 0.0
    return f"{sheet.name}, warm: {'warm_up' in sys.modules}, page: {'pyscript' in sys.modules}"
"""
MAIN = b"""
import js, sys
from functools import partial
from pyodide.ffi import create_proxy
from fightcard.core import registry
from fightcard.test_task import where
from fightcard_web.shell import background

def listen(app, host, listen=listen):
    def begin(key):
        def then():
            js.window.found = job.result
        task = partial(where, registry.system("shonen").example[0])
        job = background.long_job(app, "test", key, task, then=then)
        app.draw()
    js.window.begin = create_proxy(begin)
    js.window.letEnd = create_proxy(lambda: setattr(sys, "may_end", True))
    listen(app, host)
"""


@pytest.fixture(scope="module")
def site_with_task():
    app = app_files() | {"fightcard/test_task.py": TASK}
    app["fightcard_web/main.py"] += MAIN
    return build_site(app)


def found(page):
    return page.wait_for_function("() => window.found", timeout=PREPARE_MS).json_value()


def test_a_worker_starts_on_demand_from_the_snapshot_and_is_released_when_idle(
    open_app, host, site_with_task
):
    host.site = site_with_task
    page = open_app(url=host.url, service_workers="allow")
    page.wait_for_selector("html[data-snapshot]", timeout=PREPARE_MS)
    assert not [it for it in page.workers if "job-worker" in it.url]
    page.clock.install()
    page.evaluate("begin(1)")
    assert found(page) == "Noriko, warm: True, page: False"
    (worker,) = (it for it in page.workers if "job-worker" in it.url)
    with worker.expect_event("close"):
        page.clock.fast_forward("01:01")


def test_a_worker_needs_no_snapshot_and_a_page_needs_no_worker(open_app, host, site_with_task):
    host.site = site_with_task
    page = open_app(url=host.url)
    page.evaluate("begin(1)")
    assert found(page) == "Noriko, warm: False, page: False"

    page.reload()
    page.wait_for_selector("html[data-ready]", timeout=PREPARE_MS)
    page.evaluate("""() => {
        window.Worker = function () { letEnd(); throw new Error("No workers here") };
        begin(1);
    }""")
    assert found(page) == "Noriko, warm: False, page: True"


def test_the_worker_is_told_to_stop_at_a_touch_and_asked_nothing_just_after(open_app):
    page = open_app()
    page.clock.install(time=0)
    page.clock.pause_at(10)
    page.evaluate("""async () => {
        window.sent = [];
        window.Worker = class { postMessage(it) { sent.push(it.request ?? it) } };
        const ask = fightcard.askWorker;
        await Promise.race([ask("before"), null]);
        document.body.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
        ask("after");
    }""")
    assert page.evaluate("sent") == ["before", "give way"]
    page.clock.run_for(200)
    assert page.evaluate("sent") == ["before", "give way", "after"]
