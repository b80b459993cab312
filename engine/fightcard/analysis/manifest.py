"""The manifest of a system that replaces the default odds, bots or lab."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fightcard.core.manifest import System

if TYPE_CHECKING:
    from fightcard.analysis.analyst import AnyAnalyst
    from fightcard.analysis.analysts import WithAnalyst
    from fightcard.analysis.builds.space import Space, WithBuilds
    from fightcard.analysis.lab.bench import AnyBench, WithBench
    from fightcard.fight.header import Header


@dataclass(frozen=True, slots=True, kw_only=True)
class AnalysedSystem(System):
    """The fields are functions, so that opening a fight loads neither the solver nor the lab."""

    analyst: "Callable[[], type[AnyAnalyst]] | None" = None
    bench: "Callable[[], AnyBench] | None" = None
    builds: "Callable[[Header, int], Space] | None" = None
    """Gives the builds that a budget buys under a match-up's rules, for the lab to search."""


if TYPE_CHECKING:
    # The readers of these fields cannot import this module, which names their types. Each states
    # what it reads as a protocol, and this line has mypy hold the manifest to all three.
    _READ_AS: tuple[type[WithAnalyst], type[WithBench], type[WithBuilds]] = (AnalysedSystem,) * 3
