"""Who is in a system's first fight, and which of its tips is due."""

from collections.abc import Container, Iterator, Mapping
from itertools import pairwise

from fightcard.core import registry
from fightcard.core.models import Sheet, checked
from fightcard.core.protocol import Seat
from fightcard.fight.events import Picked, Rolled
from fightcard.fight.fight import Fight
from fightcard.fight.moment import Moment
from fightcard_web.seam.lesson import ROLL
from fightcard_web.seam.manifest import screens_of


def fighters_of(system_id: str) -> list[Sheet]:
    system = registry.system(system_id)
    presets = {sheet.name: sheet for sheet in system.presets}
    return [
        checked(type(presets[name]), _changed(presets[name].model_dump(), changes))
        for name, changes in screens_of(system_id).lesson.fighters.items()
    ] or list(system.example)


def due_tip(fight: Fight, bots: Container[Seat]) -> str:
    """The tip to show. It follows from the log, so a reload keeps it and an undo brings it back."""
    tips = {step: list(it) for step, it in screens_of(fight.header.system).lesson.tips.items()}
    text = ""
    for moment in _moments_asked(fight, bots):
        step, seat = _step(moment, bots)
        untold = tips.get(step, [])
        texts = (it if isinstance(it, str) else it(moment.rules, moment, seat) for it in untold)
        place, text = next(((n, it) for n, it in enumerate(texts) if it), (len(untold), ""))
        del untold[place : place + 1]
    return text


def has_moved(fight: Fight, bots: Container[Seat]) -> bool:
    return len(list(_moments_asked(fight, bots))) > 1


def _moments_asked(fight: Fight, bots: Container[Seat]) -> Iterator[Moment]:
    """The moment before each of the newcomer's moves, and then the present one."""
    for before, after in pairwise(fight.moments):
        if isinstance(after.event, Picked | Rolled) and after.event.seat not in bots:
            yield before
    yield fight.now


def _step(moment: Moment, bots: Container[Seat]) -> tuple[str, Seat]:
    """What the newcomer is asked for, and for which fighter."""
    for offer in moment.unanswered:
        if offer.seat not in bots:
            return moment.topic, offer.seat
    for pool in moment.to_roll:
        if pool.seat not in bots:
            return "damage" if pool.key == "damage" else ROLL, pool.seat
    return "", 0


def _changed(data: Mapping[str, object], changes: Mapping[str, object]) -> dict[str, object]:
    merged = dict(data)
    for key, new in changes.items():
        old = merged[key]
        merged[key] = old | new if isinstance(old, dict) and isinstance(new, dict) else new
    return merged
