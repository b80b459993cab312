"""What the end of a fight between the roster's characters offers."""

from dataclasses import replace

from fightcard.table.by_post import Next
from fightcard_web.campaign.running import Running
from fightcard_web.campaign.wounds import wounds_of
from fightcard_web.fight.stage import Stage
from fightcard_web.seam.view import View
from fightcard_web.shell.rendering import macro

_TEMPLATE = "campaign/aftermath.html"


def stage(view: View, usual: Stage) -> Stage:
    running, wounds = Running.of_fight(view.app, view.id), wounds_of(view)
    # In a campaign, one tap is for the party: a foe's sheet may be that of all its kind.
    due = [
        wound
        for wound in wounds
        if wound.is_due and (running is None or wound.character.id in running.party_ids)
    ]
    body = usual.body + macro(_TEMPLATE, "card", view, wounds, due, running)
    if running is None or view.table.next is not Next.NOTHING:
        return replace(usual, body=body)
    return replace(usual, body=body, bar=macro(_TEMPLATE, "bar", view, due, running))
