"""The one place that names the systems. Each is imported on first use, to keep start-up short."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from fightcard.errors import Refusal
from fightcard.protocol import System


@dataclass(frozen=True, slots=True)
class Listing:
    id: str
    title: str
    tagline: str
    folder: str
    round_name: str = "Round"


LISTINGS = {
    listing.id: listing
    for listing in (
        Listing("shonen", "Fighting Shonen Now", "Secret picks, best of three", "shonen"),
        Listing("shonen-classic", "Shonen Classic", "One Style, a heap of dice", "shonen"),
        Listing("facility", "Facility", "A stat and a d10, made for posts", "facility"),
        Listing("besm", "Diceless BESM", "No dice: how much will you burn?", "besm", "Exchange"),
        Listing("combo", "Combo-Based Combat", "A party sets up, then cashes in", "combo"),
    )
}


def listing(system_id: str) -> Listing:
    if system_id not in LISTINGS:
        known = ", ".join(LISTINGS)
        raise Refusal(f"There is no system called “{system_id[:40]}”. Try: {known}.", "system")
    return LISTINGS[system_id]


def part(system_id: str, name: str) -> ModuleType:
    """A module that every system's folder has, such as `system`."""
    return import_module(f"fightcard.rulesets.{listing(system_id).folder}.{name}")


def system(system_id: str) -> System:
    systems: tuple[System, ...] = part(system_id, "system").SYSTEMS
    return next(found for found in systems if found.id == system_id)
