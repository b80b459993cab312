"""A finding as CSV. Numbers are numbers, and no text can pass for a formula."""

from collections.abc import Callable, Iterable, Mapping
from math import isnan

from fightcard.analysis.lab.adapting import adaptations
from fightcard.analysis.lab.findings import SERIES, Finding
from fightcard.core import registry
from fightcard.core.switches import switches
from fightcard.fight.header import Header
from fightcard.formats.spreadsheets.cells import csv_text, without_formulas

_COLUMNS = (
    "chart series label value low_95 high_95 unit note assumption fighters switches "
    "system edition shown_as finding"
).split()


def as_csv(finding: Finding, header: Header) -> str:
    """Every row stands alone: it says what was found, of whom, and under which rules."""
    headers = dict(zip(SERIES, (header, finding.compared or header), strict=True))
    title = registry.listing(header.system).title
    names = finding.names(header)
    fighters = (" v " if len(names) == 2 else ", ").join(names)
    adapted = [] if finding.entrants else adaptations(header)
    rows: list[Iterable[object]] = [_COLUMNS]
    charts = [(part, it) for part in finding.sections for it in part.charts]
    for part, chart in charts:
        found = f"{part.headline}. {part.summary}".replace("\n", " ").rstrip()
        assumption = " ".join(
            filter(None, (chart.assumption, chart.caption, part.warning, *adapted))
        )
        for it in chart.figures:
            its = {it.series: headers[it.series]} if it.series else headers
            numbers = (it.value, *(it.interval or ("", "")))
            row = (chart.title, it.series, it.full_label, *numbers, it.unit, it.note, assumption)
            rules = _each(its, _switches), title, _each(its, lambda one: one.edition.title)
            rows.append(map(_cell, (*row, fighters, *rules, it.text, found)))
    return csv_text(rows)


def _each(headers: Mapping[str, Header], tell: Callable[[Header], str]) -> str:
    """Describe the headers: once if every series agrees, and otherwise series by series."""
    told = {series: tell(header) for series, header in headers.items()}
    if len(set(told.values())) == 1:
        return told.popitem()[1]
    return " | ".join(f"{series}: {text}" for series, text in told.items())


def _switches(header: Header) -> str:
    keys = (switch.key for switch in switches(type(header.rulings)))
    return ", ".join(f"{key}: {getattr(header.rulings, key)}" for key in keys)


def _cell(value: object) -> object:
    if isinstance(value, int | float):
        return "" if isnan(value) else round(value, 6)
    return without_formulas(str(value))
