"""The lab's engine by processor time, in CPython: simulated fights, and the search for builds."""

from collections.abc import Callable, Sequence
from statistics import median
from time import process_time

from fightcard.analysis import pools
from fightcard.analysis.analysts import new_analyst
from fightcard.analysis.builds import best_answers
from fightcard.analysis.simulation import simulate
from fightcard.core import registry
from fightcard.core.models import Sheet
from fightcard.core.work import finish
from fightcard.fight.header import Header

_RUNS = 3
_FIGHTS = 1_000
_BUDGET = 8


def report() -> str:
    example = registry.system("combo").example
    encounters = {
        "one against one": [example[1], example[-1]],
        "the example": example,
        "the example four times over": [*example] * 4,
    }
    rows = [
        f"| Simulated Combo fights a second: {name} | {_fights_a_second(sheets):,.0f} |"
        for name, sheets in encounters.items()
    ]
    header = Header.new("shonen", registry.system("shonen").example)
    seconds = median(_seconds(lambda: finish(best_answers(header, _BUDGET))) for _ in range(_RUNS))
    rows.append(f"| Seconds to find the best {_BUDGET}-point Shonen builds | {seconds:.2f} |")
    return "\n".join(["| Measure | Now |\n|---|---|", *rows])


def _fights_a_second(sheets: Sequence[Sheet]) -> float:
    """Measure the simulation with a new analyst each time, so that filling its caches counts."""
    header, played = Header.new("combo", sheets), []

    def play() -> None:
        played.append(len(finish(simulate(new_analyst(header), fights=_FIGHTS))))

    seconds = median(_seconds(play) for _ in range(_RUNS))
    return played[0] / seconds


def _seconds(work: Callable[[], object]) -> float:
    pools.forget()
    start = process_time()
    work()
    return process_time() - start
