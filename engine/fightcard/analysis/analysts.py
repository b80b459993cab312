"""Finding the analyst of a system or of a fight."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol, runtime_checkable

from fightcard.analysis.analyst import AnyAnalyst, WrittenPlan
from fightcard.analysis.default_analyst import DefaultAnalyst
from fightcard.core import registry
from fightcard.fight.header import Header


@runtime_checkable
class WithAnalyst(Protocol):
    @property
    def analyst(self) -> Callable[[], type[AnyAnalyst]] | None: ...


def analyst_class(system_id: str) -> type[AnyAnalyst]:
    it = registry.system(system_id)
    return it.analyst() if isinstance(it, WithAnalyst) and it.analyst else DefaultAnalyst


def new_analyst(header: Header, plans: Sequence[WrittenPlan | None] = ()) -> AnyAnalyst:
    return analyst_class(header.system)(header.rules(), plans)


def shared_analyst(header: Header) -> AnyAnalyst:
    """An analyst without plans that keeps what it has solved, for this fight and its rematches."""
    return _recent_analyst(_without_id(_ThisVery(header)))


@dataclass(frozen=True, slots=True)
class _ThisVery:
    """A key for one object. Every tap asks with the same header, which is slow to compare."""

    header: Header

    def __hash__(self) -> int:
        return id(self.header)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ThisVery) and other.header is self.header


@lru_cache(maxsize=2)
def _without_id(key: _ThisVery) -> str:
    return key.header.model_copy(update={"id": "0" * 16}).model_dump_json()


@lru_cache(maxsize=2)
def _recent_analyst(header_json: str) -> AnyAnalyst:
    return new_analyst(Header.model_validate_json(header_json))
