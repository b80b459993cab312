"""Entering real dice: the keys, and what has been understood so far."""

from dataclasses import dataclass

from fightcard.core.dice import Pool, Total
from fightcard.core.typed.typed_rolls import parse_faces, possible_total
from fightcard.errors import Refusal
from fightcard.text.transcript import Die, total_text
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.routing import action

BY_TOTAL = "by_total"
_MOST_KEYS = 20
"""The most values that get a key each. More are typed digit by digit."""
_DIGITS = (*range(1, 10), 0)


def takes_total(pool: Pool) -> bool:
    return len(pool.dice) > 1 and bool(pool.totals)


@dataclass(frozen=True, slots=True)
class Entry:
    """One pool's field."""

    form: Form
    pool: Pool

    @property
    def field(self) -> str:
        return f"faces.{self.pool.seat}"

    @property
    def text(self) -> str:
        return self.form.text(self.field).strip()

    @property
    def by_total(self) -> bool:
        return self.form.flag(BY_TOTAL) and takes_total(self.pool)

    @property
    def noun(self) -> str:
        return total_noun(self.pool) if self.by_total else "dice"

    @property
    def by_digits(self) -> bool:
        return len(self._values) > _MOST_KEYS

    @property
    def keys(self) -> tuple[int, ...]:
        return _DIGITS if self.by_digits else tuple(self._values)

    @property
    def is_one_number(self) -> bool:
        return self.by_total or len(self.pool.dice) == 1

    @property
    def doubtful_total(self) -> int | None:
        """A number that was typed for the faces, but reads as their total too."""
        return None if self.by_total or len(self.text) < 2 else possible_total(self.text, self.pool)

    def reading(self) -> tuple[list[Die], str]:
        """The dice that have been understood, and what they come to or what is amiss."""
        pool = self.pool
        if not self.text:
            return [], ""
        try:
            if self.by_total or self.text.startswith("="):
                total = self.text.removeprefix("=").strip()
                if not total.isdecimal():
                    return [], "That is not a whole number."
                pool.stand_ins(int(total[:9]))
                return [], total_text(pool, int(total[:9]))
            faces = parse_faces(self.text, pool.dice)
            pairs = list(zip(pool.dice, faces, strict=False))
            Pool(pool.seat, pool.dice[: len(faces)], pool.scoring).check(faces)
        except Refusal as refusal:
            return [], str(refusal)
        dice = [Die(sides, face, pool.scoring.counts(face)) for sides, face in pairs]
        if missing := len(pool.dice) - len(faces):
            return dice, f"{missing} more to enter"
        return dice, total_text(pool, pool.score(faces) - pool.score(())) if pool.totals else ""

    @property
    def _values(self) -> range:
        return self.pool.totals if self.by_total else range(1, max(self.pool.dice) + 1)


def total_noun(pool: Pool) -> str:
    return "total" if isinstance(pool.scoring, Total) else "successes"


def typed(form: Form, pool: Pool) -> str:
    """The dice that were entered for a pool, as `Table.enter_dice` takes them."""
    entry = Entry(form, pool)
    return f"={entry.text.removeprefix('=')}" if entry.by_total and entry.text else entry.text


@action
def press(app: App, field: str, key: str, joiner: str) -> None:
    text = app.form.text(field)
    app.form.values[field] = f"{text}{joiner}{key}".lstrip()


@action
def delete(app: App, field: str, by_digits: bool) -> None:
    text = app.form.text(field)
    app.form.values[field] = text[:-1] if by_digits else text.rstrip().rpartition(" ")[0]


@action
def set_mode(app: App, by_total: bool, fields: list[str]) -> None:
    """What was typed the other way would be misread, so it goes."""
    if by_total != app.form.flag(BY_TOTAL):
        app.form.values |= {BY_TOTAL: str(int(by_total)), **dict.fromkeys(fields, "")}
