"""The columns that a system's sheet has, and the one that a heading stands for."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from fightcard.core import registry
from fightcard.core.lenient import letters_of
from fightcard.core.models import field_label
from fightcard.formats.records import Details

Path = tuple[str, ...]
NAME = ("name",)
DETAILS = "details"

_SHORTEST_STEM = 3
_LONGEST_HEADING = 100
_HEADINGS_REMEMBERED = 1_000
_OTHER_NAMES = {
    "name": "character, character name, fighter, hero, monster, creature, who",
    "system": "game",
    "player": "player name, played by, owner",
    "notes": "note, comment, comments, remarks, description",
    "colour": "color",
    "side": "team, faction",
    "health": "hp, health points, hit points, hits",
    "constitution": "con, cons, const, hp, health, hit points",
    "energy": "ep, energy points, nrg",
    "intelligence": "intellect, iq",
    "combat_value": "cv, combat, acv",
    "damage_multiplier": "dm, damage mult, dmg multiplier, dmg mult, multiplier",
    "armour": "ar, armour rating",
    "extra_attacks": "attacks, ea",
    "extra_defences": "defences, ed",
    "rerolls": "divine relationship, dr",
    "weapon": "damage, dmg, weapon damage, weapon die, weapon dice",
    "level": "lvl, lv",
    "kind": "type",
    "challenge": "cr, challenge rating",
    "immunities": "immunity, immune, immune to",
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
    "def": "defence",
}
"""By the name of a field or a stat, in whichever system has it."""


class Holds(Enum):
    TEXT = auto()
    NUMBER = auto()
    """Or dice, where the sheet takes them."""
    YES_OR_NO = auto()
    NAMES = auto()
    THINGS = auto()
    """A list of small models, such as weapons."""


@dataclass(frozen=True, slots=True)
class Column:
    path: Path
    """Where its cells go in the sheet."""
    label: str
    holds: Holds
    thing: type[BaseModel] | None = None


class Columns:
    """Worked out from the sheet's model, so that a new field needs nothing here."""

    def __init__(self, system_id: str) -> None:
        self.system = registry.system(system_id)
        self.open_maps: dict[str, str] = {}
        """The label of each field whose keys are the player's to name, such as Styles."""
        details = (
            Column((DETAILS, key), field_label(Details, key), Holds.TEXT)
            for key in Details.model_fields
        )
        self.all = (
            *self._of_sheet(),
            *details,
            Column(("system",), "System", Holds.TEXT),
            Column(("edition",), "Edition code", Holds.TEXT),
        )
        others = {name: it for it in self.all for name in _other_names(it)}
        self._named = others | {letters_of(it.label): it for it in self.all}
        self.match = lru_cache(_HEADINGS_REMEMBERED)(self._match)

    def _match(self, heading: str) -> Column | None:
        """`Health (HP)`, `phys.` and `Styles: Feral` all say what they are."""
        if len(heading) > _LONGEST_HEADING:
            return None
        field, _, key = heading.partition(":")
        for name, label in self.open_maps.items():
            if key.strip() and letters_of(field) == letters_of(label):
                return self.entry(name, key.strip())
        plain = re.sub(r"(?i)[*`:]|^\W*max(?:imum)?\b\.?|\b(?:style|stat|score)\s*$", "", heading)
        words = [letters_of(it) for it in (heading, plain, *re.split(r"[()\[\]]", plain)[:1])]
        found = (self._named.get(word) or self._named.get(f"{word}s") for word in words)
        return next(filter(None, found), None) or self._by_stem(words[-1])

    def entry(self, field: str, key: str) -> Column:
        return Column((field, key), f"{self.open_maps[field]}: {key}", Holds.NUMBER)

    def _by_stem(self, word: str) -> Column | None:
        ratings = (it for it in self.all if it.holds is Holds.NUMBER and len(it.path) == 2)
        alike = [it for it in ratings if letters_of(it.label).startswith(word)]
        return alike[0] if len(alike) == 1 and len(word) >= _SHORTEST_STEM else None

    def _of_sheet(self) -> Iterator[Column]:
        system = self.system
        example = system.edition().fitted(system.example[0]).model_dump(mode="json")
        for key, field in system.sheet.model_fields.items():
            label, kind = field_label(system.sheet, key), bare(field.annotation)
            parts = [bare(part) for part in get_args(kind)]
            if get_origin(kind) is dict and get_origin(parts[0]) is Literal:
                words = get_args(parts[0])
                yield from (Column((key, it), it.upper(), Holds.NUMBER) for it in words)
            elif get_origin(kind) is dict:
                self.open_maps[key] = label
                for name in example.get(key, ()):
                    yield Column((key, name), name[:1].upper() + name[1:], Holds.NUMBER)
            elif get_origin(kind) is tuple and (thing := _model(parts[0])):
                yield Column((key,), label, Holds.THINGS, thing)
                yield from _of_model(thing, (key, "0"), label.removesuffix("s") + " ")
            elif get_origin(kind) is tuple:
                yield Column((key,), label, Holds.NAMES)
            elif model := _model(kind):
                yield from _of_model(model, (key,))
            else:
                yield Column((key,), label, _holds(kind))


@cache
def columns_of(system_id: str) -> Columns:
    return Columns(system_id)


def bare(annotation: object) -> object:
    """A type without its constraints, and without its `None`."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated or origin in (Union, UnionType):
        return bare(next(part for part in parts if part is not NoneType))
    return annotation


def _model(kind: object) -> type[BaseModel] | None:
    return kind if isinstance(kind, type) and issubclass(kind, BaseModel) else None


def _holds(kind: object) -> Holds:
    kinds: Mapping[object, Holds] = {int: Holds.NUMBER, bool: Holds.YES_OR_NO}
    return kinds.get(kind, Holds.TEXT)


def _of_model(model: type[BaseModel], path: Path, prefix: str = "") -> Iterator[Column]:
    for key, field in model.model_fields.items():
        label = (prefix + field_label(model, key)).capitalize()
        yield Column((*path, key), label, _holds(bare(field.annotation)))


def _other_names(column: Column) -> Iterator[str]:
    *parents, key = column.path
    prefix = parents[0].removesuffix("s") if "0" in parents else ""
    for name in _OTHER_NAMES.get(key, key).split(", "):
        yield letters_of(prefix + name)
