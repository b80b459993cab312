"""Switches: the one source of each ruling's label, help and default."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import Field

from fightcard.core.models import Rulings

Setting = str | int | bool
SettingT = TypeVar("SettingT", bound=Setting)


@dataclass(frozen=True, slots=True)
class Switch:
    key: str
    label: str
    help: str
    default: Setting
    settings: tuple[tuple[Setting, str], ...]
    """Each allowed value with its label."""


def switch(label: str, help_text: str, settings: Mapping[SettingT, str], default: Setting) -> Any:
    """Declare a field of a `Rulings` model. Its annotation must allow exactly `settings`."""
    return Field(default, title=label, description=help_text, examples=list(settings.items()))


def switches(rulings: type[Rulings]) -> tuple[Switch, ...]:
    return tuple(
        Switch(key, it.title or key, it.description or "", it.default, tuple(it.examples or ()))
        for key, it in rulings.model_fields.items()
    )
