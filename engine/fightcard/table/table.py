"""A fight as one device plays it: secret picks, dice, undo and redo."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Self

from fightcard.core.choices import Choice
from fightcard.core.dice import Pool
from fightcard.core.models import Sheet, checked
from fightcard.core.protocol import YIELD, YIELD_AFTER_BLOW, Offer, Seat
from fightcard.core.typed.typed_rolls import read_roll
from fightcard.errors import Refusal
from fightcard.fight import seals
from fightcard.fight.events import (
    NONCE_BYTES,
    Ended,
    Event,
    Intervened,
    Joined,
    Narrated,
    Picked,
    Rolled,
)
from fightcard.fight.fight import Fight
from fightcard.fight.moment import Moment, earliest
from fightcard.fight.referee import SOME_HAVE_PICKED, why_not_join
from fightcard.table.private import Private
from fightcard.table.private.hosting import Night
from fightcard.table.showing import Showing


@dataclass(slots=True)
class _Action:
    """The tap that is under way. All that it does after its first step is undone with that."""

    has_recorded: bool = False
    has_held: bool = False


class Table:
    """Every method either does all that it says or raises `Refusal` and changes nothing."""

    def __init__(
        self, fight: Fight, private: Private | None = None, random: Random | None = None
    ) -> None:
        self.fight = fight
        self.private = private or Private()
        self.random = random or SystemRandom()
        self.lapsed: list[Seat] = []
        """The seats whose held pick the log's last change made illegal. They must pick again."""
        self._action: _Action | None = None

    def copy(self) -> Self:
        """One to try things on, which leaves this table as it is."""
        return type(self)(Fight(self.fight.header, self.fight.events), deepcopy(self.private))

    @contextmanager
    def one_action(self) -> Iterator[None]:
        """All that is done inside is undone by one undo, and redone by one redo."""
        outer, self._action = self._action, self._action or _Action()
        try:
            yield
        finally:
            self._action = outer

    @property
    def bots(self) -> Mapping[Seat, str]:
        """The strength of each fighter that the app plays."""
        return self._present(self.private.seating.bots)

    def hand_to_bot(self, seats: Iterable[Seat], level: str) -> None:
        """Have a bot play these fighters. With no level, a person takes them back."""
        for seat in seats:
            _put(self.private.seating.bots, seat, level)

    @property
    def roster_ids(self) -> Mapping[Seat, str]:
        """The character that each fighter is a copy of."""
        return self._present(self.private.seating.characters)

    def set_roster_id(self, seat: Seat, id: str) -> None:
        _put(self.private.seating.characters, seat, id)

    @property
    def shows_odds(self) -> bool:
        return self.private.seating.show_odds

    @shows_odds.setter
    def shows_odds(self, shown: bool) -> None:
        self.private.seating.show_odds = shown

    @property
    def gm_notes(self) -> list[Narrated]:
        """The notes that stay on this device. The caller may change the list."""
        return self.private.gm.notes

    def showing(self, seat: Seat) -> Showing:
        """How much of this fighter the players may see."""
        return self.private.gm.shown(self.fight)[seat]

    def show(self, seats: Iterable[Seat], how: Showing) -> None:
        self.private.gm.show(self.fight, seats, how)

    @property
    def hidden(self) -> frozenset[Seat]:
        """The fighters of whom the players know nothing."""
        shown = enumerate(self.private.gm.shown(self.fight))
        return frozenset(seat for seat, how in shown if how == "nothing")

    @property
    def hides_anything(self) -> bool:
        """Whether anything is hidden. If so, only `players_view` leaves, unless the GM says."""
        return any(how != "numbers" for how in self.private.gm.shown(self.fight))

    @property
    def night(self) -> Night | None:
        """The game night that is being hosted at this table."""
        return self.private.hosting.night

    @property
    def night_went_to(self) -> str | None:
        """The stored fight that this one's game night has gone on to."""
        return self.private.hosting.night_went_to

    @property
    def phone_seats(self) -> Mapping[Seat, str]:
        """The id of the phone that plays each fighter, in a hosted fight."""
        if not (night := self.night):
            return {}
        seats = self.fit_for_phones
        return {seat: phone for seat, phone in night.held.items() if seat in seats}

    @property
    def fit_for_phones(self) -> list[Seat]:
        """Every phone gets the same view, so none can play a fighter whose numbers are hidden."""
        shown, bots = enumerate(self.private.gm.shown(self.fight)), self.private.seating.bots
        return [seat for seat, how in shown if how == "numbers" and seat not in bots]

    @property
    def locked_in(self) -> tuple[Seat, ...]:
        """The fighters whose secret pick is held here, in the order of picking."""
        return tuple(pick.seat for pick in self.private.picks.held)

    @property
    def to_pick(self) -> tuple[Offer, ...]:
        """The offers that may be answered now, counting the picks that are held in secret."""
        held = self.locked_in
        return earliest(tuple(o for o in self.fight.now.unanswered if o.seat not in held))

    @property
    def to_roll(self) -> tuple[Pool, ...]:
        return self.fight.now.to_roll

    @property
    def movers(self) -> tuple[Seat, ...]:
        if self.locked_in:
            return tuple(offer.seat for offer in self.to_pick)
        return self.fight.now.movers

    def pick(self, seat: Seat, choice: Choice) -> None:
        now, held = self.fight.now, self.private.picks.held
        self._checked_offer(seat, choice)
        event = self.private.memory.pick_event(now, seat, choice)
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
            self.record(*(self.private.memory.app_roll(now, p, self.random) for p in pools))

    def enter_dice(self, typed: Mapping[Seat, str]) -> None:
        """Take real dice as each fighter typed them: the faces, or `=` and what they come to."""
        now = self.fight.now
        events = []
        for seat, text in typed.items():
            pool = now.pool(seat)
            if pool is None:
                raise Refusal("That fighter has nothing to roll now.")
            try:
                events.append(self.private.memory.entered_roll(now, pool, read_roll(text, pool)))
            except Refusal as refusal:
                raise Refusal(str(refusal), f"faces.{seat}") from None
        self.record(*events)

    def narrate(self, text: str, seat: Seat | None = None) -> None:
        self.record(checked(Narrated, {"seat": seat, "text": text}))

    def intervene(self, seat: Seat, choice: Choice) -> None:
        now, rules = self.fight.now, self.fight.rules
        if seat in now.picks and (reason := rules.why_not_after_picking(now.state, seat, choice)):
            raise Refusal(reason)
        if choice == YIELD and rules.is_blow_undecided(now.state):
            choice = YIELD_AFTER_BLOW
        self.record(Intervened.of(seat, choice))

    def why_not_join(self) -> str | None:
        return why_not_join(self.fight.now) or (SOME_HAVE_PICKED if self.locked_in else None)

    def join(self, sheets: Sequence[Sheet | Mapping[str, object]]) -> range:
        """Bring in reinforcements as one event, and give their seats. They are played here."""
        if reason := self.why_not_join():
            raise Refusal(reason)
        cast, first = self.fight.now.cast, len(self.fight.names)
        arrivals = cast.joined_by(cast.told_apart(sheets)).line_up.fighters[first:]
        self.record(checked(Joined, {"sheets": [it.model_dump(mode="json") for it in arrivals]}))
        seats = range(first, len(self.fight.names))
        if self.private.seating.plays is not None:
            self.private.seating.plays += tuple(seats)
        return seats

    def end(self, winners: Sequence[Seat] = ()) -> None:
        self.record(checked(Ended, {"winners": winners}))

    def record(self, *events: Event) -> None:
        """Add one action's events to the log."""
        before = self.fight.now
        self._append(events)
        self.forget_redo(before)
        self._recheck_held(before)

    def forget_redo(self, parted_at: Moment) -> None:
        """Play has gone another way from this moment, so what was undone cannot come back."""
        if self.private.history.undone:
            self.private.history.undone.clear()
            self.private.forget_seats_from(len(parted_at.cast.names))

    @property
    def can_undo(self) -> bool:
        private = self.private
        is_held = private.picks.last_by_a_player(self.bots) is not None
        return is_held or len(self.fight.events) > private.history.undo_floor

    @property
    def can_redo(self) -> bool:
        return bool(self.private.history.undone)

    @property
    def to_redo(self) -> tuple[Event, ...]:
        """The events that redo would bring back."""
        return self.private.history.undone[-1] if self.can_redo else ()

    def undo(self) -> None:
        """Take back the last action. A held pick is dropped unseen."""
        private, before, moments = self.private, self.fight.now, self.fight.moments
        if pick := self._held_last():
            private.picks.take_back(pick)
            return
        if not self.can_undo:
            sent = "Undo cannot cross a secret pick or a reveal that was passed on."
            raise Refusal(sent if self.fight.events else "There is nothing to undo.")
        start = private.history.last_start(moments)
        for length in range(start + 1, len(moments)):
            private.memory.remember(moments, length, self.bots)
        private.history.undone.append(tuple(self.fight.events[start:]))
        self.fight.rewind(start)
        private.history.forget_from(start)
        self._recheck_held(before)

    def redo(self) -> None:
        if not self.can_redo:
            raise Refusal("There is nothing to redo.")
        before = self.fight.now
        self._append(self.to_redo)
        self.private.history.undone.pop()
        self._recheck_held(before)

    def seen_pick(self, seat: Seat) -> Choice | None:
        """How this fighter answered this question before an undo, if its outcome was seen."""
        return self.private.memory.seen_pick(self.fight.now, seat)

    def _checked_offer(self, seat: Seat, choice: Choice) -> Offer:
        fight = self.fight
        offer = fight.referee.open_offer(fight.now, seat, self.to_pick)
        fight.rules.check(fight.now.state, seat, offer.options, choice)
        return offer

    def _answer_seal(self, pick: Picked) -> None:
        self.record(pick.model_copy(update={"nonce": self.random.randbytes(NONCE_BYTES).hex()}))

    def _present(self, by_seat: Mapping[Seat, str]) -> dict[Seat, str]:
        return {seat: it for seat, it in by_seat.items() if seat < len(self.fight.names)}

    def _held_last(self) -> Picked | None:
        """The held pick that was the last action, if no event that can be undone came after it."""
        picks, length = self.private.picks, len(self.fight.events)
        pick = picks.last_by_a_player(self.bots)
        held_at = picks.held_at.get(pick.seat, length) if pick else length
        return pick if length <= max(held_at, self.private.history.undo_floor) else None

    def _hold(self, pick: Picked) -> None:
        action = self._action or _Action()
        self.private.picks.hold(pick, len(self.fight.events), with_last=action.has_held)
        action.has_held = True
        if pick.seat not in self.bots:
            self.forget_redo(self.fight.now)

    def _append(self, events: Sequence[Event]) -> None:
        action, start = self._action or _Action(), len(self.fight.events)
        self.fight.record(*events)
        self.private.history.recorded(start, start + len(events), with_last=action.has_recorded)
        action.has_recorded |= bool(events)

    def _recheck_held(self, before: Moment) -> None:
        """Held picks stand while they are legal, and go in once nobody else is left to pick."""
        now, picks = self.fight.now, self.private.picks
        self.lapsed = picks.recheck(before, now) if picks.held else []
        if picks.held and len(picks.held) == len(now.unanswered):
            self.record(*picks.held)


def _put(by_seat: dict[Seat, str], seat: Seat, value: str) -> None:
    if value:
        by_seat[seat] = value
    else:
        by_seat.pop(seat, None)
