"""The editor of a system's edition: a control for each field, read from the edition's model."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar, get_args, get_origin

from markupsafe import Markup
from pydantic import BaseModel

from fightcard.core.editions import Edition
from fightcard.core.models import field_label
from fightcard.errors import Refusal
from fightcard_web.seam.editor_names import listed, names_in, row_values, rows_of, written_names
from fightcard_web.shell.form import Form
from fightcard_web.shell.rendering import macro

EditionT = TypeVar("EditionT", bound=Edition)

_TEMPLATE = "seam/editor.html"
_HIGHEST = 999
_FIRST_GUESS = 20
"""Where the stepper of a number that was not set begins."""


class Kind(StrEnum):
    NUMBER = "number"
    OPTIONAL_NUMBER = "optional_number"
    FLAG = "flag"
    NAMES = "names"
    ONE_OF = "one_of"
    """A name from another field's list, marked with `json_schema_extra={"among": KEY}`."""


@dataclass(frozen=True, slots=True)
class Control:
    key: str
    kind: Kind
    label: str
    hint: str
    low: int
    high: int
    """The bounds of a number, or of a list's length."""
    among: str
    is_optional: bool

    @property
    def noun(self) -> str:
        """What one entry of a list is called."""
        return (self.label if " " in self.label else self.label.lower()).removesuffix("s")


def controls(model: type[BaseModel]) -> Iterator[Control]:
    """Fields of any other shape are left to the system's own editor."""
    for key, field in model.model_fields.items():
        extra = field.json_schema_extra
        among = str(extra.get("among", "")) if isinstance(extra, dict) else ""
        if kind := Kind.ONE_OF if among else _kind_of(field.annotation):
            limits = [*field.metadata, *_inner_limits(field.annotation, kind)]
            low, high = _limit(limits, "ge", "min_length"), _limit(limits, "le", "max_length")
            named = field_label(model, key), field.description or ""
            is_optional = type(None) in get_args(field.annotation)
            yield Control(key, kind, *named, low or 0, high or _HIGHEST, among, is_optional)


def _kind_of(annotation: object) -> Kind | None:
    inner = [_bare(it) for it in get_args(annotation)]
    if get_origin(annotation) is tuple:
        return Kind.NAMES if inner == [str, ...] else None
    if inner == [int, type(None)]:
        return Kind.OPTIONAL_NUMBER
    return Kind.NUMBER if annotation is int else Kind.FLAG if annotation is bool else None


def _bare(annotation: object) -> object:
    return get_args(annotation)[0] if hasattr(annotation, "__metadata__") else annotation


def _inner_limits(annotation: object, kind: Kind) -> Iterator[object]:
    """Those of `Annotated[int, Field(...)] | None`, which pydantic leaves inside the union."""
    if kind is Kind.OPTIONAL_NUMBER:
        for note in get_args(get_args(annotation)[0])[1:]:
            yield from getattr(note, "metadata", (note,))


def _limit(limits: list[object], *names: str) -> int | None:
    return next((getattr(it, name) for it in limits for name in names if hasattr(it, name)), None)


class Editor(Generic[EditionT]):
    """The whole draft is in the form's values. A system extends each method for its own fields."""

    def __init__(self, model: type[EditionT]) -> None:
        self.model = model
        self.controls = {it.key: it for it in controls(model)}

    def values(self, edition: EditionT) -> dict[str, str]:
        """A form's values for this edition, apart from its name and notes."""
        values: dict[str, str] = {}
        for key, control in self.controls.items():
            value = getattr(edition, key)
            if control.kind is Kind.NAMES:
                values |= row_values(key, value)
            elif control.kind is Kind.ONE_OF:
                values[key] = rows_of(control.among, getattr(edition, control.among)).get(value, "")
            elif control.kind is Kind.OPTIONAL_NUMBER:
                start = max(control.low, min(control.high, _FIRST_GUESS))
                values[key] = str(start if value is None else value)
                values[f"{key}.none"] = str(int(value is None))
            else:
                values[key] = str(int(value))
        return values

    def data(self, form: Form) -> dict[str, object]:
        """The form, apart from the name and notes, as unchecked data for the edition's model."""
        return {key: _read(form, control) for key, control in self.controls.items()}

    def fields(self, form: Form, edition: EditionT | None) -> Markup:
        """The form. `edition` is what it amounts to, while that is valid."""
        names = {key: names_in(form, key) for key in self._lists()}
        below = {key: self.below_list(form, key, its) for key, its in names.items()}
        return macro(_TEMPLATE, "fields", form, self.controls.values(), names, below, self.model())

    def below_list(self, form: Form, key: str, names: Mapping[str, str]) -> Markup:
        """More controls for the card of one list of names."""
        return Markup()

    def field_of(self, form: Form, path: str) -> str:
        """The field that stands for a path in the edition."""
        key, _, place = path.partition(".")
        if key not in self._lists():
            return path
        return {str(n): row for n, row in enumerate(listed(form, key))}.get(place, key)

    def reveal(self, form: Form, field: str) -> None:
        """Open whatever hides a field that was refused."""

    def _lists(self) -> list[str]:
        return [key for key, control in self.controls.items() if control.kind is Kind.NAMES]


def _read(form: Form, control: Control) -> object:
    key = control.key
    if control.kind is Kind.NAMES:
        return list(written_names(form, key).values())
    if control.kind is Kind.ONE_OF:
        names = written_names(form, control.among)
        if form.text(key) not in names and not control.is_optional:
            raise Refusal(f"{control.label}: choose one.", key)
        return names.get(form.text(key))
    if control.kind is Kind.FLAG:
        return form.flag(key)
    return None if form.flag(f"{key}.none") else form.required_number(key, control.label)
