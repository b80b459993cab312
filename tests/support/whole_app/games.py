"""What the whole-app test must know of each system in order to play it."""

from collections.abc import Callable
from dataclasses import dataclass

from support.whole_app.model import FULL_HEALTH


@dataclass(frozen=True)
class Game:
    system: str
    sheet: dict
    """Everybody's, but for the name."""
    edition: dict
    rating: str
    """A field of the builder that takes 1, 2 or 3."""
    gauge: str = ""
    """The one whose loss carries over, if any does."""
    lost: str = ""
    """The sheet's field for that loss."""
    side: Callable | None = None
    """Gives a seat's side, from the rules and the seat."""
    of_a_foe: tuple = ()
    """The fields in which a foe's sheet differs."""
    has_groups: bool = True
    has_duels: bool = True


_ABILITIES = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha", "def"), 2)
GAMES = (
    Game(
        "facility",
        {"stats": {"physical": 5, "energy": 5, "intelligence": 2}, "constitution": FULL_HEALTH},
        {"die": 6},
        "stats.energy",
        "constitution",
        "constitution_lost",
        lambda rules, seat: rules.sides[seat],
    ),
    Game(
        "combo",
        {"abilities": _ABILITIES, "weapon": "d6", "health": FULL_HEALTH},
        {},
        "abilities.str",
        "health",
        "health_lost",
        lambda rules, seat: rules.sheets[seat].is_adversary,
        of_a_foe=(("challenge", 1),),
        has_duels=False,
    ),
    Game(
        "besm",
        {"combat_value": 6, "health": 60, "energy": FULL_HEALTH, "weapon_level": 2},
        {},
        "combat_value",
        "energy",
        "energy_spent",
        lambda rules, seat: seat in rules.sides.seats[0],
    ),
    Game("shonen", {"styles": {"rash": 2, "quick": 2}}, {}, "styles.rash", has_groups=False),
)
