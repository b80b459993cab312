"""Double taps: whatever comes to be under the finger after a tap ignores the next touch."""

from dataclasses import dataclass

GUARD_MS = 350
"""How long a spot ignores taps. It counts from the paint, so that a slow phone is as safe."""
GUARD_RADIUS = 32
"""How far a second touch may stray, in CSS pixels. Further off, it is meant for something else."""


@dataclass(frozen=True, slots=True)
class Control:
    route: str
    series: str = ""
    """The control's `data-series`: a name shared by the controls meant to be tapped in a run.

    Such are a stepper's two buttons, or the keys of one keypad.
    """


def needs_guard(tapped: Control, under_finger: Control | None) -> bool:
    """Whether to ignore another touch on the same spot, given what is there now."""
    return not tapped.series or under_finger != tapped
