"""Jinja2, set up so that users' text stays text."""

import json
from datetime import datetime
from functools import cache
from pathlib import Path

from jinja2 import BaseLoader, Environment, FileSystemLoader, ModuleLoader, StrictUndefined
from markupsafe import Markup

from fightcard.core.facts import isolated
from fightcard_web.shell.template_code import LeanCode, escaped

_PACKAGE = Path(__file__).parents[1]


def do(action: str, /, **args: object) -> Markup:
    """The attributes that make a button run an action."""
    if not args:
        return Markup(f'data-do="{escaped(action)}"')
    return Markup(f'data-do="{escaped(action)}" data-args="{escaped(json.dumps(args))}"')


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def day(time: datetime) -> str:
    """The date where the reader is."""
    local = time.astimezone()
    return f"{local.day} {local:%b %Y}"


def _environment(loader: BaseLoader) -> Environment:
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.code_generator_class = LeanCode
    environment.globals.update(do=do, count=count, day=day, isolated=isolated)
    return environment


def source_environment() -> Environment:
    return _environment(FileSystemLoader(_PACKAGE))


@cache
def _running_environment() -> Environment:
    compiled = _PACKAGE / "compiled_templates"
    return _environment(ModuleLoader(compiled)) if compiled.is_dir() else source_environment()


def render(template: str, /, **context: object) -> Markup:
    return Markup(_running_environment().get_template(template).render(context))


def macro(template: str, name: str, /, *args: object, **kwargs: object) -> Markup:
    """Call one macro of a template, for pieces too small to have a file each."""
    module = _running_environment().get_template(template).module
    return Markup(getattr(module, name)(*args, **kwargs))
