"""A picture as plain shapes, for the host to paint. A colour is the name of one in the theme."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    colour: str


@dataclass(frozen=True, slots=True)
class Label:
    """One line of display capitals, centred on its point. It shrinks to fit `most_width`."""

    text: str
    x: float
    y: float
    size: float
    colour: str
    most_width: float


@dataclass(frozen=True, slots=True)
class Picture:
    width: int
    height: int
    shapes: Sequence[Box | Label]
    """The shapes to draw, the lowest first."""
