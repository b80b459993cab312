"""At set-up: each fighter's side, and whether the GM plays them."""

from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup

from fightcard.rulesets.besm.manifest import OPPONENTS
from fightcard.rulesets.besm.sheet import BesmSheet
from fightcard_web.shell.form import Form
from fightcard_web.shell.rendering import macro

PARTY, FOES = "party", "foes"
_OTHER = {PARTY: FOES, FOES: PARTY}


@dataclass(frozen=True, slots=True)
class Role:
    side: str
    is_npc: bool
    stands_in: bool
    """Whether the fighter is on this side only because it would be empty without them."""


def role_of(form: Form, key: str, line_up: Mapping[str, BesmSheet]) -> Role:
    sides = {other: _own_side(form, other, sheet) for other, sheet in line_up.items()}
    stands_in = key == _stand_in(form, sides)
    side = _OTHER[sides[key]] if stands_in else sides[key]
    return Role(side, form.flag(f"{key}.npc", side == FOES), stands_in)


def in_role(sheet: BesmSheet, side: str, is_npc: bool) -> BesmSheet:
    return sheet.model_copy(update={"side": side, "npc": is_npc, "defender": False})


def fields(form: Form, key: str, line_up: Mapping[str, BesmSheet]) -> Markup:
    return macro("systems/besm/sheet.html", "role", key, role_of(form, key, line_up), PARTY, FOES)


def _own_side(form: Form, key: str, sheet: BesmSheet) -> str:
    """The one that was tapped. Until then the post's opponents and any crowd are foes."""
    is_foe = sheet in OPPONENTS or form.number(f"{key}.copies", 1) > 1
    tapped = form.text(f"{key}.side")
    return tapped if tapped in _OTHER else FOES if is_foe else PARTY


def _stand_in(form: Form, sides: Mapping[str, str]) -> str | None:
    """Two entries can only be meant to fight each other. With more, it is for the GM to say."""
    if len(sides) != 2 or len(set(sides.values())) == 2:
        return None
    free = [key for key in sides if not form.text(f"{key}.side")]
    if PARTY in sides.values():
        return free[-1] if free else None
    return min(free, key=lambda key: form.number(f"{key}.copies", 1), default=None)
