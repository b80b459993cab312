"""One simultaneous pick as a zero-sum game: rows want a high payoff, columns a low one."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from fightcard.core.work import Work, finish

Mix = tuple[tuple[int, float], ...]
"""The options that are played, each with its chance."""
Mixes = tuple[Mix, Mix]
Number = Any
"""A float or a `Fraction`. They mix with whole numbers, which mypy cannot follow."""
Payoffs = Sequence[Sequence[float]]

TOLERANCE = 1e-12
"""Payoffs this close are equal, and then the earlier option is preferred."""
_PIVOT_FLOOR = 1e-11
_MOST_PIVOTS = 2_000
_SMALL = 150
"""The most cells of a small game. With more, Bland's rule is slow and fractions take minutes."""
_NUDGE = 1e-14
"""A small bias. Among rows that all but tie, it favours the largest pivot, which rounds least."""


def equilibrium(payoffs: Payoffs) -> Mixes:
    return finish(solving(payoffs))


def solving(payoffs: Payoffs) -> Work[Mixes]:
    floors = [min(row) for row in payoffs]
    ceilings = [max(column) for column in zip(*payoffs, strict=True)]
    floor, ceiling = max(floors), min(ceilings)
    if ceiling - floor > TOLERANCE:
        lowest, spread = min(floors), max(ceilings) - min(floors)
        scaled = [[1 + (payoff - lowest) / spread for payoff in row] for row in payoffs]
        mixes = yield from _simplex(scaled, _PIVOT_FLOOR)
        if mixes and regret(payoffs, mixes) <= TOLERANCE:
            return mixes
        # Options that are nearly alike can defeat floats.
        exact = yield from _simplex([[Fraction(payoff) for payoff in row] for row in scaled], 0)
        assert exact
        return exact
    row = next(i for i, payoff in enumerate(floors) if payoff >= floor - TOLERANCE)
    column = next(j for j, payoff in enumerate(ceilings) if payoff <= ceiling + TOLERANCE)
    return ((row, 1.0),), ((column, 1.0),)


def regret(payoffs: Payoffs, mixes: Mixes) -> float:
    """How much the two sides could gain between them by best responses: 0 at an equilibrium."""
    rows, columns = mixes
    if len(rows) == len(columns) == 1:
        column = columns[0][0]
        return max([row[column] for row in payoffs]) - min(payoffs[rows[0][0]])
    highest = max(sum(row[j] * chance for j, chance in columns) for row in payoffs)
    lowest = min(
        sum(column[i] * chance for i, chance in rows) for column in zip(*payoffs, strict=True)
    )
    return highest - lowest


def _simplex(payoffs: list[list[Number]], floor: float) -> Work[Mixes | None]:
    """Maximise sum(y) with Ay <= 1, for positive payoffs. The duals are the rows' mix."""
    height, width = len(payoffs), len(payoffs[0])
    tableau = [*([*row, 1] for row in payoffs), [-1] * width + [0]]
    # Variables are numbered columns first, then one slack for each row.
    outside, inside = list(range(width)), list(range(width, width + height))
    is_large, pivots = height * width > _SMALL, 0
    nudge = _NUDGE if is_large and floor else 0
    while entering := [j for j in range(width) if tableau[-1][j] < -(nudge or floor)]:
        # Bland's rule, the lowest number first, cannot cycle unless rounding misleads it.
        by_bland = not is_large or pivots > _MOST_PIVOTS
        j = min(entering, key=(outside if by_bland else tableau[-1]).__getitem__)
        limits = [
            ((max(row[-1], 0) + nudge) / row[j], inside[i], i)
            for i, row in enumerate(tableau[:-1])
            if row[j] > floor
        ]
        pivots += 1
        if floor and (not limits or pivots > _MOST_PIVOTS):
            return None
        i = min(limits)[2]
        if is_large:
            yield 0.0
        _pivot(tableau, i, j)
        outside[j], inside[i] = inside[i], outside[j]
    rows = {name - width: tableau[-1][j] for j, name in enumerate(outside) if name >= width}
    columns = {name: tableau[i][-1] for i, name in enumerate(inside) if name < width}
    return _mix(rows), _mix(columns)


def _pivot(tableau: list[list[Number]], i: int, j: int) -> None:
    pivot = tableau[i][j]
    tableau[i][j] = 1
    lead = tableau[i] = [entry / pivot for entry in tableau[i]]
    for place, row in enumerate(tableau):
        if place != i:
            factor, row[j] = row[j], 0
            tableau[place] = [entry - factor * step for entry, step in zip(row, lead, strict=True)]


def _mix(weights: dict[int, Number]) -> Mix:
    played = sorted((option, weight) for option, weight in weights.items() if weight > TOLERANCE)
    total = sum(weight for _, weight in played)
    return tuple((option, float(weight / total)) for option, weight in played)
