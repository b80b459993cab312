"""Each system's screens, in the folder that the registry names for it."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from fightcard import registry


def module_of(system_id: str, name: str) -> ModuleType:
    return import_module(_path(system_id, name))


def has_module(system_id: str, name: str) -> bool:
    return find_spec(_path(system_id, name)) is not None


def _path(system_id: str, name: str) -> str:
    return f"{__name__}.{registry.listing(system_id).folder}.{name}"
