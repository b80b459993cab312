"""A match-up's results, one study to a tab."""

from collections.abc import Callable, Hashable
from functools import partial

from markupsafe import Markup

from fightcard.analysis.lab.bench import bench_of
from fightcard.analysis.lab.findings import Finding
from fightcard.analysis.lab.studies import side_by_side, stat_worths
from fightcard.analysis.lab.subject import Subject
from fightcard.core import registry
from fightcard.core.models import Rulings
from fightcard.core.work import Work
from fightcard_web.lab.running import study
from fightcard_web.setup.line_up import choosable_switches, chosen_rulings
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.page import NOTHING, Page
from fightcard_web.shell.rendering import macro, render

SAMPLES = (300, 1_000, 5_000)
_OUTCOME, _STATS, _SWITCHES = "Outcome", "Stats", "Switches"
_CONTROLS = "lab/controls.html"

_Tab = tuple[Markup, Hashable, Callable[[], Work[Finding]]]
"""Its controls, what they are set to, and the study."""
SUBJECT = Slot[Subject]()


def page(app: App) -> Page:
    form, subject = app.form, _subject(app.form)
    header, bench = subject.header, bench_of(subject.header.system)
    title = form.text("study", _OUTCOME)
    if title == _STATS:
        controls, details, start = _stats(form, subject)
    elif title == _SWITCHES:
        controls, details, start = _switches(form, subject)
    else:
        controls, details = NOTHING, None
        start = partial(bench.studies().get(title, bench.outcome), subject)
    shown = study(app, header, title, (subject.fights, details), start)

    charts = shown.finding.charts if shown.finding else ()
    is_large = subject.analyst.has_dice and not subject.solver
    body = render(
        "lab/results.html",
        form=form,
        subject=subject,
        listing=registry.listing(header.system),
        titles=(_OUTCOME, _STATS, _SWITCHES, *bench.studies()),
        title=title,
        controls=controls,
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


def _stats(form: Form, subject: Subject) -> _Tab:
    seat = form.number("seat")
    controls = macro(_CONTROLS, "whose_stats", form, list(enumerate(subject.rules.names)))
    return controls, seat, partial(stat_worths, subject, seat)


def _switches(form: Form, subject: Subject) -> _Tab:
    own = subject.header.rulings
    rulings = chosen_rulings(
        form, "b", _changed(own, bench_of(subject.header.system).telling_switch)
    )
    controls = macro(_CONTROLS, "other_switches", form, choosable_switches(type(own)), own, rulings)
    return controls, tuple(rulings.values()), partial(side_by_side, subject, rulings)


def _changed(rulings: Rulings, key: str) -> Rulings:
    """So that the comparison has something to show before any switch is touched."""
    switch = next(it for it in choosable_switches(type(rulings)) if it.key == key)
    values = [value for value, _ in switch.settings]
    following = (values.index(getattr(rulings, key)) + 1) % len(values)
    return rulings.model_copy(update={key: values[following]})
