"""A match-up's results, by a designer's questions."""

from functools import partial

from fightcard.analysis.lab.adapting import adaptations
from fightcard.analysis.lab.cases import Case, answer
from fightcard.analysis.lab.exports.study_links import LinkedStudy, encode_study
from fightcard.core import registry
from fightcard_web.lab.running import opening_colours, study
from fightcard_web.lab.studies import QUESTIONS, Asked, Studies, rival_key, switches_of_b
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import DraftSlot
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import render
from fightcard_web.shell.routing import action

SAMPLES = (300, 1_000, 5_000)
_FEWEST_FIGHTS = 10
CASE = DraftSlot("case", Case)
_KEEPING_PLANS = ("outcome", "stats", "switches", "editions")
_OF_THIS_DEVICE = ("fold.", "search", "list_length", "rival", "entrants")


def page(app: App) -> Page:
    form, case = app.form, app.form.memory[CASE]
    header = case.header
    fights = max(_FEWEST_FIGHTS, min(SAMPLES[-1], form.number("fights", SAMPLES[0])))
    subject = case.subject(fights)
    offered = Studies(app, case, subject).offered()
    named = form.text("study")
    chosen = next((it for it in offered if named in (it.key, it.question)), offered[0])
    key, asked = chosen.key, chosen.ask()
    task = partial(answer, case, fights, asked.study)
    link = partial(_link, app, case, key, asked)
    shown = study(app, header, key, (fights, asked.details), task, link=link)

    is_large = subject.analyst.has_dice and not subject.solver
    body = render(
        "lab/results.html",
        form=form,
        subject=subject,
        names=["Everyone against everyone"] if key == "everyone" else subject.rules.names,
        listing=registry.listing(header.system),
        colours=opening_colours(app, header),
        questions={it.question: QUESTIONS[it.question] for it in offered},
        chosen=chosen,
        siblings=[it for it in offered if it.question == chosen.question],
        keeps_plans=key in _KEEPING_PLANS,
        adaptations=[] if key == "everyone" else adaptations(header),
        controls=asked.controls,
        study=shown.body,
        samples=SAMPLES if is_large or shown.is_simulated else (),
    )
    parent = f"#/lab/{header.system}"
    return Page("Lab", body, shown.bar, parent=parent, system=header.system, wide=True)


@action
def choose(app: App, study: str) -> None:
    """Show a study, or the one that answers a question, by its key."""
    app.form.put("study", study)
    app.after_draw(partial(app.host.bring_into_view, "studies"))


def _link(app: App, case: Case, key: str, asked: Asked) -> str:
    system_id = case.header.system
    settings = {k: v for k, v in app.form.values.items() if not k.startswith(_OF_THIS_DEVICE)}
    settings["study"] = key
    if app.form.draft:
        changed = (it for _, it in switches_of_b(app, case).parts if it.is_edited)
        settings |= {it.name: str(it.read()) for it in changed}
    if asked.rival:
        settings["rival"] = rival_key(system_id, asked.rival)
    entrants = tuple(sheet.model_dump(mode="json") for sheet in asked.entrants)
    linked = LinkedStudy(case=case.model_copy(update={"entrants": entrants}), settings=settings)
    return f"{app.host.address}#/s/{encode_study(linked)}"
