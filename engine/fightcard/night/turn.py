"""The move that a phone is making. Nothing is played for good here: its steps are gathered."""

from collections.abc import Collection, Mapping
from typing import Self

from fightcard.core import registry
from fightcard.core.choices import Choice, allows, refusal_of
from fightcard.core.dice import Pool
from fightcard.core.masking import SomeMasking
from fightcard.core.protocol import Choose, Offer, Seat
from fightcard.core.typed.typed_rolls import read_roll
from fightcard.errors import Refusal
from fightcard.fight.events import Picked
from fightcard.fight.fight import Fight
from fightcard.fight.moment import Moment
from fightcard.fight.referee import Referee
from fightcard.night.guest import Guest
from fightcard.night.moves import Step
from fightcard.night.stand_in import goes_alone, moment_of
from fightcard.night.views import HostedView
from fightcard.table.by_post import PostTable


class Turn:
    """The move that a phone is making, by place, whether or not the view has a stand-in."""

    def __init__(self, guest: Guest, *, looks_ahead: bool = False) -> None:
        """With `looks_ahead`, a phone that is asked nothing may pick for the next round."""
        self.view = view = guest.view
        masking = registry.system(view.board.system).masking
        self._seat_args = masking.seat_args
        self.steps: list[Step] = []
        self.pools = [it.roll.pool(it.place) for it in guest.asked if it.roll]
        """The rolls that are due from this phone."""
        places = [it.place for it in guest.asked if not it.roll]
        now = moment_of(view) if places or (looks_ahead and not self.pools) else None
        self.is_early = bool(now and not places)
        if now and self.is_early:
            now, places = _next_round(now, guest, masking)
        offers = (_offer_in(now, it) if now else _spelled_out(view, it) for it in places)
        self.offers = list(filter(None, offers))
        self.table = SeatTable(now, self) if now and self.offers else None
        """The table from which the system draws its own controls, if the view allows one."""

    @classmethod
    def resumed(cls, guest: Guest, *, looks_ahead: bool = False) -> Self:
        """A turn with the steps that the guest has begun, if they still fit."""
        turn = cls(guest, looks_ahead=looks_ahead)
        try:
            for step in guest.begun:
                place = guest.view.ids.index(step.fighter)
                if step.kind == "pick":
                    turn.pick(place, turn.choice_of(step))
                else:
                    turn.enter_dice({place: step.text})
        except ValueError:
            return cls(guest, looks_ahead=looks_ahead)
        return turn

    @property
    def goes_on(self) -> bool:
        """Whether real dice, or a choice about them, can still go in this move."""
        begun = {self.view.ids.index(step.fighter) for step in self.steps}
        rolls = any(pool.seat in begun for pool in self.pools)
        return rolls or (self.steps[-1].kind == "dice" and bool(self.offers))

    def pick(self, place: int, choice: Choice) -> None:
        offer = next((it for it in self.offers if it.seat == place), None)
        if offer is None:
            raise Refusal("That fighter has nothing to pick now.")
        if self.table:
            self.table.check_and_play(offer, choice)
        else:
            _check(offer, choice)
        self.steps.append(self._step(place, choice))
        if self.table and self.table.has_moved_on:
            self._look_again({it.seat for it in self.offers})
        else:
            self.offers.remove(offer)
            self.pools += [offer.early_roll] if offer.early_roll else []

    def roll(self) -> None:
        """Leave the dice to the host."""
        self.steps += [Step("roll", self.view.ids[pool.seat]) for pool in self.pools]
        self.pools = []

    def enter_dice(self, typed: Mapping[int, str]) -> None:
        pools = [pool for pool in self.pools if pool.seat in typed]
        if not pools:
            raise Refusal("There is nothing to roll now.")
        for pool in pools:
            try:
                read_roll(typed[pool.seat], pool)
            except Refusal as refusal:
                raise Refusal(str(refusal), f"faces.{pool.seat}") from None
        self.steps += [Step("dice", self.view.ids[it.seat], typed[it.seat]) for it in pools]
        self.pools, self.offers = [it for it in self.pools if it not in pools], []
        # What follows from the dice can be known only where no numbers are hidden.
        if self.table and self.table.has_moved_on and not self.table.masked and not self.pools:
            PostTable.enter_dice(self.table, typed)
            self._look_again(typed.keys())

    def choice_of(self, step: Step) -> Choice:
        """A step's pick, by place. It raises `ValueError` if its target is out of sight."""
        args = {
            name: self.view.ids.index(int(it)) if name in self._seat_args else it
            for name, it in step.args.items()
        }
        return Choice.of(step.text, **args)

    def _step(self, place: int, choice: Choice) -> Step:
        ids = self.view.ids
        args = {name: ids[int(it)] if name in self._seat_args else it for name, it in choice.args}
        return Step("pick", ids[place], choice.action, args)

    def _look_again(self, places: Collection[int]) -> None:
        """The stand-in has moved on. Only what it now asks of one of these alone is this move's."""
        assert self.table
        now = self.table.fight.now
        is_same_round = now.round == self.view.round
        self.pools = [it for it in now.to_roll if it.seat in places and is_same_round]
        is_next_turn = isinstance(now.question, Choose) and now.topic == self.table.topic
        is_ours = is_same_round and goes_alone(now)
        if self.steps[-1].kind == "dice" and is_next_turn:
            is_ours = False
        self.offers = [it for it in now.to_pick if it.seat in places and is_ours]


class _StandInFight(Fight):
    """A fight with no log, which opens where the view stands."""

    def __init__(self, now: Moment) -> None:
        self.header, self.referee = now.cast.line_up, Referee(now.cast.line_up)
        self._events, self._moments, self._interventions = [], [now], 0


class SeatTable(PostTable):
    """What a system's tracker takes for the table. Its picks and rolls go to the `Turn`."""

    def __init__(self, now: Moment, turn: Turn) -> None:
        super().__init__(_StandInFight(now))
        self.turn, self.topic = turn, now.topic
        self.masked = frozenset(turn.view.stand_in.masked if turn.view.stand_in else ())
        self.shows_odds = turn.view.shows_odds and not turn.is_early

    @property
    def has_moved_on(self) -> bool:
        return bool(self.fight.events)

    def plays(self, seat: Seat) -> bool:
        return seat in [it.seat for it in self.to_pick] + [it.seat for it in self.to_roll]

    @property
    def to_pick(self) -> tuple[Offer, ...]:
        return tuple(self.turn.offers)

    @property
    def to_roll(self) -> tuple[Pool, ...]:
        return tuple(self.turn.pools)

    def pick(self, seat: Seat, choice: Choice) -> None:
        self.turn.pick(seat, choice)

    def roll(self, seats: Collection[Seat] | None = None) -> None:
        self.turn.roll()

    def intervene(self, seat: Seat, choice: Choice) -> None:
        raise Refusal("Only the GM can do that.")

    def check_and_play(self, offer: Offer, choice: Choice) -> None:
        """A pick that waits for others' is only checked."""
        now = self.fight.now
        now.rules.check(now.state, offer.seat, offer.options, choice)
        if goes_alone(now):
            self.fight.record(Picked.of(offer.seat, choice))


def _next_round(now: Moment, guest: Guest, masking: type[SomeMasking]) -> tuple[Moment, list[int]]:
    """How the next round will probably open, and who on this phone can pick for it already."""
    if not (ahead := masking.next_round(now.state)):
        return now, []
    state, unready = ahead
    places = [it for it in guest.places_to_move(now.round + 1) if it not in unready]
    return Moment(now.cast, state, now.rules.ask(state), now.round + 1), places


def _offer_in(now: Moment, place: int) -> Offer | None:
    return now.question.offer(place) if isinstance(now.question, Choose) else None


def _spelled_out(view: HostedView, place: int) -> Offer | None:
    asked = next(it for it in view.asked if it.place == place)
    options = tuple(it.option for it in asked.options)
    return Offer(place, options, asked.secret) if options else None


def _check(offer: Offer, choice: Choice) -> None:
    if not allows(offer.options, choice):
        raise refusal_of(offer.options, choice)
