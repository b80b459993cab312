"""A fight as one device plays it: secret picks, dice, undo and redo."""

from collections.abc import Collection, Mapping, Sequence
from random import Random, SystemRandom

from fightcard.core.choices import Choice
from fightcard.core.dice import Pool
from fightcard.core.models import checked
from fightcard.core.notation import parse_faces
from fightcard.core.protocol import Choose, Offer, Roll, Seat
from fightcard.errors import Refusal
from fightcard.fight import seals
from fightcard.fight.events import (
    NONCE_BYTES,
    Chosen,
    Ended,
    Event,
    Intervened,
    Narrated,
    Picked,
    Revealed,
    Rolled,
)
from fightcard.fight.fight import Fight
from fightcard.fight.moment import Moment, earliest
from fightcard.table import undo_memory
from fightcard.table.private import Private


class Table:
    """Every method either does all that it says or raises `Refusal` and changes nothing."""

    def __init__(
        self, fight: Fight, private: Private | None = None, random: Random | None = None
    ) -> None:
        self.fight = fight
        self.private = private or Private()
        self.random = random or SystemRandom()

    @property
    def to_pick(self) -> tuple[Offer, ...]:
        """The offers that may be answered now, counting the picks that are held in secret."""
        held = {pick.seat for pick in self.private.held}
        return earliest(tuple(o for o in self.fight.now.unanswered if o.seat not in held))

    @property
    def to_roll(self) -> tuple[Pool, ...]:
        return self.fight.now.to_roll

    @property
    def movers(self) -> tuple[Seat, ...]:
        if self.private.held:
            return tuple(offer.seat for offer in self.to_pick)
        return self.fight.now.movers

    def pick(self, seat: Seat, choice: Choice) -> None:
        now, held = self.fight.now, self.private.held
        self._checked_offer(seat, choice)
        event = undo_memory.pick_event(self.private, now, seat, choice)
        if now.seals:
            self._answer_seal(event)
        elif _has_secrets(now) and len(held) + 1 < len(now.unanswered):
            held.append(event)
            self.private.held_at[seat] = len(self.fight.events)
            if seat not in self.private.bots:
                self.private.undone.clear()
        else:
            self.record(*held, event)
            held.clear()

    def roll(self, seats: Collection[Seat] | None = None) -> None:
        """Roll what is due from these fighters, or from everyone."""
        now = self.fight.now
        pools = [pool for pool in now.to_roll if seats is None or pool.seat in seats]
        if not pools:
            raise Refusal("There is nothing to roll now.")
        if now.seed:
            faces = {pool.seat: seals.sealed_faces(now.seed, pool) for pool in pools}
            self.record(*(Rolled(seat=seat, faces=faces[seat], source="sealed") for seat in faces))
        else:
            self.record(*(undo_memory.app_roll(self.private, now, p, self.random) for p in pools))

    def enter_dice(self, typed: Mapping[Seat, str]) -> None:
        """Take the faces of real dice, as each fighter typed them."""
        now = self.fight.now
        events = []
        for seat, text in typed.items():
            pool = now.pool(seat)
            if pool is None:
                raise Refusal("That fighter has nothing to roll now.")
            try:
                faces = parse_faces(text, pool.dice)
                events.append(undo_memory.entered_roll(self.private, now, pool, faces))
            except Refusal as refusal:
                raise Refusal(str(refusal), f"faces.{seat}") from None
        self.record(*events)

    def narrate(self, text: str, seat: Seat | None = None) -> None:
        self.record(checked(Narrated, {"seat": seat, "text": text}))

    def intervene(self, seat: Seat, choice: Choice) -> None:
        self.record(Intervened.of(seat, choice))

    def end(self, winners: Sequence[Seat] = ()) -> None:
        self.record(checked(Ended, {"winners": winners}))

    def record(self, *events: Event) -> None:
        """Add one action's events to the log."""
        before = self.fight.now
        self.fight.record(*events)
        self.private.undone.clear()
        self._drop_stale_picks(before)

    @property
    def can_undo(self) -> bool:
        return bool(self._held_by_players) or len(self.fight.events) > self.private.undo_floor

    @property
    def can_redo(self) -> bool:
        return bool(self.private.undone)

    def undo(self) -> None:
        """Take back the last action. A held pick is dropped unseen."""
        if self._last_action_is_held():
            held = self.private.held
            del held[held.index(self._held_by_players[-1]) :]
            return
        if not self.can_undo:
            sent = "Undo cannot cross a seal or reveal that was passed on."
            raise Refusal(sent if self.fight.events else "There is nothing to undo.")
        moments = self.fight.moments
        start = max(_action_start(moments), self.private.undo_floor)
        for length in range(start + 1, len(moments)):
            self._remember(length)
        self.private.undone.append(tuple(self.fight.events[start:]))
        before = self.fight.now
        self.fight.rewind(start)
        self._drop_stale_picks(before)

    def redo(self) -> None:
        if not self.can_redo:
            raise Refusal("There is nothing to redo.")
        before = self.fight.now
        self.fight.record(*self.private.undone[-1])
        self.private.undone.pop()
        self._drop_stale_picks(before)

    def _checked_offer(self, seat: Seat, choice: Choice) -> Offer:
        fight = self.fight
        offer = fight.referee.open_offer(fight.now, seat, self.to_pick)
        fight.rules.check(fight.now.state, seat, offer.options, choice)
        return offer

    def _answer_seal(self, pick: Picked) -> None:
        self.record(pick.model_copy(update={"nonce": self.random.randbytes(NONCE_BYTES).hex()}))

    @property
    def _held_by_players(self) -> list[Picked]:
        """A bot's hidden pick is no action to undo or to end redo: it would only be made again."""
        return [pick for pick in self.private.held if pick.seat not in self.private.bots]

    def _last_action_is_held(self) -> bool:
        private, held, length = self.private, self._held_by_players, len(self.fight.events)
        if not held:
            return False
        return length <= max(private.held_at.get(held[-1].seat, length), private.undo_floor)

    def _remember(self, length: int) -> None:
        moments = self.fight.moments
        before, event = moments[length - 1], moments[length].event
        if isinstance(event, Rolled) and (pool := before.pool(event.seat)):
            undo_memory.keep_picks(self.private, moments, length)
            if event.source != "sealed":
                undo_memory.keep_dice(self.private, before, pool, event)
        elif (
            isinstance(event, Picked | Revealed) and before.picks and self._is_blind(before, event)
        ):
            undo_memory.keep_picks(self.private, moments, length)

    def _is_blind(self, before: Moment, pick: Chosen) -> bool:
        """Whether it was made without sight of the other picks. A bot never looks."""
        return _has_secrets(before) or pick.seat in self.private.bots

    def _drop_stale_picks(self, before: Moment) -> None:
        now = self.fight.now
        if (now.round, now.question) != (before.round, before.question):
            self.private.held.clear()


def _has_secrets(now: Moment) -> bool:
    return isinstance(now.question, Choose) and any(o.secret for o in now.question.offers)


def _action_start(moments: Sequence[Moment]) -> int:
    """How many events came before the last action: secret picks go as one, and so does a roll."""
    start = len(moments) - 2
    while start > 0 and _same_action(moments[start], moments[start + 1]):
        start -= 1
    return start


def _same_action(earlier: Moment, later: Moment) -> bool:
    first, second = earlier.event, later.event
    if isinstance(first, Picked) and isinstance(second, Picked):
        return first.seat in earlier.picks and _has_secrets(earlier) and not earlier.seals
    if isinstance(first, Rolled) and isinstance(second, Rolled):
        mid_roll = isinstance(earlier.question, Roll) and first.seat in earlier.faces
        return mid_roll and first.source == second.source
    return False
