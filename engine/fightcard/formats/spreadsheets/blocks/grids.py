"""Labels whose values stand on other lines, as books and sites print ability scores."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from fightcard.formats.spreadsheets.blocks.lines import SCORE, parts_of
from fightcard.formats.spreadsheets.blocks.parts import Kind, Line, Part, Span
from fightcard.formats.spreadsheets.columns import NAME, NOTES, Column, Columns, Holds
from fightcard.formats.spreadsheets.entries import Cell
from fightcard.formats.spreadsheets.things import LEVEL_WORD

_LONGEST_ROW = 400
_LONGEST_LABEL = 3
"""The most words in a label."""
_SCORE = re.compile(
    rf"[\s|,;]*((?:{LEVEL_WORD})?{SCORE}|[(\[][^()\[\]]*\d[)\]]|[-–—])(?=[\s|,;]|$)"
)
_POINTS_FIRST = r"(?i)\W*(?:\w+\W+)?(?:points|pts|cost)\W+(?:level|rank)\W*(?:\w+\W*)?"
_WORD = r"[^\s|,;:/]+"


@dataclass(frozen=True, slots=True)
class _Row:
    """A line, with its labels if it has nothing else, or likewise its scores."""

    line: Line
    labels: Sequence[Span] = ()
    scores: Sequence[Span] = ()

    @property
    def shape(self) -> str:
        return "labels" if self.labels else "scores" if self.scores else "other"


def all_parts(lines: Sequence[Line], columns: Columns) -> Iterator[Part]:
    """The parts of each line in turn, with each label that stands apart joined to its value."""
    rows = [_Row(it, _labels(it.span, columns), _scores(it.span)) for it in lines]
    joined = dict(_scores_by_line(rows, columns)) | dict(_levels_after_points(lines, columns))
    awaited: tuple[Cell, Column] | None = None
    for row, following in zip(rows, [*rows[1:], None], strict=False):
        line = row.line
        if line.number in joined:
            awaited = None
            yield from joined[line.number]
            continue
        is_unscored = len(row.labels) > 1
        parts = [Part(Kind.SCRAP, line.span, line)] if is_unscored else parts_of(line, columns)
        if awaited and _is_value(awaited[1], line, parts):
            label, column = awaited
            yield Part(Kind.ITEM, line.span, line, label.text, line.span.words, column, label)
            awaited = awaited if column.holds is Holds.THINGS else None
            continue
        awaited = _label_for_words(row, columns)
        if not (awaited and following and _awaits(awaited[1], following.line, columns)):
            awaited = None
            yield from parts


def _scores_by_line(rows: Sequence[_Row], columns: Columns) -> Iterator[tuple[int, list[Part]]]:
    """The items of each line of a grid. A line that holds their labels has none."""
    before: _Row | None = None
    for is_grid, stretch in groupby(rows, lambda it: it.shape != "other"):
        runs = [list(run) for _, run in groupby(stretch, lambda it: it.shape)]
        if not is_grid:
            before = runs[-1][-1]
            continue
        if runs[0][0].scores and runs[-1][0].labels and _is_rating(runs[-1][0], columns):
            pairs = zip(runs[1::2], runs[::2], strict=True)  # Each score is over its label.
        else:
            if runs[0][0].scores:
                own_label = _own_label(before, runs[0])
                runs = [[own_label], *runs] if own_label else runs[1:]
            pairs = zip(runs[::2], runs[1::2], strict=False)
        for labels, scores in pairs:
            yield from _paired(labels, scores, columns)


def _levels_after_points(
    lines: Sequence[Line], columns: Columns
) -> Iterator[tuple[int, list[Part]]]:
    """The rows of a list of Attributes whose heading puts the Points before the Level."""
    is_listing = False
    for line in lines:
        text = line.span.words
        numbers = re.findall(r"\d+", text)
        if not (is_listing and len(numbers) == 2):
            is_listing = not numbers and bool(re.fullmatch(_POINTS_FIRST, text))
            continue
        label = re.sub(r"[\d|]", "", text).strip()
        if (column := columns.match(label)) and column.holds is Holds.NUMBER:
            value = "Level {1} ({0})".format(*numbers)
            yield line.number, [Part(Kind.ITEM, line.span, line, label, value, column)]


def _own_label(row: _Row | None, scores: list[_Row]) -> _Row | None:
    """A few words over one number, such as `Speed`, are a label though no column has it."""
    first, *others = (it.text for score_row in scores for it in score_row.scores)
    is_one_number = first[0].isdigit() and not others
    if row and is_one_number and re.fullmatch(r"\D{1,30}", row.line.span.words):
        return _Row(row.line, [row.line.span])
    return None


def _paired(
    label_rows: list[_Row], score_rows: list[_Row], columns: Columns
) -> Iterator[tuple[int, list[Part]]]:
    scores = [(row.line, it) for row in score_rows for it in row.scores]
    # Sites print a modifier such as +1 next to each score.
    unsigned = [it for it in scores if not re.match(r"[-+−(\[]\W*\d", it[1].text)]
    first_row = scores[: len(score_rows[0].scores)] if len(score_rows[0].scores) > 1 else []
    options = (
        (rows, values)
        for rows in (label_rows, label_rows[-1:])
        for values in (scores, unsigned, first_row)
        if sum(len(it.labels) for it in rows) == len(values)
    )
    rows, values = next(options, ([], []))
    parts: dict[int, list[Part]] = {it.line.number: [] for it in (*rows, *score_rows) if rows}
    labels = (label for row in rows for label in row.labels)
    for label, (line, score) in zip(labels, values, strict=True):
        name, apart = label.words.rstrip(":"), Cell(label.words, label.start, label.end)
        item = Part(Kind.ITEM, score, line, name, score.words, columns.match(name), apart)
        parts[line.number].append(item)
    yield from parts.items()


def _labels(span: Span, columns: Columns) -> list[Span]:
    """One that is not known passes if it is short and in capitals, among others that are."""
    if len(span.text) > _LONGEST_ROW or re.search(r"\d", span.text):
        return []
    if _takes_a_score(columns.match(span.words)):
        return [span]
    words, labels, unknown = list(re.finditer(_WORD, span.text)), [], []
    while words:
        sizes = range(min(_LONGEST_LABEL, len(words)), 0, -1)
        spans = ((size, span.cut(words[0].start(), words[size - 1].end())) for size in sizes)
        known = (it for it in spans if _takes_a_score(columns.match(it[1].words)))
        size, label = next(known, (0, span.cut(*words[0].span())))
        labels.append(label)
        unknown += [] if size else [label.text]
        del words[: size or 1]
    are_enough = len(labels) - len(unknown) >= max(2, len(unknown))
    return labels if are_enough and all(it.isupper() or it.istitle() for it in unknown) else []


def _scores(span: Span) -> list[Span]:
    scores, position = [], 0
    while len(span.text) <= _LONGEST_ROW and (found := _SCORE.match(span.text, position)):
        scores.append(span.cut(*found.span(1)))
        position = found.end()
    return [] if span.text[position:].strip(" |") else scores


def _takes_a_score(column: Column | None) -> bool:
    return column is not None and column.holds in (Holds.NUMBER, Holds.DICE)


def _is_rating(row: _Row, columns: Columns) -> bool:
    """Whether a row names a rating, or is any label in capitals.

    `Attacks` after the last score is only a heading.
    """
    label = row.labels[0].words
    return label.isupper() or any(it and it.is_rating for it in [columns.match(label)])


def _label_for_words(row: _Row, columns: Columns) -> tuple[Cell, Column] | None:
    span = row.line.span
    column = None if re.search(r"[\d=]|:.", span.words) else columns.match(span.words)
    if column is None or column.path == NOTES:
        return None
    is_a_name = column.path == NAME and re.fullmatch(r"(?i)(?:\w+ )?name:?", span.words)
    if is_a_name or column.key == "details.player" or column.holds in (Holds.THINGS, Holds.DICE):
        return Cell(span.words.rstrip(":"), span.start, span.end), column
    return None


def _awaits(column: Column, line: Line, columns: Columns) -> bool:
    return not columns.match(line.span.words) and _is_value(column, line, parts_of(line, columns))


def _is_value(column: Column, line: Line, parts: list[Part]) -> bool:
    """Whether a line gives the value for a label above it, such as `Name` or `Weapons`."""
    if any(it.column for it in parts):
        return False
    if column.holds is Holds.THINGS:
        return bool(re.search(rf"(?:\b{LEVEL_WORD}|\()\d|\(when ", line.span.text))
    is_a_roll = re.fullmatch(r"\D{0,30}\d*d\d+.{0,30}", line.span.words)
    return column.holds is not Holds.DICE or bool(is_a_roll)
