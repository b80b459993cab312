"""What undo must not make a table forget: the dice and the picks that it has seen."""

from collections.abc import Sequence
from random import Random

from fightcard.core.choices import Choice
from fightcard.core.dice import Pool
from fightcard.core.protocol import Choose, Seat
from fightcard.core.typed_rolls import TypedRoll
from fightcard.fight.events import Chosen, Picked, Rolled
from fightcard.fight.moment import Moment
from fightcard.table.private import KeptDice, Private


def _dice_key(now: Moment, pool: Pool) -> str:
    return f"{now.round}:{pool.seat}:{pool.key}"


def _pick_key(now: Moment, seat: Seat) -> str:
    return f"{now.round}:{seat}:{now.topic}"


def keep_dice(private: Private, before: Moment, pool: Pool, event: Rolled) -> None:
    """The faces that were seen first stay, or a second undo would pass off their replacements."""
    key = _dice_key(before, pool)
    kept = private.kept_dice.get(key, KeptDice(faces={}))
    faces = dict(kept.faces)
    rolled = event.faces if event.total is None else pool.stand_ins(event.total)
    for sides, old, face in zip(pool.dice, _kept_faces(kept, pool), rolled, strict=True):
        if old is None:
            faces[sides] = (*faces.get(sides, ()), face)
    entered = kept.entered or (event.source == "entered" and faces != kept.faces)
    total_only = kept.total_only or (event.total is not None and faces != kept.faces)
    private.kept_dice[key] = KeptDice(faces=faces, entered=entered, total_only=total_only)


def keep_picks(private: Private, moments: Sequence[Moment], length: int) -> None:
    """Remember the picks made in the round of event number `length`, up to that event."""
    round_number = moments[length - 1].round
    while length > 0 and (before := moments[length - 1]).round == round_number:
        event = moments[length].event
        if isinstance(event, Picked):
            seen = Chosen.of(event.seat, event.choice)
            private.seen_picks.setdefault(_pick_key(before, event.seat), seen)
        length -= 1


def seen_pick(private: Private, now: Moment, seat: Seat) -> Choice | None:
    """How this fighter answered this question before it was undone, if the outcome was seen."""
    seen = private.seen_picks.get(_pick_key(now, seat))
    return seen.choice if seen else None


def pick_event(private: Private, now: Moment, seat: Seat, choice: Choice) -> Picked:
    changed = seen_pick(private, now, seat) not in (None, choice)
    return Picked.of(seat, choice, changed=changed or _rethought(now, seat, choice))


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


def has_seen_dice(private: Private, now: Moment) -> bool:
    """Whether any roll of this round was undone."""
    return any(key.startswith(f"{now.round}:") for key in private.kept_dice)


def _kept_faces(kept: KeptDice | None, pool: Pool) -> list[int | None]:
    spare = {sides: iter(faces) for sides, faces in kept.faces.items()} if kept else {}
    return [next(spare[sides], None) if sides in spare else None for sides in pool.dice]


def app_roll(private: Private, now: Moment, pool: Pool, random: Random) -> Rolled:
    """Undone faces come up again, topped up if the pool has grown."""
    kept = private.kept_dice.get(_dice_key(now, pool))
    old = _kept_faces(kept, pool)
    faces = tuple(f or random.randint(1, sides) for f, sides in zip(old, pool.dice, strict=True))
    entered = kept is not None and kept.entered and any(old)
    if kept and entered and kept.total_only and pool.totals:
        return Rolled(seat=pool.seat, faces=(), source="entered", total=_total(pool, faces))
    return Rolled(seat=pool.seat, faces=faces, source="entered" if entered else "app")


def entered_roll(private: Private, now: Moment, pool: Pool, typed: TypedRoll) -> Rolled:
    """Typed dice may mend a slip, so they are taken, and marked if they replace other faces."""
    total = typed if isinstance(typed, int) else None
    faces = pool.stand_ins(typed) if isinstance(typed, int) else typed
    pool.check(faces)
    kept = private.kept_dice.get(_dice_key(now, pool))
    old = [was or face for was, face in zip(_kept_faces(kept, pool), faces, strict=True)]
    changed = tuple(old) != faces
    if total is not None or (kept and kept.total_only and pool.totals):
        changed = _total(pool, old) != _total(pool, faces)
    shown = faces if total is None else ()
    return Rolled(seat=pool.seat, faces=shown, source="entered", total=total, changed=changed)


def _total(pool: Pool, faces: Sequence[int]) -> int:
    return int(pool.score(faces) - pool.score(()))
