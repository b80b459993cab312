"""One fighter’s turn, step by step. Each step leaves the state at the next open question."""

from collections.abc import Sequence
from dataclasses import replace

from fightcard.core.choices import Choice
from fightcard.core.dice import Pool, Total
from fightcard.core.facts import Fact
from fightcard.core.notation import Dice, parse_dice
from fightcard.core.protocol import Seat, Step
from fightcard.rulesets.combo import resolver
from fightcard.rulesets.combo.facts import (
    IMPROVISE,
    Change,
    Declared,
    Hit,
    Judged,
    Shed,
    TokensChanged,
)
from fightcard.rulesets.combo.maneuvers import maneuvers
from fightcard.rulesets.combo.resolver import SUCCESSES, Damage, Hand, HandScoring, Result
from fightcard.rulesets.combo.rulings import ComboRulings
from fightcard.rulesets.combo.sheet import ComboSheet
from fightcard.rulesets.combo.state import Attempt, Phase, State
from fightcard.rulesets.combo.tokens import NO_TOKENS, Tokens


class Turns:
    def __init__(self, sheets: Sequence[ComboSheet], rulings: ComboRulings) -> None:
        self.sheets = sheets
        self.rulings = rulings
        self.maneuvers = maneuvers(rulings)
        self.weapons = tuple(parse_dice(sheet.weapon) for sheet in sheets)

    def shed_rate(self, seat: Seat) -> int:
        challenge = self.sheets[seat].challenge
        return self.rulings.heroes_shed if challenge is None else challenge

    def shed_count(self, state: State, seat: Seat) -> int:
        """How many tokens this fighter has yet to shed in their turn."""
        if state.actor == seat:
            return 0
        return min(self.shed_rate(seat), state.fighters[seat].tokens.total)

    def sheddings(self, state: State, seat: Seat) -> list[Tokens]:
        """Every way to do so. There is always at least one."""
        return list(state.fighters[seat].tokens.splits(self.shed_count(state, seat)))

    def chooses_shed(self, state: State, seat: Seat) -> bool:
        """Whether there is more than one, without listing them."""
        held = state.fighters[seat].tokens
        return 0 < self.shed_count(state, seat) < held.total and len(held.items()) > 1

    def usual_shed(self, state: State, seat: Seat) -> Tokens:
        """The only way, or else the one that is preselected."""
        return state.fighters[seat].tokens.from_largest(self.shed_count(state, seat))

    def begin(self, state: State, seat: Seat, shed: Tokens) -> Step[State]:
        state = State(state.fighters, Phase.MANEUVER, seat)
        if not shed:
            return state, ()
        state = state.with_fighter(seat, tokens=state.fighters[seat].tokens - shed)
        return state, (Shed(seat, shed, self.rulings.torment_name),)

    def declare(self, state: State, seat: Seat, pick: Choice) -> Step[State]:
        target, spent = pick.number("target"), Tokens.named_in(pick)
        if spent:
            state = state.with_fighter(target, tokens=state.fighters[target].tokens - spent)
        attempt = Attempt(seat, pick.action, target, spent.total)
        return state.at(Phase.ROLL, attempt), (Declared(seat, pick.action, target, spent),)

    def pool(self, attempt: Attempt) -> Pool:
        maneuver = self.maneuvers[attempt.maneuver]
        dice = (6,) * resolver.pool_size(maneuver, self.sheets[attempt.seat])
        may_pick = self.rulings.pick_a_die and maneuver.uses_weapon and dice
        # The key names no maneuver: undoing and picking another must not buy fresh dice.
        scoring = HandScoring() if may_pick else SUCCESSES
        return Pool(attempt.seat, dice, scoring, key="for successes", label="for successes")

    def needed(self, attempt: Attempt) -> int:
        return resolver.target_number(self.maneuvers[attempt.maneuver], self.sheets[attempt.target])

    def rolled(self, state: State, attempt: Attempt, score: int | Hand) -> Step[State]:
        if isinstance(score, Hand):
            return state.at(Phase.DIE, replace(attempt, hand=score)), ()
        return self.judge(state, attempt, score)

    def result(self, attempt: Attempt, successes: int, die: int | None = None) -> Result:
        """What these successes do, with `die` as the face picked from the pool, if any."""
        weapon = self.weapons[attempt.seat] if die is None else Dice((), die)
        margin = _still_counting(successes, die) - self.needed(attempt)
        maneuver = self.maneuvers[attempt.maneuver]
        return resolver.resolve(maneuver, margin, attempt.spent, weapon, self.rulings.bands)

    def judge(
        self, state: State, attempt: Attempt, successes: int, die: int | None = None
    ) -> Step[State]:
        result = self.result(attempt, successes, die)
        counted, needed = _still_counting(successes, die), self.needed(attempt)
        judged = Judged(attempt.seat, attempt.maneuver, counted, needed, result.outcome)
        attempt = replace(attempt, hand=None, result=result)
        if result.damage and result.damage.dice.sides:
            return state.at(Phase.DAMAGE, attempt), (judged,)
        flat = result.damage.dice.flat if result.damage else 0
        state, facts = self.land(state, attempt, result, flat)
        return state, (judged, *facts)

    def land(self, state: State, attempt: Attempt, result: Result, rolled: int) -> Step[State]:
        facts: tuple[Fact, ...] = ()
        if damage := result.damage:
            halved_from = rolled if damage.halved and rolled > 1 else None
            state, facts = _hit(state, attempt, damage.dealt(rolled), halved_from)
        state, placed = self._give(state, attempt, attempt.target, result.on_target)
        state, paid = self._give(state, attempt, attempt.seat, result.on_user)
        open_to = set(self.maneuvers[attempt.maneuver].spends)
        open_to.difference_update(self.sheets[attempt.seat].immunities)
        if result.backlash and open_to:
            return state.at(Phase.BACKLASH, attempt), facts + placed + paid
        return finished(state, attempt.seat), facts + placed + paid

    def take_backlash(self, state: State, attempt: Attempt, tokens: Tokens) -> Step[State]:
        state, facts = self._give(state, attempt, attempt.seat, tokens)
        return finished(state, attempt.seat), facts

    def improvise(self, state: State, seat: Seat, entry: Choice) -> Step[State]:
        """An adversary’s turn as the GM enters it, with no roll."""
        attempt = Attempt(seat, IMPROVISE, entry.number("target"))
        facts: tuple[Fact, ...] = (Declared(seat, IMPROVISE, attempt.target, NO_TOKENS),)
        if damage := entry.number("damage"):
            state, hit = _hit(state, attempt, damage)
            facts += hit
        state, placed = self._give(state, attempt, attempt.target, Tokens.named_in(entry))
        return finished(state, seat), facts + placed

    def _give(self, state: State, attempt: Attempt, holder: Seat, tokens: Tokens) -> Step[State]:
        fighter = state.fighters[holder]
        if not tokens or not fighter.standing:
            return state, ()
        resisted = tokens.only(self.sheets[holder].immunities)
        held = (fighter.tokens + tokens - resisted).clamped()
        changes = {
            Change.GAINED: (held - fighter.tokens).clamped(),
            Change.LOST: (fighter.tokens - held).clamped(),
            Change.RESISTED: resisted.clamped(),
        }
        name = self.rulings.torment_name
        facts = tuple(
            TokensChanged(attempt.seat, attempt.maneuver, holder, change, moved, name)
            for change, moved in changes.items()
            if moved
        )
        return state.with_fighter(holder, tokens=held), facts


def damage_pool(seat: Seat, damage: Damage) -> Pool:
    return Pool(seat, damage.dice.sides, Total(damage.dice.flat), key="damage", label="damage")


def finished(state: State, seat: Seat) -> State:
    return State(state.with_fighter(seat, acted=True).fighters)


def _still_counting(successes: int, die: int | None) -> int:
    return successes - (die is not None and SUCCESSES.counts(die))


def _hit(
    state: State, attempt: Attempt, damage: int, halved_from: int | None = None
) -> Step[State]:
    left = max(0, state.fighters[attempt.target].health - damage)
    hit = Hit(attempt.seat, attempt.maneuver, attempt.target, damage, left, halved_from)
    return state.with_fighter(attempt.target, health=left), (hit,)
