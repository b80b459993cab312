"""Combo’s screens, plugged into the app."""

from typing import TYPE_CHECKING

from fightcard_web.seam.manifest import Screens, register
from fightcard_web.systems.combo.builder import ComboBuilder
from fightcard_web.systems.combo.cards import rules_page
from fightcard_web.systems.combo.fight.tracker import ComboTracker
from fightcard_web.systems.combo.lesson import LESSON

if TYPE_CHECKING:
    from fightcard_web.systems.combo.editor import ComboEditor


def _editor() -> "type[ComboEditor]":
    from fightcard_web.systems.combo.editor import ComboEditor

    return ComboEditor


register(
    "combo",
    Screens(
        builder=ComboBuilder,
        tracker=ComboTracker(),
        rules_page=rules_page,
        lesson=LESSON,
        editor=_editor,
    ),
)
