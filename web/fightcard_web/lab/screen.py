"""The playtest lab: a game, then a match-up, then its results."""

from collections.abc import Mapping

from fightcard.analysis.lab.cases import Case
from fightcard.analysis.questions.matchup import read_matchup
from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.switches import Setting
from fightcard.core.typed.lenient import with_plain_keys
from fightcard.errors import Refusal
from fightcard.fight.header import Header
from fightcard.formats.files import read_json
from fightcard_web.lab import results
from fightcard_web.lab.running import FOR_GMS
from fightcard_web.lab.studies import rival_key
from fightcard_web.seam.view import View
from fightcard_web.setup.fighters.picker import Picker
from fightcard_web.setup.line_up import LineUp
from fightcard_web.setup.line_up_form import LineUpForm
from fightcard_web.shell.app import App
from fightcard_web.shell.model_draft import MODEL
from fightcard_web.shell.page import Page, Redirect
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action


def show(app: App, system_id: str = "", part: str = "") -> Page | Redirect:
    if not system_id:
        return Redirect("#/design")
    line_up = LineUpForm(app, system_id, "lab")
    if part == "results":
        has_case = results.CASE in app.form.memory
        return results.page(app) if has_case else Redirect(f"#/lab/{system_id}")
    bar = macro("lab/controls.html", "line_up_bar", bool(line_up.sheets()))
    return Page(
        "Lab", line_up.draw("The match-up"), bar, parent="#/design", system=system_id, wide=True
    )


def picker(app: App, system_id: str = "", part: str = "") -> Picker:
    return LineUpForm(app, system_id, "lab").picker


def under(app: App, system_id: str, edition: Edition) -> None:
    """Open the lab's line-up under these rules."""
    LineUpForm(app, system_id, "lab").use(edition)
    app.go(f"#/lab/{system_id}")


def ask(
    app: App, system_id: str, edition: Edition, question: str, rival: Edition | None = None
) -> None:
    """Open the answer to one of `QUESTIONS`, or a study, for these rules and the examples."""
    settings = {"study": question} | ({"rival": rival_key(system_id, rival)} if rival else {})
    app.go(loaded(app, example_case(system_id, edition), settings))


@action
def run(app: App, tab: str = "") -> None:
    header = LineUpForm.shown(app).line_up().header
    last = app.form_of(f"#/lab/{header.system}/results").memory.get(results.CASE)
    case = Case(header=header)
    if last and last.header == header.model_copy(update={"id": last.header.id}):
        # An unchanged match-up keeps its file's plans, and all that was found.
        case = Case(header=last.header, plans=last.plans)
    app.go(_prepared(app, case, {"study": tab}))


@action
def run_example(app: App, tab: str = "") -> None:
    line_up = LineUpForm.shown(app)
    case = example_case(line_up.system.id, line_up.edition, line_up.rulings())
    app.go(loaded(app, case, {"study": tab}))


@action
def from_fight(app: App, record_id: str) -> None:
    table = View.of(app, record_id).table
    case = Case(header=table.fight.header)
    LineUpForm(app, case.header.system, "lab").load(LineUp.as_begun(table))
    app.go(_prepared(app, case, {}))
    app.form.memory[FOR_GMS] = table.hides_anything


@action
def from_file(app: App, data: bytes | str) -> None:
    try:
        matchup = read_matchup(data)
    except Refusal as refusal:
        raise Refusal(f"That match-up cannot be opened. {refusal}", "file") from None
    written = read_json(data)
    assert isinstance(written, dict)
    plans = tuple(it and with_plain_keys(it) for it in with_plain_keys(written).get("plans") or ())
    app.go(loaded(app, Case(header=matchup.header, plans=plans), {}))


def example_case(
    system_id: str, edition: Edition, rulings: Mapping[str, Setting] | None = None
) -> Case:
    fighters = [edition.adapted(sheet) for sheet in registry.system(system_id).example]
    return Case(header=Header.new(system_id, fighters, rulings, edition))


def loaded(app: App, case: Case, settings: Mapping[str, str]) -> str:
    """Fill in the line-up as well as the results screen, and give the latter's route."""
    LineUpForm(app, case.header.system, "lab").load(LineUp.of_strangers(case.header))
    route = _prepared(app, case, settings)
    app.form_of(route).memory.pop(FOR_GMS)
    return route


def _prepared(app: App, case: Case, settings: Mapping[str, str]) -> str:
    """Fill in the results screen, and give its route."""
    route = f"#/lab/{case.header.system}/results"
    form = app.form_of(route)
    form.values, form.memory[results.CASE] = dict(settings), case
    form.memory.pop(MODEL)
    return route
