"""At the end of a fight: its wounds, wins and losses, and a campaign's next encounter."""

from contextlib import suppress

from fightcard.errors import Refusal
from fightcard.formats.records import FightSummary
from fightcard.table.by_post import PostTable
from fightcard_web.fight.add_ons import AddOn
from fightcard_web.fight.stage import Stage
from fightcard_web.saved.outcomes import enter, own_character
from fightcard_web.saved.series import campaign_of, tournament_of
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.view import View


class AfterTheFight(AddOn):
    def after_save(self, view: View, before: FightSummary | None) -> None:
        repository, had_ended = view.app.repository, bool(before and before.finished)
        is_news = view.table.roster_ids and (view.fight.ending or had_ended)
        if not (is_news or view.table.hides_anything):
            return
        if campaign := campaign_of(repository, view.id):
            noted = campaign.document.following(view.id, view.table)
            if noted != campaign.document:
                repository.documents.save(noted, campaign.id)
        summary = repository.fight_summary(view.id)
        if is_news and summary and not tournament_of(repository, view.id):
            party = [it.character for it in campaign.document.party] if campaign else []
            wounded = _on_the_side_of(view, party) if campaign else own_character(view.table)
            enter(
                repository, _copy_that_stands(view), summary.caption, () if had_ended else wounded
            )

    def stage(self, view: View, usual: Stage) -> Stage:
        if not (view.fight.ending and view.table.roster_ids):
            return usual
        if tournament_of(view.app.repository, view.id):
            return usual
        # Imported here, since most fights are between examples or come by link.
        from fightcard_web.campaign import aftermath

        return aftermath.stage(view, usual)


def _on_the_side_of(view: View, party: list[str]) -> list[str]:
    """The party and whoever came to its aid. A foe's sheet may be that of all its kind."""
    corners, ids = tracker_of(view.system).corners(view), view.table.roster_ids
    sides = {corners[seat] for seat, id in ids.items() if id in party}
    return [id for seat, id in ids.items() if corners[seat] in sides]


def _copy_that_stands(view: View) -> PostTable:
    """Where a fight went two ways and this ending is undone, the other copy's still counts."""
    repository = view.app.repository
    for it in () if view.fight.ending else repository.fights():
        if it.finished and it.fight_id == view.fight.header.id:
            with suppress(Refusal):
                if (other := repository.table(it.id)) and other.roster_ids:
                    return other
    return view.table
