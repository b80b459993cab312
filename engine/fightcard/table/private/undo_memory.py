"""Undo buys no fresh dice and no unmarked second pick: the table remembers what it has seen."""

from collections.abc import Container, Sequence
from random import Random
from typing import Self

from pydantic import Field, model_validator

from fightcard.core.choices import Choice
from fightcard.core.dice import Pool
from fightcard.core.models import Model
from fightcard.core.protocol import Choose, Seat
from fightcard.core.typed.typed_rolls import TypedRoll
from fightcard.errors import Refusal
from fightcard.fight.events import Chosen, Picked, Revealed, Rolled
from fightcard.fight.moment import Moment
from fightcard.table.private.part import Part


class KeptDice(Model):
    """Undone faces by the sides of their dice, in the order rolled."""

    faces: dict[int, tuple[int, ...]]
    entered: bool = False
    total_only: bool = False
    """Whether only a total was given, so that the faces are stand-ins and must not be shown."""

    @model_validator(mode="after")
    def _faces_exist(self) -> Self:
        for sides, faces in self.faces.items():
            if not all(1 <= face <= sides for face in faces):
                raise Refusal(f"The private part keeps a face that no d{sides} has.")
        return self


class UndoMemory(Part):
    kept_dice: dict[str, KeptDice] = Field(default_factory=dict)
    seen_picks: dict[str, Chosen] = Field(default_factory=dict)
    """Undone picks whose dice or opposing pick had been seen."""

    def remember(self, moments: Sequence[Moment], length: int, bots: Container[Seat]) -> None:
        """Keep what event number `length` gave away, as it is undone."""
        before, event = moments[length - 1], moments[length].event
        if isinstance(event, Rolled) and (pool := before.pool(event.seat)):
            self._keep_picks(moments, length)
            if event.source != "sealed":
                self._keep_dice(before, pool, event)
        elif isinstance(event, Picked | Revealed):
            is_blind = before.has_secrets or event.seat in bots  # A bot never looks.
            if before.picks and is_blind:
                self._keep_picks(moments, length)

    def seen_pick(self, now: Moment, seat: Seat) -> Choice | None:
        """How this fighter answered this question before it was undone, if the outcome was seen."""
        seen = self.seen_picks.get(_pick_key(now, seat))
        return seen.choice if seen else None

    def has_seen_dice(self, now: Moment) -> bool:
        """Whether any roll of this round was undone."""
        return any(key.startswith(f"{now.round}:") for key in self.kept_dice)

    def pick_event(self, now: Moment, seat: Seat, choice: Choice) -> Picked:
        changed = self.seen_pick(now, seat) not in (None, choice)
        return Picked.of(seat, choice, changed=changed or _rethought(now, seat, choice))

    def app_roll(self, now: Moment, pool: Pool, random: Random) -> Rolled:
        """Undone faces come up again, topped up if the pool has grown."""
        kept = self.kept_dice.get(_dice_key(now, pool))
        old = _kept_faces(kept, pool)
        faces = tuple(f or random.randint(1, n) for f, n in zip(old, pool.dice, strict=True))
        entered = kept is not None and kept.entered and any(old)
        if kept and entered and kept.total_only and pool.totals:
            return Rolled(seat=pool.seat, faces=(), source="entered", total=_total(pool, faces))
        return Rolled(seat=pool.seat, faces=faces, source="entered" if entered else "app")

    def entered_roll(self, now: Moment, pool: Pool, typed: TypedRoll) -> Rolled:
        """Typed dice may mend a slip, so they are taken, and marked if they replace other faces."""
        total = typed if isinstance(typed, int) else None
        faces = pool.stand_ins(typed) if isinstance(typed, int) else typed
        pool.check(faces)
        kept = self.kept_dice.get(_dice_key(now, pool))
        old = [was or face for was, face in zip(_kept_faces(kept, pool), faces, strict=True)]
        changed = tuple(old) != faces
        if total is not None or (kept and kept.total_only and pool.totals):
            changed = _total(pool, old) != _total(pool, faces)
        shown = faces if total is None else ()
        return Rolled(seat=pool.seat, faces=shown, source="entered", total=total, changed=changed)

    def adopt(self, copy: "UndoMemory") -> None:
        self.kept_dice = copy.kept_dice | self.kept_dice
        self.seen_picks = copy.seen_picks | self.seen_picks

    def _keep_dice(self, before: Moment, pool: Pool, event: Rolled) -> None:
        """The faces that were seen first stay, or a second undo would pass off their successors."""
        key = _dice_key(before, pool)
        kept = self.kept_dice.get(key, KeptDice(faces={}))
        faces = dict(kept.faces)
        rolled = event.faces if event.total is None else pool.stand_ins(event.total)
        for sides, old, face in zip(pool.dice, _kept_faces(kept, pool), rolled, strict=True):
            if old is None:
                faces[sides] = (*faces.get(sides, ()), face)
        entered = kept.entered or (event.source == "entered" and faces != kept.faces)
        total_only = kept.total_only or (event.total is not None and faces != kept.faces)
        self.kept_dice[key] = KeptDice(faces=faces, entered=entered, total_only=total_only)

    def _keep_picks(self, moments: Sequence[Moment], length: int) -> None:
        """Remember the picks made in the round of event number `length`, up to that event."""
        round_number = moments[length - 1].round
        while length > 0 and (before := moments[length - 1]).round == round_number:
            event = moments[length].event
            if isinstance(event, Picked):
                seen = Chosen.of(event.seat, event.choice)
                self.seen_picks.setdefault(_pick_key(before, event.seat), seen)
            length -= 1


def _dice_key(now: Moment, pool: Pool) -> str:
    return f"{now.round}:{pool.seat}:{pool.key}"


def _pick_key(now: Moment, seat: Seat) -> str:
    return f"{now.round}:{seat}:{now.topic}"


def _rethought(now: Moment, seat: Seat, choice: Choice) -> bool:
    """Whether a pick changes more than it must of one that lapsed after dice were seen."""
    old = now.lapsed.get(seat)
    offer = now.question.offer(seat) if isinstance(now.question, Choose) else None
    if not (old and offer and now.faces):
        return False
    alike = (option.misfits(old) for option in offer.options if option.action == old.action)
    forced = min(alike, key=len, default=None)
    altered = {name for name, _ in set(old.args) ^ set(choice.args)}
    return forced is not None and (choice.action != old.action or not altered <= set(forced))


def _kept_faces(kept: KeptDice | None, pool: Pool) -> list[int | None]:
    spare = {sides: iter(faces) for sides, faces in kept.faces.items()} if kept else {}
    return [next(spare[sides], None) if sides in spare else None for sides in pool.dice]


def _total(pool: Pool, faces: Sequence[int]) -> int:
    return int(pool.score(faces) - pool.score(()))
