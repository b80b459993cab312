"""Plays a simulated fight's plain turns in a tight loop, without their questions and facts.

A turn is plain if it only deals damage and moves tokens, and fells nobody. Every number comes from
the rules, which get back any other turn at the point where it stops being plain. The tests hold the
two to the same fights, seed for seed.
"""

from random import Random
from typing import NamedTuple

from fightcard.analysis.analyst import Leap
from fightcard.analysis.simulation import thrown
from fightcard.core.choices import Choice
from fightcard.core.dice import Pool
from fightcard.core.protocol import Seat
from fightcard.rulesets.combo.analysis.sensible import SensibleBot
from fightcard.rulesets.combo.play.order import Order
from fightcard.rulesets.combo.play.resolver import damage_pool
from fightcard.rulesets.combo.play.results import Result
from fightcard.rulesets.combo.play.state import Attempt, Fighter, Phase, State
from fightcard.rulesets.combo.play.turn import remembered
from fightcard.rulesets.combo.rules import Combo
from fightcard.rulesets.combo.tokens import NO_TOKENS, Tokens

_MOST_TURNS = 24
"""The most turns played in one leap, so that a long fight still pauses."""


class _Declared(NamedTuple):
    attempt: Attempt
    spent: Tokens
    pool: Pool
    blows: dict[int, tuple[Result, Pool | None]]
    """The result and its damage roll, if it has one, for each number of successes met so far."""


class PlainTurns:
    def __init__(self, rules: Combo, bot: SensibleBot) -> None:
        self._rules, self._bot = rules, bot
        known = [it for maneuvers in rules.known for it in maneuvers.values()]
        self._can_be_plain = all(it.aim == "foe" for it in known) and not (
            rules.edition.token_effects or rules.rulings.pick_a_die
        )
        self._declared = remembered(self._declare)
        self._shed = remembered(self._after_shedding)
        self._given = remembered(self._after_gift)
        self._next = remembered(self._after_turn)

    def leap(self, state: State, random: Random) -> Leap | None:
        """Play the plain turns ahead at once. Even with none, it saves listing all the options."""
        if state.attempt or state.statuses or state.order.is_over:
            return None
        if state.actor is not None or not self._can_be_plain:
            seat = state.order.up[0] if state.actor is None else state.actor
            return Leap(state, {seat: self._bot.pick(state, seat)})

        fighters, order = list(state.fighters), state.order
        rounds = moves = 0
        for _ in range(_MOST_TURNS):
            seat = order.up[0]
            pick = self._bot.maneuver(state, seat)
            if not pick.args:  # A pass.
                break
            attempt, spent, pool, blows = self._declared(seat, pick.action, pick.args)
            target = attempt.target
            own_health, own, _ = fighters[seat]
            if own is not NO_TOKENS:
                own, was_asked = self._shed(seat, own)
                fighters[seat] = Fighter(own_health, own)
                moves += was_asked
            health, held, _ = fighters[target]
            if spent is not NO_TOKENS:
                held -= spent
            moves += 1

            successes = thrown(pool, random)
            result, dice = blows.get(successes) or self._blow(attempt, successes, blows)
            is_plain, damage = not (result.healing or result.cleared or result.backlash), 0
            if is_plain and result.damage:
                rolled = thrown(dice, random) if dice else result.damage.flat
                damage = result.damage.dealt(rolled)
            if not is_plain or damage >= health:
                fighters[target] = Fighter(health, held)
                state = State(tuple(fighters), order, Phase.ROLL, seat, attempt)
                if not (is_plain and dice):
                    return Leap(state, {seat: successes}, rounds, moves)
                state, _ = self._rules.apply(state, {seat: successes})
                return Leap(state, {seat: rolled}, rounds, moves + 1)

            if result.on_target is not NO_TOKENS:
                held = self._given(target, held, result.on_target)
            fighters[target] = Fighter(health - damage, held)
            if result.on_user is not NO_TOKENS:
                fighters[seat] = Fighter(own_health, self._given(seat, own, result.on_user))
            order, ends_round = self._next(order.standing, order.acted, seat)
            rounds += ends_round
            moves += 2 if dice else 1
            state = State(tuple(fighters), order)
        return Leap(state, {order.up[0]: self._bot.pick(state, order.up[0])}, rounds, moves)

    def _declare(self, seat: Seat, action: str, args: tuple[tuple[str, int], ...]) -> _Declared:
        pick = Choice(action, args)
        spent = self._rules.kinds.named_in(pick)
        attempt = Attempt(seat, action, pick.number("target"), spent.total)
        return _Declared(attempt, spent, self._rules.resolver.pool(attempt), {})

    def _blow(
        self, attempt: Attempt, successes: int, blows: dict[int, tuple[Result, Pool | None]]
    ) -> tuple[Result, Pool | None]:
        result = self._rules.resolver.result(attempt, successes)
        damage = result.damage
        blows[successes] = result, damage_pool(attempt, damage) if damage and damage.runs else None
        return blows[successes]

    def _holding(self, held: Tokens) -> State:
        """A state in which everybody holds these tokens, in which to ask the rules about them."""
        return self._rules.start()._replace(fighters=(Fighter(1, held),) * len(self._rules.sheets))

    def _after_shedding(self, seat: Seat, held: Tokens) -> tuple[Tokens, bool]:
        state, turns = self._holding(held), self._rules.turns
        return held - turns.usual_shed(state, seat), turns.chooses_shed(state, seat)

    def _after_gift(self, holder: Seat, held: Tokens, gift: Tokens) -> Tokens:
        fighters, attempt = self._holding(held).fighters, Attempt(holder, "", holder)
        return self._rules.turns.give(fighters, attempt, holder, gift)[0][holder].tokens

    def _after_turn(
        self, standing: tuple[Seat, ...], acted: frozenset[Seat], seat: Seat
    ) -> tuple[Order, bool]:
        """The order after this fighter's turn, and whether that has ended the round."""
        fighters = tuple(Fighter(int(it in standing)) for it in range(len(self._rules.sheets)))
        order = self._rules.turns.order(fighters, acted | {seat})
        return (order, False) if order.up else (self._rules.turns.order(fighters), True)
