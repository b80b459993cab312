"""Makes a run of the whole app repeatable."""

from contextlib import contextmanager
from itertools import count
from random import Random
from unittest.mock import patch

_SECONDS_A_LOOK = 0.001


@contextmanager
def seeded(seed):
    """Fix the dice, the ids, and the clock that cuts background work into slices."""
    entropy = Random(seed).randbytes
    clock = count(step=_SECONDS_A_LOOK).__next__
    with (
        patch("os.urandom", entropy),
        patch("random._urandom", entropy),
        patch("fightcard_web.shell.background.monotonic", clock),
        patch("fightcard_web.odds.bots.monotonic", clock),
    ):
        yield
