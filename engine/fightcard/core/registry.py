"""Which systems there are. Each folder of `rulesets` lists its own, and loads them on first use."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from fightcard.core.manifest import System
from fightcard.errors import Refusal

_RULESETS = "fightcard.rulesets"


@dataclass(frozen=True, slots=True)
class Listing:
    """All that can be said of a system without loading its rules."""

    id: str
    """The system's id. Stored fights, links and routes hold it."""
    title: str
    tagline: str
    load: Callable[[], System]
    place: int = 99
    """Where it comes in a list of systems."""
    round_name: str = "Round"
    has_dice: bool = True

    @property
    def folder(self) -> str:
        return self.load.__module__.rpartition(".")[2]


_listings: dict[str, Listing] = {}


def register(listing: Listing) -> None:
    """Call this from the `__init__` of the system's folder."""
    ordered = sorted([*_listings.values(), listing], key=lambda it: (it.place, it.id))
    _listings.clear()
    _listings.update((it.id, it) for it in ordered)


@cache
def listings() -> Mapping[str, Listing]:
    for folder in iter_modules(import_module(_RULESETS).__path__, f"{_RULESETS}."):
        import_module(folder.name)
    return _listings


def listing(system_id: str) -> Listing:
    if system_id not in listings():
        known = ", ".join(listings())
        raise Refusal(f"There is no system called “{system_id[:40]}”. Try: {known}.", "system")
    return listings()[system_id]


@cache
def system(system_id: str) -> System:
    return listing(system_id).load()
