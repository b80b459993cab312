"""Data as people type it, respelled as a model wants it. A model's annotations say how.

Only our own words are respelled: field names and fixed choices. Names and prose stay as typed.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from types import NoneType, UnionType
from typing import Annotated, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel

from fightcard.errors import Refusal

T = TypeVar("T")
Key = TypeVar("Key")

_SPELLINGS = {
    "armor": "armour",
    "defense": "defence",
    "judgement": "judgment",
    "manoeuvre": "maneuver",
}
_LONGEST_WORD = 100
_MOST_TYPED = 500
"""The longest list or map that is respelled. Nobody types more, so more is refused quickly."""


def meant(typed: object, choices: Iterable[T]) -> T | None:
    """The choice that was typed, whatever its case and spacing, or as text if it is a number."""
    wanted = letters_of(typed)
    return next((choice for choice in choices if letters_of(choice) == wanted), None)


def with_plain_keys(data: Mapping[str, T], known: Collection[str] = ()) -> dict[str, T]:
    """`Wins needed` and `winsNeeded` become `wins_needed`. The values are left alone."""
    if len(data) > _MOST_TYPED:
        return dict(data)
    return _rekeyed(
        data, lambda key: key if key in known else meant(key, known) or _snake_case(key)
    )


def respelled(annotation: object, value: object) -> object:
    """Whatever cannot be made to fit is returned as it is, for the model to refuse."""
    if isinstance(value, list | dict) and len(value) > _MOST_TYPED:
        return value
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return respelled(parts[0], value)
    if origin is Literal:
        choice = meant(value, parts) if isinstance(value, str) else None
        return value if choice is None else choice
    if origin in (Union, UnionType):
        return _as_one_of(parts, value)
    if origin in (list, tuple) and parts and isinstance(value, list | str):
        items = [value] if isinstance(value, str) else value
        return [respelled(parts[0], item) for item in items]
    if origin in (dict, Mapping) and isinstance(value, dict):
        keyed = _rekeyed(value, lambda key: respelled(parts[0], key))
        return {key: respelled(parts[1], item) for key, item in keyed.items()}
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return _as_fields(annotation, value)
    if annotation in (int, bool) and isinstance(value, str):
        return value.strip().replace("−", "-")
    return str(value) if annotation is str and type(value) is int else value


def _as_fields(model: type[BaseModel], value: object) -> object:
    if not isinstance(value, dict):
        return value
    types = {key: it.annotation for key, it in model.model_fields.items()}
    fields = with_plain_keys(value, model.model_fields)
    return {key: respelled(types.get(key), item) for key, item in fields.items()}


def _as_one_of(arms: tuple[object, ...], value: object) -> object:
    others = [arm for arm in arms if arm is not NoneType]
    says_none = isinstance(value, str) and letters_of(value) in ("none", "null")
    takes_text = any(str in (arm, *get_args(arm)[:1]) for arm in others)
    if says_none and NoneType in arms and not takes_text:
        return None
    if len(others) == 1:
        return respelled(others[0], value)
    choices = (respelled(arm, value) for arm in others if get_origin(arm) is Literal)
    return next((choice for choice in choices if choice != value), value)


def _rekeyed(data: Mapping[str, T], key_for: Callable[[str], Key]) -> dict[Key, T]:
    rekeyed: dict[Key, T] = {}
    for typed, item in data.items():
        if (key := key_for(typed)) in rekeyed:
            raise Refusal(f"“{str(key)[:40]}” is given twice, in different spellings.", str(key))
        rekeyed[key] = item
    return rekeyed


def _snake_case(key: str) -> str:
    return re.sub(r"[\s-]+|(?<=[a-z])(?=[A-Z])", "_", str(key).strip()).lower()


def letters_of(word: object) -> str:
    """What is left of a word without its case, its spacing and its national spelling."""
    # A sign stays, so that "-1" is never read as 1.
    plain = unicodedata.normalize("NFKC", str(word)[:_LONGEST_WORD])
    letters = re.sub(r"[\s_]|(?<=\w)-", "", plain).removesuffix(".").casefold()
    for other, ours in _SPELLINGS.items():
        letters = letters.replace(other, ours)
    return letters
