"""Who is playing. The way that a fight's moves travel follows from the answer."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Literal

from fightcard.analysis.bots import bots
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.table.by_post import PostTable
from fightcard.table.showing import Showing
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.view import View
from fightcard_web.setup.line_up import showing_named
from fightcard_web.setup.line_up_form import LineUpForm
from fightcard_web.setup.starting import start_fight
from fightcard_web.shell.app import App
from fightcard_web.shell.routing import action

Players = Literal["here", "phones", "post", "bot"]
LABELS: dict[Players, tuple[str, str]] = {
    "here": ("On this phone", "pass it round"),
    "phones": ("On their own phones", "I run it, as GM"),
    "post": ("By post", "a link each turn"),
    "bot": ("Against a bot", "just me"),
}
"""Each answer's label, and a few words on what it means."""
_ROUTE, _FIELD = "#/new", "players"


def chosen_players(app: App) -> Players:
    """The answer is given before the game is chosen, and holds until a fight starts."""
    answer = app.form_of(_ROUTE).text(_FIELD)
    return answer if answer in LABELS else "here"


@dataclass(frozen=True)
class Seating:
    """Who plays each entry of a line-up. Until the ticks are changed, it follows from the sides."""

    app: App
    chosen: LineUpForm
    players: Players
    strengths: ClassVar = tuple(bots.LABELS.items())

    def is_bot(self, key: str) -> bool:
        usual = self.players == "bot" and key not in self._first_side
        return self.players != "post" and self.chosen.form.flag(f"{key}.bot", usual)

    def is_mine(self, key: str) -> bool:
        """Whether this phone plays it, in a fight by post."""
        return self.chosen.form.flag(f"{key}.mine", key in self._first_side)

    def showing(self, key: str) -> Showing:
        """What players see of a fighter. Only on their own phones do they see less than here."""
        chosen = self.chosen.form.text(f"{key}.showing") if self.players == "phones" else ""
        return showing_named(chosen, "numbers")

    def start(self) -> None:
        line_up, keys = self.chosen.line_up(), self.chosen.keys()
        fighters = zip(line_up.fighters, keys, strict=True)
        seated = tuple(
            replace(it, bot=self._strength(key), showing=self.showing(key)) for it, key in fighters
        )
        mine = [
            seat for seat, key in enumerate(keys) if self.players == "post" and self.is_mine(key)
        ]
        if self.players == "post" and len(mine) in (0, len(keys)):
            raise Refusal(
                "Tick “Mine” on your own fighters, and leave the others to whoever answers."
            )

        def prepare(view: View) -> None:
            if mine:
                view.table.play_as(mine)
                view.table.outbox.unsent = True

        view = start_fight(self.app, replace(line_up, fighters=seated), prepare=prepare)
        if self.players == "phones":
            self.app.go(f"#/host/{view.id}")
        choose(self.app, "here")

    def _strength(self, key: str) -> str:
        strength = self.chosen.form.text(f"{key}.strength")
        if not self.is_bot(key):
            return ""
        return strength if strength in bots.LABELS else bots.SENSIBLE

    @cached_property
    def _first_side(self) -> set[str]:
        """The first entry and its allies."""
        try:
            keys, table = self.chosen.keys(), PostTable(Fight(self.chosen.line_up().header))
        except Refusal:
            return set(list(self.chosen.sheets())[:1])
        corners = tracker_of(self.chosen.system.id).corners(View(self.app, "", table))
        return {key for key, corner in zip(keys, corners, strict=True) if corner == corners[0]}


@action
def choose(app: App, players: Players) -> None:
    app.form_of(_ROUTE).values[_FIELD] = "" if players == "here" else players
