from itertools import count

import pytest

from fightcard.errors import Refusal
from fightcard_web.shell import background
from support.app import Phone


@pytest.fixture
def phone(monkeypatch):
    """Each look at the clock takes 10 ms."""
    ticks = count()
    monkeypatch.setattr(background, "monotonic", lambda: next(ticks) / 100)
    return Phone()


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
