"""What each power does for its holder: which decides fights, and which is never worth calling."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import islice

from fightcard.analysis.lab.bench import bench_of
from fightcard.analysis.lab.findings import POINTS, Chart, Figure, Finding
from fightcard.analysis.lab.gains import NOTICEABLE, Variant, is_clear, ranked
from fightcard.analysis.lab.subject import Subject
from fightcard.analysis.questions.power_worth import without_power
from fightcard.core.facts import isolated, listed
from fightcard.core.powers.holders import PoweredEdition, PoweredSheet
from fightcard.core.powers.models import Power
from fightcard.core.protocol import Seat
from fightcard.core.work import Work, finish, portion
from fightcard.fight.header import Header

MOST_WEIGHED = 12
DECISIVE = 20
"""A power is decisive from this many percentage points of the chance to win."""


class Verdict(StrEnum):
    """The note beside a power's figure."""

    DECIDES = "Decides fights"
    UNCALLED = "Never worth calling"
    HARMS = "Harms its holder"
    IDLE = "Makes no real difference"


@dataclass(frozen=True, slots=True)
class _Trial:
    key: str
    label: str
    power: Power
    seat: Seat
    without: Header


def powers_study(subject: Subject) -> Work[Finding]:
    """The report's question on powers, asked alone."""
    found = yield from powers_weighed(subject.unplanned())
    return found or Finding("Nothing to weigh", "Nobody here has a power.", ())


def powers_weighed(subject: Subject) -> Work[Finding | None]:
    trials = list(islice(_trials(subject), MOST_WEIGHED + 1))
    weighed = trials[:MOST_WEIGHED]
    if not weighed:
        return None
    bench, singles = bench_of(subject.header.system), list[Chart]()
    verdicts: list[tuple[_Trial, Verdict]] = []
    for done, trial in enumerate(weighed):
        without = Subject(trial.without, fights=subject.fights)
        work = bench.gains(without, Variant(trial.key, trial.label, subject), trial.seat)
        main, *finer = yield from portion(work, done / len(weighed), (done + 1) / len(weighed))
        is_decisive = _is_decisive(main.figures[0], without, subject)
        changes = [chart.figures[0] for chart in (main, *finer)]
        if verdict := Verdict.DECIDES if is_decisive else _weakness(trial.power, changes):
            verdicts.append((trial, verdict))
            main = replace(main, figures=(replace(changes[0], note=verdict),))
        singles += [main, *finer]
    caption = (
        "What having each power adds for its holder. One that everybody has is taken from the "
        "first side alone."
    )
    charts = tuple(
        replace(it, key=f"powers-{it.key}", title=f"Powers: {it.title.lower()}", caption=caption)
        for it in ranked(singles)
    )
    warning = f"Only the first {MOST_WEIGHED} powers were weighed." * (len(trials) > MOST_WEIGHED)
    return Finding(*_told(verdicts, charts[0]), charts, warning)


def _trials(subject: Subject) -> Iterator[_Trial]:
    """Everybody's powers, taken from the first side alone, and then each sheet's own."""
    header, names = subject.header, subject.rules.names
    if not isinstance(header.edition, PoweredEdition):
        return
    side = bench_of(header.system).trials.home_side(subject.rules)
    for place, power in enumerate(header.edition.powers):
        less = without_power(header, None, place)
        fighters = tuple(
            sheet if seat in side else _with_power(sheet, power)
            for seat, sheet in enumerate(less.fighters)
            if isinstance(sheet, PoweredSheet)
        )
        without = less.model_copy(update={"fighters": fighters})
        yield _Trial(f"edition.{place}", isolated(power.name), power, side[0], without)
    for seat, sheet in enumerate(header.fighters):
        for place, power in enumerate(sheet.powers if isinstance(sheet, PoweredSheet) else ()):
            label = f"{names[seat]}’s {isolated(power.name)}"
            yield _Trial(f"{seat}.{place}", label, power, seat, without_power(header, seat, place))


def _with_power(sheet: PoweredSheet, power: Power) -> PoweredSheet:
    return sheet.model_copy(update={"powers": (*sheet.powers, power)})


def _is_decisive(change: Figure, without: Subject, subject: Subject) -> bool:
    """Whether a power decides fights. With no dice, that means that it changes who wins."""
    if change.unit == POINTS:
        return change.bounds[0] >= DECISIVE
    winners = (finish(it.analyst.report()).figures["winners"] for it in (without, subject))
    return change.value > 0 and next(winners) != next(winners)


def _weakness(power: Power, changes: Sequence[Figure]) -> Verdict | None:
    """What is wrong with a power. None if it helps by any measure, or a sample cannot tell."""
    if any((it.value > 0 and is_clear(it)) or it.bounds[1] >= NOTICEABLE for it in changes):
        return None
    if power.when == "called":
        return Verdict.UNCALLED
    return Verdict.HARMS if any(map(is_clear, changes)) else Verdict.IDLE


def _told(verdicts: Sequence[tuple[_Trial, Verdict]], main: Chart) -> tuple[str, str]:
    """A headline and a summary."""
    found = [
        f"{verdict}: {listed(labels)}"
        for verdict in Verdict
        if (labels := [trial.label for trial, its in verdicts if its is verdict])
    ]
    best = main.figures[0]
    told = [f"{it}." for it in found[1:]]
    if best.value > 0 and is_clear(best):
        told.insert(0, f"{best.label} adds the most: {best.text} {best.unit}.")
    if main.is_simulated:
        told.append("Here powers are called as the sensible bot calls them.")
    return found[0] if found else "No power clearly decides fights or is useless", " ".join(told)
