"""One simultaneous pick as a zero-sum game: rows want a high payoff, columns a low one."""

from collections.abc import Sequence

Mix = tuple[tuple[int, float], ...]
"""The options that are played, each with its chance."""
Mixes = tuple[Mix, Mix]
Payoffs = Sequence[Sequence[float]]

TOLERANCE = 1e-12
"""Payoffs this close are equal, and then the earlier option is preferred."""
_PIVOT_FLOOR = 1e-11


def equilibrium(payoffs: Payoffs) -> Mixes:
    floors = [min(row) for row in payoffs]
    ceilings = [max(column) for column in zip(*payoffs, strict=True)]
    floor, ceiling = max(floors), min(ceilings)
    if ceiling - floor > TOLERANCE:
        return _simplex(payoffs, min(floors), max(ceilings))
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


def _simplex(payoffs: Payoffs, lowest: float, highest: float) -> Mixes:
    """Maximise sum(y) with Ay <= 1, for payoffs scaled into 1..2. The duals are the rows' mix."""
    height, width = len(payoffs), len(payoffs[0])
    spread = highest - lowest
    tableau = [[*(1 + (payoff - lowest) / spread for payoff in row), 1.0] for row in payoffs]
    tableau.append([-1.0] * width + [0.0])
    # Variables are numbered columns first, then one slack for each row.
    outside, inside = list(range(width)), list(range(width, width + height))
    while entering := [j for j in range(width) if tableau[-1][j] < -_PIVOT_FLOOR]:
        # Bland's rule, the lowest number first, cannot cycle.
        j = min(entering, key=outside.__getitem__)
        _, _, i = min(
            (max(row[-1], 0.0) / row[j], inside[i], i)
            for i, row in enumerate(tableau[:-1])
            if row[j] > _PIVOT_FLOOR
        )
        _pivot(tableau, i, j)
        outside[j], inside[i] = inside[i], outside[j]
    rows = {name - width: tableau[-1][j] for j, name in enumerate(outside) if name >= width}
    columns = {name: tableau[i][-1] for i, name in enumerate(inside) if name < width}
    return _mix(rows), _mix(columns)


def _pivot(tableau: list[list[float]], i: int, j: int) -> None:
    pivot = tableau[i][j]
    tableau[i][j] = 1.0
    lead = tableau[i] = [entry / pivot for entry in tableau[i]]
    for place, row in enumerate(tableau):
        if place != i:
            factor, row[j] = row[j], 0.0
            tableau[place] = [entry - factor * step for entry, step in zip(row, lead, strict=True)]


def _mix(weights: dict[int, float]) -> Mix:
    played = sorted((option, weight) for option, weight in weights.items() if weight > TOLERANCE)
    total = sum(weight for _, weight in played)
    return tuple((option, weight / total) for option, weight in played)
