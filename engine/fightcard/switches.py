"""Switches: the one source of each ruling's label, help and default."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from fightcard.models import Rulings

Setting = str | int | bool


@dataclass(frozen=True, slots=True)
class Switch:
    key: str
    label: str
    help: str
    default: Setting
    settings: tuple[tuple[Setting, str], ...]
    """Each allowed value with its label."""


def switch(label: str, help_text: str, settings: Mapping[Any, str], default: Setting) -> Any:
    """Declare a field of a `Rulings` model. Its annotation must allow exactly `settings`."""
    labels: Any = {"settings": list(settings.items())}
    return Field(default, title=label, description=help_text, json_schema_extra=labels)


def switches(rulings: type[Rulings]) -> tuple[Switch, ...]:
    found = []
    for key, field in rulings.model_fields.items():
        labels: Any = field.json_schema_extra
        settings = tuple(labels["settings"])
        found.append(
            Switch(key, field.title or key, field.description or "", field.default, settings)
        )
    return tuple(found)
