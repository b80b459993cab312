"""Chances as floats in which 0 means impossible and 1 certain, and never merely nearly so."""

from math import nextafter

LEAST = 1e-100
"""The floor for anything possible. The product of two such chances is still above 0."""
_MOST = nextafter(1.0, 0.0)


def share(part: float, rest: float) -> float:
    """The chance of `part`, given its weight and the weight of everything else."""
    if not part:
        return 0.0
    if not rest:
        return 1.0
    return min(max(part / (part + rest), LEAST), _MOST)


def percent(chance: float, decimals: int = 1) -> str:
    """A chance as "46.5%", or as ">99.9%" and "<0.1%" where rounding would claim too much."""
    if chance <= 0:
        return "0%"
    if chance >= 1:
        return "100%"
    step = 10.0**-decimals
    if chance * 100 < step:
        return f"<{step:.{decimals}f}%"
    if chance * 100 > 100 - step:
        return f">{100 - step:.{decimals}f}%"
    return f"{chance * 100:.{decimals}f}%"
