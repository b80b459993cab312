"""A finding as CSV. Numbers are numbers, and no text can pass for a formula."""

import csv
import re
from io import StringIO
from math import isnan

from fightcard.analysis.lab.findings import Finding
from fightcard.core.switches import switches
from fightcard.fight.header import Header

_COLUMNS = "chart series label value low_95 high_95 unit note assumption fighters switches".split()
# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_FORMULA_START = r"(^|;)(?=[\s\"]*[-=+@－＝＋＠])"
_BOM = "\ufeff"
"""Without it, Excel reads UTF-8 as a legacy code page."""


def as_csv(finding: Finding, header: Header) -> str:
    fighters = " v ".join(sheet.name for sheet in header.fighters)
    keys = (switch.key for switch in switches(type(header.rulings)))
    rulings = ", ".join(f"{key}: {getattr(header.rulings, key)}" for key in keys)
    file = StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    for chart in finding.charts:
        assumption = f"{chart.assumption} {finding.warning}".rstrip()
        for it in chart.figures:
            numbers = (it.value, *(it.interval or ("", "")))
            row = (chart.title, it.series, it.label, *numbers, it.unit, it.note, assumption)
            writer.writerow(map(_cell, (*row, fighters, rulings)))
    return _BOM + file.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, int | float):
        return "" if isnan(value) else round(value, 6)
    return re.sub(_FORMULA_START, r"\1'", str(value))
