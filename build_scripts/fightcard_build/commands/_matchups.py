"""What `odds` and `play` share: reading the match-up, and showing that work goes on."""

import sys
from time import monotonic

from fightcard.analysis.questions.matchup import MAX_BYTES, Matchup, read_matchup
from fightcard.core.work import T, Work
from fightcard_build.commands._input import read_bytes

_SECONDS_BETWEEN_REPORTS = 0.5


def load(name: str) -> Matchup:
    return read_matchup(read_bytes(name, MAX_BYTES))


def with_progress(work: Work[T]) -> T:
    """Finish the work, and report progress only to a terminal, so scripts get the answer alone."""
    shown, due = "", monotonic() + _SECONDS_BETWEEN_REPORTS
    watched = sys.stderr.isatty()
    try:
        while True:
            progress = next(work)
            if watched and monotonic() > due:
                shown, due = f"Working: {progress:4.0%}", monotonic() + _SECONDS_BETWEEN_REPORTS
                print(shown, end="\r", file=sys.stderr, flush=True)
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        if shown:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
