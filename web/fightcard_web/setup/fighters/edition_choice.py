"""Which rules a form is filled in under. It holds a copy, whatever becomes of the original."""

from dataclasses import dataclass
from functools import lru_cache

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.models import Sheet, checked
from fightcard.formats.files import parse_json
from fightcard.formats.json_text import compact
from fightcard.links import encode_edition
from fightcard_web.saved.repository import Repository
from fightcard_web.seam.builder import Builder
from fightcard_web.seam.editions import Origin, editions_of, same_on_device
from fightcard_web.seam.manifest import builder_of
from fightcard_web.shell.form import Form

_FIELD = "edition"
_ORIGINS = {Origin.OURS: "Ours", Origin.STORED: "On this device"}


@dataclass(frozen=True, slots=True)
class Option:
    key: str
    """The edition's key. It is empty for a copy that is no longer on this device, or never was."""
    name: str
    origin: str
    is_chosen: bool


def edition_values(edition: Edition) -> dict[str, str]:
    return {_FIELD: "" if edition.is_authors else compact(edition.written())}


def chosen_edition(form: Form, system_id: str) -> Edition:
    return _read(system_id, form.text(_FIELD))


def chosen_builder(form: Form, system_id: str) -> Builder[Sheet]:
    """The builder for the chosen rules. It is kept from tap to tap, with what it has cached."""
    return _builder(system_id, form.text(_FIELD))


def edition_options(repository: Repository, system_id: str, chosen: Edition) -> list[Option]:
    options = [
        Option(it.key, it.edition.title, _ORIGINS.get(it.origin, ""), it.edition == chosen)
        for it in editions_of(repository, system_id)
    ]
    if any(option.is_chosen for option in options):
        return options
    return [*options, Option("", chosen.title, "A copy", True)]


def rules_route(repository: Repository, system_id: str, edition: Edition) -> str:
    if edition.is_authors:
        return f"#/rules/{system_id}"
    known = same_on_device(repository, system_id, edition)
    key = known.key if known else f"{Origin.LINK}-{encode_edition(system_id, edition)}"
    return f"#/rules/{system_id}/{key}"


@lru_cache(maxsize=8)
def _read(system_id: str, text: str) -> Edition:
    model = registry.system(system_id).edition
    return checked(model, parse_json(text)) if text else model.authors()


@lru_cache(maxsize=8)
def _builder(system_id: str, text: str) -> Builder[Sheet]:
    return builder_of(system_id, _read(system_id, text))
