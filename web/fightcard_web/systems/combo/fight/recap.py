"""The latest turns, read back from the log."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from fightcard.core.facts import Fact
from fightcard.core.powers.facts import Applied, Fired, Fizzled, HealthChanged, WoreOff
from fightcard.core.protocol import Seat
from fightcard.fight.events import Chosen, Picked, Rolled
from fightcard.fight.moment import Moment
from fightcard.rulesets.combo.play.facts import (
    IMPROVISE,
    Declared,
    Healed,
    Hit,
    Judged,
    Shed,
    TokensChanged,
)
from fightcard.rulesets.combo.play.state import Phase, State
from fightcard.text.transcript import Die, shown_dice
from fightcard_web.systems.combo.fight.view import ComboView

_LOOK_BACK = 100
_MOST_TURNS = 8


@dataclass
class Recap:
    number: int
    """The number of the event that declared it."""
    seat: Seat
    last: int = 0
    """The number of its latest event."""
    declared: Declared | None = None
    """The maneuver that was declared, or nothing for a pass."""
    pool: tuple[Die, ...] = ()
    picked_face: int | None = None
    judged: Judged | None = None
    damage_dice: tuple[Die, ...] = ()
    flat_damage: int = 0
    hit: Hit | None = None
    healed: Healed | None = None
    tokens: list[Fact] = field(default_factory=list)
    changes: list[Fact] = field(default_factory=list)
    """The power that was called with it, and the conditions that changed its roll or damage."""
    each: list[list[Fact]] = field(default_factory=list)
    """What a maneuver on all foes or all allies did to each, in place of the fields above."""
    afterwards: list[Fact] = field(default_factory=list)
    """What the end of the round brought, if this turn was its last."""

    def take_in(self, before: Moment[State], after: Moment[State]) -> None:
        event = after.event
        if isinstance(event, Rolled) and (pool := before.pool(event.seat)):
            if before.state.phase is Phase.ROLL:
                self.pool = shown_dice(pool, event.faces)
            else:
                self.damage_dice += shown_dice(pool, event.faces)
                self.flat_damage = pool.score(())
        elif isinstance(event, Picked) and event.action == "take_die":
            self.picked_face = event.choice.number("face")
            self._set_aside(self.picked_face)
        for fact in after.facts:
            match fact:
                case Declared():
                    self.declared = fact
                case Judged(target=int()):
                    self.each.append([fact])
                case Hit() | Healed() | TokensChanged() | Applied() if self.each:
                    self.each[-1].append(fact)
                case Applied():
                    self.changes.append(fact)
                case Fired() | Fizzled() if after.state.phase is Phase.ROLL:
                    self.changes.append(fact)
                case Fired() | Fizzled() | HealthChanged() | WoreOff():
                    self.afterwards.append(fact)
                case Judged():
                    self.judged = fact
                case Hit():
                    self.hit = fact
                case Healed():
                    self.healed = fact
                case Shed() | TokensChanged():
                    self.tokens.append(fact)

    def _set_aside(self, face: int) -> None:
        place = [die.face for die in self.pool].index(face)
        self.damage_dice = (self.pool[place]._replace(counts=True),)
        self.pool = self.pool[:place] + self.pool[place + 1 :]


def recaps(view: ComboView) -> list[Recap]:
    """The last turn played at this device and those of bots or other devices since, in order."""
    found: list[Recap] = []
    for recap in _backwards(view.fight.moments):
        found.insert(0, recap)
        if view.plays(recap.seat) or len(found) == _MOST_TURNS:
            break
    return found


def _backwards(moments: Sequence[Moment[State]]) -> Iterator[Recap]:
    stop = len(moments)
    for number in range(stop - 1, max(0, stop - _LOOK_BACK), -1):
        event = moments[number].event
        if isinstance(event, Chosen) and _starts_a_turn(moments[number - 1], event):
            recap = Recap(number, event.seat)
            recap.tokens += _chosen_shed(moments, number)
            for later in range(number, stop):
                if later == number or moments[later - 1].state.attempt:
                    recap.take_in(moments[later - 1], moments[later])
                    recap.last = later
            yield recap
            stop = number


def _chosen_shed(moments: Sequence[Moment[State]], declared: int) -> Iterator[Shed]:
    """The shedding chosen before a maneuver. It is an earlier event, and notes may come between."""
    number = declared - 1
    while moments[number].state.phase is Phase.MANEUVER:
        yield from (fact for fact in moments[number].facts if isinstance(fact, Shed))
        number -= 1


def _starts_a_turn(before: Moment[State], event: Chosen) -> bool:
    if isinstance(event, Picked):
        return before.state.attempt is None and event.action != "shed"
    return event.action == IMPROVISE
