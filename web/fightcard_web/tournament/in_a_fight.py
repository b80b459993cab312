"""On the fight screen: a bout's result goes back to its tournament, and so can the player."""

from dataclasses import replace

from markupsafe import Markup

from fightcard.formats.records import FightSummary
from fightcard.table.by_post import Next
from fightcard_web.fight.add_ons import AddOn
from fightcard_web.fight.stage import Stage
from fightcard_web.saved.outcomes import award
from fightcard_web.saved.series import tournament_of
from fightcard_web.seam.view import View
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro


class Bouts(AddOn):
    def after_save(self, view: View, before: FightSummary | None) -> None:
        repository = view.app.repository
        if not (view.fight.ending or (before and before.finished)):
            return
        record, fight = tournament_of(repository, view.id), repository.fight_summary(view.id)
        if record is None or fight is None:
            return
        # A device without tournaments never loads it.
        from fightcard_web.saved import bout_results

        is_a_bout = any(it.fight_id == fight.fight_id for it in record.document.meetings)
        # Only the two entrants of a bout that is still in the bracket win or lose.
        for seat, character_id in view.table.roster_ids.items():
            if seat > 1 or not is_a_bout:
                award(repository, character_id, fight.fight_id, "neither", record.name)
        if is_a_bout:
            bout_results.follow(repository, record.id, fight)

    def stage(self, view: View, usual: Stage) -> Stage:
        if usual.covers or not (record := tournament_of(view.app.repository, view.id)):
            return usual
        from fightcard_web.tournament import wording

        if remark := wording.overruled(record.document, view.app.repository.fight_summary(view.id)):
            usual = replace(
                usual, body=macro("tournament/bout.html", "remark", remark) + usual.body
            )
        if not view.fight.ending or view.table.next is Next.SEND:
            return usual
        back = ("Back to the tournament", "ui.fields.back", "primary")
        route = f"#/tournament/{record.id}"
        return replace(usual, bar=macro("ui/controls.html", "button", *back, parent=route))

    def settings(self, view: View) -> Markup:
        if not (record := tournament_of(view.app.repository, view.id)):
            return NOTHING
        route = f"#/tournament/{record.id}"
        return macro("ui/lists.html", "link_row", route, record.name, "This fight’s tournament")
