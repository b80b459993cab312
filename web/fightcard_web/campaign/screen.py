"""One campaign: its party, what is to come, and what has been fought."""

from markupsafe import Markup

from fightcard.core import registry
from fightcard.fight.events import Narrated
from fightcard_web.campaign.grading import graded
from fightcard_web.campaign.picking import Recruits
from fightcard_web.campaign.running import Running
from fightcard_web.saved.models.campaign import MAX_FIGHTS, Played
from fightcard_web.seam.editions import edition_by_key, newer_version
from fightcard_web.seam.view import View
from fightcard_web.setup.fighters.edition_choice import edition_options, rules_route
from fightcard_web.setup.starting import start_fight
from fightcard_web.setup.switches import switches_in
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action

_PARTS = "campaign/parts.html"
_FIGHTS_SHOWN = 10


def show(app: App, id: str) -> Page:
    running, repository = Running(app, id), app.repository
    campaign, system_id = running.campaign, running.system.id
    shown = running.fights[-app.form.number("fights", _FIGHTS_SHOWN) :]
    body = render(
        "campaign/screen.html",
        form=app.form,
        running=running,
        campaign=campaign,
        listings=registry.listings(),
        recruits=Recruits(app, running.route, running),
        to_come=graded(app, running, running.to_come),
        fights=[(it, repository.fight_summary(it.fight)) for it in reversed(shown)],
        rulings=switches_in(Form(), campaign.played_rulings()),
        newer=newer_version(repository, system_id, running.edition),
        editions=edition_options(repository, system_id, running.edition),
        rules_route=rules_route(repository, system_id, running.edition),
    )
    bar = _bar(running)
    return Page("Campaign", body, bar, parent="#/campaigns", system=system_id, wide=True)


def picker(app: App, id: str) -> Recruits:
    running = Running(app, id)
    return Recruits(app, running.route, running)


def _bar(running: Running) -> Markup:
    last = running.last_fight
    if last and not last.finished:
        route = f"#/fight/{last.id}"
        return macro("ui/controls.html", "link_button", "Carry on the fight", route, "primary")
    return macro(_PARTS, "next_bar", running)


@action
def start(app: App, campaign_id: str, key: int) -> None:
    """Start an encounter, from the campaign's screen or from the end of the fight before."""
    running = Running(app, campaign_id)
    encounter = running.campaign.encounter(key)

    def prepare(view: View) -> None:
        if encounter.notes:
            view.table.gm_notes.append(Narrated(text=encounter.notes, round=1))
        played = Played(fight=view.id, encounter=key, title=encounter.name, is_over=False)
        running.save(fights=(*running.campaign.fights, played)[-MAX_FIGHTS:])

    start_fight(
        app,
        running.line_up(encounter),
        title=encounter.name,
        series=running.id,
        prepare=prepare,
        replace=app.route != running.route,
    )
    if running.absences:
        app.tell(f"Sitting this one out: {running.absences}")


@action
def dismiss(app: App, character_id: str) -> None:
    running = Running.shown(app)
    running.save(party=tuple(it for it in running.campaign.party if it.character != character_id))


@action
def move(app: App, key: int, by: int) -> None:
    """Swap an encounter with the one before or after it among those to come."""
    running = Running.shown(app)
    order, to_come = list(running.campaign.encounters), running.to_come
    for encounter, other in zip(to_come[::by], to_come[::by][1:], strict=False):
        if encounter.key == key:
            here, there = order.index(encounter), order.index(other)
            order[here], order[there] = other, encounter
            running.save(**dict(running.campaign.reordered(order)))


@action
def set_switch(app: App, name: str, value: str) -> None:
    """Change one of the campaign's switches and save it at once, so no screen keeps a draft."""
    running, key = Running.shown(app), name.rpartition(".")[2]
    switches = switches_in(Form(), running.campaign.played_rulings())
    switches.form.put(name, value)
    running.save(rulings=running.campaign.rulings | {key: switches[key].read()})


@action
def use_edition(app: App, key: str) -> None:
    running = Running.shown(app)
    if key:
        edition = edition_by_key(app.repository, running.system.id, key).edition
        running.save(**dict(running.campaign.under(edition)))


@action
def rename(app: App) -> None:
    running = Running.shown(app)
    running.save(name=app.form.text("name", running.campaign.name))
    app.form.values.pop("name", None)
    app.tell_saved("The campaign is renamed.")


@action
def delete(app: App) -> None:
    app.repository.delete_document(Running.shown(app).id)
    app.back("#/campaigns")
    app.tell_deleted("The campaign is deleted. Its characters and fights stay.")
