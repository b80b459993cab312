"""Everyone against everyone: a duel for each pair, a table of chances, and a ranking."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations
from math import sqrt
from random import Random

from fightcard.analysis.forecast import Share
from fightcard.analysis.lab.adapting import adaptations
from fightcard.analysis.lab.bench import bench_of
from fightcard.analysis.lab.cases import MAX_ENTRANTS
from fightcard.analysis.lab.findings import (
    HALF_A_WIN,
    RANGES,
    Chart,
    Figure,
    Finding,
    Kind,
    Suggestion,
)
from fightcard.analysis.lab.subject import Subject
from fightcard.analysis.lab.worth import worth
from fightcard.analysis.simulation import Estimate
from fightcard.core.facts import isolated, listed
from fightcard.core.models import Sheet
from fightcard.core.work import Work, portion
from fightcard.errors import Refusal
from fightcard.fight.namesakes import numbered

_MOST_POSITIONS = 400_000
"""The most positions solved for a whole table. Past it, every duel is simulated."""
_SAMPLES_SHARED = 20
"""The whole table gets this many times the fights of one study."""
_FEWEST_FIGHTS = 10
_MOST_MOVES = 3_000_000
"""The most moves in a league. Each pair plays a whole fight, so long ones could take hours."""
_DUELS_TO_JUDGE_BY = 6

Pair = tuple[int, int]
_Results = dict[Pair, list[tuple[float, int]]]
"""Each pair's results from each side: the first's chance, and how many fights were simulated."""


def league(subject: Subject, entrants: Sequence[Sheet]) -> Work[Finding]:
    """Rank the entrants under the subject's edition and switches, by one method for every pair."""
    if not 2 <= len(entrants) <= MAX_ENTRANTS:
        raise Refusal(f"Choose from 2 to {MAX_ENTRANTS} characters, not {len(entrants)}.")
    sheets, trials = numbered(entrants), bench_of(subject.header.system).trials
    places = range(len(sheets))
    orders = list(
        (combinations if trials.ignores_seats(subject.rules) else permutations)(places, 2)
    )
    fights = subject.fights * _SAMPLES_SHARED // len(orders)
    fights = min(subject.fights, max(_FEWEST_FIGHTS, fights))

    def duel(order: Pair) -> Subject:
        first, second = (sheets[place] for place in order)
        try:
            header = subject.header.varied(trials.pitted([first], [second]))
        except Refusal as refusal:
            names = f"{isolated(first.name)} cannot meet {isolated(second.name)}"
            raise Refusal(f"{names}. {refusal}") from None
        return Subject(header, fights=fights, seed=order[0] * MAX_ENTRANTS + order[1])

    positions = 0
    for order in orders:
        it = duel(order)
        positions += it.solver.game.size(it.rules.start()) if it.solver else _MOST_POSITIONS + 1
        yield 0.0
        if positions > _MOST_POSITIONS:
            break
    seen: _Results = {}
    moves, most_moves = 0, max(_MOST_MOVES, _SAMPLES_SHARED * subject.moves)
    # In no order, so that the first few duels are a fair guide to what the rest will cost.
    for done, order in enumerate(Random(0).sample(orders, len(orders))):
        if done >= _DUELS_TO_JUDGE_BY and moves * len(orders) > most_moves * done:
            raise Refusal(
                f"These fights are too long for a table of {len(sheets)}. Choose fewer characters."
            )
        it = duel(order) if positions <= _MOST_POSITIONS else duel(order).simulated()
        span = done / len(orders), (done + 1) / len(orders)
        figure, how = yield from portion(worth(it, "", ""), *span)
        if played := figure.fights:
            moves += sum(bout.moves for bout in (yield from it.bouts()))
        seen.setdefault(order, []).append((figure.value / 100, played))
        seen.setdefault((order[1], order[0]), []).append((1 - figure.value / 100, played))
    if played:
        how = (
            f"Simulated: up to {fights * len(seen[0, 1]):,} seeded fights for each pair, between "
            f"sensible bots. {HALF_A_WIN} {RANGES}"
        )
    if len(seen[0, 1]) > 1:
        how += f" Each pair meets from both sides. {trials.mirror_note}".rstrip()
    found, top_two = _finding(sheets, seen, how)
    final = duel(top_two)
    label = f"The top two: {' v '.join(final.rules.names)}"
    summary = " ".join([found.summary, *adaptations(subject.header, entrants)])
    return replace(found, summary=summary, suggestions=(Suggestion(label, final.header),))


def _finding(sheets: Sequence[Sheet], seen: _Results, how: str) -> tuple[Finding, Pair]:
    """The table as a finding, and the places of its top two."""
    names = [isolated(sheet.name) for sheet in sheets]
    cells = {pair: _cell(pair, names, results) for pair, results in seen.items()}
    means = [
        _mean([it for pair, it in cells.items() if pair[0] == place]) for place in range(len(names))
    ]
    order = sorted(range(len(names)), key=lambda place: -means[place].value)
    first, second = (means[place] for place in order[:2])
    grid = tuple(cells[row, column] for row in order for column in order if row != column)
    upsets = [it.against for it in grid if it.key == first.key and it.bounds[1] < 49.95]
    is_ahead = first.bounds[0] > second.bounds[1] + 0.05
    summary = f"{first.label}’s chance against the field is {first.text}" + (
        f", though they are the underdog against {listed(upsets)}." if upsets else "."
    )
    charts = (
        Chart(
            "ranking",
            Kind.BARS,
            "Ranking",
            tuple(means[it] for it in order),
            how,
            "Against the field.",
        ),
        Chart("duels", Kind.GRID, "Each duel", grid, how, "The chance that a row beats a column."),
    )
    headline = f"{first.label} leads" if is_ahead else "No clear leader"
    entrants = tuple(sheet.name for sheet in sheets)
    return Finding(headline, summary, charts, entrants=entrants), (order[0], order[1])


def _cell(pair: Pair, names: Sequence[str], results: Sequence[tuple[float, int]]) -> Figure:
    chance = sum(it for it, _ in results) / len(results)
    fights = sum(played for _, played in results)
    interval = Estimate(chance * fights, fights).interval if fights else None
    share = Share(names[pair[0]], chance, interval=interval)
    return replace(Figure.of_share(str(pair[0]), share, fights=fights), against=names[pair[1]])


def _mean(cells: Sequence[Figure]) -> Figure:
    """The mean over pairs. Each has its own seeds, so their errors add as independent ones."""
    chance = sum(it.value for it in cells) / len(cells) / 100
    reaches = list(_reaches(cells))
    reach = sqrt(sum(it**2 for it in reaches)) / len(cells) / 100
    interval = (max(0.0, chance - reach), min(1.0, chance + reach)) if reaches else None
    share = Share(cells[0].label, chance, interval=interval)
    return Figure.of_share(cells[0].key, share, fights=sum(it.fights for it in cells))


def _reaches(cells: Sequence[Figure]) -> Iterator[float]:
    for it in cells:
        if it.interval:
            yield max(it.value - it.interval[0], it.interval[1] - it.value)
