"""Wounds by hand: carrying a fight's over, taking them back, and resting."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from fightcard.core.facts import isolated, listed
from fightcard.core.wear import WornSheet
from fightcard.formats.records import CharacterRecord
from fightcard.table.ledger import Career, Outcome, State
from fightcard_web.saved.outcomes import outcomes_of
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.routing import action

_BEFORE_THE_REST = Slot[list[tuple[str, Career, Career]]]()
"""The id of each who rested, with their career before and after."""


@dataclass(frozen=True, slots=True)
class Wound:
    """What one fight cost one character of the roster."""

    character: CharacterRecord
    told: str
    state: State


def wounds_of(view: View) -> list[Wound]:
    found = []
    for id, outcome in outcomes_of(view.app.repository, view.table).items():
        character = view.app.repository.character(id)
        if character and outcome.cost and isinstance(character.sheet, WornSheet):
            entry = _with(view, outcome, character.career).ledger.entries[view.fight.header.id]
            state = entry.state if entry.due else "settled"
            found.append(
                Wound(character, character.sheet.tell_wear(entry.due or outcome.cost), state)
            )
    return found


def needs_rest(character: CharacterRecord) -> bool:
    sheet = character.sheet
    return isinstance(sheet, WornSheet) and sheet.rested() != sheet


def _with(view: View, outcome: Outcome, career: Career) -> Career:
    """A fight that ended under an older version has yet to be entered."""
    return career.entered(view.fight.header.id, outcome, write=False)


def _names(characters: Iterable[CharacterRecord]) -> str:
    return listed([isolated(character.name) for character in characters])


def _move(app: App, record_id: str, ids: list[str], how: Callable[[Career, str], Career]) -> str:
    """Change one fight's entry for several characters at once, and name those who changed."""
    view, repository, changed = View.of(app, record_id), app.repository, []
    outcomes, summary = outcomes_of(repository, view.table), repository.fight_summary(record_id)
    with repository.together():
        for character in filter(None, map(repository.character, ids)):
            if summary and view.fight.ending and character.id in outcomes:
                entered = _with(view, outcomes[character.id], character.career)
                career = how(entered, view.fight.header.id)
                if career != entered:
                    repository.save_career(character.id, career, summary.caption)
                    changed.append(character)
    return _names(changed) if changed else ""


@action
def carry(app: App, fight_id: str, character_ids: list[str]) -> None:
    if names := _move(app, fight_id, character_ids, Career.carried):
        app.tell_saved(f"Carried over for {names}.")


@action
def take_back(app: App, fight_id: str, character_id: str) -> None:
    if name := _move(app, fight_id, [character_id], Career.taken_back):
        app.tell_saved(f"This fight is taken off {name}’s sheet.")


@action
def rest(app: App, character_ids: list[str]) -> None:
    repository, changes, rested = app.repository, [], []
    ended = [it for it in repository.fights() if it.finished]
    with repository.together():
        for it in filter(None, map(repository.character, character_ids)):
            # A summary lists nobody for a draw, so any draw in their game may have been theirs.
            theirs = [
                fight.fight_id
                for fight in ended
                if fight.system == it.system and (it.id in fight.results or not fight.winners)
            ]
            career = it.career.rested(theirs)
            if career != it.career:
                repository.save_career(it.id, career, "A rest")
                changes.append((it.id, it.career, career))
                rested.append(it)
    if changes:
        app.form.memory[_BEFORE_THE_REST] = changes
        app.tell_saved(f"Rested: {_names(rested)}.", "Undo", "campaign.wounds.undo_rest")


@action
def undo_rest(app: App) -> None:
    """A character who has changed since, in another tab, is left alone."""
    repository = app.repository
    with repository.together():
        for id, before, after in app.form.memory.pop(_BEFORE_THE_REST) or ():
            if (now := repository.character(id)) and now.career == after:
                repository.save_career(id, before, "A rest, undone")
