"""Knowing one's own character in a fight that somebody else set up.

A link names characters, but anybody can hold a copy of yours. So the end of a fight goes on a
sheet by itself only if the fighter was played here. Any other likely character is offered.
"""

from collections.abc import Mapping
from dataclasses import replace

from fightcard.core.facts import isolated
from fightcard.core.protocol import Seat
from fightcard.formats.records import CharacterRecord, FightSummary
from fightcard_web.fight.add_ons import AddOn
from fightcard_web.fight.stage import Stage
from fightcard_web.saved.outcomes import enter, named_characters, only_namesake, own_character
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action


class OwnFighter(AddOn):
    def after_save(self, view: View, before: FightSummary | None) -> None:
        """No earlier than the end, since until then a player may change seats."""
        table = view.table
        if view.fight.ending and table.played_here:
            named = _unclaimed(view, named_characters(view.app.repository, table))
            if own := {seat: it for seat, it in named.items() if seat in table.played_here}:
                _count(view, own, is_asked_for=False)

    def stage(self, view: View, usual: Stage) -> Stage:
        if not (view.fight.ending and (likely := _likely(view))):
            return usual
        return replace(usual, body=usual.body + macro("roster/in_a_fight.html", "offer", likely))


def _unclaimed(view: View, found: Mapping[Seat, CharacterRecord]) -> dict[Seat, CharacterRecord]:
    ids = view.table.roster_ids
    return {seat: it for seat, it in found.items() if seat not in ids and it.id not in ids.values()}


def _likely(view: View) -> dict[Seat, CharacterRecord]:
    """The likely characters of our seats: those that the link names, and then namesakes."""
    table, repository, found = view.table, view.app.repository, {}
    for seat in set(table.played_here or ()) - table.roster_ids.keys():
        character = repository.character(table.identities.get(seat, ""))
        if character is None or character.system != view.system:
            character = only_namesake(repository, view.system, view.fight.names[seat])
        if character:
            found[seat] = character
    found = _unclaimed(view, found | named_characters(repository, table))
    return {seat: it for seat, it in sorted(found.items()) if not _has_counted(view, it)}


def _has_counted(view: View, character: CharacterRecord) -> bool:
    entry = character.career.entry(view.fight.header.id)
    return entry is not None and entry.result is not None and not entry.is_unanswered


def _count(view: View, characters: Mapping[Seat, CharacterRecord], *, is_asked_for: bool) -> None:
    table, repository = view.table, view.app.repository
    for seat, character in characters.items():
        table.set_roster_id(seat, character.id)
    wounded = [it.id for it in characters.values()] if is_asked_for else own_character(table)
    summary = repository.fight_summary(view.id)
    with repository.together():
        enter(repository, table, summary.caption if summary else "A fight", wounded)
        repository.save_table(view.id, table)


@action
def count_for(app: App, seat: Seat) -> None:
    view = View.of(app, app.route_args[0])
    if view.fight.ending and (character := _likely(view).get(seat)):
        _count(view, {seat: character}, is_asked_for=True)
        app.tell_saved(f"This fight is on {isolated(character.name)}’s sheet.")
