"""Mirror matches, in which a side meets its own copies, and what they show about its options."""

from collections.abc import Sequence

from fightcard.analysis.lab.bench import bench_of
from fightcard.analysis.lab.findings import Chart, Finding
from fightcard.analysis.lab.options import doing_without
from fightcard.analysis.lab.subject import Subject
from fightcard.core.facts import listed
from fightcard.core.manifest import MAX_FIGHTERS
from fightcard.core.work import Work, portion


def mirror_of(subject: Subject) -> tuple[Subject, Sequence[str]]:
    """The mirror match of the subject's home side, and the names on that side."""
    header, trials = subject.header, bench_of(subject.header.system).trials
    seats = trials.home_side(subject.rules)[: MAX_FIGHTERS // 2]
    side = [header.fighters[seat] for seat in seats]
    mirror = Subject(header.varied(trials.pitted(side, side)), fights=subject.fights)
    return mirror, [subject.rules.names[seat] for seat in seats]


def strongest_options(subject: Subject) -> Work[Finding]:
    """Which options are dead or dominant, by the system's own study if the mirror has none."""
    mirror, names = mirror_of(subject)
    if found := (yield from weigh_options(mirror, listed(names))):
        return found
    for study in bench_of(subject.header.system).own_studies()[:1]:
        return (yield from study.run(subject))
    return Finding("Nothing to weigh", f"{listed(names)} has no options to choose between.", ())


def weigh_options(mirror: Subject, who: str) -> Work[Finding | None]:
    """Restricted play: what a fighter loses to an equal who knows that one option is forbidden."""
    bench = bench_of(mirror.header.system)
    handicaps = list(bench.trials.handicaps(mirror))
    if not handicaps:
        return None
    subjects = [mirror, *(it.subject for it in handicaps)]
    if mirror.analyst.has_dice and not all(it.solver for it in subjects):
        why = (
            "Forbidding an option is only measured under best play, and this is too large to solve."
        )
        return Finding("Options were not weighed", why, ())
    singles: list[Chart] = []
    for place, variant in enumerate(handicaps):
        work = bench.gains(mirror, variant, 0)
        singles += yield from portion(work, place / len(handicaps), (place + 1) / len(handicaps))
    setting = f"{who} fights a copy, who knows that one option is forbidden."
    return doing_without(singles, who, setting)
