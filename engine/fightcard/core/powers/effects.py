"""When powers fire and conditions end. Play, the odds and the bots all go through here."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, cached_property

from fightcard.core.choices import Choice
from fightcard.core.facts import Fact
from fightcard.core.powers.calls import call_of, with_call
from fightcard.core.powers.facts import Fired, Fizzled, HealthChanged, WoreOff
from fightcard.core.powers.holders import PoweredEdition, PoweredSheet
from fightcard.core.powers.models import MAX_CARRIED, Number, Power, Trigger
from fightcard.core.powers.status import Active, Conditions, Status, Statuses, total, with_status
from fightcard.core.protocol import Seat

Change = tuple[Statuses, tuple[Fact, ...]]


class Powers:
    """One match-up's powers. Its methods are pure, like those of the rules that call them."""

    def __init__(self, sheets: Sequence[PoweredSheet], edition: PoweredEdition) -> None:
        self.scope = edition.scope
        self.held = tuple(sheet.powers + edition.powers for sheet in sheets)
        """Each seat's powers: the fighter's own, and then everybody's."""
        self.exist = any(self.held)
        self._seats = range(len(sheets))
        self._is_duel = len(sheets) == 2
        self._conditions = tuple(tuple(map(Active.of, powers)) for powers in self.held)
        self._triggers = tuple({it.when for it in powers} for powers in self.held)
        self.bounds = cache(self._bounds)
        """The least and the most that powers can add to one of a fighter's numbers."""
        self._aims = tuple(any(it.on == "target" for it in powers) for powers in self.held)

    def blank(self, seat: Seat) -> Status:
        """A fighter's status before anything has fired."""
        aimed = (1 - seat,) if self._is_duel and self._aims[seat] else ()
        return Status(uses=tuple(it.uses for it in self.held[seat]), aimed=aimed)

    def spelled_out(self, statuses: Statuses) -> Statuses:
        """A status for each seat, even in a fight that has needed none so far."""
        return statuses or tuple(map(self.blank, self._seats))

    def tidied(self, statuses: Statuses) -> Statuses:
        """The statuses, or none at all if the fight has no power and no condition."""
        return statuses if self.exist or any(it.conditions for it in statuses) else ()

    def entering(self, seats: Collection[Seat]) -> Change:
        """The statuses of a fresh fight, once these fighters' `start` powers have fired."""
        if not self.exist:
            return (), ()
        starting = dict.fromkeys(seats, frozenset[Trigger]({"start"}))
        return self._triggered(self.spelled_out(()), starting, self._seats)

    def welcomed(self, statuses: Statuses, seat: Seat) -> Statuses:
        """The statuses once a late arrival has taken the next seat."""
        if not (statuses or self.exist):
            return ()
        arrived = self.spelled_out(self.entering((seat,))[0])[seat]
        return (*self.spelled_out(statuses)[:seat], arrived)

    def aiming(self, statuses: Statuses, seat: Seat, targets: Sequence[Seat]) -> Statuses:
        """Note a fighter's targets. Aiming at themselves, or in a duel, changes nothing."""
        others = tuple(it for it in targets if it != seat)
        if self._is_duel or not (self._aims[seat] and others):
            return statuses
        return with_status(statuses, seat, statuses[seat]._replace(aimed=others))

    def earning(self, statuses: Statuses, seat: Seat, trigger: Trigger) -> Statuses:
        """Note that a fighter has met a trigger, for the end of the round."""
        if trigger not in self._triggers[seat]:
            return statuses
        status = statuses[seat]
        return with_status(statuses, seat, status._replace(earned=status.earned | {trigger}))

    def callable(self, statuses: Statuses, seat: Seat) -> dict[str, Power]:
        """The powers that a fighter may call, by name. In a group, one on a target may fizzle."""
        found: dict[str, Power] = {}
        if "called" in self._triggers[seat]:
            for place, power in enumerate(self.held[seat]):
                is_open = power.on == "target" and not self._is_duel
                is_ready = power.when == "called" and statuses[seat].uses[place] != 0
                if is_ready and (is_open or self._holders(statuses, seat, place, self._seats)):
                    found.setdefault(power.name, power)
        return found

    def called(
        self, statuses: Statuses, picks: Mapping[Seat, Choice], standing: Collection[Seat]
    ) -> Change:
        """Fire the powers that these picks call, in the order of the seats."""
        facts: tuple[Fact, ...] = ()
        for seat in sorted(picks):
            if name := call_of(picks[seat]):
                place = next(
                    place
                    for place, it in enumerate(self.held[seat])
                    if (it.when, it.name) == ("called", name) and statuses[seat].uses[place] != 0
                )
                statuses, fired = self._fired(statuses, seat, place, standing)
                facts += fired or (Fizzled(seat, self.scope, name),)
        return statuses, facts

    def supposing(self, statuses: Statuses, seat: Seat, name: str) -> Statuses:
        """The statuses if this fighter alone called a power. One that they cannot is ignored."""
        if name not in self.callable(statuses, seat):
            return statuses
        return self.called(statuses, {seat: with_call(Choice(""), name)}, self._seats)[0]

    def health_after(
        self, seat: Seat, conditions: Conditions, health: int, full: int
    ) -> tuple[int, tuple[Fact, ...]]:
        """A standing fighter's health once their conditions have changed it at a round's end."""
        causes = tuple(it for it in conditions if it.health)
        change = total(causes, "health")
        if not causes or (change > 0 and health >= full):
            return health, ()
        after = min(health + change, full) if change > 0 else max(0, health + change)
        return after, (HealthChanged(seat, self.scope, causes, health, after),)

    def after_round(self, statuses: Statuses, standing: Collection[Seat]) -> Change:
        """End a round whose health is settled: each count falls, and then earned powers fire."""
        facts: list[Fact] = []
        counted, earned = [], {}
        for seat, status in enumerate(statuses):
            if seat in standing:
                earned[seat] = status.earned
                ended = (it for it in status.conditions if it.rounds == 1)
                facts += (WoreOff(seat, self.scope, it.name) for it in ended)
            kept = tuple(
                it._replace(rounds=it.rounds - 1) if it.rounds else it
                for it in status.conditions
                if it.rounds != 1
            )
            counted.append(Status(kept, status.uses, status.aimed))
        statuses, fired = self._triggered(tuple(counted), earned, standing)
        return self.tidied(statuses), (*facts, *fired)

    def _bounds(self, seat: Seat, number: Number) -> tuple[int, int]:
        always = tuple(it for it in self._opening[seat].conditions if it.rounds is None)
        keys = {it.key for it in always}
        rest = [it for it in self._reaching(seat) if it.key not in keys]
        lowering = tuple(it for it in rest if it.amount(number) < 0)
        raising = tuple(it for it in rest if it.amount(number) > 0)
        return total(always + lowering, number), total(always + raising, number)

    def can_fell(self, seat: Seat, health: int, hardest_blow: int) -> bool:
        """Whether a fighter could ever drop, if a round can cost them at most this much."""
        least_change = self.bounds(seat, "health")[0]
        return hardest_blow >= health or max(0, hardest_blow) > least_change

    @cached_property
    def _opening(self) -> Statuses:
        return self.spelled_out(self.entering(self._seats)[0])

    def _reaching(self, seat: Seat) -> Iterator[Active]:
        """The conditions that anybody's powers could put on a fighter."""
        for owner, powers in enumerate(self.held):
            for power, condition in zip(powers, self._conditions[owner], strict=True):
                if (power.on == "self") == (owner == seat):
                    yield condition

    def _triggered(
        self,
        statuses: Statuses,
        triggers: Mapping[Seat, frozenset[Trigger]],
        standing: Collection[Seat],
    ) -> Change:
        facts: tuple[Fact, ...] = ()
        for seat, met in triggers.items():
            for place, power in enumerate(self.held[seat] if met else ()):
                if power.when in met:
                    statuses, fired = self._fired(statuses, seat, place, standing)
                    facts += fired
        return statuses, facts

    def _fired(
        self, statuses: Statuses, seat: Seat, place: int, standing: Collection[Seat]
    ) -> Change:
        holders = self._holders(statuses, seat, place, standing)
        condition, uses = self._conditions[seat][place], statuses[seat].uses
        left = uses[place]
        if left == 0 or not holders:
            return statuses, ()
        if left is not None:
            spent = (*uses[:place], left - 1, *uses[place + 1 :])
            statuses = with_status(statuses, seat, statuses[seat]._replace(uses=spent))
        for holder in holders:
            statuses = with_status(statuses, holder, statuses[holder].with_condition(condition))
        return statuses, tuple(Fired(holder, self.scope, seat, condition) for holder in holders)

    def _holders(
        self, statuses: Statuses, seat: Seat, place: int, standing: Collection[Seat]
    ) -> list[Seat]:
        """Whom a power would go on: not those on whom its condition still is."""
        key = self._conditions[seat][place].key
        return [
            holder
            for holder in ((seat,) if self.held[seat][place].on == "self" else statuses[seat].aimed)
            if holder in standing
            and not statuses[holder].has(key)
            and len(statuses[holder].conditions) < MAX_CARRIED
        ]
