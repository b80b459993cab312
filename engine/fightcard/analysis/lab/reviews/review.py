"""The review of a finished duel, told from the winner's side."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from fightcard.analysis.analysts import shared_analyst
from fightcard.analysis.forecast import Share
from fightcard.analysis.lab.findings import (
    HALF_A_WIN,
    POINTS,
    RANGES,
    Chart,
    Figure,
    Finding,
    Kind,
    signed,
)
from fightcard.analysis.lab.gains import sampled_change
from fightcard.analysis.lab.reviews.swings import Account, Cause, Swing, Worth, account
from fightcard.analysis.simulation import estimate
from fightcard.core.protocol import Seat
from fightcard.core.work import Work
from fightcard.fight.fight import Fight
from fightcard.text.transcript import lines

_TINY = 1e-9
_NO_DOUBT = 90
_CAUSES = {Cause.DICE: "Dice", Cause.CHOICES: "Choices", Cause.GM: "The GM"}


def review(fight: Fight) -> Work[Finding]:
    seat = fight.ending.winners[0] if fight.ending and fight.ending.winners else 0
    books = yield from account(fight, seat)
    name, assumption = fight.rules.names[seat], _assumption(fight, books)
    rounds = {span: list(its) for span, its in groupby(books.swings, lambda it: it.rounds)}
    turning = _turning_point(rounds, decided=bool(fight.ending and fight.ending.winners))
    points = _points(books, rounds, seat, turning)

    charts = [
        Chart(
            "chance",
            Kind.LINE,
            f"{name}’s chance to win",
            points,
            assumption,
            story=_story(fight, turning),
        )
    ]
    causes = _causes(books, seat)
    caption = (
        f"{name} began at {_tenths(books.start) / 10:.1f}% and ended at {points[-1].value:.0f}%. "
        "These percentage points make up the difference."
    )
    charts.append(Chart("causes", Kind.CHANGES, "Dice or choices?", causes, assumption, caption))
    if books.is_exact:
        charts.append(_choices(books, fight, seat, assumption))
    return Finding(_headline(points, causes), _summary(name, points), tuple(charts))


def _mean(worth: Worth) -> float:
    return sum(worth) / len(worth)


def _tenths(worth: Worth) -> int:
    return round(1_000 * _mean(worth))


def _sum(swings: Sequence[Swing], cause: Cause | None = None) -> float:
    return sum(_mean(swing.change) for swing in swings if cause in (None, swing.cause))


def _turning_point(rounds: dict[range, list[Swing]], decided: bool) -> range | None:
    """The round that did most for the winner or, without one, that moved the chance furthest."""
    moves = {number: _sum(its) if decided else abs(_sum(its)) for number, its in rounds.items()}
    turning = max(moves, key=lambda number: moves[number], default=None)
    return turning if turning and moves[turning] > _TINY else None


def _points(
    books: Account, rounds: dict[range, list[Swing]], seat: Seat, turning: range | None
) -> tuple[Figure, ...]:
    worth = books.start
    points = [_point(0, "Start", worth, seat, books.is_exact)]
    for place, (span, swings) in enumerate(rounds.items(), 1):
        worth = swings[-1].after
        moved = {cause: 100 * _sum(swings, cause) for cause in Cause}
        note = ", ".join(f"{_CAUSES[c]} {signed(by)}" for c, by in moved.items() if abs(by) >= 0.05)
        label = f"Rounds {span[0]}–{span[-1]}" if span[1:] else f"Round {span[0]}"
        point = _point(span[-1], label, worth, seat, books.is_exact or place == len(rounds))
        points.append(replace(point, note=note, marked=span == turning))
    return tuple(points)


def _point(after_round: int, label: str, worth: Worth, seat: Seat, exact: bool) -> Figure:
    if exact:
        return Figure.of_share(str(after_round), Share(label, _mean(worth)), seat)
    return Figure.of_estimate(str(after_round), label, estimate(worth), seat)


def _causes(books: Account, seat: Seat) -> tuple[Figure, ...]:
    """A figure for each cause, rounded as a step of the running total so that they add up."""
    figures, so_far = [], books.start
    for cause in Cause:
        if cause is Cause.GM and not any(swing.cause is cause for swing in books.swings):
            continue
        total = books.total(cause)
        before, so_far = so_far, [old + more for old, more in zip(so_far, total, strict=True)]
        figure = Figure(cause, _CAUSES[cause], 100 * total[0], "", POINTS)
        if not books.is_exact:
            figure = sampled_change(cause, _CAUSES[cause], total)
        text = signed((_tenths(so_far) - _tenths(before)) / 10)
        figures.append(replace(figure, text=text, corner=_favoured(seat, figure.value)))
    return tuple(figures)


def _choices(books: Account, fight: Fight, seat: Seat, assumption: str) -> Chart:
    parts = []
    for chooser in (seat, 1 - seat):
        slips = {swing: swing.slips.get(chooser, 0.0) for swing in books.swings}
        worst = max(slips, key=lambda swing: slips[swing], default=None)
        note = "As good as best play"
        if worst and 100 * slips[worst] >= 0.05:
            note = f"The costliest came in round {worst.rounds[0]}"
        cost = sum(slips.values())
        parts.append(
            (
                str(chooser),
                f"{fight.rules.names[chooser]}’s picks",
                -cost if chooser == seat else cost,
                note,
            )
        )
    guessing = books.total(Cause.CHOICES)[0] - sum(part for *_, part, _ in parts)
    parts.append(
        ("outguessing", "Outguessing", guessing, "How picks made at the same time happened to meet")
    )
    figures = tuple(
        Figure(
            key,
            label,
            100 * part,
            signed(100 * part),
            POINTS,
            None,
            note,
            _favoured(seat, part),
        )
        for key, label, part, note in parts
    )
    caption = f"What each did for {fight.rules.names[seat]}’s chance, in percentage points."
    return Chart("choices", Kind.CHANGES, "Inside the choices", figures, assumption, caption)


def _favoured(seat: Seat, change: float) -> Seat:
    return seat if change > -_TINY else 1 - seat


def _headline(points: Sequence[Figure], causes: Sequence[Figure]) -> str:
    if points[-1].value == 100 and all(point.value >= _NO_DOUBT for point in points):
        return "Never in doubt"
    chief = max(causes, key=lambda figure: abs(figure.value))
    if abs(chief.value) < 0.05:
        return "It ended as it began"
    if any(_may_outweigh(it, chief) for it in causes if it is not chief):
        return "Too close to say what decided it"
    return f"{chief.label} decided it"


def _may_outweigh(cause: Figure, chief: Figure) -> bool:
    low, high = chief.bounds
    return max(map(abs, cause.bounds)) > (0 if low < 0 < high else min(abs(low), abs(high)))


def _summary(name: str, points: Sequence[Figure]) -> str:
    for before, after in pairwise(points):
        if after.marked:
            return f"{after.label} turned it, taking {name} from {before.text} to {after.text}."
    return "There was no turning point."


def _story(fight: Fight, turning: range | None) -> tuple[str, ...]:
    """What happened in the turning round. A stretch of several is too long to tell."""
    if turning is None or len(turning) > 1:
        return ()
    told = (line for line in lines(fight) if line.round in turning)
    return tuple(line.text for line in told if line.kind in ("pick", "fact"))


def _assumption(fight: Fight, books: Account) -> str:
    method = "Exact, if both play their best from each point on."
    if not books.is_exact:
        method = (
            f"Simulated, as it is too large to work out exactly: {len(books.start):,} seeded "
            f"fights between sensible bots from each point on. {RANGES}"
        )
    caveat = shared_analyst(fight.header).caveat
    return f"{method} {HALF_A_WIN} {caveat}".rstrip()
