"""A fight as one device plays it: secret picks, dice, undo and redo."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import inf
from random import Random, SystemRandom

from fightcard.core.choices import Choice, allows
from fightcard.core.dice import Pool
from fightcard.core.models import Sheet, checked
from fightcard.core.protocol import Offer, Seat
from fightcard.core.typed_rolls import read_roll
from fightcard.errors import Refusal
from fightcard.fight import seals
from fightcard.fight.events import (
    NONCE_BYTES,
    Chosen,
    Ended,
    Event,
    Intervened,
    Joined,
    Narrated,
    Picked,
    Revealed,
    Rolled,
)
from fightcard.fight.fight import Fight
from fightcard.fight.moment import Moment, earliest
from fightcard.fight.referee import SOME_HAVE_PICKED, why_not_join
from fightcard.table import actions, undo_memory
from fightcard.table.absent import Absent
from fightcard.table.private import Private


class Table:
    """Every method either does all that it says or raises `Refusal` and changes nothing."""

    def __init__(
        self, fight: Fight, private: Private | None = None, random: Random | None = None
    ) -> None:
        self.fight = fight
        self.private = private or Private()
        self.random = random or SystemRandom()
        self.lapsed: list[Seat] = []
        """Those whose held pick the log's last change made illegal. They must pick again."""
        self._action: actions.Action | None = None
        self._absent = Absent()

    @contextmanager
    def one_action(self) -> Iterator[None]:
        """All that is done inside is undone by one undo, and redone by one redo."""
        outer, self._action = self._action, self._action or actions.Action()
        try:
            yield
        finally:
            self._action = outer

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
        elif now.has_secrets and len(held) + 1 < len(now.unanswered):
            self._hold(event)
        else:
            self.record(*held, event)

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
        """Take real dice as each fighter typed them: the faces, or `=` and what they come to."""
        now = self.fight.now
        events = []
        for seat, text in typed.items():
            pool = now.pool(seat)
            if pool is None:
                raise Refusal("That fighter has nothing to roll now.")
            try:
                events.append(
                    undo_memory.entered_roll(self.private, now, pool, read_roll(text, pool))
                )
            except Refusal as refusal:
                raise Refusal(str(refusal), f"faces.{seat}") from None
        self.record(*events)

    def narrate(self, text: str, seat: Seat | None = None) -> None:
        self.record(checked(Narrated, {"seat": seat, "text": text}))

    def intervene(self, seat: Seat, choice: Choice) -> None:
        now, rules = self.fight.now, self.fight.rules
        if seat in now.picks and (reason := rules.why_not_after_picking(now.state, seat, choice)):
            raise Refusal(reason)
        self.record(Intervened.of(seat, choice))

    def why_not_join(self) -> str | None:
        return why_not_join(self.fight.now) or (SOME_HAVE_PICKED if self.private.held else None)

    def join(self, sheets: Sequence[Sheet | Mapping[str, object]]) -> range:
        """Bring in reinforcements as one event, and give their seats. They are played here."""
        if reason := self.why_not_join():
            raise Refusal(reason)
        cast, first = self.fight.now.cast, len(self.fight.names)
        arrivals = cast.joined_by(cast.told_apart(sheets)).line_up.fighters[first:]
        self.record(checked(Joined, {"sheets": [it.model_dump(mode="json") for it in arrivals]}))
        seats = range(first, len(self.fight.names))
        # Not `Absent`'s to forget: an undone arrival must still be hidden after a reload and redo.
        for seat in seats:
            self.private.showing.pop(seat, None)
        if self.private.plays is not None:
            self.private.plays += tuple(seats)
        return seats

    def end(self, winners: Sequence[Seat] = ()) -> None:
        self.record(checked(Ended, {"winners": winners}))

    def record(self, *events: Event) -> None:
        """Add one action's events to the log."""
        before = self.fight.now
        self._append(events)
        self._absent = Absent()
        self.private.undone.clear()
        self._recheck_held(before)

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
            start = held.index(self._held_by_players[-1])
            while start and held[start].seat in self.private.held_together:
                start -= 1
            del held[start:]
            return
        if not self.can_undo:
            sent = "Undo cannot cross a seal or reveal that was passed on."
            raise Refusal(sent if self.fight.events else "There is nothing to undo.")
        moments = self.fight.moments
        start = max(actions.last_start(self.private, moments), self.private.undo_floor)
        for length in range(start + 1, len(moments)):
            self._remember(length)
        self.private.undone.append(tuple(self.fight.events[start:]))
        before = self.fight.now
        self.fight.rewind(start)
        self._absent.set_aside(self.private, len(self.fight.names))
        actions.forget_from(self.private, start)
        self._recheck_held(before)

    def redo(self) -> None:
        if not self.can_redo:
            raise Refusal("There is nothing to redo.")
        before = self.fight.now
        self._append(self.private.undone[-1])
        self.private.undone.pop()
        self._absent.bring_back(self.private, len(self.fight.names))
        self._recheck_held(before)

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
        return before.has_secrets or pick.seat in self.private.bots

    def _hold(self, pick: Picked) -> None:
        private, seat = self.private, pick.seat
        private.held.append(pick)
        private.held_at[seat] = len(self.fight.events)
        (self._action or actions.Action()).held(private, seat)
        if seat not in private.bots:
            private.undone.clear()

    def _append(self, events: Sequence[Event]) -> None:
        start = len(self.fight.events)
        self.fight.record(*events)
        (self._action or actions.Action()).recorded(self.private, start, start + len(events))

    def _recheck_held(self, before: Moment) -> None:
        """Held picks stand while they are legal, and go in once nobody else is left to pick."""
        now, private = self.fight.now, self.private
        offers = {offer.seat: offer for offer in now.unanswered}
        is_same_question = (now.round, now.topic) == (before.round, before.topic)
        asked = [pick for pick in private.held if is_same_question and pick.seat in offers]
        unfit = [it.seat for it in asked if not allows(offers[it.seat].options, it.choice)]
        # Whoever had to wait for a pick that has lapsed must wait for it again.
        first = min((offers[seat].stage for seat in unfit), default=inf)
        self.lapsed = [it.seat for it in asked if it.seat in unfit or offers[it.seat].stage > first]
        private.held = [pick for pick in asked if pick.seat not in self.lapsed]
        if private.held and len(private.held) == len(offers):
            self.record(*private.held)
