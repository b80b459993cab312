"""Between fights: writing what was spent back to the roster, and resting."""

from collections import Counter
from dataclasses import dataclass

from fightcard.core.protocol import Seat
from fightcard.errors import Refusal
from fightcard.rulesets.besm.sheet import BesmSheet
from fightcard_web.fight.moves import move
from fightcard_web.shell.app import App
from fightcard_web.shell.routing import action
from fightcard_web.systems.besm.view import BesmView


@dataclass(frozen=True, slots=True)
class WriteBack:
    seat: Seat
    character_id: str | None
    """Nothing for a fighter who is not in the roster."""
    before: BesmSheet
    after: BesmSheet


def write_backs(view: BesmView) -> list[WriteBack]:
    """For each fighter who spent something and has a sheet of their own, or could have one."""
    origins = view.table.private.characters
    copies = Counter(origins.values())
    found = []
    for seat, (sheet, fighter) in enumerate(
        zip(view.rules.sheets, view.state.fighters, strict=True)
    ):
        if (fighter.energy, fighter.rerolls) == (sheet.energy_left, sheet.rerolls_left):
            continue
        spent = sheet.energy - fighter.energy, sheet.rerolls - fighter.rerolls
        stored = view.app.repository.character(origins[seat]) if seat in origins else None
        if stored and isinstance(stored.sheet, BesmSheet):
            if copies[stored.id] == 1:
                after = stored.sheet.with_spent(*spent)
                found.append(WriteBack(seat, stored.id, stored.sheet, after))
        elif seat not in view.rules.line_up.npcs and view.plays(seat):
            own = sheet.model_copy(update={"npc": None, "defender": False})
            found.append(WriteBack(seat, None, own, own.with_spent(*spent)))
    return found


@move
def write_back(view: BesmView, seat: Seat) -> None:
    due = next((due for due in write_backs(view) if due.seat == seat), None)
    if due is None:
        raise Refusal("That character is no longer in the roster.")
    saved = view.app.repository.save_character(view.system, due.after, due.character_id)
    view.table.private.characters[seat] = saved.id
    view.app.tell(f"{due.after.name}’s sheet is up to date. A rest restores it.")


@action
def rest(app: App, character_id: str) -> None:
    character = app.repository.required_character(character_id)
    if isinstance(sheet := character.sheet, BesmSheet):
        app.repository.save_character(character.system, sheet.rested(), character.id)
        app.tell(f"{sheet.name} is rested, with all Energy and re-rolls back.")
