"""Double taps: whatever comes to be under the finger after a tap ignores the next touch."""

from dataclasses import dataclass

GUARD_MS = 350
"""Counted from when the tap's result is painted, so that a slow phone is as safe as a fast one."""
GUARD_RADIUS = 32
"""How far a second touch may stray, in CSS pixels. Further off, it is meant for something else."""


@dataclass(frozen=True, slots=True)
class Control:
    route: str
    series: str = ""
    """Its `data-series`: a name that it shares with the controls meant to be tapped in a run.

    Such are a stepper's two buttons, or the keys of one keypad.
    """


def needs_guard(tapped: Control, under_finger: Control | None) -> bool:
    """Whether to ignore another touch on the same spot, given what is there now."""
    return not tapped.series or under_finger != tapped
