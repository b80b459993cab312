"""Which options are dead or dominant, from what a side loses when each is forbidden to it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from fightcard.analysis.lab.findings import POINTS, Chart, Figure, Finding
from fightcard.analysis.lab.gains import NOTICEABLE, is_clear, ranked
from fightcard.core.facts import listed

_TITLE = "Doing without"
_DOMINANT = 25
"""An option is dominant if it is worth this many percentage points of the chance to win."""


def doing_without(singles: Iterable[Chart], who: str, setting: str) -> Finding:
    """`singles` are the gains from forbidding each option, labelled with its name.

    The first measure says what is dominant. The last is the finest, and says what is most missed.
    """
    main, *others = charts = ranked(singles, highest_first=False)
    changes: dict[str, list[Figure]] = {}
    for figure in (it for chart in charts for it in chart.figures):
        changes.setdefault(figure.key, []).append(figure)
    labels = {key: its[0].label for key, its in changes.items()}
    dominant = [it for it in main.figures if _is_dominant(it)]
    unmissed = [option for option, its in changes.items() if not any(map(_is_loss, its))]
    dead = [option for option in unmissed if all(map(_is_no_loss, changes[option]))]
    in_doubt = [option for option in unmissed if option not in dead]

    headline, told = "No single option is clearly missed", []
    telling = main if dominant else next((c for c in charts[::-1] if _losses(c)), None)
    if telling:
        worst = _losses(telling)[0]
        headline = _dominance(dominant) if dominant else f"Most missed: {worst.label}"
        size = f"{-worst.value:.3g}{' points' if worst.unit == POINTS else ''}"
        told.append(
            f"Without {worst.label}, the {telling.title.lower()} for {who} falls by {size}."
        )
    if not dominant:
        told.append(f"No option is {'clearly ' if main.is_simulated else ''}dominant.")
    if dead:
        played = ", as the sensible bot plays" if main.is_simulated else ""
        told.append(
            f"Dead or replaceable for {who}{played}: {listed([labels[it] for it in dead])}."
        )
    if in_doubt:
        told.append(f"Too close to call dead or missed: {listed([labels[it] for it in in_doubt])}.")
    if not unmissed:
        told.append("None is dead.")

    caption = f"{setting} An option that is not missed is no use here, or has an equal."
    titled = (
        replace(main, key=f"without-{main.key}", title=_TITLE, caption=f"{caption} {main.caption}"),
        *(
            replace(it, key=f"without-{it.key}", title=f"{_TITLE}: {it.title.lower()}")
            for it in others
        ),
    )
    return Finding(headline, " ".join(told), titled)


def _is_loss(change: Figure) -> bool:
    return change.value < 0 and is_clear(change)


def _losses(chart: Chart) -> list[Figure]:
    return [it for it in chart.figures if _is_loss(it)]


def _is_no_loss(change: Figure) -> bool:
    return change.bounds[0] > -NOTICEABLE


def _is_dominant(change: Figure) -> bool:
    """Whether doing without an option costs a great deal. With no dice, any loss of margin does."""
    return _is_loss(change) and (change.unit != POINTS or change.value <= -_DOMINANT)


def _dominance(dominant: Sequence[Figure]) -> str:
    is_sure = all(it.interval is None or it.interval[1] <= -_DOMINANT for it in dominant)
    return (
        f"{'Dominant' if is_sure else 'Probably dominant'}: {listed([it.label for it in dominant])}"
    )
