"""One fighter’s turn, step by step. Each step leaves the state at the next open question."""

from functools import lru_cache, partial

from fightcard.core.choices import Choice
from fightcard.core.facts import Fact
from fightcard.core.powers.effects import Powers
from fightcard.core.protocol import Seat, Step
from fightcard.rulesets.combo.play.facts import (
    IMPROVISE,
    Change,
    Declared,
    Healed,
    Hit,
    Judged,
    Shed,
    TokensChanged,
)
from fightcard.rulesets.combo.play.modifiers import Modifiers
from fightcard.rulesets.combo.play.order import Order, order_of
from fightcard.rulesets.combo.play.resolver import Resolver
from fightcard.rulesets.combo.play.results import Hand, Result
from fightcard.rulesets.combo.play.state import (
    Attempt,
    Fighters,
    Phase,
    State,
    Sweep,
    changed,
    with_tokens,
)
from fightcard.rulesets.combo.tokens import NO_TOKENS, Token, TokenKinds, Tokens

Facts = tuple[Fact, ...]
Changes = tuple[Fighters, Facts]

remembered = lru_cache(maxsize=4_096)
"""Caches one match-up's pure functions: simulated fights meet the same cases again and again."""


class Turns:
    def __init__(self, resolver: Resolver, powers: Powers) -> None:
        self.resolver = resolver
        self.sheets, rulings = resolver.sheets, resolver.rulings
        self.kinds = TokenKinds(resolver.edition.tokens, rulings.torment_name)
        self.modifiers = Modifiers(powers, self.sheets, resolver.edition, self.kinds)
        self.shed_rates = tuple(
            rulings.heroes_shed if sheet.challenge is None else sheet.challenge
            for sheet in self.sheets
        )
        heroes = tuple(seat for seat, sheet in enumerate(self.sheets) if not sheet.is_adversary)
        self._sweeps = {key: it.aim for key, it in resolver.maneuvers.items() if it.aims_at_all}
        self._order = remembered(partial(order_of, heroes))
        self._shedding = remembered(self._weigh_shed)
        self._largest = remembered(self.kinds.from_largest)
        self._declaration = remembered(self._read_declaration)
        self._verdict = remembered(self._reach_verdict)
        self._gift = remembered(self._weigh_gift)

    def order(self, fighters: Fighters, acted: frozenset[Seat] = frozenset()) -> Order:
        # This is `Fighter.standing`, spelled out because every simulated turn comes here.
        standing = [health > 0 and not yielded for health, _, yielded in fighters]
        return self._order(tuple(standing), acted)

    def finished(self, state: State, seat: Seat, fighters: Fighters) -> State:
        order = self.order(fighters, state.order.acted | {seat})
        return State(fighters, order, Phase.TURN, None, None, state.statuses)

    def chooses_shed(self, state: State, seat: Seat) -> bool:
        """Whether this fighter has yet to shed in their turn, and can in more than one way."""
        held = state.fighters[seat].tokens
        is_some = state.actor != seat and 0 < self.shed_rates[seat] < held.total
        return is_some and len(held.counts) > 1

    def usual_shed(self, state: State, seat: Seat) -> Tokens:
        """The only way, or else the one that is preselected."""
        held = state.fighters[seat].tokens
        return NO_TOKENS if state.actor == seat else self._largest(held, self.shed_rates[seat])

    def spendable(self, state: State, seat: Seat, target: Seat) -> Tokens:
        """The target's tokens. Someone who aims at themselves sheds first."""
        held = state.fighters[target].tokens
        return held - self.usual_shed(state, seat) if target == seat else held

    def to_split(self, state: State, seat: Seat) -> tuple[Tokens, int]:
        """The tokens that a shedding or a backlash chooses from, and how many it takes."""
        if state.attempt:
            return self.backlash(state.attempt)
        return state.fighters[seat].tokens, self.usual_shed(state, seat).total

    def backlash(self, attempt: Attempt) -> tuple[Tokens, int]:
        """The tokens that the user of a maneuver may choose from, and how many."""
        count = attempt.result.backlash if attempt.result else 0
        return Tokens(dict.fromkeys(self.backlash_kinds(attempt), count)), count

    def begin(self, state: State, seat: Seat, shed: Tokens) -> Step[State]:
        fighters, facts = self._shed(state.fighters, seat, shed)
        return State(fighters, state.order, Phase.MANEUVER, seat, None, state.statuses), facts

    def act(self, state: State, seat: Seat, choice: Choice) -> Step[State]:
        """Shed, pass, declare a maneuver or take the GM’s entry."""
        if choice.action == "shed":
            return self.begin(state, seat, self.kinds.named_in(choice))
        # With only one way to shed nobody was asked, and it happens here.
        fighters, shed = self._shed(state.fighters, seat, self.usual_shed(state, seat))
        if choice.action == "pass":
            state, called = self.modifiers.calling(state, seat, choice, ())
            return self.finished(state, seat, fighters), shed + called
        if choice.action == IMPROVISE:
            state, facts = self._improvise(state._replace(fighters=fighters), seat, choice)
            return self.finished(state, seat, state.fighters), shed + facts
        sweep = self._sweeps.get(choice.action)
        targets = state.order.reach[seat][sweep] if sweep else ()
        attempt, declared = self._declaration(seat, choice, targets)
        if attempt.spent:
            left = fighters[attempt.target].tokens - declared.spent
            fighters = with_tokens(fighters, attempt.target, left)
        state = State(fighters, state.order, Phase.ROLL, seat, attempt, state.statuses)
        if not self.modifiers.matter(state):
            return state, (*shed, declared)
        state, called = self.modifiers.calling(state, seat, choice, targets or (attempt.target,))
        return self.refreshed(state), (*shed, declared, *called)

    def refreshed(self, state: State) -> State:
        """The state with the present conditions counted in whatever has yet to be rolled."""
        attempt = state.attempt
        if attempt is None:
            return state
        fresh = self.modifiers.primed(state, attempt._replace(dice=0, edge=0))
        if attempt.result and (damage := attempt.result.damage):
            result = attempt.result._replace(damage=damage._replace(edge=fresh.edge))
            fresh = fresh._replace(result=result)
        return state._replace(attempt=fresh)

    def rolled(self, state: State, attempt: Attempt, score: int | Hand) -> Step[State]:
        named = self.modifiers.matter(state) and self.modifiers.named(state, attempt.seat, "roll")
        if isinstance(score, Hand):
            return state._replace(
                phase=Phase.DIE, attempt=attempt._replace(hand=score)
            ), named or ()
        step = self.judge(state, attempt, score)
        return (step[0], named + step[1]) if named else step

    def judge(
        self, state: State, attempt: Attempt, successes: int, die: int | None = None
    ) -> Step[State]:
        """`die` is the face picked from the pool, if any."""
        attempt, result, judged = self._verdict(attempt, successes, die)
        damage = result.damage
        rolled = None if damage and damage.runs else damage.flat if damage else 0
        if attempt.sweep and not state.fighters[attempt.target].standing:
            rolled, judged = 0, ()
        elif attempt.sweep and damage:
            rolled = dict(attempt.sweep.totals).get(damage.dice, rolled)
        if rolled is None:
            seat = attempt.seat
            return State(
                state.fighters, state.order, Phase.DAMAGE, seat, attempt, state.statuses
            ), judged
        state, facts = self.land(state, attempt, result, rolled)
        return state, judged + facts

    def land(self, state: State, attempt: Attempt, result: Result, rolled: int) -> Step[State]:
        fighters, seat = state.fighters, attempt.seat
        hit: Facts = ()
        if (damage := result.damage) and fighters[attempt.target].standing:
            halved_from = rolled if damage.halved and rolled > 1 else None
            dealt, modifiers = damage.dealt(rolled), self.modifiers
            fighters, hit = _hit(fighters, attempt, dealt, halved_from)
            if modifiers.matter(state):
                armour = modifiers.named(state, attempt.target, "armour")
                hit = modifiers.named(state, seat, "damage") + armour + hit
                state = modifiers.after_damage(state, attempt, dealt)
        fighters, helped = self.on_target(fighters, attempt, result)
        fighters, paid = self.give(fighters, attempt, seat, result.on_user)
        if attempt.sweep and attempt.sweep.waiting:
            state = state._replace(fighters=fighters, order=self.order(fighters, state.order.acted))
            state, rest = self._next_target(state, attempt, attempt.sweep, rolled if hit else None)
            return state, hit + helped + paid + rest
        if result.backlash and self.backlash_kinds(attempt):
            order = self.order(fighters, state.order.acted)
            return State(
                fighters, order, Phase.BACKLASH, seat, attempt, state.statuses
            ), hit + helped + paid
        return self.finished(state, seat, fighters), hit + helped + paid

    def on_target(self, fighters: Fighters, attempt: Attempt, result: Result) -> Changes:
        """What follows the damage, if the target still stands: healing, clearing, then tokens."""
        target = attempt.target
        facts: Facts = ()
        if result.healing and fighters[target].standing:
            health = fighters[target].health
            gained = max(0, min(result.healing, self.sheets[target].health - health))
            fighters = changed(fighters, target, health + gained, fighters[target].tokens)
            who = attempt.seat, attempt.maneuver, target
            facts = (Healed(*who, result.healing, gained, health + gained),)
        if result.cleared:
            cleared = self._largest(fighters[target].tokens, result.cleared)
            fighters, lost = self.give(fighters, attempt, target, cleared * -1)
            facts += lost
        fighters, placed = self.give(fighters, attempt, target, result.on_target)
        return fighters, facts + placed

    def give(self, fighters: Fighters, attempt: Attempt, holder: Seat, tokens: Tokens) -> Changes:
        fighter = fighters[holder]
        if tokens is NO_TOKENS or not fighter.standing:
            return fighters, ()
        held, facts = self._gift(attempt.seat, attempt.maneuver, holder, fighter.tokens, tokens)
        return changed(fighters, holder, fighter.health, held), facts

    def backlash_kinds(self, attempt: Attempt) -> tuple[Token, ...]:
        """The tokens among which a backlash is split. None, if its user is immune to them all."""
        spends = self.resolver.maneuvers[attempt.maneuver].spends
        return spends if set(spends).difference(self.sheets[attempt.seat].immunities) else ()

    def take_backlash(self, state: State, attempt: Attempt, tokens: Tokens) -> Step[State]:
        fighters, facts = self.give(state.fighters, attempt, attempt.seat, tokens)
        return self.finished(state, attempt.seat, fighters), facts

    def _next_target(
        self, state: State, attempt: Attempt, sweep: Sweep, rolled: int | None
    ) -> Step[State]:
        """Judge the same roll against the next of many. `rolled` is the last one's damage roll."""
        totals, damage = dict(sweep.totals), attempt.result and attempt.result.damage
        if damage and damage.runs and rolled is not None:
            totals[damage.dice] = rolled
        rest = sweep._replace(waiting=sweep.waiting[1:], totals=tuple(totals.items()))
        following = Attempt(attempt.seat, attempt.maneuver, sweep.waiting[0], sweep=rest)
        return self.judge(state, self.modifiers.primed(state, following), rest.successes, rest.die)

    def _shed(self, fighters: Fighters, seat: Seat, shed: Tokens) -> Changes:
        if shed is NO_TOKENS:
            return fighters, ()
        health, held, _ = fighters[seat]
        left, facts = self._shedding(seat, held, shed)
        return changed(fighters, seat, health, left), facts

    def _improvise(self, state: State, seat: Seat, entry: Choice) -> Step[State]:
        """An adversary’s turn as the GM enters it, with no roll. Its damage is final."""
        fighters, attempt = state.fighters, Attempt(seat, IMPROVISE, entry.number("target"))
        state, _ = self.modifiers.calling(state, seat, entry, (attempt.target,))
        facts: Facts = (Declared(seat, IMPROVISE, attempt.target, NO_TOKENS),)
        if damage := entry.number("damage"):
            fighters, hit = _hit(fighters, attempt, damage)
            facts += hit
        fighters, placed = self.give(fighters, attempt, attempt.target, self.kinds.named_in(entry))
        state = self.modifiers.after_damage(state, attempt, damage)
        return state._replace(fighters=fighters), facts + placed

    def _read_declaration(
        self, seat: Seat, pick: Choice, targets: tuple[Seat, ...]
    ) -> tuple[Attempt, Declared]:
        """`targets` is empty unless the maneuver aims at all of them."""
        target, spent = targets[0] if targets else pick.number("target"), self.kinds.named_in(pick)
        sweep = Sweep(targets[1:]) if targets else None
        attempt = Attempt(seat, pick.action, target, spent.total, sweep=sweep)
        return attempt, Declared(seat, pick.action, target, spent)

    def _reach_verdict(
        self, attempt: Attempt, successes: int, die: int | None
    ) -> tuple[Attempt, Result, Facts]:
        sweep = attempt.sweep and attempt.sweep._replace(successes=successes, die=die)
        attempt = attempt._replace(hand=None, sweep=sweep)
        counted, needed = self.resolver.counted(successes, die), self.resolver.needed(attempt)
        result = self.resolver.result(attempt, counted, die)
        target = attempt.target if sweep else None
        judged = Judged(attempt.seat, attempt.maneuver, counted, needed, result.outcome, target)
        return attempt._replace(result=result), result, (judged,)

    def _weigh_shed(self, seat: Seat, held: Tokens, shed: Tokens) -> tuple[Tokens, Facts]:
        return held - shed, (Shed(seat, shed, self.kinds),)

    def _weigh_gift(
        self, seat: Seat, maneuver: str, holder: Seat, before: Tokens, tokens: Tokens
    ) -> tuple[Tokens, Facts]:
        """What the holder has afterwards, within immunities and the limits of a stack."""
        resisted = tokens.only(self.sheets[holder].immunities)
        after = (before + tokens - resisted).clamped()
        changes = {
            Change.GAINED: (after - before).clamped(),
            Change.LOST: (before - after).clamped(),
            Change.RESISTED: resisted.clamped(),
        }
        return after, tuple(
            TokensChanged(seat, maneuver, holder, change, moved, self.kinds)
            for change, moved in changes.items()
            if moved
        )


def _hit(
    fighters: Fighters, attempt: Attempt, damage: int, halved_from: int | None = None
) -> Changes:
    health, tokens, _ = fighters[attempt.target]
    left = health - damage if damage < health else 0
    hit = Hit(
        attempt.seat, attempt.maneuver, attempt.target, damage, left, halved_from, attempt.edge
    )
    return changed(fighters, attempt.target, left, tokens), (hit,)
