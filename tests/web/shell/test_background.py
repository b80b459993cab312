import pickle
from functools import partial
from itertools import count

import pytest

from fightcard.errors import Refusal
from fightcard_web.shell import background, worker
from fightcard_web.shell.page import StillArriving
from support.app import Phone


@pytest.fixture
def phone(monkeypatch):
    """Each look at the clock takes 10 ms."""
    ticks = count()
    monkeypatch.setattr(background, "monotonic", lambda: next(ticks) / 100)
    monkeypatch.setattr(worker, "monotonic", background.monotonic)
    return Phone()


def five_stretches(request):
    """As static/js/job-worker.js does, it asks for a reply only after several."""
    return next(filter(None, (worker.answer(request, n < 4) for n in range(5))))


@pytest.fixture
def requests(phone):
    """Gives the phone a worker, and lists what it is asked."""
    asked = []

    def ask_worker(request, done):
        asked.append(request)
        phone.host.later(lambda: done(five_stretches(request)))
        return True

    phone.host.ask_worker = ask_worker
    return asked


def counting(steps, taken):
    for step in range(steps):
        taken.append(step)
        yield step / steps
    return "counted"


def ask(phone, key, work, **options):
    job = background.job(phone.app, "slot", key, lambda: work, **options)
    phone.app.draw()
    return job


def one_slice(phone):
    phone.host.waiting.pop(0)()


def test_work_starts_after_the_draw_and_goes_in_slices(phone):
    taken, ends = [], []
    job = ask(phone, 1, counting(100, taken), then=lambda: ends.append(len(taken)))
    assert (taken, job.done) == ([], False)
    one_slice(phone)
    assert 0 < len(taken) < 5
    assert ask(phone, 1, None) is job
    assert len(phone.host.waiting) == 1
    phone.wait()
    assert (job.done, job.slow, job.result, ends) == (True, True, "counted", [100])


@pytest.mark.parametrize(("steps", "is_done"), [(0, True), (100, False)])
def test_work_that_is_quick_again_gets_one_slice_within_the_draw(phone, steps, is_done):
    first = ask(phone, 1, counting(0, []), is_quick_again=True)
    assert not first.done
    phone.wait()
    job = ask(phone, 2, counting(steps, []), is_quick_again=True)
    assert (job.done, not phone.host.waiting) == (is_done, is_done)
    phone.wait()
    assert (job.done, job.result) == (True, "counted")


def test_a_refusal_within_the_draw_is_told_like_any_other(phone):
    def refusing():
        raise Refusal("Too large.", "size")
        yield

    ask(phone, 1, counting(0, []))
    phone.wait()
    job = ask(phone, 2, refusing(), is_quick_again=True)
    phone.wait()
    assert (job.done, phone.app.form.problems) == (False, {"size": "Too large."})


def test_work_that_lacks_a_bundle_begins_again_once_that_is_in(phone):
    def lacking():
        raise StillArriving("features")
        yield

    awaited, draws = {}, []
    phone.host.load_bundle = awaited.__setitem__
    first = ask(phone, 1, lacking())
    phone.wait()
    assert ask(phone, 1, None) is first
    phone.host.draw = lambda *_, **__: draws.append(phone.app.notice)
    awaited["features"]()
    phone.wait()
    assert draws == [None]
    second = ask(phone, 1, counting(3, []))
    phone.wait()
    assert second.result == "counted"


def test_progress_is_not_drawn_again_while_taps_keep_drawing_it(phone):
    job, draws = ask(phone, 1, counting(1_000, [])), []
    while not job.slow:
        one_slice(phone)
    phone.host.draw = lambda *_, **__: draws.append(job.progress)
    for _ in range(50):
        ask(phone, 1, None)
        one_slice(phone)
    assert len(draws) == 50
    for _ in range(50):
        one_slice(phone)
    assert len(draws) > 50


def test_a_new_key_cancels_the_job_and_shows_the_last_result_meanwhile(phone):
    ask(phone, 1, counting(1, []))
    phone.wait()
    taken = []
    assert ask(phone, 2, counting(100, taken)).result == "counted"
    one_slice(phone)
    so_far = len(taken)
    ask(phone, 3, counting(100, taken))
    background.drop(phone.app, "slot")
    phone.wait()
    assert len(taken) == so_far


def test_leaving_the_screen_pauses_its_work(phone):
    taken = []
    job = ask(phone, 1, counting(100, taken))
    phone.open("#/roster").wait()
    assert taken == []
    phone.open("#/")
    assert ask(phone, 1, None) is job
    phone.wait()
    assert job.done


def test_a_refusal_in_the_work_is_shown(phone):
    def refusing():
        yield 0.0
        raise Refusal("Too many cooks.")

    ask(phone, 1, refusing())
    assert "Too many cooks." in phone.wait().text


def summing(steps, failure, show):
    for step in range(steps):
        show(sum(range(step + 1)))
        yield step / steps
    if failure:
        raise failure
    return f"{steps} steps"


def ask_long(phone, steps, failure=None):
    job = background.long_job(phone.app, "slot", steps, partial(summing, steps, failure))
    phone.app.draw()
    return job


def run_until_asked(phone, requests, times):
    while len(requests) < times:
        one_slice(phone)


def test_a_job_that_turns_out_short_starts_no_worker(phone, requests):
    job = ask_long(phone, 5)
    phone.wait()
    assert (job.result, requests) == ("5 steps", [])


def test_a_long_job_moves_to_the_worker_and_shows_its_figures_as_they_come(phone, requests):
    job = ask_long(phone, 500)
    run_until_asked(phone, requests, 10)
    early, progress = job.result, job.progress
    run_until_asked(phone, requests, 20)
    assert (job.slow, job.done) == (True, False)
    assert early < job.result
    assert progress < job.progress < 1
    phone.wait()
    assert (job.done, job.result) == (True, "500 steps")


def test_the_worker_is_asked_no_more_once_a_job_is_dropped_or_left(phone, requests):
    job = ask_long(phone, 500)
    run_until_asked(phone, requests, 20)
    phone.open("#/roster").wait()
    assert len(requests) == 20
    phone.open("#/")
    so_far = job.result
    assert ask_long(phone, 500) is job
    run_until_asked(phone, requests, 22)
    assert job.result > so_far
    background.drop(phone.app, "slot")
    phone.wait()
    assert (len(requests), job.done) == (22, False)


def test_without_a_worker_or_with_a_broken_one_the_slices_go_on(phone):
    job = ask_long(phone, 100)
    phone.wait()
    assert job.result == "100 steps"
    phone.host.ask_worker = lambda _request, done: phone.host.later(partial(done, None)) or True
    job = ask_long(phone, 200)
    phone.wait()
    assert job.result == "200 steps"


def test_a_refusal_or_a_crash_in_the_worker_comes_home(phone, requests):
    ask_long(phone, 100, Refusal("Too many cooks."))
    assert "Too many cooks." in phone.wait().text
    assert requests
    ask_long(phone, 101, KeyError("gone"))
    while not phone.host.traces:
        one_slice(phone)
    assert "KeyError: 'gone'" in phone.host.traces.pop()


def test_jobs_that_end_together_share_one_draw_and_a_tap_needs_no_more(phone, monkeypatch):
    def start_two(key):
        for slot in "ab":
            background.job(phone.app, slot, key, lambda: counting(0, []))
        phone.app.draw()
        draws.clear()

    draws = []
    monkeypatch.setattr(phone.host, "draw", lambda *args, **kwargs: draws.append(args))
    start_two(1)
    phone.wait()
    assert len(draws) == 1

    start_two(2)
    one_slice(phone)
    one_slice(phone)
    phone.app.edit("name", "typed")
    phone.wait()
    assert len(draws) == 1


def showing_once(show):
    show("so far")
    yield from counting(3, [])
    return "all"


def test_a_worker_that_may_go_on_keeps_its_partial_result_for_its_next_reply(phone):
    asked = worker.request(-1, pickle.dumps(showing_once))
    assert worker.answer(asked, may_go_on=True) == b""
    assert pickle.loads(worker.answer(asked)).result == "so far"
    assert worker.answer(asked, may_go_on=True) == b""
    assert pickle.loads(worker.answer(asked, may_go_on=True)).result == "all"
