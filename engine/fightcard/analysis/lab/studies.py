"""The what-ifs of every system: one more point in each stat, other switches, another edition."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import nan

from fightcard.analysis.lab.bench import SheetData, Stat, bench_of
from fightcard.analysis.lab.findings import SERIES, Chart, Figure, Finding, Kind
from fightcard.analysis.lab.gains import is_clear, ranked
from fightcard.analysis.lab.subject import Subject
from fightcard.core.editions import Edition
from fightcard.core.facts import Names, isolated, listed
from fightcard.core.models import Sheet
from fightcard.core.protocol import Seat
from fightcard.core.switches import Setting, switches
from fightcard.core.work import Work, portion
from fightcard.errors import Refusal
from fightcard.fight.header import Header


def outcome_of(subject: Subject) -> Work[Finding]:
    return bench_of(subject.header.system).outcome(subject)


def fitted(subject: Subject, grade: str) -> Work[Finding]:
    return bench_of(subject.header.system).trials.fit(subject, grade)


def stat_worths(subject: Subject, seat: Seat) -> Work[Finding]:
    stats = bench_of(subject.header.system).stats(subject.rules, seat)
    singles: list[Chart] = []
    capped = []
    for place, stat in enumerate(stats):
        span = place / len(stats), (place + 1) / len(stats)
        found = yield from portion(_stat_worth(subject, seat, stat), *span)
        singles += found
        if not found:
            capped.append(stat.label)
        subject.show(Finding(f"After {place + 1} of {len(stats)} stats", "", ranked(singles)))

    charts, name = ranked(singles), subject.rules.names[seat]
    best = next(
        (c.figures[0] for c in charts if c.figures[0].value > 0 and is_clear(c.figures[0])), None
    )
    summary = f"Each of {name}’s stats is raised in turn, with all else as it is."
    if capped:
        summary += f" {listed(capped)} cannot go higher."
    if any(it.interval and it.value < 0 and is_clear(it) for c in charts for it in c.figures):
        summary += " Where a point does harm, it may be tempting the bot into worse picks."
    return Finding(f"Best: {best.label}" if best else "No point clearly helps", summary, charts)


def _stat_worth(subject: Subject, seat: Seat, stat: Stat) -> Work[list[Chart]]:
    """Of the least raise that changes anything, or of one point; none at the stat's limit."""
    header, bench = subject.header, bench_of(subject.header.system)
    one_point: list[Chart] = []
    for points in range(1, stat.reach + 1):
        sheet = header.fighters[seat].model_dump(mode="json")
        label = f"{stat.label} {stat.value_in(sheet)} → {stat.value_in(sheet) + points}"
        bench.add(sheet, stat, points)
        sheets: list[Sheet | SheetData] = list(header.fighters)
        sheets[seat] = sheet
        try:
            variant = subject.variant(header.varied(sheets))
        except Refusal:
            break
        charts = yield from bench.gains(subject, variant, seat, label)
        if charts[0].figures[0].value:
            return charts
        one_point = one_point or charts
    return one_point


def side_by_side(subject: Subject, rulings: Mapping[str, Setting]) -> Work[Finding]:
    """The match-up under its own switches, A, and under these, B."""
    return (yield from _compared(subject, subject.header.varied(rulings=rulings)))


def under_edition(subject: Subject, edition: Edition) -> Work[Finding]:
    """The match-up under its own edition, A, and under this one, B."""
    return (yield from _compared(subject, with_edition(subject.header, edition)))


def with_edition(header: Header, edition: Edition) -> Header:
    try:
        other = Header.new(header.system, header.fighters, header.rulings, edition)
    except Refusal as refusal:
        raise Refusal(f"These fighters do not fit “{isolated(edition.name)}”. {refusal}") from None
    return other.model_copy(update={"revision": header.revision})


def _compared(subject: Subject, other: Header) -> Work[Finding]:
    header, bench = subject.header, bench_of(subject.header.system)
    variant = subject.variant(other)
    summary = " ".join(_differences(header, other)) or "A and B are the same."
    if bool(subject.solver) != bool(variant.solver):
        # Best play against rules of thumb would measure the players and not the rules.
        subject, variant = subject.simulated(), variant.simulated()
        summary += " Only one of them can be solved exactly, so both are simulated."
    first = yield from portion(bench.outcome(subject), 0, 0.5)
    second = yield from portion(bench.outcome(variant), 0.5, 1)
    side = bench.side_name(subject.rules, 0)
    changes = yield from portion(bench.gains(subject, variant, 0, f"{side}, from A to B"), 1, 1)

    findings = zip(SERIES, (first, second), strict=True)
    warning = " ".join(f"{series}: {found.warning}" for series, found in findings if found.warning)
    charts = (*paired(first, second), *(replace(it, kind=Kind.NUMBERS) for it in changes))
    headline = _who_gains(changes[0].figures[0], side, subject.rules.names)
    return Finding(headline, summary, charts, warning, other)


def _who_gains(change: Figure, side: str, names: Names) -> str:
    """`change` is the first fighter's, who is on `side`."""
    if not is_clear(change):
        return "B favours nobody clearly" if change.interval else "B favours nobody"
    if change.value > 0:
        return f"B favours {side}"
    return f"B is worse for {side}" if len(names) > 2 else f"B favours {names[1]}"


def _differences(first: Header, second: Header) -> Iterator[str]:
    if first.edition != second.edition:
        yield f"A is “{isolated(first.edition.name)}”, B is “{isolated(second.edition.name)}”."
    for switch in switches(type(first.rulings)):
        labels = dict(switch.settings)
        a, b = (labels[getattr(header.rulings, switch.key)] for header in (first, second))
        if a != b:
            yield f"{switch.label}: A is “{a}”, B is “{b}”."


def paired(*findings: Finding) -> Iterator[Chart]:
    """Each chart with both findings' figures. Spans of rounds differ, so those are left out."""
    titled = [{chart.title: chart for chart in finding.charts} for finding in findings]
    for title, chart in (titled[0] | titled[1]).items():
        if chart.kind is Kind.COLUMNS:
            continue
        pair = {
            series: its[title] for series, its in zip(SERIES, titled, strict=True) if title in its
        }
        rows = {figure.label: figure for one in pair.values() for figure in one.figures}
        figures = (
            replace(_like(row, one), series=series)
            for row in rows.values()
            for series, one in pair.items()
        )
        assumption = chart.assumption
        if any(one.assumption != assumption for one in pair.values()):
            assumption = " ".join(f"{series}: {one.assumption}" for series, one in pair.items())
        kind = Kind.BARS if chart.kind is Kind.SPLIT else chart.kind
        yield Chart(kind, title, tuple(figures), assumption, chart.caption)


def _like(row: Figure, chart: Chart) -> Figure:
    absent = Figure(row.label, nan, "none", row.unit, corner=row.corner)
    return next((figure for figure in chart.figures if figure.label == row.label), absent)
