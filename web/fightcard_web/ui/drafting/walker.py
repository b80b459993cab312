"""The one walk over a model's annotations, which gives each field its shape."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from fightcard.core.models import field_label
from fightcard_web.ui.drafting.field import Shape
from fightcard_web.ui.drafting.shapes import (
    FLAG,
    HIGHEST,
    Choice,
    Group,
    ListedName,
    Number,
    Rows,
    Several,
    Table,
    Text,
)


@cache
def shape_of(model: type[BaseModel]) -> Group:
    """A model's shape, with the labels, hints and bounds of its fields.

    A field whose values or keys are names from one of the model's lists says so with
    `json_schema_extra={"among": "tokens"}`. A `switch` is a choice of its settings.
    """
    return Group(fields={key: _field_shape(model, key) for key in model.model_fields})


def _field_shape(model: type[BaseModel], key: str) -> Shape:
    info = model.model_fields[key]
    extra = info.json_schema_extra
    among = tuple(str(extra.get("among", "")).split()) if isinstance(extra, dict) else ()
    default = None if info.is_required() else info.get_default(call_default_factory=True)
    settings = tuple(info.examples or ())
    return replace(
        Choice(values=settings) if settings else _shape(info.annotation, info.metadata, among),
        label=field_label(model, key),
        hint=info.description or "",
        default=to_jsonable_python(default),
    )


def _shape(annotation: object, limits: list[object], among: tuple[str, ...]) -> Shape:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        notes = [it.metadata if isinstance(it, FieldInfo) else [it] for it in parts[1:]]
        return _shape(parts[0], [*limits, *(it for note in notes for it in note)], among)
    if origin in (Union, UnionType):
        first = next(it for it in parts if it is not NoneType)
        return replace(_shape(first, limits, among), is_optional=NoneType in parts)
    if origin is tuple and parts[1:] == (...,):
        return _list_shape(_shape(parts[0], [], among), limits)
    if origin in (dict, Mapping):
        keys = get_args(parts[0]) if get_origin(parts[0]) is Literal else ()
        return Table(value=_shape(parts[1], [], among), keys=keys, among=among)
    if origin is Literal:
        return Choice(values=tuple((it, str(it).capitalize()) for it in parts))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return shape_of(annotation)
    return _plain_shape(annotation, limits, among)


def _plain_shape(annotation: object, limits: list[object], among: tuple[str, ...]) -> Shape:
    if annotation is int:
        return Number(low=_limit(limits, "ge", 0), high=_limit(limits, "le", HIGHEST), default=0)
    if annotation is str:
        return Choice(among=among) if among else Text()
    return FLAG if annotation is bool else Shape()


def _list_shape(item: Shape, limits: list[object]) -> Shape:
    least, most = _limit(limits, "min_length", 0), _limit(limits, "max_length", HIGHEST)
    if isinstance(item, Choice):
        return Several(values=item.values, among=item.among, least=least, most=most)
    return Rows(row=ListedName() if isinstance(item, Text) else item, most=most)


def _limit(limits: list[object], name: str, otherwise: int) -> int:
    return next((getattr(it, name) for it in limits if hasattr(it, name)), otherwise)
