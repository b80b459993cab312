"""`#/tournament/ID`: the bracket or the standings, and the ways to start the bout in hand."""

from functools import partial
from typing import Literal

from fightcard.analysis.bots.bots import SENSIBLE
from fightcard.core import registry
from fightcard.core.facts import isolated
from fightcard.errors import Refusal
from fightcard.fight.brackets import Pair
from fightcard_web.saved import bout_results
from fightcard_web.saved.models.tournament import FORMATS, Meeting, Tournament
from fightcard_web.saved.series import hiding_in
from fightcard_web.seam.view import View
from fightcard_web.setup.starting import start_fight
from fightcard_web.sharing.send_page import Sendable, go_to_send
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.page import NOTHING, Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action
from fightcard_web.tournament import awarding, bouts, wording

_SELECTED = Slot[Pair]()
_ROUNDS_ON_A_PHONE = 3


def show(app: App, record_id: str) -> Page:
    repository, form = app.repository, app.form
    tournament = bout_results.required(repository, record_id)
    to_start = [
        it for it in tournament.due if not bouts.running(repository, tournament.meeting(it))
    ]
    pair = form.memory.get(_SELECTED)
    if pair not in tournament.pairs:
        pair = next(iter([*to_start, *tournament.due]), None)
    meeting = tournament.meeting(pair)
    body = render(
        "tournament/screen.html",
        form=form,
        tournament=tournament,
        kicker=f"{registry.listing(tournament.system).title} · {FORMATS[tournament.format]}",
        wording=wording,
        pair=pair,
        meeting=meeting,
        fight=repository.fight_summary(meeting.fight) if meeting and meeting.fight else None,
        to_start=to_start,
        question=awarding.question(app, tournament, pair),
        in_view=_rounds_in_view(app, tournament, pair),
    )
    bar = NOTHING
    if pair in to_start:
        label = "Fight: " + " v ".join(tournament.names[it] for it in pair)
        button = (label, "tournament.screen.start", "primary")
        bar = macro("ui/controls.html", "button", *button, pair=pair, how="table")
    elif fight_id := bouts.running(repository, meeting):
        link = ("Carry on the bout", f"#/fight/{fight_id}", "primary")
        bar = macro("ui/controls.html", "link_button", *link)
    return Page(
        "Tournament", body, bar, parent="#/tournaments", system=tournament.system, wide=True
    )


def _rounds_in_view(app: App, tournament: Tournament, pair: Pair | None) -> range:
    """The rounds of a knock-out that a phone has room for: from the bout in hand, unless moved."""
    rounds = [[bout.pair for bout in bouts] for _, bouts in tournament.rounds]
    usual = next((n for n, pairs in enumerate(rounds) if pair and pair in pairs), len(rounds))
    first = max(0, min(app.form.number("first_round", usual), len(rounds) - _ROUNDS_ON_A_PHONE))
    return range(len(rounds))[first : first + _ROUNDS_ON_A_PHONE]


@action
def select(app: App, pair: list[int]) -> None:
    app.form.memory[_SELECTED] = pair[0], pair[1]
    awarding.cancel(app)
    app.after_draw(partial(app.host.bring_into_view, "bout"))


@action
def start(app: App, pair: list[int], how: Literal["table", "phones", "post", "bots"]) -> None:
    id, repository, bout = app.route_args[0], app.repository, (pair[0], pair[1])
    tournament = bout_results.required(repository, id)
    if bout not in tournament.due:
        raise Refusal("That bout has been decided meanwhile.")
    app.form.memory.pop(_SELECTED)
    app.form.values.pop("first_round", None)
    awarding.cancel(app)
    if fight_id := bouts.running(repository, tournament.meeting(bout)):
        app.go(f"#/fight/{fight_id}")
        return

    def prepare(view: View) -> None:
        # Whoever runs a tournament may play neither fighter. Send lets them choose one.
        view.table.play_as(() if how == "post" else None)
        started = Meeting(pair=bout, fight=view.id)
        bout_results.save(repository, id, tournament.with_meeting(bout, started))

    bot = SENSIBLE if how == "bots" else ""
    view = start_fight(
        app,
        bouts.line_up_of(tournament, bout, bot, hiding_in(repository, id)),
        title=wording.bout_title(tournament, bout),
        series=id,
        prepare=prepare,
        replace=False,
    )
    if how == "post":
        app.go(f"#/share/{view.id}")
    elif how == "phones":
        app.go(f"#/host/{view.id}")


@action
def send(app: App) -> None:
    tournament = bout_results.required(app.repository, app.route_args[0])
    about = "How the tournament stands, as a post for a forum or a chat."
    it = Sendable(
        tournament.name, about, "", post=lambda markup, _: wording.post_of(tournament, markup)
    )
    go_to_send(app, it, system=tournament.system)


@action
def delete(app: App) -> None:
    record = app.repository.documents.required(Tournament, app.route_args[0])
    app.repository.delete_document(record.id)
    app.back("#/tournaments")
    app.tell_deleted(f"{isolated(record.name)} is deleted. Its fights stay.")
