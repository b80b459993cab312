"""The columns that a system's sheet has, and the one that a heading stands for."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from fightcard.core import registry
from fightcard.core.facts import capitalised
from fightcard.core.models import checked, field_label
from fightcard.core.typed.lenient import letters_of
from fightcard.errors import Refusal
from fightcard.formats.records import Details

Path = tuple[str, ...]
NAME = ("name",)
DETAILS = "details"
NOTES = (DETAILS, "notes")
REFERENCE = "fightcard_id"
"""Which stored character a row was exported from, and in what state."""
LEFT = "left"
"""Starts the path of a column that gives what is left of another, such as present Health."""

ASIDE = r"[(\[]([^()\[\]]*)[)\]]\s*$"
"""What a heading may add, as in `Physical (0-10)`."""

_SHORTEST_STEM = 3
_LONGEST_HEADING = 100
_HEADINGS_REMEMBERED = 1_000
_OTHER_NAMES = {
    "name": "character, character name, fighter, hero, monster, creature, who",
    "system": "game",
    "player": "player name, played by, owner",
    "notes": "note, comment, comments, remarks, description",
    "colour": "color",
    "tags": "tag",
    "side": "team, faction",
    "health": "hp, hps, health point, health points, hit point, hit points, hits",
    "constitution": "con, cons, const, hp, health, hit points",
    "energy": "ep, eps, energy point, energy points, nrg",
    "intelligence": "intellect, iq",
    "combat_value": "cv, combat, base combat value, base cv",
    "damage_multiplier": "dm, damage mult, dmg multiplier, dmg mult, multiplier",
    "armour": "ar, armour rating, armour value",
    "extra_attacks": "attacks, ea, extra attack",
    "extra_defences": "defences, ed, extra defence",
    "rerolls": "divine relationship, dr, reroll",
    "weapon": "damage, dmg, weapon damage, weapon die, weapon dice",
    "weapons": "weapon, weapon attack",
    "maneuvers": "maneuver",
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
"""Other headings for a field or a stat, by its name in whichever system has it."""
_STAND_INS = {
    "combat_value": {
        "Attack combat value": "acv, attack cv, attack value, offensive combat value",
        "Defence combat value": "dcv, defence cv, defence value, defensive combat value",
    }
}
"""BESM 3 has two Combat Values where the diceless rules have one. The first is preferred."""
_NOT_RATINGS = """# no id index level lvl xp age height weight points total sum cost gold page
    speed size""".split()
_PRESENT = r"(?i)^\W*(?:current|curr?|present|remaining)\b\.?|\W+(?:current|left|remaining|now)\W*$"
_FULL = r"(?i)^\W*(?:max|maximum|full)\b\.?|\bmax(?:imum)?\W*$"
_DECORATION = r"""(?ix)[*`:] | ^\W*(?:max|maximum|full|total)\b\.?
    | \b(?:style|stat|score|max|maximum)\s*$"""
_VITAL = ("health", "constitution", "combat_value")
_LOSSES = ("_lost", "_spent")


class Holds(Enum):
    TEXT = auto()
    NUMBER = auto()
    """A number, or dice where the sheet takes them."""
    DICE = auto()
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
    rank: int = 0
    """Of two columns with one path, the lower rank is used."""
    is_full: bool = False
    """Headed like `Max HP`. A plain `HP` beside it is what is left."""

    @property
    def key(self) -> str:
        return ".".join(self.path)

    @property
    def is_rating(self) -> bool:
        """One of a group of numbers, such as a Style or an ability."""
        return self.holds is Holds.NUMBER and len(self.path) == 2 and self.path[0] != LEFT

    @property
    def is_vital(self) -> bool:
        """A number that each character has once, and that a section seldom repeats."""
        return self.is_rating or self.key in _VITAL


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
            Column((REFERENCE,), "Fightcard id", Holds.TEXT),
        )
        others = {name: it for it in self.all for name in _other_names(it)}
        stand_ins = {name: stand_in for it in self.all for name, stand_in in _stand_ins(it)}
        self._named = others | stand_ins | {letters_of(it.label): it for it in self.all}
        self._ratings = [(letters_of(it.label), it) for it in self.all if it.is_rating]
        self.match = lru_cache(_HEADINGS_REMEMBERED)(self._match)
        self.takes_own_ratings = self.own_rating("Any other rating") is not None

    def by_key(self, key: str) -> Column | None:
        field, _, inner = key.partition(".")
        own = self.entry(field, inner) if inner and field in self.open_maps else None
        return next((it for it in self.all if it.key == key), own)

    def entry(self, field: str, key: str) -> Column:
        return Column((field, key), f"{self.open_maps[field]}: {key}", Holds.NUMBER)

    def own_rating(self, heading: str) -> Column | None:
        """A stat or a Style of this name, where the rules let a player make one up."""
        system, key = self.system, next(iter(self.open_maps), None)
        if not key or letters_of(heading) in _NOT_RATINGS:
            return None
        try:
            trial = checked(system.sheet, system.example[0].model_dump() | {key: {heading: 1}})
        except Refusal:
            return None
        return None if system.edition().misfits(trial) else self.entry(key, heading)

    def loss_of(self, path: Path) -> Path | None:
        """Where the sheet keeps how much of a number has been lost or spent."""
        keys = (path[0] + ending for ending in _LOSSES)
        fields = self.system.sheet.model_fields
        return next(((key, *path[1:]) for key in keys if key in fields), None)

    def _match(self, heading: str) -> Column | None:
        """`Health (HP)`, `phys.` and `Styles: Feral` all say what they are."""
        if len(heading) > _LONGEST_HEADING:
            return None
        field, _, key = heading.partition(":")
        for name, label in self.open_maps.items():
            if key.strip() and letters_of(field) == letters_of(label):
                return self.entry(name, key.strip())
        if (full := re.sub(_PRESENT, "", heading)) != heading:
            return self.left_of(self.match(full))
        plain = re.sub(_DECORATION, "", heading)
        words = [letters_of(it) for it in (heading, plain, re.sub(ASIDE, "", plain))]
        found = next(filter(None, map(self._named.get, words)), None) or self._by_stem(words[-1])
        if found and re.search(_FULL, heading) and self.loss_of(found.path):
            return replace(found, label=f"Full {found.label}", rank=-1, is_full=True)
        return found

    def left_of(self, full: Column | None) -> Column | None:
        if full is None or not self.loss_of(full.path):
            return None
        return Column((LEFT, *full.path), f"{full.label} left", Holds.NUMBER)

    def _by_stem(self, word: str) -> Column | None:
        if len(word) < _SHORTEST_STEM:
            return None
        alike = [column for label, column in self._ratings if label.startswith(word)]
        return alike[0] if len(alike) == 1 else None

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
                    yield Column((key, name), capitalised(name), Holds.NUMBER)
            elif get_origin(kind) is tuple and (thing := _model(parts[0])):
                yield Column((key,), label, Holds.THINGS, thing)
                if len(numbers_of(thing)) == 1:
                    yield from _of_model(thing, (key, "0"), label.removesuffix("s") + " ")
            elif get_origin(kind) is tuple:
                yield Column((key,), label, Holds.NAMES)
            elif model := _model(kind):
                yield from _of_model(model, (key,))
            elif re.fullmatch(r"\d*d\d+", str(field.default)):
                yield Column((key,), label, Holds.DICE)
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


@cache
def numbers_of(model: type[BaseModel]) -> list[str]:
    """A model's fields that hold a whole number."""
    return [key for key, field in model.model_fields.items() if bare(field.annotation) is int]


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


def _stand_ins(column: Column) -> Iterator[tuple[str, Column]]:
    for rank, (label, others) in enumerate(_STAND_INS.get(column.key, {}).items(), 1):
        for name in (label, *others.split(", ")):
            yield letters_of(name), replace(column, label=label, rank=rank)
