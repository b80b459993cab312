"""A match-up's results, one study to a tab."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from fightcard.analysis.lab.bench import Study, bench_of
from fightcard.analysis.lab.findings import Finding
from fightcard.analysis.lab.studies import side_by_side, stat_worths, under_edition
from fightcard.analysis.lab.subject import Subject
from fightcard.core import registry
from fightcard.core.models import Rulings
from fightcard.core.work import Work
from fightcard_web.lab.running import side_colours, study
from fightcard_web.seam.editions import Shelved, shelf
from fightcard_web.setup.line_up import choosable_switches, chosen_rulings
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.page import NOTHING, Page
from fightcard_web.shell.rendering import macro, render

SAMPLES = (300, 1_000, 5_000)
_CONTROLS = "lab/controls.html"

SUBJECT = Slot[Subject]()


@dataclass(frozen=True, slots=True)
class _Question:
    start: Callable[[], Work[Finding]]
    controls: Markup = NOTHING
    details: Hashable = None
    """What the controls are set to."""


@dataclass(frozen=True, slots=True)
class _Tab:
    label: str
    ask: Callable[[Form, Subject], _Question]


def page(app: App) -> Page:
    form, subject = app.form, _subject(app.form)
    header, tabs = subject.header, _tabs(app, subject)
    key = form.text("study") if form.text("study") in tabs else "outcome"
    question = tabs[key].ask(form, subject)
    shown = study(app, header, key, (subject.fights, question.details), question.start)

    charts = shown.finding.charts if shown.finding else ()
    is_large = subject.analyst.has_dice and not subject.solver
    body = render(
        "lab/results.html",
        form=form,
        subject=subject,
        listing=registry.listing(header.system),
        colours=side_colours(app, header),
        tabs=tabs,
        chosen=key,
        controls=question.controls,
        study=shown.body,
        samples=SAMPLES if is_large or any(chart.is_simulated for chart in charts) else (),
    )
    # The match-up is gone after a reload, so this screen must not be painted again.
    parent = f"#/lab/{header.system}"
    return Page("Lab", body, shown.bar, parent=parent, system=header.system, wide=True, secret=True)


def _subject(form: Form) -> Subject:
    subject = form.memory[SUBJECT]
    fights = form.number("fights", SAMPLES[0])
    if subject.fights != fights:
        subject = form.memory[SUBJECT] = Subject(subject.header, subject.analyst, fights)
    return subject


def _tabs(app: App, subject: Subject) -> dict[str, _Tab]:
    """By key. A study that has nothing to vary in this system is left out."""
    header, bench = subject.header, bench_of(subject.header.system)
    tabs = {"outcome": _Tab("Outcome", partial(_plain, bench.outcome))}
    if bench.stats(subject.rules, 0):
        tabs["stats"] = _Tab("Stats", _stats)
    if choosable_switches(type(header.rulings)):
        tabs["switches"] = _Tab("Switches", _switches)
    if not header.edition.is_authors:
        others = [it for it in shelf(app.repository, header.system) if it.edition != header.edition]
        tabs["editions"] = _Tab("Editions", partial(_editions, others))
    return tabs | {it.key: _Tab(it.label, partial(_plain, it.run)) for it in bench.own_studies()}


def _plain(run: Study, _form: Form, subject: Subject) -> _Question:
    return _Question(partial(run, subject))


def _stats(form: Form, subject: Subject) -> _Question:
    seat = form.number("seat")
    controls = macro(_CONTROLS, "whose_stats", form, list(enumerate(subject.rules.names)))
    return _Question(partial(stat_worths, subject, seat), controls, seat)


def _switches(form: Form, subject: Subject) -> _Question:
    own = subject.header.rulings
    rulings = chosen_rulings(
        form, "b", _changed(own, bench_of(subject.header.system).telling_switch)
    )
    controls = macro(_CONTROLS, "other_switches", form, choosable_switches(type(own)), own, rulings)
    return _Question(partial(side_by_side, subject, rulings), controls, tuple(rulings.values()))


def _editions(others: Sequence[Shelved], form: Form, subject: Subject) -> _Question:
    other = next((it for it in others if it.key == form.text("edition_b")), others[0])
    options = [(it.key, it.edition.name) for it in others]
    controls = macro(_CONTROLS, "other_edition", form, options) if others[1:] else NOTHING
    start = partial(under_edition, subject, other.edition)
    return _Question(start, controls, other.edition.model_dump_json())


def _changed(rulings: Rulings, key: str) -> Rulings:
    """So that the comparison has something to show before any switch is touched."""
    switches = choosable_switches(type(rulings))
    switch = next((it for it in switches if it.key == key), switches[0])
    values = [value for value, _ in switch.settings]
    following = (values.index(getattr(rulings, switch.key)) + 1) % len(values)
    return rulings.model_copy(update={switch.key: values[following]})
