"""Between fights: writing what was spent back to the roster, and resting."""

from collections import Counter
from dataclasses import dataclass

from fightcard.core.facts import isolated
from fightcard.core.protocol import Seat
from fightcard.errors import Refusal
from fightcard.rulesets.besm.break_evens import Spend
from fightcard.rulesets.besm.sheet import BesmSheet
from fightcard_web.fight.moves import move
from fightcard_web.shell.app import App
from fightcard_web.shell.routing import action
from fightcard_web.systems.besm.view import BesmView

_SPENT = ("energy_spent", "rerolls_spent")


@dataclass(frozen=True, slots=True)
class WriteBack:
    seat: Seat
    character_id: str | None
    """Nothing for a fighter who is not in the roster."""
    sheet: BesmSheet
    """As it stands now, which other fights may have changed since this one began."""
    cost: Spend
    written: Spend | None
    """What this fight has already taken from the sheet."""

    @property
    def charged(self) -> BesmSheet:
        return self.sheet.spending(*self.cost)


def write_backs(view: BesmView) -> list[WriteBack]:
    """For each fighter who spent something and has a sheet of their own, or could have one."""
    private = view.table.private
    copies = Counter(private.characters.values())
    found = []
    for seat, (sheet, left) in enumerate(zip(view.rules.sheets, view.state.fighters, strict=True)):
        cost = Spend(sheet.energy_left - left.energy, sheet.rerolls_left - left.rerolls)
        origin = private.characters.get(seat)
        stored = view.app.repository.character(origin) if origin else None
        if stored and isinstance(stored.sheet, BesmSheet):
            written = private.written_back.get(seat)
            taken = None if written is None else Spend(*(written.get(key, 0) for key in _SPENT))
            if copies[stored.id] == 1 and (any(cost) or taken):
                found.append(WriteBack(seat, stored.id, stored.sheet, cost, taken))
        elif any(cost) and seat not in view.rules.line_up.npcs and view.plays(seat):
            own = sheet.model_copy(update={"npc": None, "defender": False})
            found.append(WriteBack(seat, None, own, cost, None))
    return found


def _due(view: BesmView, seat: Seat) -> WriteBack:
    due = next((due for due in write_backs(view) if due.seat == seat), None)
    if due is None:
        raise Refusal("That character is no longer in the roster.")
    return due


@move
def write_back(view: BesmView, seat: Seat) -> None:
    due, private = _due(view, seat), view.table.private
    if due.written is None:
        before, after = due.sheet, due.charged
        saved = view.app.repository.save_character(view.system, after, due.character_id)
        private.characters[seat] = saved.id
        private.written_back[seat] = {k: getattr(after, k) - getattr(before, k) for k in _SPENT}
        view.app.tell_saved(f"{isolated(after.name)}’s sheet is up to date. A rest restores it.")


@move
def take_back(view: BesmView, seat: Seat) -> None:
    due = _due(view, seat)
    if due.written is not None:
        sheet = due.sheet.spending(-due.written.energy, -due.written.rerolls)
        view.app.repository.save_character(view.system, sheet, due.character_id)
        del view.table.private.written_back[seat]
        view.app.tell_saved(f"This fight is off {isolated(sheet.name)}’s sheet again.")


@action
def rest(app: App, character_id: str) -> None:
    character = app.repository.required_character(character_id)
    if isinstance(sheet := character.sheet, BesmSheet):
        app.repository.save_character(character.system, sheet.rested(), character.id)
        app.tell_saved(f"{isolated(sheet.name)} is rested, with all Energy and re-rolls back.")
