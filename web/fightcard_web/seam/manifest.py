"""A system's manifest on the page: the one object through which its screens plug in."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Generic, cast

from markupsafe import Markup

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.models import Rulings, Sheet
from fightcard.core.protocol import AnyRuleset, RulesT, SheetT, StateT
from fightcard_web.seam.builder import Builder
from fightcard_web.seam.defaults.builder import DefaultBuilder
from fightcard_web.seam.defaults.tracker import DefaultTracker
from fightcard_web.seam.forum_posts import ForumPosts
from fightcard_web.seam.lesson import Lesson
from fightcard_web.seam.tracker import SomeTracker, Tracker
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.page import NOTHING, Page
from fightcard_web.shell.rendering import render

if TYPE_CHECKING:
    from fightcard_web.seam.editor import Editor

RulesPage = Callable[[str, Rulings, Edition], Markup]
"""Draws the rules, given the system's id, and the switches and the edition to describe."""


@dataclass(frozen=True, slots=True)
class Tool:
    """A screen of the system's own, at `#/tool/SYSTEM/KEY`."""

    label: str
    show: Callable[[App], Page]


def rules_template(template: str) -> RulesPage:
    return lambda system_id, rulings, edition: render(
        template, listing=registry.listing(system_id), rulings=rulings, edition=edition
    )


@dataclass(frozen=True, kw_only=True)
class Screens(Generic[SheetT, RulesT, StateT]):
    builder: type[Builder[SheetT]]
    tracker: Tracker[RulesT, StateT]
    rules_page: RulesPage
    by_post: ForumPosts[RulesT, StateT] = field(default_factory=ForumPosts)
    odds_details: Callable[[View[RulesT, StateT]], Markup] = lambda _: NOTHING
    """More for the odds panel."""
    editor: "Callable[[], type[Editor[Any]]] | None" = None
    """Loads the editor of an edition that has more than numbers and lists of names."""
    lesson: Lesson[RulesT, StateT] = field(default_factory=Lesson)
    tools: Mapping[str, Tool] = field(default_factory=dict)


SomeScreens = Screens[Sheet, AnyRuleset, Hashable]
"""Any one system's screens, as generic code sees them."""

_screens: dict[str, object] = {}


def register(system_id: str, screens: Screens[SheetT, RulesT, StateT]) -> None:
    """Call this from the `manifest` module of the system's folder."""
    _screens[system_id] = screens


@cache
def screens_of(system_id: str) -> SomeScreens:
    """A system without a folder in `systems` gets the default screens."""
    folder = f"fightcard_web.systems.{registry.listing(system_id).folder}"
    if not find_spec(folder):
        rules_page = rules_template("seam/defaults/rules.html")
        return Screens(builder=DefaultBuilder, tracker=DefaultTracker(), rules_page=rules_page)
    import_module(f"{folder}.manifest")
    return cast(SomeScreens, _screens[system_id])


def builder_of(system_id: str, edition: Edition | None = None) -> Builder[Sheet]:
    """A system's builder, under the author's rules unless an edition is given."""
    edition = edition or registry.system(system_id).edition.authors()
    return screens_of(system_id).builder(system_id, edition)


def tracker_of(system_id: str) -> SomeTracker:
    return screens_of(system_id).tracker
