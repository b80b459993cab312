"""The rules of four homebrew combat systems, and all that follows from them.

The names here are the public API, described in docs/api.md. Every module beneath is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fightcard.api import (
        Choice,
        Fight,
        Refusal,
        Table,
        decode_fight,
        encode_fight,
        enter_post,
        matchup_odds,
        new_table,
        transcript,
    )

__all__ = [
    "Choice",
    "Fight",
    "Refusal",
    "Table",
    "decode_fight",
    "encode_fight",
    "enter_post",
    "matchup_odds",
    "new_table",
    "transcript",
]


def __getattr__(name: str) -> object:
    # On first use, so that the app does not load the solver and the link codec to start.
    if name in __all__:
        return getattr(import_module("fightcard.api"), name)
    raise AttributeError(f"module 'fightcard' has no attribute {name!r}")
