"""Jinja2, set up so that users' text stays text."""

import json
from collections.abc import Callable, Hashable, MutableMapping
from datetime import datetime
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jinja2 import (
    BaseLoader,
    Environment,
    FileSystemLoader,
    ModuleLoader,
    StrictUndefined,
    Template,
)
from markupsafe import Markup
from typing_extensions import override

from fightcard.core.facts import isolated
from fightcard_web.shell.template_code import LeanCode, escaped

_PACKAGE = Path(__file__).parents[1]
_COMPILED = "fightcard_web.compiled_templates"


def do(action: str, /, **args: object) -> Markup:
    """The attributes that make a button run an action."""
    try:
        return _remembered_attributes(action, **args)
    except TypeError:  # A list or a dict is no key.
        return _attributes(action, **args)


def _attributes(action: str, /, **args: object) -> Markup:
    if not args:
        return Markup(f'data-do="{escaped(action)}"')
    return Markup(f'data-do="{escaped(action)}" data-args="{escaped(json.dumps(args))}"')


_remembered_attributes = lru_cache(maxsize=512, typed=True)(_attributes)
"""Most of a screen's buttons are the same as at the last tap."""


@lru_cache(maxsize=512, typed=True)
def once(draw: Callable[..., Markup], /, *args: Hashable) -> Markup:
    """Call a macro whose HTML follows from its plain arguments alone, or give what it last gave."""
    return draw(*args)


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def day(time: datetime) -> str:
    """The date where the reader is."""
    local = time.astimezone()
    return f"{local.day} {local:%b %Y}"


class _Environment(Environment):
    @override
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A dict. Jinja's own ChainMap is walked in Python by every render and every import."""
        return {**self.globals, **(d or {})}


class _CompiledTemplates(BaseLoader):
    """The build turns each template into a module, which a snapshot then holds like any other."""

    @override
    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        module = import_module(f"{_COMPILED}.{ModuleLoader.get_template_key(name)}")
        return Template.from_module_dict(environment, vars(module), globals or {})


def _environment(loader: BaseLoader) -> Environment:
    environment = _Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
    )
    environment.code_generator_class = LeanCode
    environment.globals.update(do=do, once=once, count=count, day=day, isolated=isolated)
    environment.filters.update(tuple=tuple)
    return environment


def source_environment() -> Environment:
    return _environment(FileSystemLoader(_PACKAGE))


@cache
def _running_environment() -> Environment:
    return _environment(_CompiledTemplates()) if find_spec(_COMPILED) else source_environment()


def render(template: str, /, **context: object) -> Markup:
    return Markup(_running_environment().get_template(template).render(context))


def macro(template: str, name: str, /, *args: object, **kwargs: object) -> Markup:
    """Call one macro of a template, for pieces too small to have a file each."""
    module = _running_environment().get_template(template).module
    return Markup(getattr(module, name)(*args, **kwargs))
