"""One match-up, A, beside the same under other switches or another edition, B."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import nan

from fightcard.analysis.lab.adapting import moved_to
from fightcard.analysis.lab.bench import bench_of
from fightcard.analysis.lab.findings import SERIES, Chart, Figure, Finding, Kind
from fightcard.analysis.lab.gains import Variant, is_clear
from fightcard.analysis.lab.outcome import WINNERS
from fightcard.analysis.lab.subject import Subject
from fightcard.core.editions.edition import Edition
from fightcard.core.facts import Names, isolated
from fightcard.core.switches import Setting, switches
from fightcard.core.work import Work, portion
from fightcard.errors import Refusal
from fightcard.fight.header import Header


def side_by_side(subject: Subject, rulings: Mapping[str, Setting]) -> Work[Finding]:
    """The match-up under its own switches, A, and under these, B."""
    return (yield from _compared(subject, subject.variant(subject.header.varied(rulings=rulings))))


def under_edition(subject: Subject, edition: Edition) -> Work[Finding]:
    """The match-up under its own edition, A, and under this one, B."""
    other, notes = moved_to(subject.header, edition)
    try:
        variant = Subject.planned(other, subject.written_plans, subject.fights)
    except Refusal:
        subject, variant = subject.unplanned(), Subject(other, fights=subject.fights)
        notes.append("The file’s plans cannot be kept under B, so both set them aside.")
    return (yield from _compared(subject, variant, notes))


def _compared(subject: Subject, variant: Subject, notes: Sequence[str] = ()) -> Work[Finding]:
    header, other, bench = subject.header, variant.header, bench_of(subject.header.system)
    legend = " ".join(_differences(header, other)) or "A and B are the same."
    if bool(subject.solver) != bool(variant.solver):
        # Best play against rules of thumb would measure the players and not the rules.
        subject, variant = subject.simulated(), variant.simulated()
        notes = [*notes, "Only one of them can be solved exactly, so both are simulated."]
    first = yield from portion(bench.outcome(subject), 0, 0.5)
    second = yield from portion(bench.outcome(variant), 0.5, 1)
    side = bench.side_name(subject.rules, 0)
    change = Variant("b", f"{side}, from A to B", variant)
    changes = yield from portion(bench.gains(subject, change, 0), 1, 1)

    findings = zip(SERIES, (first, second), strict=True)
    warning = " ".join(f"{series}: {found.warning}" for series, found in findings if found.warning)
    charts = (*paired(first, second), *(replace(it, kind=Kind.NUMBERS) for it in changes))
    gain = changes[0].figures[0]
    if header.edition == other.edition:
        headline = _who_gains("The change", gain, gain.value > 0, side, subject.rules.names)
    else:
        # The match-up's own edition is the change, unless it is the author's.
        is_b = header.edition.is_authors
        changed = f"“{isolated((other if is_b else header).edition.title)}”"
        headline = _who_gains(changed, gain, (gain.value > 0) == is_b, side, subject.rules.names)
    summary = " ".join([legend, *_in_a_sentence(first, second, side), *notes])
    return Finding(headline, summary, charts, warning, other)


def _who_gains(what: str, change: Figure, is_gain: bool, side: str, names: Names) -> str:
    """`change` is the first fighter's, who is on `side`."""
    if not is_clear(change):
        return f"{what} favours nobody{' clearly' if change.interval else ''}"
    if is_gain:
        return f"{what} favours {side}"
    return f"{what} is worse for {side}" if len(names) > 2 else f"{what} favours {names[1]}"


def _in_a_sentence(first: Finding, second: Finding, side: str) -> Iterator[str]:
    if (a := first.chart(WINNERS)) and (b := second.chart(WINNERS)):
        before, after = a.figure("first"), b.figure("first")
        yield f"Wins for {side}: {before.text} under A, and {after.text} under B."


def _differences(first: Header, second: Header) -> Iterator[str]:
    if first.edition != second.edition:
        yield f"A is “{isolated(first.edition.title)}”, B is “{isolated(second.edition.title)}”."
    for switch in switches(type(first.rulings)):
        labels = dict(switch.settings)
        a, b = (labels[getattr(header.rulings, switch.key)] for header in (first, second))
        if a != b:
            yield f"{switch.label}: A is “{a}”, B is “{b}”."


def paired(*findings: Finding) -> Iterator[Chart]:
    """Each chart with both findings' figures. Spans of rounds differ, so those are left out."""
    keyed = [{chart.key: chart for chart in finding.charts} for finding in findings]
    for key, chart in (keyed[0] | keyed[1]).items():
        if chart.kind is Kind.COLUMNS:
            continue
        pair = {series: its[key] for series, its in zip(SERIES, keyed, strict=True) if key in its}
        rows = {figure.key: figure for one in pair.values() for figure in one.figures}
        figures = (
            replace(_like(row, one), series=series)
            for row in rows.values()
            for series, one in pair.items()
        )
        assumption = chart.assumption
        if any(one.assumption != assumption for one in pair.values()):
            assumption = " ".join(f"{series}: {one.assumption}" for series, one in pair.items())
        kind = Kind.BARS if chart.kind is Kind.SPLIT else chart.kind
        yield Chart(key, kind, chart.title, tuple(figures), assumption, chart.caption)


def _like(row: Figure, chart: Chart) -> Figure:
    absent = Figure(row.key, row.label, nan, "none", row.unit, corner=row.corner)
    return next((figure for figure in chart.figures if figure.key == row.key), absent)
