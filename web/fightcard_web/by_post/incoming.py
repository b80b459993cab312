"""`#/f/CODE`: a fight from somebody else. It only stops here when there is something to decide."""

from collections.abc import Sequence

from fightcard.core.facts import listed
from fightcard.core.models import MAX_NAME
from fightcard.fight.fight import Fight
from fightcard.links import decode_fight, poster
from fightcard.links.fights import LinkedFight, decode_linked_fight, fight_id_in
from fightcard.table import joining, merging, trust
from fightcard.table.by_post import PostTable
from fightcard.table.trust import Verdict
from fightcard.text.posts import latest_turn
from fightcard.text.transcript import Line, lines, standing
from fightcard_web.by_post.own_challenges import claim_answer
from fightcard_web.by_post.receiving import (
    copies_of,
    fight_caption,
    judged,
    mark_news,
    take_in,
    title_of,
)
from fightcard_web.fight import narration
from fightcard_web.fight.moves import finish_move
from fightcard_web.seam.view import View
from fightcard_web.sharing.landing import Caption, Landing
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

_TEMPLATE = "by_post/incoming.html"
_EVENTS_SHOWN = 12
_THEIRS = " (theirs)"
_MOST_COMPARED = 5
"""How many of a thread's links to one fight are compared, from each end of it."""
_FORETOLD = {
    Verdict.NEW: "It is new to this device.",
    Verdict.SAME: "You have all of it already.",
    Verdict.OLDER: "It is older than your copy.",
    Verdict.ADVANCES: "It carries on your copy.",
    Verdict.OVERREACHES: "It moves for your fighter, so you will be asked.",
    Verdict.FORKS: "It disagrees with your copy, so you will be asked.",
}
_TOLD = {
    Verdict.SAME: "Nothing new in that link.",
    Verdict.OLDER: "That link is older: this device is further on.",
}


class _Fights(Landing[LinkedFight]):
    saves_on_arrival = True

    def decode(self, route: str) -> LinkedFight:
        return decode_linked_fight(route)

    def subject(self, route: str) -> str:
        return fight_id_in(route)

    def choose(self, routes: Sequence[str]) -> str:
        """A page may list its newest post first, or quote an old link last."""
        ends = [*routes[:_MOST_COMPARED], *routes[-_MOST_COMPARED:]]
        chosen, fight = routes[-1], decode_fight(routes[-1])
        for route in dict.fromkeys(ends[:-1]):
            other = decode_fight(route)
            if merging.compare(fight, other) is merging.Relation.CONTINUES:
                chosen, fight = route, other
        return chosen

    def caption(self, app: App, it: LinkedFight) -> Caption:
        verdict = judged(app, it.fight)[0].verdict
        return fight_caption(it.fight, f"{standing(it.fight)} {_FORETOLD[verdict]}")

    def arrive(self, app: App, it: LinkedFight) -> None:
        fight = it.fight
        # Taking a link in may open our seal, which moves the fight on from what its poster showed.
        misled, news = poster.misleads(app.route, poster.of_fight(fight)), []
        # A deleted copy knows its dice, so deleting a fight must not buy a fresh roll.
        if not copies_of(app, fight.header.id) and app.repository.restore_fights(fight.header.id):
            news.append("You had deleted this fight, so your copy is back from the bin.")
        judgement, view = judged(app, fight)
        if view is None:
            view, told = _store(app, it)
            news.append(told)
        elif judgement.verdict is Verdict.ADVANCES:
            news.append(take_in(view, it))
        elif not judgement.verdict.needs_consent:
            _learn_identities(view, it)
            news += [_TOLD[judgement.verdict], standing(view.fight)]
        if not judgement.verdict.needs_consent:
            app.go(f"#/fight/{view.id}", replace=True)
        if misled:
            news.append("The link’s preview did not match its fight. This is the fight itself.")
        if told := " ".join(news).strip():
            app.tell(told)

    def show(self, app: App, it: LinkedFight) -> Page:
        fight = it.fight
        judgement, view = judged(app, fight)
        forks = view is not None and judgement.verdict is Verdict.FORKS
        body = macro(
            _TEMPLATE,
            "body",
            judgement.verdict,
            ours=listed([fight.rules.names[seat] for seat in judgement.seats] or [""]),
            disagreement=merging.disagreement(view.fight, fight) if view and forks else "",
            versions=[
                (label, standing(one), one.rules.names, _after_parting(one, other))
                for label, one, other in (
                    [
                        ("Yours, on this device", view.fight, fight),
                        ("Theirs, in the link", fight, view.fight),
                    ]
                    if view
                    else []
                )
            ],
        )
        bar = macro(_TEMPLATE, "bar", judgement.verdict)
        return Page("Check this link", body, bar, system=fight.header.system, secret=True)


LANDING = _Fights()


def _store(app: App, incoming: LinkedFight) -> tuple[View, str]:
    """Store a new fight. It comes with news if it is for a GM or answers a challenge of ours."""
    fight = incoming.fight
    table = merging.arrived(fight, incoming.briefing)
    title, told = claim_answer(app.repository, table)
    if table.hides_anything:
        told = "This is a GM’s copy. What was hidden from the players is hidden here too."
    app.host.announce(standing(fight))
    view = View.of(app, app.repository.add_table(table, title))
    mark_news(view, latest_turn(fight))
    return view, told


def _learn_identities(view: View, incoming: LinkedFight) -> None:
    """A link with no new move may name characters that an earlier one left out."""
    known = view.table.identities
    view.table.learn_identities(incoming.briefing.characters)
    if view.table.identities != known:
        view.app.repository.save_table(view.id, view.table)


def _after_parting(fight: Fight, other: Fight) -> list[Line]:
    start = min(joining.after_parting(fight, other), default=len(fight.events))
    return list(lines(fight, start, min(start + _EVENTS_SHOWN, len(fight.events))))


@action
def accept(app: App) -> None:
    """Another tab may have settled the question meanwhile, so the link is judged again."""
    incoming = decode_linked_fight(app.route)
    judgement, view = judged(app, incoming.fight)
    if view and judgement.verdict is Verdict.OVERREACHES:
        app.tell(take_in(view, incoming))
        app.go(f"#/fight/{view.id}", replace=True)
    else:
        LANDING.arrive(app, incoming)


@action
def keep_mine(app: App) -> None:
    """Keep the stored fight. The other copy has gone its own way, so ours must be sent again."""
    _, view = judged(app, decode_fight(app.route))
    if view:
        if view.table.played_here:
            view.table.outbox.send_again()
        app.repository.save_table(view.id, view.table)
        app.go(f"#/fight/{view.id}", replace=True)


@action
def keep_both(app: App) -> None:
    incoming = decode_linked_fight(app.route)
    _, ours = judged(app, incoming.fight)
    if ours is None:
        LANDING.arrive(app, incoming)
        return
    title = (
        title_of(ours)[: MAX_NAME - len(_THEIRS)] + _THEIRS if title_of(ours) else "Their version"
    )
    table = trust.their_version(ours.table, incoming.fight, incoming.briefing)
    _go_to_theirs(ours, table, title)
    app.tell_saved("This is their version. Yours is unchanged, under Fights.")


@action
def use_theirs(app: App) -> None:
    incoming = decode_linked_fight(app.route)
    judgement, ours = judged(app, incoming.fight)
    if ours is None or judgement.verdict is not Verdict.FORKS:
        LANDING.arrive(app, incoming)
        return
    with app.repository.together(or_refuse=True):
        table = trust.replacement(ours.table, incoming.fight, incoming.briefing)
        theirs = _go_to_theirs(ours, table, title_of(ours))
        app.repository.delete_fight(ours.id)
    narration.move_draft(ours, theirs)
    app.tell_deleted("You go on with their version. Yours is in the bin.", "Keep both")


def _go_to_theirs(ours: View, table: PostTable, title: str) -> View:
    """Store and open the other copy, in the campaign or the tournament that ours is in."""
    app = ours.app
    start = merging.agreed(ours.fight, table.fight)
    theirs = View(
        app, app.repository.add_table(table, title, app.repository.series_of(ours.id)), table
    )
    finish_move(theirs, start)
    mark_news(theirs, start)
    app.go(f"#/fight/{theirs.id}", replace=True)
    return theirs
