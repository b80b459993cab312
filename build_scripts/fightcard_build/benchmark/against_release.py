"""The lab's engine against that of the first release, timed in turn within one run."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from math import isclose
from pathlib import Path
from statistics import median
from time import process_time

import fightcard
from fightcard.analysis import pools
from fightcard.analysis.builds import best_answers
from fightcard.core import registry
from fightcard.core.work import finish
from fightcard.fight.header import Header

RELEASE = "4ddf9d5"
ENGINE = Path(fightcard.__file__).parents[1]
_RUNS = 3
_BUDGET = 8
_STYLES = ("cunning", "rash", "cautious", "evasive", "forceful", "quick", "blade")
_CHAMPION = {
    "name": "Champion",
    "styles": {"rash": 1, "cautious": 2, "evasive": 2, "forceful": 2, "magic": 3},
}
# Runs under either engine, so it uses only the public API.
_TIMED_ODDS = """
import json, sys, time, fightcard
assert fightcard.__file__.startswith(sys.argv[1])
matchups = json.load(sys.stdin)
fightcard.new_table(matchups[0]["system"], matchups[0]["fighters"])
start = time.process_time()
fights = [fightcard.matchup_odds(matchup)["fight"] for matchup in matchups]
print(json.dumps([time.process_time() - start, fights]))
"""


def report() -> str:
    with _released_engine() as released:
        rows = [_combo_fights(released), _best_build(released)]
    heading = f"| Measure | Now | At {RELEASE} | Faster by | Must reach |\n|---|---|---|---|---|"
    return "\n".join([heading, *rows])


def _combo_fights(released: Path) -> str:
    sheets = [it.model_dump(mode="json") for it in registry.system("combo").example]

    def rate(engine: Path) -> float:
        seconds, (fight,) = _odds(engine, [{"system": "combo", "fighters": sheets}])
        return fight["simulated_fights"] / seconds

    rates = [(rate(ENGINE), rate(released)) for _ in range(_RUNS)]
    now, then = (median(column) for column in zip(*rates, strict=True))
    return f"| Simulated Combo fights a second | {now:.0f} | {then:.0f} | {now / then:.1f}x | 4x |"


def _best_build(released: Path) -> str:
    likely = [
        {"name": "Challenger", "styles": dict(zip(_STYLES, ratings, strict=True))}
        for ratings in product(range(6), repeat=len(_STYLES))
        if sum(ratings) == _BUDGET and ratings[-1] >= 2
    ]
    matchups = [{"system": "shonen", "fighters": [it, _CHAMPION]} for it in likely]
    then, fights = _odds(released, matchups)
    header, times = Header.new("shonen", [likely[0], _CHAMPION]), []
    for _ in range(_RUNS):
        pools.forget()
        start = process_time()
        (best,) = finish(best_answers(header, _BUDGET, count=1)).best
        times.append(process_time() - start)
        if not isclose(best.win, max(fight["win"] for fight in fights), abs_tol=1e-9):
            raise AssertionError("The search's best build is not the best of those solved in turn.")
    now = median(times)
    title = f"The best {_BUDGET}-point build, against solving {len(likely)} in turn"
    return f"| {title} | {now:.2f} s | {then:.0f} s | {then / now:.0f}x | 20x |"


def _odds(
    engine: Path, matchups: Sequence[Mapping[str, object]]
) -> tuple[float, list[dict[str, float]]]:
    """The seconds taken, and each fight's figures."""
    printed = subprocess.check_output(
        [sys.executable, "-c", _TIMED_ODDS, str(engine)],
        input=json.dumps(matchups).encode(),
        env=os.environ | {"PYTHONPATH": str(engine)},
    )
    seconds, fights = json.loads(printed)
    return seconds, fights


@contextmanager
def _released_engine() -> Iterator[Path]:
    """From this clone's history."""
    packed = subprocess.check_output(["git", "archive", RELEASE, "engine"], cwd=ENGINE.parent)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(packed)) as tar:
        for member in tar:
            if member.isfile() and (data := tar.extractfile(member)):
                target = Path(folder, member.name)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(data.read())
        yield Path(folder, "engine")
