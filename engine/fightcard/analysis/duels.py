"""What is said of any solved duel: the coming round, and the coach's advice."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from fightcard.analysis.analyst import AnyAnalyst
from fightcard.analysis.chance import percent
from fightcard.analysis.forecast import Forecast
from fightcard.analysis.report import Report
from fightcard.analysis.solver.game import Split
from fightcard.core.choices import Choice
from fightcard.core.protocol import Choose, Seat
from fightcard.core.work import Work


@dataclass(frozen=True, slots=True)
class Advice:
    choice: Choice
    text: str
    chance: float
    """How often best play picks it."""
    worth: float
    """The fighter's share of the win after it, against the other's best play."""


def advice(analyst: AnyAnalyst, state: Hashable, seat: Seat) -> Work[list[Advice]]:
    """The picks worth weighing, the best first; none where best play is out of reach."""
    solver, question = analyst.solver(state), analyst.rules.ask(state)
    if not (solver and isinstance(question, Choose) and question.offer(seat)):
        return []
    mix = yield from solver.mix(state, seat)
    worths = yield from solver.worths(state, seat)
    weighed = [
        Advice(pick, analyst.label(state, seat, pick), mix.get(pick, 0.0), worth)
        for pick, worth in worths.items()
    ]
    return sorted(weighed, key=lambda one: (-one.chance, -one.worth))


def round_split(analyst: AnyAnalyst, state: Hashable) -> Work[Split | None]:
    """How the next roll goes, if a round is being picked or rolled and the duel can be solved."""
    if analyst.is_rolled(state):
        return None
    solver = analyst.solver(state)
    if solver is None:
        return (yield from analyst.split(state))
    sums = [0.0, 0.0, 0.0]
    for chance, rolling in (yield from solver.coming_rolls(state)):
        split = yield from analyst.split(rolling)
        if split is None:
            return None
        sums = [total + chance * part for total, part in zip(sums, split, strict=True)]
    return Split.of(*sums)


def duel_report(analyst: AnyAnalyst, fight: Forecast, split: Split | None) -> Work[Report]:
    """The fight's report, with the first round and how best to open it."""
    report, names = fight.as_report(), analyst.rules.names
    figures, lines = dict(report.figures), list(report.lines)
    if split:
        figures = {"round": split._asdict(), **figures}
        win, tie, loss = map(percent, split)
        lines.insert(0, f"First round: {names[0]} {win}, a tie {tie}, {names[1]} {loss}")
    best_play = []
    for seat, name in enumerate(names):
        weighed = yield from advice(analyst, analyst.rules.start(), seat)
        mix = [one for one in weighed if one.chance and seat not in analyst.plans]
        best_play.append([{"pick": dict(one.choice.args), "chance": one.chance} for one in mix])
        lines += [f"{name}’s best opening, {percent(one.chance)}: {one.text}" for one in mix]
    if any(best_play):
        figures["best_play"] = best_play
    return replace(report, figures=figures, lines=tuple(lines))
