"""A table whose other players are on other devices: seals, reveals and whose turn it is."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum

from fightcard.core.choices import Choice
from fightcard.core.dice import Pool
from fightcard.core.protocol import Offer, Seat
from fightcard.errors import Refusal
from fightcard.fight import seals
from fightcard.fight.events import SALT_BYTES, Event, Narrated, Picked, Revealed, Rolled, Sealed
from fightcard.table.private.outbox import Outbox
from fightcard.table.table import Table

_REPLAYED = "This round was undone after its dice were seen. Playing it by post gives new dice."


class Next(StrEnum):
    """The one thing for this device to do."""

    MOVE = "move"
    RECOVER = "recover"
    """A seal is due to be opened, but its secret is on another device."""
    SEND = "send"
    WAIT = "wait"
    NOTHING = "nothing"


class PostTable(Table):
    """Plays like a plain `Table` until `play_as` names the fighters or a pick is sealed."""

    @property
    def by_post(self) -> bool:
        return self.private.seating.plays is not None

    @property
    def played_here(self) -> tuple[Seat, ...] | None:
        """The fighters that people play on this device, or `None` if the fight is on it alone."""
        seats = self.private.seating.plays
        return seats and tuple(seat for seat in seats if seat < len(self.fight.names))

    @property
    def is_watching(self) -> bool:
        return self.played_here == ()

    @property
    def is_undecided(self) -> bool:
        """Whether this device has yet to say whom it plays. Until `play_as`, it only watches."""
        return self.is_watching and self.private.seating.undecided

    @property
    def had_bots(self) -> bool:
        """Whether a bot plays anyone here, or did on the device that the fight came from."""
        return bool(self.bots) or self.private.seating.bots_elsewhere

    @property
    def identities(self) -> Mapping[Seat, str]:
        """The id of the character that each fighter is, by the word of another device."""
        return self._present(self.private.seating.identities)

    def learn_identities(self, ids: Mapping[Seat, str]) -> None:
        """What was said first of a fighter stands."""
        seating = self.private.seating
        seating.identities = self._present(ids) | seating.identities

    @property
    def leaves_wounds(self) -> bool:
        """Whether the fight leaves wounds. The device that began it may have said not."""
        return not self.private.seating.is_harmless

    @property
    def sender(self) -> tuple[Seat, ...]:
        """The fighters of whoever sent the link that brought the fight here."""
        return self.private.seating.sender

    @sender.setter
    def sender(self, seats: tuple[Seat, ...]) -> None:
        self.private.seating.sender = tuple(it for it in seats if it < len(self.fight.names))

    @property
    def outbox(self) -> Outbox:
        return self.private.outbox

    def plays(self, seat: Seat) -> bool:
        seating = self.private.seating
        return seating.plays is None or seat in seating.plays or seat in seating.bots

    def play_as(self, seats: Collection[Seat] | None) -> None:
        """Name the fighters played here: none to watch, or `None` for all on this one device."""
        if seats is not None:
            if self.night:
                raise Refusal("This fight is being hosted. Hand its seats out under Game night.")
            if not set(seats) <= set(range(len(self.fight.names))):
                raise Refusal("That fighter is not in this fight.", "seats")
            self._seal_held()
        was_by_post = self.by_post
        to_answer = [it.seat for it in self.fight.now.unanswered if not self.plays(it.seat)]
        self.private.seating.plays = None if seats is None else tuple(sorted(set(seats)))
        self.private.seating.undecided = False
        if any(map(self.plays, to_answer)):
            self.private.seals.phone_was_shared()
        if self.by_post != was_by_post:
            self._move_floor()

    @property
    def to_pick(self) -> tuple[Offer, ...]:
        return tuple(offer for offer in super().to_pick if self.plays(offer.seat))

    @property
    def to_roll(self) -> tuple[Pool, ...]:
        return tuple(pool for pool in self.fight.now.to_roll if self.plays(pool.seat))

    @property
    def next(self) -> Next:
        if self.to_pick or self.to_roll:
            return Next.MOVE
        if any(self.plays(seat) for seat in self.fight.now.to_reveal):
            return Next.RECOVER
        if self.by_post and self.outbox.unsent and not self.outbox.offered:
            return Next.SEND
        return Next.NOTHING if self.fight.ending else Next.WAIT

    @property
    def has_unsent_move(self) -> bool:
        """Whether what has yet to be sent holds anything that was done on this device."""
        news = self.fight.events[self.outbox.turn_start :]
        return self.outbox.unsent and not all(map(self._is_theirs, news))

    @property
    def owes_a_round(self) -> bool:
        """Whether a move made here has closed a round whose result the others have yet to hear."""
        events, moments = self.fight.events, self.fight.moments
        return self.outbox.unsent and any(
            moments[place].round < self.fight.now.round and not self._is_theirs(events[place])
            for place in range(self.outbox.turn_start, len(events))
        )

    @property
    def is_exposed(self) -> bool:
        """Whether `expose` would change nothing."""
        floor = self.private.history.undo_floor
        return not self.locked_in and not any(map(_binds, self.fight.events[floor:]))

    @property
    def secrets(self) -> list[Revealed]:
        """What opens the seals of this device that are still closed."""
        return self.private.seals.for_closed_seals(self.fight.now)

    @property
    def shown_secrets(self) -> list[Revealed]:
        """The secrets that a screen may show: nobody who holds this phone can gain by them."""
        if not self.by_post or self.to_pick:
            return []
        shared, closed = self.private.seals.shared_seals, self.fight.now.seals
        return [secret for secret in self.secrets if closed[secret.seat] not in shared]

    def will_seal(self, offer: Offer) -> bool:
        """Whether a pick has to be hidden from somebody who has yet to answer."""
        now = self.fight.now
        others = [other.seat for other in now.unanswered if other.seat != offer.seat]
        watched = not all(map(self.plays, others)) if self.by_post else bool(others and now.seals)
        return offer.secret and watched and not now.picks

    def is_unverified(self, event: Event) -> bool:
        return isinstance(event, Revealed) and event.salt not in self.private.seals.verified

    def pick(self, seat: Seat, choice: Choice) -> None:
        now = self.fight.now
        if seat in now.movers and not self.plays(seat):
            raise Refusal(f"{self.fight.names[seat]} is played on another device.")
        if self.will_seal(self._checked_offer(seat, choice)):
            self._seal(seat, choice)
        elif now.seals or all(self.plays(other.seat) for other in now.unanswered):
            super().pick(seat, choice)
        else:
            self.record(self.private.memory.pick_event(now, seat, choice))

    def roll(self, seats: Collection[Seat] | None = None) -> None:
        super().roll([pool.seat for pool in self.to_roll] if seats is None else seats)

    def record(self, *events: Event) -> None:
        length = len(self.fight.events)
        super().record(*map(self._unmarked_if_relayed, events))
        self.outbox.changed(length)
        self.open_due_seals()

    def undo(self) -> None:
        length = len(self.fight.events)
        if length and not self.can_undo and not _binds(self.fight.events[-1]):
            raise Refusal("Undo cannot cross a move that came from another device.")
        super().undo()
        if len(self.fight.events) == length:
            return
        self._changed_by_undo()
        # A seal that is taken back is gone for good, so that no copy of it can ever be opened.
        if isinstance(event := self.to_redo[-1], Sealed):
            self.private.seals.secrets.pop(event.digest, None)
            self.forget_redo(self.fight.now)
        self.open_due_seals()

    def redo(self) -> None:
        length = len(self.fight.events)
        super().redo()
        self.outbox.changed(length)
        self.open_due_seals()

    def expose(self) -> bool:
        """Call this before the fight can leave the device. Gives whether it changed the table.

        Picks that are held in secret go sealed, and no seal can be undone any more.
        """
        had_held = bool(self.locked_in)
        self._seal_held()
        return self.bind() or had_held

    def recover(self, fight_id: str, secrets: Sequence[Revealed]) -> None:
        """Take over seals that were made on another device."""
        if fight_id != self.fight.header.id:
            raise Refusal("That recovery code belongs to another fight.")
        now = self.fight.now
        offered = {seals.seal_of(fight_id, now.round, it).digest: it for it in secrets}
        fitting = {digest: offered[digest] for digest in now.seals.values() if digest in offered}
        if not fitting:
            raise Refusal(
                "That recovery code is for no pick that is waiting here. Each pick has its own."
            )
        for secret in fitting.values():
            self.fight.referee.check_sealed(now, secret)
        self.private.seals.secrets |= fitting
        if self.played_here is not None:
            self.play_as([*self.played_here, *(secret.seat for secret in fitting.values())])
        self.open_due_seals()

    def open_due_seals(self) -> None:
        """Do what leaves nothing to decide: open our seals once answered, then their dice."""
        now = self.fight.now
        if now.to_reveal and (reveals := self.private.seals.use(now)):
            self.record(*reveals)
        elif now.seed and now.to_roll:
            super().roll()
        else:
            return
        # Whoever opens a seal sees the outcome first, so there is no way back even before sending.
        self.bind()

    def bind(self) -> bool:
        """Put every seal, and all that answered or opened one, beyond undo. Is that a change?"""
        return self.private.history.raise_floor(self.fight.events, _binds)

    def bind_arrivals(self) -> None:
        """Put the other devices' picks, dice and words beyond undo too."""
        self.bind()
        self.private.history.raise_floor(self.fight.events, self._is_theirs)

    def _move_floor(self) -> None:
        """Whose moves are another device's has changed."""
        if self.by_post:
            self.private.history.raise_floor(self.fight.events, self._is_theirs)
        elif self.private.history.undo_floor:
            self.private.history.undo_floor = 0
            self.bind()

    def _is_theirs(self, event: Event) -> bool:
        if not isinstance(event, Picked | Rolled | Narrated):
            return False
        return event.seat is not None and not self.plays(event.seat)

    def _unmarked_if_relayed(self, event: Event) -> Event:
        """Entering their move again mends our own slip. They changed nothing."""
        if isinstance(event, Picked | Rolled) and event.changed and self._is_theirs(event):
            return event.model_copy(update={"changed": False})
        return event

    def _seal(self, seat: Seat, choice: Choice) -> None:
        now = self.fight.now
        secret = Revealed.of(seat, choice, salt=self.random.randbytes(SALT_BYTES).hex())
        seal = seals.seal_of(self.fight.header.id, now.round, secret)
        replayed = self.private.memory.has_seen_dice(now)
        self.private.seals.secrets[seal.digest] = secret
        self.record(*([Narrated(text=_REPLAYED)] if replayed else []), seal)

    def _seal_held(self) -> None:
        held = self.private.picks.release()
        secret = {offer.seat for offer in self.fight.now.unanswered if offer.secret}
        # A seal must come before any open pick of its round.
        for pick in sorted(held, key=lambda pick: pick.seat not in secret):
            now = self.fight.now
            if pick.seat in secret and not now.picks:
                self._seal(pick.seat, pick.choice)
                self.private.seals.phone_was_shared()
            elif now.seals:
                self._answer_seal(pick)
            else:
                self.record(pick)

    def _changed_by_undo(self) -> None:
        """Taking back a wrongly pasted post leaves only what was sent, so nothing is to send."""
        outbox, length = self.outbox, len(self.fight.events)
        is_as_sent = outbox.unsent and 0 < length == outbox.turn_start
        outbox.changed(length)
        outbox.unsent = not (is_as_sent and any(map(self._is_theirs, self.to_redo)))


def _binds(event: Event) -> bool:
    match event:
        case Sealed() | Revealed() | Picked(nonce=str()) | Rolled(source="sealed"):
            return True
    return False
